"""A run -> the verdict that it earns whatever it printed."""

import re
import signal
from collections.abc import Container

from judge.diagnosis.evidence import with_compilers_words
from judge.execution.program import Program, Run
from judge.result import Crash, HelperFailure, Result, Show

THREAD_ENDED = rb"Exception in thread .*:\n(?=Traceback)"


def compile_failure(program: Program, show: Show = None) -> Result | None:
    if not program.compile_errors:
        return None
    return with_compilers_words(Result("CE", "compile"), program, show)


def run_failure(run: Run, normal_statuses: Container[int] = (0,)) -> Result | None:
    """Return what went wrong with a run, whatever it printed."""
    used, allowed = run.used, run.program.limits
    if used.output_mb > allowed.output_mb:
        failure = Result("OLE", "output")
    elif used.memory_mb > allowed.memory_mb:
        failure = Result("MLE", "memory")
    elif used.cpu_seconds > allowed.cpu_seconds or run.status == -signal.SIGXCPU:
        failure = Result("TLE", "cpu")
    elif used.clock_seconds > allowed.clock_seconds:
        failure = Result("TLE", "clock")
    elif run.status not in normal_statuses:
        failure = Result("RE", Crash())
    else:
        return None
    from judge.diagnosis.locating import located  # a run that passes does not need it

    return located(failure._replace(run=run.without_streams()), run)


def thread_failure(run: Run) -> Result | None:
    """Return a crash that the exit code does not show. It counts where nothing is compared."""
    if not (run.stderr and run.program.interpreter):
        return None
    _, *reports = re.split(THREAD_ENDED, run.stderr, maxsplit=2)
    if not reports:
        return None
    from judge.diagnosis.locating import located

    thread = run._replace(status=0, last_words=reports[0])  # how the process ended is no part of it
    return located(Result("RE", Crash(), thread.without_streams()), thread)


def helper_error(helper: Program, failure: Result) -> Result:
    """Make a JE of a helper's failure, which is no verdict on the solution."""
    return Result("JE", HelperFailure(helper.path, failure))
