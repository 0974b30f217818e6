import sys

import pytest

from helpers import ADD, samples_in


def test_a_new_problem_is_ready_for_a_solution_and_a_case(project):
    assert "add 'two sum'" in project.judge("new", "two sum").stdout
    folder = project.write({"solution.py": ADD}, "problems/two sum")
    assert {path.name for path in folder.iterdir()} == {"solution.py", "problem.toml", "samples"}
    assert "problems/two sum: File exists" in project.judge("new", "two sum").stderr
    assert project.judge("add", "two", "--from-solution", stdin="1 2").returncode == 0
    assert samples_in(folder) == {"01.in": b"1 2\n", "01.out": b"3\n"}


def test_its_settings_show_the_limits_in_force_as_comments(project):
    project.write({"problems/judge.toml": "time_limit = 7"})
    project.judge("new", "a")
    lines = (project.root / "problems/a/problem.toml").read_text().splitlines()
    assert lines == ["# time_limit = 7  # seconds of CPU time", "# memory_limit = 256  # MB"]


@pytest.mark.parametrize(
    "name",
    ["", "..", "../x", "a//b", "a/../b", "/a", "a\\b", ".hidden", "-v", "a ", "a\nb", "é" * 128],
)
def test_new_refuses_what_is_not_a_plain_name(project, name):
    done = project.judge("new", "--", name)
    assert done.returncode == 2
    assert "is not a plain folder name" in done.stderr
    assert not list(project.root.iterdir())


def test_a_contests_problem_takes_its_defaults(project):
    assert project.judge("new", "abc/a").returncode == 0
    project.write({"problems/abc/judge.toml": "time_limit = 7"})
    project.problem(name="abc/a")
    assert " s of 7 s" in project.judge("abc").stdout
    assert "abc/a already exists, and is not a contest" in project.judge("new", "abc/a/b").stderr


@pytest.mark.parametrize("file", ["abc", "abc/samples/.keep"])
def test_a_file_or_an_unfinished_problem_is_no_contest(project, file):
    project.write({file: ""}, "problems")
    assert "abc already exists, and is not a contest" in project.judge("new", "abc/a").stderr


def test_a_python_path_that_still_holds_keeps_its_line(project):
    toml = "python = '../../.venv/bin/python'  # has numpy\n"
    project.write({"problem.toml": toml}, "problems/.template")
    project.judge("new", "a")
    assert (project.root / "problems/a/problem.toml").read_text() == toml


def test_the_users_template(project):
    files = {"main.py": "print('todo')", "problem.toml": "exact = true\n", "lib/x.txt": "x"}
    project.write(files, "problems/.template")
    assert "write problems/abc/a/main.py" in project.judge("new", "abc/a").stdout
    folder = project.root / "problems/abc/a"
    assert {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*.*")} == files
    project.problem(None, name="abc/a")
    assert project.judge().stdout == "--  abc/a  not started\n"


def test_an_untouched_template_is_one_line_with_its_usual_status(project):
    project.judge("new", "a")
    for status, verdicts in ((2, ["JE"]), (1, ["RE", "RE"])):
        done = project.judge()
        assert (done.returncode, done.stdout, done.stderr) == (status, "--  a  not started\n", "")
        assert project.verdicts() == verdicts
        project.problem(None, [("1", "1"), ("2", "2")], name="a")
    assert "NotImplementedError" in project.judge("--show").stdout


@pytest.mark.parametrize("name", ["a", "atcoder/abc/a"])
def test_a_template_with_a_venv_a_library_and_an_editors_files(project, name):
    (project.write({".keep": ""}, ".venv/bin") / "python").symlink_to(sys.executable)
    files = {"problem.toml": 'python = "../../.venv/bin/python"', "debug.py": "#", "debug.py~": ""}
    template = project.write(files, "problems/.template")
    (template / ".#debug.py").symlink_to("me@laptop.1234")
    (template / "moved.py").symlink_to("nowhere")
    done = project.judge("new", name)
    assert f"write problems/{name}/solution.py" in done.stdout
    assert done.stderr == ""
    folder = project.problem(name=name)
    wanted = {"problem.toml", "debug.py", "solution.py", "samples"}
    assert ({path.name for path in folder.iterdir()}, project.verdicts()) == (wanted, ["AC"])
