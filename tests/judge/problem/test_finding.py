"""Contests, names, and folders as other people keep them."""

import pytest

from helpers import ADD
from judge.errors import JudgeError
from judge.problem.finding import find_folders
from judge.problem.layout import name_of

PAIR = {"1.in": "1 2", "1.out": "3"}
NAMES = "abc341/a_string_task abc341/b abc341/b_2 abc341/sum cf/1900/b cf/1900/c_cab maze two_sum"


@pytest.fixture
def find(project, monkeypatch):
    for name in NAMES.split():
        project.problem(name=name)
    monkeypatch.chdir(project.root)
    return lambda query: " ".join(map(name_of, find_folders(query)))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (None, NAMES),
        ("problems", NAMES),
        ("cf", "cf/1900/b cf/1900/c_cab"),
        ("1900", "cf/1900/b cf/1900/c_cab"),
        ("problems/cf/1900", "cf/1900/b cf/1900/c_cab"),
        ("A", "abc341/a_string_task"),
        ("c", "cf/1900/c_cab"),
        ("string", "abc341/a_string_task"),
        ("341/b", "abc341/b"),
        ("19/b/", "cf/1900/b"),
        ("z", "maze"),
        ("sum", "two_sum"),  # as before the contests came
        ("341/sum", "abc341/sum"),
    ],
)
def test_lookup(find, query, found):
    assert find(query) == found


def test_a_letter_means_the_contests_problem(project, find):
    project.problem(name="cf/1900/e")
    assert find("e") == "cf/1900/e"


def test_candidates_are_listed_briefly(project, find):
    with pytest.raises(JudgeError, match=r"ambiguous problem 'b' .*: abc341/b, cf/1900/b\)"):
        find("b")
    project.problem(name="zzz")
    with pytest.raises(JudgeError, match=r"unknown problem 'q' .*, two_sum and 1 more\)"):
        find("q")


@pytest.mark.parametrize("name", ["test", "data", "samples", "tests", "test/a"])
def test_a_problem_with_a_case_folders_name_hides_nothing(project, name):
    project.problem(name="sum")
    project.problem(name=name)
    assert {row["problem"] for row in project.rows("problems")} == {"sum", name}


def test_someone_elses_repository(project):
    layouts = {
        "abc/a": {"main.py": ADD, "util.py": "", "tests/in_1.txt": "1 2", "tests/out_1.txt": "3"},
        "abc/b": {"b.py": ADD, "gen.py": "", "in1.txt": "1 2", "ans1.txt": "3", "out1.txt": "old"},
        "abc/test": {"x.py": ADD, "input01.txt": "1 2", "output01.txt": "3"},
        "polygon": {"sol.py": ADD, "tests/04": "1 2", "tests/04.a": "3", "tests/make.py": ""},
        "lib": {"tree.py": "", "tests/test_tree.py": ""},
        "venv": {"pyvenv.cfg": "", "lib/x/solution.py": ""},
    }
    for folder, files in layouts.items():
        project.write(files, folder)
    (project.root / "abc/loop").symlink_to("..")
    assert [(row["problem"], row["case"], row["verdict"]) for row in project.rows()] == [
        ("abc/a", "tests/in_1", "AC"),
        ("abc/b", "in1", "AC"),
        ("abc/test", "input01", "AC"),
        ("polygon", "tests/04", "AC"),
    ]


def test_no_case_is_skipped_in_silence(project):
    failing = {"3.in": "1 2", "3.out": "4", "samples/in2.txt": "1 2", "samples/out2.txt": "4"}
    project.write(failing, project.problem())
    assert project.verdicts() == ["AC", "WA", "WA"]


def test_scratch_files_fail_nothing(project):
    scratch = {
        "input.txt": "1 1",
        "output.txt": "0",
        "samples/input.txt": "",
        "samples/output.txt": "",
    }
    folder = project.write(scratch | {"a.out": b"\x7fELF\0\0\0\0"}, project.problem())
    assert (project.judge().stderr, project.verdicts()) == ("", ["AC"])
    project.write({"a.in": "", "samples/in7.txt": "", "tests/8.out": ""}, folder)
    done = project.judge()
    assert (done.returncode, done.stderr.count("warning: skipped")) == (0, 3)


def test_a_file_problems_own_files_are_not_a_case(project):
    toml = "input_file = '1.in'\noutput_file = '1.out'"
    project.write(PAIR, project.problem(toml=toml))
    assert [row["case"] for row in project.rows()] == ["samples/01"]


def test_choosing_the_solution(project):
    folder = project.write({"fast.py": ADD, "slow.py": "print(0)"}, project.problem(None, name="a"))
    project.write({"slow.py": ADD}, project.problem(name="b"))
    assert "could be fast.py, slow.py" in project.rows()[0]["message"]
    assert project.verdicts("--solution", "slow.py") == ["WA", "AC"]
    project.write({"slow.py": "1 / 0"})
    assert project.verdicts("--solution", "slow.py") == ["RE", "RE"]
    project.write({"main.py": "1 / 0", "solution.py": ADD}, folder)
    assert project.verdicts("a") == ["AC"]


def test_inside_a_folder_no_problem_is_needed(project):
    folder = project.problem(name="abc/a", brute=ADD, gen="import sys; print(sys.argv[1], 1)")
    for command in (["add"], ["paste"], ["stress", "--rounds", 2], ["run", "--input", "-"]):
        assert project.judge(*command, stdin="4 5", cwd=folder).returncode == 0
    assert "name a PROBLEM" in project.judge("paste").stderr
    assert "holds several" not in project.judge("paste", "abc").stderr
    project.problem(name="abc/b")
    assert "abc holds several problems" in project.judge("paste", "abc").stderr
