"""A crash or a broken limit -> the exception, and the line of the user's file."""

from judge.diagnosis import excerpts, tracebacks
from judge.diagnosis.evidence import with_stderr
from judge.execution.launcher.guard import CRASHED
from judge.execution.program import Run
from judge.result import Result


def located(failure: Result, run: Run) -> Result:
    if failure.verdict == "RE":
        last_line = run.stderr.rstrip().rpartition(b"\n")[2]
        note = excerpts.head(last_line, excerpts.LONGEST_NOTE)
        failure = failure._replace(note=note, position=tracebacks.position_of_crash(run))
        # That exit code is then our own, and not the helper's.
        if run.program.is_helper and run.status == CRASHED and b"Traceback" in run.stderr:
            failure = failure._replace(reason="exception")
    else:
        failure = failure._replace(position=tracebacks.position_at_limit(run))
    return with_stderr(failure, run)
