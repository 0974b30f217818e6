"""A run -> which of its texts are worth showing."""

from collections.abc import Callable
from functools import partial

from judge.diagnosis import excerpts
from judge.diagnosis.harmless import harmless
from judge.execution.program import Program, Run
from judge.result import AboutFile, Excerpt, Result, Show, Text


@harmless
def with_text(
    result: Result, name: Text, data: bytes, cut: Callable[[bytes], Excerpt] = excerpts.beginning
) -> Result:
    return result.with_evidence(texts={**result.evidence.texts, name: cut(data)})


@harmless
def with_compilers_words(result: Result, program: Program, show: Show) -> Result:
    from judge.diagnosis import compiler  # only a failure in C++ needs it

    name: Text = "compiler" if program.compile_errors else "warnings"
    choose = compiler.errors_to_show if program.compile_errors else compiler.warnings_to_show
    cut = excerpts.whole if show else partial(choose, program, saves_whole=show is None)
    return with_text(result, name, program.compile_errors or program.compile_warnings, cut)


@harmless
def with_stderr(result: Result, run: Run) -> Result:
    """Add the part of stderr that says most: a sanitizer's report, or else the end."""
    from judge.diagnosis import sanitizer  # a quiet run that passes does not need it

    for finding, report in sanitizer.findings_in(run):
        result = result.with_evidence(finding=finding)
        if finding.is_fatal:
            return with_text(result, "stderr", report)
    return with_text(result, "stderr", run.stderr, excerpts.end)


@harmless
def with_streams(result: Result, run: Run, stdin: bytes, keeps_all_output: bool) -> Result:
    """Add what the report may show of the solution's input and output."""
    failed = result.verdict != "AC"
    if run.stderr and "stderr" not in result.evidence.texts:  # a crash or a broken limit has it
        result = with_stderr(result, run)
    texts = dict(result.evidence.texts)
    if failed or "output" in texts:
        texts["input"] = excerpts.beginning(stdin)
    lacks_its_file = result.verdict == "WA" and isinstance(result.reason, AboutFile)
    if result.verdict in ("RE", "TLE", "MLE") or lacks_its_file:
        texts["stdout"] = excerpts.end(run.stdout)
    if keeps_all_output:
        texts["stdout"] = excerpts.whole(run.stdout)
        texts["stderr"] = excerpts.whole(run.stderr)
        if run.written is not None:
            texts["output"] = excerpts.whole(run.written)
        elif not failed:  # it would repeat stdout
            texts.pop("output", None)
    return result.with_evidence(texts=texts)
