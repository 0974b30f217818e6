import re
import shlex
import sys

import pytest

from helpers import ADD, BURN


def marked(report):
    """The text above each run of carets."""
    lines = report.splitlines()
    row = next(number for number, line in enumerate(lines) if "^" in line)
    return [lines[row - 1][slice(*run.span())] for run in re.finditer(r"\^+", lines[row])]


def test_success_is_one_line_and_verbose_adds_one_for_each_case(project):
    project.problem(ADD, [("1 2", "3")] * 2)
    done = project.judge()
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"AC  sum +2/2 passed  slowest [\d.]+ s of 2 s  peak \d+ MB\n", done.stdout)
    assert len(project.judge("-v").stdout.splitlines()) == 3


def test_a_wrong_answer_in_full(project):
    project.problem(
        "import sys; print('a\\nb yes c'); print('debug', file=sys.stderr)",
        [("1\t2", "a\nb YES c")],
    )
    done = project.judge()
    assert done.returncode == 1
    assert done.stdout.startswith(
        "WA  problems/sum/samples/01.in: line 2: expected 'YES', got 'yes'\n"
        "input:\n1\t2\n"
        "expected   | actual\n"
        "1: a       | 1: a\n"
        "2: b YES c | 2: b yes c\n"
        "     ^^^   |      ^^^\n"
        "hint: only letter case differs: if the task allows any case, "
        "set ignore_case in problem.toml\n"
        "stderr:\ndebug\n"
    )


def test_a_difference_far_down_far_along_or_deep_in_a_token(project):
    numbers = " ".join(map(str, range(1, 2001)))
    for name, text in (("down", numbers.replace(" ", "\n")), ("along", numbers)):
        project.problem("print(open(0).read().replace('1001', 'oops'))", [(text, text)], name=name)
        out = project.judge(name).stdout
        assert marked(out) == ["1001", "oops"]
        assert ("1001: oops" in out) == (name == "down")
        assert "(cut: 8,893 bytes in all)" in out
        assert len(out) < 3000
    project.problem("print('7' * 9999 + '8')", [("", "7" * 10_000)])
    out = project.judge("sum").stdout
    assert marked(out) == ["7", "8"]
    assert f"expected '...{'7' * 21}', got '...{'7' * 20}8'" in out


def test_later_failures_get_one_line(project):
    project.problem("print(0)", [("1 2", "3")] * 6)
    out = project.judge().stdout
    assert (out.count("expected '3'"), out.count("input:")) == (6, 3)


def test_control_characters_never_reach_the_terminal(project):
    noise = r"import os; [os.write(n, b'\x1b[2J\xff\x07\xc2\x9b\xe2\x80\xae') for n in (1, 2)]"
    project.problem(noise, [("\x1b[1m", "\x1b[1m")], name="a\x1b[31m")
    out = project.judge().stdout
    assert out.replace("\n", "").isprintable()
    assert r"\x1b[2J\xff\x07\x9b\u202e" in out


def test_colour_and_progress_only_on_a_terminal(project):
    project.problem("import time; time.sleep(0.7); print(3)")
    _, screen = project.on_terminal()
    assert "0/1 cases\r\x1b[K\x1b[1;32mAC" in screen
    project.problem()
    project.env["NO_COLOR"] = "1"
    assert "\x1b[1" not in project.on_terminal()[1]


def test_json_is_all_that_stdout_holds_even_with_a_broken_problem(project):
    project.problem()
    broken, good = project.rows("nope", "sum", "-v")
    keys = ["problem", "case", "verdict", "cpu_seconds", "wall_seconds", "memory_mb", "message"]
    assert list(good) == list(broken) == keys
    assert (broken["verdict"], good["case"], good["verdict"]) == ("JE", "samples/01", "AC")
    assert min(good["cpu_seconds"], good["wall_seconds"], good["memory_mb"]) > 0


def test_the_summary_has_the_passes_the_worst_verdict_the_slowest_and_the_peak(project):
    cases = [
        "print(3)",
        "1 / 0",
        "hoard = b'x' * (50 << 20); print(3)",
        BURN.format(0.3),
        "print(3)",
    ]
    project.problem("exec(open(0).read())", [(case, "3") for case in cases])
    last = project.judge().stdout.splitlines()[-1]
    found = re.fullmatch(r"RE  sum +3/5 passed  slowest (.*) s of 2 s  peak (.*) MB", last)
    assert 0.3 <= float(found[1]) < 1
    assert 50 < int(found[2]) < 80
    (project.root / "problems/sum/samples/04.out").unlink()
    assert project.judge().stdout.splitlines()[-1].startswith("JE  sum")


def test_the_headline_has_the_line_of_the_solutions_output(project):
    project.problem("print('a\\n\\n\\nc')", [("", "a\nb")])
    assert project.rows()[0]["message"] == "line 4: expected 'b', got 'c'"


@pytest.mark.parametrize(
    "option",
    [
        "--cases own",
        "--solution other.py",
        f"--python {shlex.quote(sys.executable)}",
        "--time-limit 3.0",
        "--memory-limit 99.0",
        "--output-limit 9.0",
        "--float-tolerance 0.0",
        "--exact",
        "--no-ignore-case",
    ],
)
def test_the_rerun_line_keeps_each_option_that_bears_on_a_verdict(project, option):
    project.problem("print(0)")
    project.write({"own/1.in": "", "own/1.out": "3", "other.py": "print(1)"})
    out = project.judge(*shlex.split(option), "-j1", "-v").stdout
    assert f"\nrerun: python3 -m judge run sum {option.replace(' ', '=')} --case=1 --show\n" in out


def test_the_rerun_line_gives_a_path_if_a_folder_here_has_the_problems_name(project):
    project.problem("print(0)")
    project.write({"sum/solution.py": ADD})
    assert "\nrerun: python3 -m judge run problems/sum --case=1" in project.judge().stdout


@pytest.mark.parametrize(
    ("source", "hinted"),
    [(ADD, True), ("print(0)", True), ("open('input.txt')", False), ("name = 'input'", False)],
)
def test_a_solution_that_reads_stdin_is_told_its_file(project, source, hinted):
    project.problem(source, toml="input_file = 'input.txt'")
    assert ("has to read the file input.txt" in project.judge().stdout) == hinted


@pytest.mark.parametrize("module", ["mylib", "nope"])
def test_a_missing_module_names_the_interpreter_and_says_that_a_solution_runs_alone(
    project, module
):
    project.problem(f"import {module}", mylib="")
    out = project.judge().stdout
    assert f"hint: it was run by {sys.executable}; see --python. If the module is your own" in out


def test_many_cases_with_one_error_get_a_line_each(project):
    project.problem(cases=[("1 2", None)] * 7)
    done = project.judge()
    assert done.returncode == 2
    assert (done.stdout.count("JE  problems/sum/"), done.stdout.count("input:")) == (7, 3)


def test_the_hint_on_rounding_offers_no_number_to_copy(project):
    project.problem("print(5.0)", [("", "5.000000")])
    [hint] = [line for line in project.judge().stdout.splitlines() if line.startswith("hint: ")]
    assert "float_tolerance in problem.toml" in hint
    assert not any(map(str.isdigit, hint))
