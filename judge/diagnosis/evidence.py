"""A run -> which of its texts are worth showing."""

from judge.diagnosis import excerpts
from judge.execution.program import Run
from judge.problem.settings import Settings
from judge.result import Excerpt, Result, Text


def without_streams(run: Run) -> Run:
    return run._replace(stdout=b"", stderr=b"", written=None, last_words=b"")


def with_stderr(result: Result, run: Run) -> Result:
    """Add the part of stderr that says most: a sanitizer's report, or else the end."""
    from judge.diagnosis import hints, sanitizer  # a quiet run that passes does not need them

    shown = excerpts.end(run.stderr)
    if findings := sanitizer.findings_in(run):
        finding = findings[-1] if findings[-1].is_fatal else findings[0]
        result = result._replace(finding=sanitizer.summary(finding, run))
        if finding.is_fatal:
            shown = excerpts.beginning(finding.report)
    hint = result.hint or hints.for_any_program(result)
    texts: dict[Text, Excerpt] = {**result.texts, "stderr": shown}
    return result._replace(run=without_streams(run), texts=texts, hint=hint)


def with_evidence(
    result: Result, run: Run, stdin: bytes, settings: Settings, keeps_all_output: bool
) -> Result:
    """Add what the report may show."""
    failed = result.verdict != "AC"
    if run.stderr and "stderr" not in result.texts:  # a crash or a broken limit has it already
        result = with_stderr(result, run)
    texts = dict(result.texts)
    if failed or "output" in texts:
        texts["input"] = excerpts.beginning(stdin)
    if result.difference:
        from judge.diagnosis.single_test import single_test

        result = result._replace(single_test=single_test(stdin, result.difference))
        if result.single_test and texts["input"].part != "whole":
            del texts["input"]  # its first lines would only be in the way
    if result.verdict in ("RE", "TLE", "MLE") or result.reason == "no output file":
        texts["stdout"] = excerpts.end(run.stdout)
    if failed and run.program.compile_warnings:
        texts["warnings"] = excerpts.beginning(run.program.compile_warnings)
    if keeps_all_output:
        texts["stdout"] = excerpts.whole(run.stdout)
        texts["stderr"] = excerpts.whole(run.stderr)
        if run.written is not None:
            texts["output"] = excerpts.whole(run.written)
        elif not failed:  # it would repeat stdout
            texts.pop("output", None)
    if failed and result.verdict != "JE":
        from judge.diagnosis import hints

        result = result._replace(hint=hints.for_solution(result, run, stdin, settings))
    return result._replace(run=without_streams(run), texts=texts)
