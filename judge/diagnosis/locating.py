"""A crash or a broken limit -> the exception, and the line of the user's file."""

from judge.diagnosis import excerpts, tracebacks
from judge.diagnosis.evidence import with_stderr
from judge.execution.program import Run
from judge.result import Result


def located(failure: Result, run: Run) -> Result:
    raised = tracebacks.raised_in(run.last_words, run) if run.status > 0 else None
    if failure.verdict == "RE" and raised:
        failure = failure._replace(note=raised.exception, position=raised.position)
        if run.program.is_helper:  # its exit code is then our own, and not worth showing
            failure = failure._replace(reason="exception")
    else:
        last_line = run.stderr.rstrip().rpartition(b"\n")[2] if failure.verdict == "RE" else b""
        note = excerpts.head(last_line, excerpts.LONGEST_NOTE)
        failure = failure._replace(note=note, position=tracebacks.position_in_stacks(run))
    return with_stderr(failure, run)


def crash_in_thread(run: Run) -> Result | None:
    if not (raised := tracebacks.raised_in_thread(run)):
        return None
    return with_stderr(Result("RE", "exception", raised.exception, position=raised.position), run)
