"""Contests, names, and folders as other people keep them."""

import os
import random
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from helpers import ADD, ROOT
from judge.errors import JudgeError
from judge.problem.cases import find_cases
from judge.problem.finding import find_folder, find_folders
from judge.problem.layout import name_of
from judge.problem.settings import Settings
from judge.problem.unjudged import check_cases, suspects_in_problem

PAIR = {"1.in": "1 2", "1.out": "3"}
NAMES = "abc341/a_string_task abc341/b abc341/b_2 abc341/sum cf/1900/b cf/1900/c_cab maze two_sum"


@pytest.fixture
def find(project, monkeypatch):
    for name in NAMES.split():
        project.problem(name=name)
    monkeypatch.chdir(project.root)
    return lambda query: " ".join(map(name_of, find_folders(query, pytest.fail)))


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
        ("sum", "abc341/sum"),
        ("um", "two_sum"),  # the top level breaks a tie
        ("341/sum", "abc341/sum"),
    ],
)
def test_lookup(find, query, found):
    assert find(query) == found


@pytest.mark.parametrize(
    ("query", "name"), [("e", "e"), ("g2", "g2_spin"), ("f1", "f1_field"), ("game", "game_of_life")]
)
def test_a_better_match_in_a_contest_beats_part_of_a_top_level_name(project, find, query, name):
    for each in ("big2_pokerhands", "poker_game_cf103466g", f"round946/{name}"):
        project.problem(name=each)
    assert find(query) == f"round946/{name}"
    assert find("big2") == "big2_pokerhands"


@pytest.mark.parametrize(
    ("names", "found"),
    [
        ("big2 r/b1_painting r/c1", "r/b1_painting"),
        ("big2 r/b1_painting r/b_sum", "r/b_sum"),
        ("cab r/b1x", "cab"),
        ("big2 r/b1_painting r/b2_painting", ""),
    ],
)
def test_a_letter_before_digits_ranks_between_a_first_word_and_any_part(project, names, found):
    for name in names.split():
        project.problem(name=name)
    [row] = project.rows("b")
    assert row["problem"] == found if found else "ambiguous" in row["message"]


@pytest.mark.parametrize("name", ["judge", "tests"])
def test_the_judges_own_folders_hide_no_problem(project, name):
    shutil.copytree(ROOT / name, project.root / name)
    project.problem(name=f"online_{name}")
    assert judged(project, name) == [(f"online_{name}", "AC")]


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
        assert "name a PROBLEM" in project.judge(*command).stderr
    assert "holds several" not in project.judge("paste", "abc").stderr
    project.problem(name="abc/b")
    assert "abc holds several problems" in project.judge("paste", "abc").stderr


def judged(project, *args, **options):
    return sorted((row["problem"], row["verdict"]) for row in project.rows(*args, **options))


@pytest.mark.parametrize("source", ["main.py", "c.py", "solution.py"])
def test_an_exact_path_means_that_folder_even_with_no_cases(project, source):
    project.problem(name="round10/c")
    project.problem(name="round1/a")
    folder = project.write({source: ADD}, "problems/round1/c")
    assert judged(project, "round1/c") == [("round1/c", "JE")]
    assert judged(project, "round1/c", cwd=project.root / "problems") == [("round1/c", "JE")]
    unfinished = [("round1/c", "JE")] if source == "solution.py" else []
    assert judged(project, "round1") == [("round1/a", "AC"), *unfinished]
    project.judge("add", "round1/c", "--from-solution", stdin="4 5")
    assert (folder / "samples/01.out").read_text() == "9\n"


def test_a_folder_here_comes_before_a_guess(project):
    project.write({"abc/a.py": ADD, "abc/1.in": "1 2", "abc/1.out": "3", "b/b.py": ADD})
    assert judged(project, "b") == [("b", "JE")]
    project.write(PAIR | {"solution.py": ADD, "../../r1/c/notes.md": ""}, "r10/c")
    assert judged(project, "r1/c") == [("c", "JE")]


def test_a_problem_here_comes_before_one_of_that_name_in_problems(project):
    project.problem()
    folder = project.write(PAIR | {"solution.py": "print(0)"}, "sum")
    assert judged(project, "sum") == [("sum", "WA")]
    assert judged(project, ".") == [("problems/sum", "AC"), ("sum", "WA")]
    project.write({"problems/.keep": ""}, folder)
    assert judged(project, "..", cwd=folder) == [("../problems/sum", "AC"), ("../sum", "WA")]


def test_a_path_from_here_is_not_looked_up_in_problems(project):
    project.problem()
    project.write(PAIR | {"a.py": "print(0)"}, "sum")
    assert project.verdicts("sum") == ["AC"]
    assert project.verdicts("./sum") == ["WA"]


def test_a_contest_here_comes_before_a_guess_and_a_venv_does_not(project):
    project.problem(name="abc_envelopes")
    project.write(PAIR | {"a.py": ADD}, "abc/a")
    project.write({"pyvenv.cfg": "", "activate.py": ""}, "env")
    assert judged(project, "abc") == [("a", "AC")]
    assert judged(project, "env") == [("abc_envelopes", "AC")]


def test_a_folder_that_is_not_yet_a_problem_takes_its_first_case(project):
    project.write({"a/notes.md": "", "b/b.py": ADD})
    assert "name a PROBLEM" in project.judge("add", cwd=project.root / "a").stderr
    assert "(candidates in ./problems: none)" in project.judge("add", "c").stderr
    project.judge("add", "a", "--from-solution", "--solution", "b/b.py", stdin="1 2")
    project.judge("add", "--from-solution", stdin="1 2", cwd=project.root / "b")
    for name in "ab":
        assert (project.root / name / "samples/01.out").read_text() == "3\n"


def test_outside_problems_a_source_needs_an_input_to_count(project):
    project.write(dict.fromkeys(["a/a.py", "a/1.in", "a/old/a.py", "a/old/1.in"], ""))
    project.write({"lib/tree.py": ""})
    assert judged(project) == [("a", "JE")]
    assert "no cases: put 01.in" in project.judge(cwd=project.root / "lib").stderr


@pytest.mark.parametrize(
    "file",
    [
        "b/.keep",
        "b/samples/.keep",
        "b/c/main.py",
        "abc/b/solution.cpp",
        "abc/b/problem.toml",
        "abc/b/samples/1.in",
        "abc/b/test/1.out",
        "abc/test/problem.toml",
    ],
)
def test_an_unfinished_problem_is_reported(project, file):
    project.problem(name="abc/a")
    project.write({file: ""}, "problems")
    for args in ([], ["problems"], [project.root / "problems"]):
        assert project.judge("run", *args).returncode == 2


CLUTTER = {
    "build": ["main.cpp", "samples/.keep"],
    "golden": ["tests/1.in", "tests/1.out"],
    "lib": ["dsu.py", "tests/golden.out", "data/input1.txt"],
    "scratch": ["t.py", "t.in"],
    "template": ["main.py"],
}


@pytest.mark.parametrize("contest", ["problems/abc", "abc"])
def test_clutter_beside_the_problems_is_one_warning(project, contest):
    project.write(PAIR | {"a.py": ADD}, f"{contest}/a")
    for name, files in CLUTTER.items():
        project.write(dict.fromkeys(files, ""), f"{contest}/{name}")
    done = project.judge()
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert done.stderr.endswith(", ".join(f"{contest}/{name}" for name in CLUTTER) + "\n")
    assert project.judge("paste", "abc").stdout == ADD
    assert judged(project, "abc/template") == judged(project, "templ") != []
    assert project.judge("abc/template").returncode == 2


@pytest.mark.parametrize(
    ("files", "is_named"),
    [
        (["two.py", "tests/1.in"], True),
        (["sol.py", "examples/1.in", "examples/1.out"], True),
        (["two.c", "1.in", "1.out"], True),
        (["Main.java", "cases/in1.txt"], True),
        (["sol.py", "in0", "out0"], True),
        (["sol.py", "cases/1.input", "cases/1.output"], True),
        (["sol.py", "cases/04", "cases/04.b"], True),
        (["fast_input.py", "fast_input.rs", "input.md", "main.txt", "in/a.txt"], False),
        (["dsu.py", "notes/a.md"], False),
        (["dsu.py", "golden.out"], False),
        (["notes.md", "1.in"], False),
        (["dsu.py", "env/pyvenv.cfg", "env/1.in"], False),
    ],
)
def test_a_source_with_inputs_is_never_skipped_in_silence(project, files, is_named):
    project.write(PAIR | {"one.py": ADD}, "one")
    project.write(dict.fromkeys(files, ""), "two")
    done = project.judge()
    warning = "judge: warning: not judged, for want of a Python or C++ solution with cases: two\n"
    assert (done.returncode, done.stderr) == (0, warning if is_named else "")


def test_a_script_above_such_a_folder_does_not_take_its_place(project):
    project.write({"run.py": "", "two/two.py": "", "two/tests/1.in": ""})
    assert judged(project) == [("two", "JE")]


def test_in_problems_an_input_with_no_source_is_named(project):
    project.problem(name="abc/a")
    project.write({"1.in": ""}, "problems/abc/b")
    assert project.judge().stderr.endswith("solution with cases: problems/abc/b\n")


@pytest.mark.parametrize("cases", [".", "samples"])
def test_a_source_in_another_language_is_told_what_the_judge_runs(project, cases):
    project.write(PAIR, project.write({"Main.java": ""}, "two") / cases)
    done = project.judge("two")
    assert done.returncode == 2
    assert "two/Main.java: the judge runs Python and C++;" in done.stderr
    project.write({"a.py": ADD}, "two")
    assert project.verdicts("two") == ["AC"]


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        (["setup.py", "tests/golden.out"], ""),
        (["template.py", "data/input1.txt"], ""),
        (["main.py", "data/input1.txt"], "its own main.py is not used"),
        (["bundle.py", "tests/dsu/1.in", "tests/dsu/1.out"], "its own tests is not used"),
        (["template.py", "data/1.in"], "its own data is not used"),
        (["abc.py", "tests/1.in"], "its own abc.py is not used"),
    ],
)
def test_a_script_with_a_case_folder_hides_no_wrong_solution(project, files, warning):
    project.problem("print(0)", name="abc/a")
    project.write(dict.fromkeys(files, ""), "problems/abc")
    done = project.judge()
    assert (done.returncode, judged(project)) == (1, [("abc/a", "WA")])
    assert warning in done.stderr if warning else done.stderr == ""


def test_a_script_hides_no_problem_inside_a_folder_called_tests(project):
    project.write({"setup.py": ""}, "problems/abc")
    project.problem("print(0)", name="abc/tests/a")
    assert judged(project) == [("abc/tests/a", "WA")]


def test_a_source_with_samples_is_judged_beside_the_problems_in_it(project):
    project.problem(None, a="print(0)")
    project.problem(name="sum/old")
    assert judged(project) == [("sum", "WA"), ("sum/old", "AC")]


def with_an_earlier_try(project, source, cases, top="knap"):
    """The solution is wrong, and the one in first/ is right."""
    folder = project.write({source: "print(0)"}, top)
    project.write(PAIR | {source: ADD}, folder / "first")
    project.write(PAIR, folder / cases)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("top", ["knap", "problems/knap"])
@pytest.mark.parametrize(
    ("source", "cases", "verdicts"),
    [
        ("knap.py", "test", ["WA"]),
        ("Knap.py", "tests", ["WA"]),
        ("knap.py", ".", ["WA", "AC"]),
        *(("sol.py", cases, ["WA", "AC"]) for cases in ("samples", "test", "data/secret")),
    ],
)
def test_an_earlier_try_does_not_take_the_folders_place(project, top, source, cases, verdicts):
    folder = with_an_earlier_try(project, source, cases, top)
    assert project.verdicts("knap") == project.verdicts(cwd=folder) == verdicts
    assert project.judge("paste", "knap", "--force").stdout == "print(0)"
    project.judge("add", "knap", "--from-solution", stdin="4 5")
    assert [path.read_text() for path in folder.glob("samples/0*.out")] == ["0\n"]


@pytest.mark.parametrize("file", ["problem.toml", "samples/.keep"])
def test_a_folder_marked_as_a_problem_is_judged_beside_its_earlier_try(project, file):
    project.write({file: ""}, with_an_earlier_try(project, "sol.py", "."))
    assert project.verdicts("knap") == ["WA", "AC"]


@pytest.mark.parametrize("command", [["paste"], ["add"], ["stress"], ["run", "--input", "-"]])
@pytest.mark.parametrize(
    ("source", "cases"), [("sol.py", "."), ("sol.py", "tests"), ("main.py", ".x")]
)
def test_an_earlier_try_is_never_taken_for_the_folders_own_source(project, command, source, cases):
    folder = with_an_earlier_try(project, source, cases)
    before = set(folder.rglob("*"))
    done = project.judge(*command, "knap", stdin="4 5")
    assert (done.returncode, done.stdout, set(folder.rglob("*"))) == (2, "", before)
    assert f"knap/{source} is not used" in done.stderr
    assert "rename knap/first to .first; or else name knap/first" in done.stderr
    assert f"{source} is not used" in project.judge(*command, cwd=folder).stderr


def test_both_ways_out_of_that_refusal_work_and_run_needs_neither(project):
    folder = with_an_earlier_try(project, "sol.py", ".")
    assert judged(project, "knap") == [("first", "AC")]
    assert project.judge("paste", "knap/first").stdout == ADD
    (folder / "first").rename(folder / ".first")
    assert project.judge("paste", "knap", "--force").stdout == "print(0)"


@pytest.mark.parametrize("clutter", [{}, {"template.py": ""}, PAIR])
def test_a_contest_of_one_problem_stands_for_it(project, clutter):
    project.problem(name="abc/a")
    project.write(clutter, "problems/abc")
    assert project.judge("paste", "abc").stdout == ADD


def test_a_hidden_earlier_try_is_skipped(project):
    folder = with_an_earlier_try(project, "sol.py", "test")
    (folder / "first").rename(folder / ".first")
    assert (project.verdicts("knap"), project.judge("knap").stderr) == (["WA"], "")


@pytest.mark.parametrize("case", ["1.in", "tests/1.in"])
def test_an_interactive_problem_needs_no_answers_to_count(project, case):
    project.problem(name="abc/a")
    project.write({"b.py": "", "interactor.py": "exit(1)", case: ""}, "problems/abc/b")
    assert judged(project) == [("abc/a", "AC"), ("abc/b", "WA")]


@pytest.mark.parametrize("stray", ["solution.py", "problem.toml", "main.cpp", "samples/1.in"])
@pytest.mark.parametrize("contest", ["problems/abc", "problems"])
def test_a_stray_file_hides_no_problem(project, contest, stray):
    project.problem(name="abc/a")
    project.problem(name="abc/test")
    project.write({stray: ""}, contest)
    assert judged(project, contest)[:2] == [("abc/a", "AC"), ("abc/test", "AC")]
    if (contest, stray) != ("problems", "samples/1.in"):  # that is a problem called samples
        done = project.judge()
        assert (done.returncode, done.stderr.count("\n")) == (0, 1)
        assert f"{contest} holds problems, so its own {stray.split('/')[0]} is" in done.stderr
    assert project.judge("new", "abc/b").returncode == 0


def test_a_contest_with_cases_of_its_own(project):
    project.problem(name="abc/a")
    project.write(PAIR, "problems/abc")
    assert "its own 1.in is not used" in project.judge().stderr
    project.write({"solution.py": "print(0)"}, "problems/abc")
    assert (judged(project), project.judge().stderr) == ([("abc", "WA"), ("abc/a", "AC")], "")
    assert project.judge("paste", "abc", "--force").stdout == "print(0)"


@pytest.mark.parametrize("cases", [(), [("1 2", "3")]])
def test_a_problems_own_subfolders_are_no_problems(project, cases):
    extras = {"old/solution.py": "", "lib/tree.py": "", "tests/main.py": ""}
    project.write(extras, project.problem(cases=cases))
    assert [row["problem"] for row in project.rows()] == ["sum"]


@pytest.mark.parametrize("source", ["solution.py", "a.py"])
def test_a_script_among_the_cases_does_not_take_them_away(project, source):
    project.write(PAIR | {"main.py": ""}, project.write({source: ADD}, "problems/sum") / "tests")
    assert judged(project) == [("sum", "AC")]


@pytest.mark.parametrize("source", ["main.py", "a.py"])
def test_a_script_above_a_group_called_data_does_not_take_its_cases(project, source):
    folder = project.write({source: ADD, "tests/make.py": ""}, "problems/sum")
    project.write(PAIR, folder / "tests/data")
    assert judged(project) == [("sum", "AC")]


def test_a_script_among_the_cases_does_not_stand_for_a_missing_solution(project):
    folder = project.write({"problem.toml": "", "tests/make.py": ADD}, "problems/sum")
    project.write(PAIR, folder / "tests")
    assert judged(project) == [("sum", "JE")]


def test_a_venv_in_problems_is_no_problem(project):
    project.problem()
    project.write({"problems/env/pyvenv.cfg": ""})
    assert judged(project) == [("sum", "AC")]


def test_a_problem_with_samples_is_not_searched(project):
    project.problem()
    project.problem("print(0)", name="sum/old")
    assert judged(project) == [("sum", "AC")]
    assert "not judged: old/samples/01.in" in project.judge().stderr


def test_a_bare_solution_beats_a_scratch_file_above_it(project):
    project.write({"scratch.py": "", "c/main.py": ""}, "problems/abc")
    assert judged(project) == [("abc/c", "JE")]


NEAR_MISS = {"s.py": "print(3.01)", "cs/1.in": "", "cs/1.out": "3"}


@pytest.mark.parametrize("other", ["archive/2023/q", "q", "problems/q"])
def test_given_files_take_no_other_problems_settings(project, other):
    project.write(NEAR_MISS)
    for name in (other, f"{other}2"):
        project.write({"solution.py": ADD, "problem.toml": "float_tolerance = 0.1"}, name)
    given = ["--solution", "s.py", "--cases", "cs"]
    assert project.verdicts(*given) == ["WA"]
    assert project.verdicts(other, *given) == ["AC"]
    rerun = "\nrerun: python3 -m judge run --solution=s.py --cases=cs --case=1 --show\n"
    assert rerun in project.judge(*given).stdout


def test_given_files_take_the_settings_of_the_folder_that_you_are_in(project):
    project.write(NEAR_MISS)
    given = ["--solution", project.root / "s.py", "--cases", project.root / "cs"]
    folder = project.problem(toml="float_tolerance = 0.1")
    project.write({"old/solution.py": ""}, folder)
    assert project.verdicts(*given, cwd=folder) == ["AC"]


def test_a_rerun_names_the_problem_unless_both_files_are_given(project):
    folder = project.write(NEAR_MISS, project.problem())
    assert " run . --solution=s.py " in project.judge("--solution", "s.py", cwd=folder).stdout
    given = ["--solution", folder / "s.py", "--cases", folder / "cs"]
    assert "judge run sum " in project.judge("sum", *given).stdout


@pytest.mark.parametrize("stdin", ["1.in", "in1.txt", "tests/1.in"])
def test_inputs_with_no_answers(project, stdin):
    project.write({"a.py": ADD, stdin: "1 2"})
    done = project.judge()
    assert done.returncode == 2
    assert f"not judged: {stdin}; a case is a pair" in done.stderr


@pytest.fixture
def reads(project, monkeypatch):
    """How often each real folder has been listed."""
    counts, scandir = Counter(), os.scandir
    monkeypatch.chdir(project.root)
    monkeypatch.setattr(
        os, "scandir", lambda path: counts.update([os.path.realpath(path)]) or scandir(path)
    )
    return counts


def test_an_exact_name_reads_no_other_folder(project, reads):
    project.problem(name="other/a")
    for name in ("sum", "abc/a"):
        folder = project.problem(name=name)
        reads.clear()
        assert find_folders(name, pytest.fail) == [folder.relative_to(project.root)]
        assert all(path.startswith(str(folder)) for path in reads)


def test_a_folder_that_we_may_not_read_hides_no_other(project, monkeypatch):
    for name in ("abc/a", "abc/private", "private"):
        project.problem(name=name)
    scandir = os.scandir

    def is_readable(path, *_):  # chmod would not stop root
        return Path(path).name != "private"

    def guarded_scandir(path):
        if not is_readable(path):
            raise PermissionError(path)
        return scandir(path)

    monkeypatch.chdir(project.root)
    monkeypatch.setattr(os, "access", is_readable)
    monkeypatch.setattr(os, "scandir", guarded_scandir)
    assert list(map(name_of, find_folders(None, pytest.fail))) == ["abc/a", "private"]


@pytest.mark.parametrize("top", ["problems/lib", "problems/sum/data", "elsewhere"])
def test_linked_folders_do_not_multiply_the_work(project, reads, top):
    project.problem()
    for number in range(12):
        folder = project.write({"x": ""}, f"{top}/p{number}")
        for earlier in range(number):
            (folder / f"to{earlier}").symlink_to(f"../p{earlier}")
    (project.root / "problems/link").symlink_to(f"../{top}/p11")
    find_cases(find_folders("sum", pytest.fail)[0], Settings())
    find_folders(None, pytest.fail)
    assert max(count for path, count in reads.items() if top in path) < 20  # every way is 2,048


def test_a_linked_problem_is_judged_once_under_its_own_name(project):
    project.problem(name="z/a")
    (project.root / "problems/current").symlink_to("z")
    (project.write({".keep": ""}, "problems/todo") / "a").symlink_to("../z/a")
    assert judged(project) == [("z/a", "AC")]
    assert judged(project, "current/a", "todo") == [("current/a", "AC"), ("todo/a", "AC")]


def test_linked_cases_are_judged_once_under_their_own_name(project):
    folder = project.write({"test/b/1.in": "1 2", "test/b/1.out": "3"}, project.problem(cases=()))
    for name in ("a", "c"):
        (folder / "test" / name).symlink_to("b")
    assert [row["case"] for row in project.rows()] == ["test/b/1"]


@pytest.mark.parametrize("place", ["problems", "problems/sum", "problems/sum/test"])
def test_a_link_to_itself_is_passed_over(project, place):
    project.problem()
    (project.write({".keep": ""}, place) / "loop").symlink_to("loop")
    assert judged(project) == [("sum", "AC")]


FOLDER_NAMES = "a b c a_b round1 round10 abc 1 test data".split()
JUDGED_PAIRS = ["samples/{}.in", "test/{}.in", "data/secret/{}.in", "tests/{}.in", "{}.in"]
OTHER_PAIRS = ["samples/{}.input", "samples/in{}", "sample/{}.in", "examples/x/{}.in"]


def grow(project, rng, folder, depth):
    """Make a random contest. Yields each of its problems, with the inputs that lie in it."""
    for name in rng.sample(FOLDER_NAMES, rng.randint(1, 3)):
        sub = folder / name
        plain_name = name not in ("test", "data")
        if depth and plain_name and rng.random() < 0.5:
            stray = rng.choice(["solution.py", "problem.toml", "scratch.py", "notes.md"])
            project.write({stray: ""}, sub)
            finished = project.write({"main.py": ADD, "1.in": "", "1.out": ""}, sub / "z")
            yield finished, [finished / "1.in"]
            yield from grow(project, rng, sub, depth - 1)
            continue
        forms = rng.sample(JUDGED_PAIRS + OTHER_PAIRS, rng.randint(0, 3))
        inputs = [form.format(number) for number, form in enumerate(forms, 1)]
        source = rng.choice(["solution.py", "main.py", "a.cpp"] if plain_name else ["main.py"])
        files = {source: "", **dict.fromkeys(inputs, "")}
        files |= {file.replace("in", "out"): "" for file in inputs}
        project.write(files, sub)
        if not plain_name:
            (project.root / sub / "samples").mkdir(exist_ok=True)
        yield project.root / sub, [project.root / sub / file for file in inputs]


@pytest.mark.parametrize("seed", range(40))
def test_in_any_tree_each_problem_is_found_and_each_pair_is_judged_or_named(
    project, monkeypatch, seed
):
    monkeypatch.chdir(project.root)
    planted = dict(grow(project, random.Random(seed), Path("problems"), depth=3))
    monkeypatch.setattr("judge.problem.finding.listed", lambda names: " ".join(names) + " ")
    said = []
    found = find_folders(None, said.append)
    assert {path.absolute() for path in found} <= set(planted)
    for folder in (path.relative_to(project.root) for path in planted):
        if folder not in found:
            assert f" {folder} " in said[0]
            assert not find_cases(folder, Settings())
        assert find_folder(name_of(folder)) == find_folder(str(folder)) == folder
        cases, warnings = find_cases(folder, Settings()), []
        with suppress(JudgeError):
            check_cases(
                folder, cases, suspects_in_problem(folder, Settings()), folder, warnings.append
            )
        inputs = {case.input.absolute() for case in cases}
        for stdin in planted[folder.absolute()]:
            is_named = f" {stdin.relative_to(folder.absolute())}" in "".join(warnings)
            assert (stdin in inputs) != is_named
        assert len(warnings) <= 1
