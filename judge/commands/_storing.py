"""Storing a case, for the commands that do."""

from judge.errors import JudgeError
from judge.grading.evidence import find_difference
from judge.problem.cases import Case
from judge.problem.loading import Problem
from judge.problem.settings import Settings
from judge.problem.store import Samples, locked
from judge.problem.text import read_clean
from judge.report.difference import side_by_side
from judge.report.terminal import Terminal


def check_agreement(case: Case, expected: bytes | None, settings: Settings) -> None:
    """Refuse an answer that differs from the one that is stored for the same input."""
    if case.expected and expected is not None:
        difference = find_difference(read_clean(case.expected), expected, settings)
        if difference:
            raise JudgeError(
                f"{case.input} has the same input but another expected output; nothing stored",
                side_by_side(difference, titles=("stored", "new")),
            )


def store_case(
    problem: Problem, stdin: bytes, expected: bytes | None, label: str, terminal: Terminal
) -> Case:
    with locked(problem.folder):
        case, written = Samples(problem.folder, problem.settings).add(stdin, expected, label)
    if written:
        terminal.say(
            f"stored {case.input}" + (f" and {case.expected.name}" if case.expected else "")
        )
    else:
        check_agreement(case, expected, problem.settings)
        terminal.say(f"that input is there already, as {case.input}")
    return case
