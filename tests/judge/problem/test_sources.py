"""Which file is the solution, and which are its helpers."""

import pytest

from helpers import ADD, samples_in
from judge.problem.sources import find_sources
from judge.problem.template import SOLUTION


@pytest.mark.parametrize("name", ["main.py", "a.cpp", "solution.cpp", "a.py"])
@pytest.mark.parametrize("stub", [SOLUTION, SOLUTION.replace(b"\n", b"\r\n")], ids=["lf", "crlf"])
def test_an_untouched_template_loses_to_the_users_source(project, name, stub):
    folder = project.write({name: "mine"}, project.problem(stub))
    assert find_sources(folder, None, pytest.fail) == {"solution": folder / name}


def test_untouched_files_of_the_users_own_template_lose_to_written_ones(project):
    project.write({"main.py": "todo", "gen.py": "todo"}, "problems/.template")
    project.judge("new", "abc/a")
    folder = project.write({"a.cc": "mine", "gen.cc": "mine"}, "problems/abc/a")
    wanted = {"solution": folder / "a.cc", "gen": folder / "gen.cc"}
    assert find_sources(folder, None, pytest.fail) == wanted


def test_an_untouched_template_is_the_solution_if_there_is_no_other(project):
    project.write({"sol.py": "todo"}, "problems/.template")
    folder = project.problem(None, sol="todo")
    assert find_sources(folder, None, pytest.fail) == {"solution": folder / "sol.py"}


def test_outside_problems_no_file_comes_from_the_template(project):
    project.write({"main.py": ADD}, "problems/.template")
    folder = project.write({"main.py": ADD, "slow.py": ""}, "sum")
    assert find_sources(folder, None, pytest.fail) == {"solution": folder / "main.py"}


@pytest.mark.parametrize("name", ["solution.py", "checker.py"])
def test_a_source_that_links_to_nowhere_is_named(project, name):
    link = project.problem() / name
    link.unlink(missing_ok=True)
    link.symlink_to("moved.py")
    done = project.judge()
    assert done.returncode == 2
    assert f"{name}: no such {link.stem} file" in done.stdout + done.stderr


def test_a_solutions_path_starts_here_and_not_in_the_problem(project):
    project.write({"old/a.py": ADD}, project.problem())
    assert project.verdicts("--solution", "old/a.py") == ["JE"]


def test_a_second_solution_is_named(project):
    project.problem(main="print(0)")
    assert "using problems/sum/solution.py, not main.py" in project.judge().stderr


def test_every_command_takes_a_solution(project):
    helpers = {"brute": ADD, "gen": "import sys; print(sys.argv[1], 1)"}
    folder = project.problem(None, (), a=ADD, naive="print(2)", **helpers)
    assert project.judge("add", "sum", "--solution", "a.py", stdin="4 5").returncode == 0
    assert project.judge("paste", "sum", "--solution", "a.py").stdout == ADD
    assert (
        "--solution=naive.py --force" in project.judge("paste", "sum", "--solution=naive.py").stderr
    )
    done = project.judge("stress", "sum", "--solution", "naive.py")
    assert "run sum --solution=naive.py --case=2" in done.stdout
    assert samples_in(folder)["02-seed-2.in"] == b"2 1\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("checker.py", ""),
        ("checker.py", "\ufeff\r\n# to do\r\n"),
        ("checker.cpp", "// to do\n/* some\nday */"),
        ("interactor.py", "\n"),
    ],
)
def test_a_blank_file_judges_nothing(project, name, text):
    project.write({name: text}, project.problem("print(0)"))
    done = project.judge()
    assert done.returncode == 1
    assert "expected '3', got '0'" in done.stdout
    assert done.stderr == f"judge: warning: problems/sum/{name} is blank, so it is not used\n"


@pytest.mark.parametrize(
    ("folder", "names", "warnings"),
    [
        ("towers", ["towers.py", "towers_dp.py"], 0),
        ("towers", ["main.cpp", "towers.py"], 1),
        ("A", ["a.py", "slow.py"], 0),
        ("main", ["main.py", "other.py"], 0),
        ("gen", ["sol.py", "gen.py"], 0),
    ],
)
def test_a_source_named_after_its_folder_comes_next_after_main(project, folder, names, warnings):
    folder, said = project.write(dict.fromkeys(names, "mine"), folder), []
    assert find_sources(folder, None, said.append)["solution"] == folder / names[0]
    assert len(said) == warnings
