"""A crash or a broken limit -> the exception, and the line of the user's file."""

from judge.diagnosis import excerpts, hints, tracebacks
from judge.diagnosis.evidence import with_stderr
from judge.diagnosis.harmless import harmless
from judge.execution.program import Run
from judge.result import Crash, Result


@harmless
def located(failure: Result, run: Run) -> Result:
    failure = with_stderr(failure, run)
    if failure.verdict == "RE":
        if run.status >= 0 and (raised := tracebacks.raised_in(run)):
            hint = hints.for_exception(raised.exception, run.program)
            failure = failure._replace(reason=Crash(exception=raised.exception))
            return failure.with_evidence(position=raised.position, hint=hint)
        last_line = excerpts.head(run.stderr.rstrip().rpartition(b"\n")[2], excerpts.LONGEST_NOTE)
        failure = failure._replace(reason=Crash(last_line=last_line))
    return failure.with_evidence(position=tracebacks.position_in_stacks(run))
