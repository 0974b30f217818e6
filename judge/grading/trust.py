"""What vetting.py has found out about a checker or an interactor."""

from typing import Literal, NamedTuple

from judge.result import Result, Undecided

Refusal = Literal[
    "not tried",
    "not at all",
    "by exit code",  # 1 or 2
    "in bad words",  # such as "wrong", with exit code 0
    "in unknown words",  # with exit code 0 too
    "by crashing",
    "by timing out",
]


class Trust(NamedTuple):
    refusal: Refusal = "not tried"  # how the checker refused a bad output
    passed_line: str = ""  # the end of a wrong answer, for which the checker exited with 0
    instead_of_pass: Result | None = None  # from a checker or an interactor that passes too much
    instead_of_checking: Result | None = None  # by a checker that needs an answer, and gets none
    doubts_pass_without_answer: bool = False  # each then gets rule 3, which costs several runs
    undecided: Undecided | None = None  # stress does not wait for such a timeout again

    def if_trusted(self, result: Result) -> Result:
        return self.instead_of_pass if self.instead_of_pass and result.verdict == "AC" else result
