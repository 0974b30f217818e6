"""0: all was checked and right. 1: the solution failed. 2: the judge could not do its job."""

from itertools import permutations

import pytest

from helpers import ADD, SPIN

CASES = {0: ("1 2", "3"), 1: ("1 2", "4"), 2: ("1 2", None)}  # by the status that each gives


@pytest.mark.parametrize("statuses", list(permutations(CASES, 2)), ids=str)
def test_the_worst_counts_in_any_order(project, statuses):
    project.problem(cases=[CASES[status] for status in statuses])
    for place, status in enumerate(statuses):
        project.problem(cases=[CASES[status]], name=f"contest/p{place}")
    for command in (["run", "sum"], ["run", "contest", "--json"], ["paste", "sum"]):
        assert project.judge(*command).returncode == max(statuses)


@pytest.mark.parametrize("solution", [ADD, "print(0)"])
def test_a_problem_that_cannot_be_judged_outweighs_the_others(project, solution):
    project.problem(solution)
    project.problem(name="broken", toml="oops")
    assert project.judge().returncode == project.judge("sum", "unknown").returncode == 2


@pytest.mark.parametrize(
    ("solution", "interactor", "status"),
    [("", "exit(1)", 0), ("1 / 0", "", 1), (SPIN, "", 1), ("", "exit(3)", 2)],
)
def test_trying_an_input_fails_on_no_wrong_answer(project, solution, interactor, status):
    project.problem(solution, interactor=interactor or "pass", toml="time_limit = 0.3")
    assert project.judge("run", "sum", "--input", "-").returncode == status


@pytest.mark.parametrize("cases", [(), [CASES[2]]])
def test_pastes_objection_does_not_hide_that_it_could_not_judge(project, cases):
    project.problem(ADD + "def unused(): import brute", cases, brute=ADD)
    done = project.judge("paste", "sum")
    assert done.returncode == 2
    assert "imports brute" in done.stderr
