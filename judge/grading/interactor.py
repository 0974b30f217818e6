"""A solution's dialogue with an interactor -> a Result."""

from collections.abc import Callable

from judge.diagnosis import excerpts
from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job, last_line_of, sounds_wrong
from judge.grading.run_failures import run_failure, thread_failure
from judge.grading.submission import Submission
from judge.problem.loading import Problem
from judge.result import Complaint, Result


def interactors_verdict(problem: Problem, run: Run) -> Result:
    """Apply rule 2 of vetting.py to its last line. The others may be a log of the dialogue."""
    said = decision(problem, run, "interactor")
    last_line = last_line_of(run.stderr)
    if said.verdict == "AC" and not problem.validator and sounds_wrong(last_line):
        return Result("JE", Complaint("interactor", last_line[:LONGEST_NOTE]))
    return said


def run_with(
    interactor: Program,
    worker: Worker,
    submission: Submission,
    stdin: bytes,
    expected: bytes | None,
    compare: Callable[[bytes], Result],
) -> tuple[Run, Result]:
    """Run the solution against the interactor. The rules are those in docs/interactive.md."""
    problem = submission.problem
    job = judging_job(problem, interactor, stdin, expected or b"", actual=None)
    run, theirs, interactor_first, dialogue = worker.interact(Job(submission.solution), job)
    said = interactors_verdict(problem, theirs) if theirs else Result("AC")
    is_testlib = problem.validator is None
    tout = (theirs.written or b"") if theirs else b""
    failure = run_failure(run)

    if said.verdict == "JE":  # 1. The interactor failed, unless a crash had left it with no input.
        crash = failure or thread_failure(run)
        result = crash if crash and crash.verdict == "RE" and not interactor_first else said
    elif said.verdict == "WA" and interactor_first:  # 2. It said WA before the solution ended.
        result = said
    elif failure:  # 3. The solution broke a limit, or 4. it crashed.
        result = failure
    elif said.verdict == "WA" or not is_testlib:  # 5. The interactor's verdict stands,
        result = said
    elif submission.checker or (tout.strip() and expected is not None):  # unless tout is judged.
        result = compare(tout)
    else:
        result = (thread_failure(run) or Result("AC", "unchecked")) if tout.strip() else said

    cut = excerpts.whole if submission.keeps_all_output else excerpts.end
    return run, with_text(submission.trust.if_trusted(result), "dialogue", dialogue, cut)
