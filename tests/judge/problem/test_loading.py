"""Finding problems, cases and settings; nothing passes silently."""

import os

import pytest

from helpers import ADD

ECHO = "import sys; print(sys.stdin.buffer.read().hex())"


def test_case_folders_suffixes_and_natural_order(project):
    names = ["samples/2", "samples/10", "samples/é 1.5", "test/sample-1", "data/secret/g/1"]
    folder = project.problem(cases=())
    for name, suffix in zip(names, ["out", "ans", "OUT", "out.txt", "ans"], strict=True):
        project.write({f"{name}.in": "1 2", f"{name}.{suffix}": "3"}, folder)
    project.write({"samples/._2.in": "", "samples/notes.md": "", "samples/10.out": "stale"}, folder)
    (folder / "data/secret/loop").symlink_to("..")
    assert [(row["case"], row["verdict"]) for row in project.rows()] == [(n, "AC") for n in names]
    assert [row["case"] for row in project.rows("--cases", folder / "data")] == ["secret/g/1"]


def test_only_a_kattis_package_limits_the_groups_in_data(project):
    folder = project.problem(cases=())
    for group in ("sample", "mine"):
        project.write({"1.in": "1 2", "1.out": "3"}, folder / "data" / group)
    assert [row["case"] for row in project.rows()] == ["data/mine/1", "data/sample/1"]


def test_an_answer_with_no_input_can_be_named_by_its_path(project):
    project.write({"samples/02.out": ""}, project.problem())
    [row] = project.rows("--case", "problems/sum/samples/02.out")
    assert row["case"] == "samples/02"


def test_files_as_people_save_them(project):
    forms = [
        b"\xc3\xa9\r\nb\r\n",
        b"\xc3\xa9\rb",
        "é\nb\n".encode("utf-8-sig"),
        "é\r\nb\r\n".encode("utf-16"),
        "\ufeffé\nb\n".encode("utf-16-be"),
        "é\nb\n".encode("utf-32"),
    ]
    project.problem(ECHO, [(form, "c3a90a620a") for form in forms], name="inputs")
    toml = "exact = true\r\n".encode("utf-16")
    project.problem(r"print('é\r\nb')", [("", form) for form in forms], toml=toml)
    assert project.verdicts() == ["AC"] * 12


def test_choosing_problems(project):
    folder = project.problem(name="sum")
    project.problem(name="Sum_two")
    project.write({"two/unrelated.txt": ""})

    def chosen(*args, **options):
        return [row["problem"] for row in project.rows(*args, **options)]

    assert chosen() == chosen("problems") == chosen(cwd=folder.parent) == ["Sum_two", "sum"]
    assert chosen("sum") == chosen("problems/sum/") == chosen(cwd=folder) == ["sum"]
    assert chosen("sum", "-j1", "two", "sum") == ["sum", "Sum_two"]
    for query, word in (("su", "ambiguous"), ("nope", "unknown")):
        done = project.judge(query)
        assert done.returncode == 2
        assert f"{word} problem '{query}' (candidates in ./problems: Sum_two, sum)" in done.stderr


def test_a_solution_and_cases_need_no_problem_folder(project):
    assert "no problems here" in project.judge().stderr
    project.write({"a.py": ADD, "c/1.in": "1 2", "c/1.out": "3"})
    assert project.verdicts("--solution", "a.py", "--cases", "c") == ["AC"]


def oversize(path):
    os.truncate(path, (256 << 20) + 1)


def make_pipe(path):
    path.unlink()
    os.mkfifo(path)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("samples/01.out", os.unlink, "01.in: no expected output"),
        ("samples/01.out", os.unlink, "input:\n1 2\nactual:\n3"),
        ("samples/01.in", os.unlink, "01.out: no input"),
        ("samples/01.in", oversize, "01.in: larger than the limit of 256 MB"),
        ("samples/01.in", make_pipe, "01.in: not a regular file"),
        ("samples/01.in", b"\xff\xfe1", "01.in: damaged UTF-16"),
        ("samples/01.in.txt", b"1 2", "the same part of one case"),
        ("samples", lambda path: path.rename(path.with_name("x")), "no cases"),
        ("solution.py", os.unlink, "solution.py: no such solution file"),
        ("problem.toml", b"timelimit = 1", "problem.toml: unknown key 'timelimit'"),
        ("problem.toml", b"final_newline_counts = true", "unknown key"),
        ("problem.toml", b"time_limit = '1'", "problem.toml: time_limit must be a number"),
        ("problem.toml", b"time_limit = true", "time_limit must be a number"),
        ("problem.toml", b"time_limit = nan", "time_limit must be a number"),
        ("problem.toml", b"memory_limit = 0", "memory_limit must be a number above 0"),
        ("problem.toml", b"float_tolerance = -1", "float_tolerance must be a number from 0"),
        ("problem.toml", b"input_file = 1", "input_file must be a plain file name"),
        ("problem.toml", b"exact = 1", "exact must be true or false"),
        pytest.param(
            "problem.toml",
            b"url = " + b"[" * 2000,
            "problem.toml: maximum recursion",
            id="brackets",
        ),
        ("problem.toml", b"input_file = '../x'", "input_file must be a plain file name"),
        ("problem.toml", b"python = 'nope'", "nope (from --python or the python key)"),
        ("problem.toml", b"url = ", "problem.toml: Invalid value"),
        ("problem.toml", b"name = '\xe9'", "problem.toml: not UTF-8"),
    ],
)
def test_a_broken_problem_is_named_and_the_others_are_judged(project, name, damage, message):
    path = project.problem(name="broken") / name
    project.problem()
    path.write_bytes(damage) if isinstance(damage, bytes) else damage(path)
    done = project.judge()
    assert done.returncode == 2
    assert message in done.stdout + done.stderr
    assert "AC  sum" in done.stdout


def test_options_override_keys(project):
    project.problem("print('yes  1.01')", [("", "YES 1")], toml="exact = true\nignore_case = true")
    assert project.verdicts("--float-tolerance", "0.1") == ["WA"]
    assert project.verdicts("--float-tolerance", "0.1", "--no-exact") == ["AC"]
    assert project.verdicts("--output-limit", "0.000001") == ["OLE"]


def test_a_tolerance_of_0_still_compares_numbers_by_value(project):
    project.problem("print(input())", [("3.0", "3"), ("3.01", "3")], toml="float_tolerance = 0")
    assert project.verdicts() == ["AC", "WA"]


@pytest.mark.parametrize(
    "args", [("--time-limit", "-1"), ("-j", "0"), ("--python", "nope"), ("--cases", "nope")]
)
def test_bad_options(project, args):
    project.problem()
    done = project.judge(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert args[0] in done.stderr.splitlines()[-1] or "nope: No such file" in done.stderr


def test_a_setting_comes_from_the_nearest_place(project):
    def limit(*args):
        return project.judge(*args).stdout.split(" s of ")[1].split()[0]

    project.problem(name="atcoder/abc/a")
    project.write({"../judge.toml": "time_limit = 1"})  # outside the project
    assert limit() == "2"
    places = ["..", ".", "atcoder", "atcoder/abc", "atcoder/abc/a"]
    files = [*(f"{place}/judge.toml" for place in places), "atcoder/abc/a/problem.toml"]
    for seconds, file in enumerate(files, 3):
        project.write({file: f"time_limit = {seconds}"}, "problems")
        assert limit() == str(seconds)
    assert limit("--time-limit", 9) == "9"
    project.write({"problems/judge.toml": "url = 'x'"})
    assert "judge.toml: url belongs in one problem's" in project.judge().stderr


def test_a_folder_in_format_1_opens_whole(project):
    """As `listen` and then `add` wrote it in the first release, with every key that it had."""
    toml = (
        'name = "A. \\"Sum\\" \\U0000001B"\nurl = "https://example.com/1"\n'
        "time_limit = 1.5  # seconds of CPU time\nmemory_limit = 64  # MB\n"
        "output_limit = 1\nexact = true\nignore_case = true\nfloat_tolerance = 1e-6\n"
    )
    folder = project.problem(ADD + "print('yes')", [("1 2\n", "3.0000001\nYES\n")], "a_sum", toml)
    project.write({"samples/02-seed-7.in": "2 2\n", "samples/02-seed-7.out": "4\nyes\n"}, folder)
    done = project.judge("paste", "sum")
    assert done.stderr.startswith("AC  a_sum    2/2 passed")
    assert " s of 1.5 s" in done.stderr
    assert done.stderr.endswith("\nthe problem's page: https://example.com/1\n")


def test_a_contest_in_format_2_opens_whole(project):
    """As `listen abc341`, `new`, `add` and `stress` wrote it in the second release."""
    project.write(
        {"judge.toml": "time_limit = 3\n", "abc341/judge.toml": "exact = true\n"}, "problems"
    )
    template = {"sol.py": "# to do\n", "lib/tree.py": "", "problem.toml": "ignore_case = true\n"}
    project.write(template, "problems/.template")
    toml = (
        'name = "A. Sum"\nurl = "https://example.com/1"\ntime_limit = 1.5  # seconds of CPU time\n'
        'memory_limit = 64  # MB\ninput_file = "a.in"\noutput_file = "a.out"\nignore_case = true\n'
    )
    files = {
        "problem.toml": toml,
        "sol.py": "open('a.out', 'w').write(open('a.in').read().upper())",
        "samples/01.in": "yes\n",
        "samples/01.out": "yes\n",
        "samples/02-seed-7.in": "a  b\n",
        "samples/02-seed-7.out": "a b\n",
        "failing-0a1b2c.txt": "x\n",
    }
    project.write(template | files, "problems/abc341/a_sum")
    (project.write(template, "problems/abc341/b") / "samples").mkdir()
    done = project.judge()
    assert (done.returncode, done.stderr) == (2, "")
    assert done.stdout.startswith("--  abc341/b      not started\n")
    assert "abc341/a_sum    1/2 passed" in done.stdout
    assert project.verdicts("341/a", "--no-exact") == ["AC", "AC"]


@pytest.mark.parametrize(("bound", "warns"), [("1e6", True), ("1", True), ("0.9", False)])
def test_a_tolerance_of_1_or_more_draws_a_warning(project, bound, warns):
    project.problem("print(0.75)", [("", "0.25")], toml=f"float_tolerance = {bound}")
    done = project.judge()
    assert done.returncode == 0
    assert ("warning: sum: float_tolerance is 1" in done.stderr) == warns
