"""A dialogue with the interactor -> a Result."""

from collections.abc import Callable

from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker
from judge.grading import evidence
from judge.grading.protocols import decision, judging_job
from judge.grading.result import Result, run_failure
from judge.grading.submission import Submission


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
    said = decision(problem, theirs, "interactor") if theirs else Result("AC")
    is_testlib = problem.validator is None
    tout = (theirs.written or b"") if theirs else b""

    if said.verdict == "JE":  # 1. The interactor failed.
        result = said
    elif said.verdict == "WA" and interactor_first:  # 2. It said WA before the solution ended.
        result = said
    elif failure := run_failure(run):  # 3. The solution broke a limit, or 4. it crashed.
        result = failure
    elif said.verdict == "WA" or not is_testlib:  # 5. The interactor's verdict stands,
        result = said
    elif submission.checker or (tout.strip() and expected is not None):  # unless tout is judged.
        result = compare(tout)
    else:
        result = Result("AC", "unchecked") if tout.strip() else said

    cut = evidence.whole if submission.keeps_all_output else evidence.end
    return run, result._replace(texts={**result.texts, "dialogue": cut(dialogue)})
