"""A run -> which of its texts are worth showing."""

from judge.diagnosis import excerpts
from judge.execution.program import Run
from judge.result import AboutFile, Difference, Result


def with_stderr(result: Result, run: Run) -> Result:
    """Add the part of stderr that says most: a sanitizer's report, or else the end."""
    from judge.diagnosis import sanitizer  # a quiet run that passes does not need it

    shown = excerpts.end(run.stderr)
    for finding, report in sanitizer.findings_in(run):
        if finding.is_fatal:
            shown = excerpts.beginning(report)
        if finding.is_fatal or not result.evidence.finding:
            result = result.with_evidence(finding=finding)
    return result.with_texts({"stderr": shown})


def with_streams(result: Result, run: Run, stdin: bytes, keeps_all_output: bool) -> Result:
    """Add what the report may show of the solution's input and output."""
    failed = result.verdict != "AC"
    if run.stderr and "stderr" not in result.evidence.texts:  # a crash or a broken limit has it
        result = with_stderr(result, run)
    texts = dict(result.evidence.texts)
    if failed or "output" in texts:
        texts["input"] = excerpts.beginning(stdin)
    if isinstance(result.reason, Difference):
        from judge.diagnosis.single_test import single_test

        result = result.with_evidence(single_test=single_test(stdin, result.reason))
        if result.evidence.single_test and texts["input"].part != "whole":
            del texts["input"]  # its first lines would only be in the way
    lacks_its_file = result.verdict == "WA" and isinstance(result.reason, AboutFile)
    if result.verdict in ("RE", "TLE", "MLE") or lacks_its_file:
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
    return result.with_evidence(texts=texts)
