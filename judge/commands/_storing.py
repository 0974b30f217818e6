"""Storing a case, for the commands that do."""

from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.grading.grade import compare, compare_tokens
from judge.grading.submission import Submission
from judge.problem.cases import Case
from judge.problem.settings import Settings
from judge.problem.store import Samples, locked
from judge.problem.text import read_text
from judge.report.difference import side_by_side
from judge.result import Difference


def check_agreement(case: Case, expected: bytes | None, settings: Settings) -> None:
    """Refuse an answer that differs from the one that is stored for the same input."""
    if case.expected and expected is not None:
        verdict, reason, *_ = compare_tokens(read_text(case.expected), expected, settings)
        if verdict != "AC":
            titles = "stored", "new"
            raise JudgeError(
                f"{case.input} has the same input but another expected output; nothing stored. "
                f"If the stored one is wrong, edit or delete {case.expected}",
                side_by_side(reason, titles) if isinstance(reason, Difference) else "",
            )


def is_another_right_answer(submission: Submission, case: Case, answer: bytes | None) -> bool:
    if not submission.checker or answer is None:
        return False
    stdin, stored = case.read()
    with Worker() as worker:
        return compare(worker, submission, stdin, stored, answer).verdict == "AC"


def store_case(
    submission: Submission, stdin: bytes, expected: bytes | None, label: str
) -> tuple[Case, str]:
    """Return the case, and a line that says where it is."""
    problem = submission.problem
    # A case needs an answer file, and a checker that judges alone needs nothing in it.
    needs_placeholder = expected is None and submission.checker and not submission.interactor
    with locked(problem.folder):
        samples = Samples(problem.folder, problem.settings, "checker" in problem.sources)
        case, is_new = samples.add(stdin, b"" if needs_placeholder else expected, label)
    if is_new:
        answer = f" and {case.expected.name}" if case.expected else ""
        return case, f"stored {case.input}{answer}"
    if not is_another_right_answer(submission, case, expected):
        check_agreement(case, expected, problem.settings)
    return case, f"that input is there already, as {case.input}"
