import os
import random
import re

import pytest

from helpers import ADD, IN_THREAD, LENIENT, SPIN, TOO_SLOW, interpreter, samples_in
from stressing import ANY_SPLIT, BOTH_WAYS, CAPPED, GEN, HALVES, SPLIT, TALK, TO_TOUT, WHOLE, stress

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["--rounds", 7], "7 rounds in"),
        (["--rounds", 1], "1 round in"),
        (["--seconds", 0.2], "rounds"),
    ],
)
def test_agreement(project, args, text):
    del project.patches["judge.commands.stress.cores"]
    done, samples = stress(project, *args)
    assert (done.returncode, done.stderr, samples) == (0, "", {})
    assert text in done.stdout
    assert done.stdout.endswith(": all passed, from seed 1 on\n")


@pytest.mark.parametrize("lenience", [{"toml": "float_tolerance = 1e-3"}, {"checker": LENIENT}])
def test_answers_are_compared_as_the_cases_are(project, lenience):
    done, _ = stress(project, "--rounds", 3, solution="print(int(input()[0]) + 1.0001)", **lenience)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gen": None}, "gen.py is missing"),
        ({"brute": None}, "brute.py is missing: stress needs it, or a brute.cpp"),
        ({"gen": GEN + "; 1 / (int(sys.argv[1]) - 2)"}, "seed 2: problems/sum/gen.py failed"),
        ({"brute": "exit(1)"}, "seed 1: problems/sum/brute.py failed"),
        ({"brute": SPIN, "toml": "time_limit = 0.2"}, f"brute.py failed: {TOO_SLOW}"),
        ({"checker": "1 / 0"}, "seed 1: problems/sum/checker.py failed"),
    ],
)
def test_a_broken_helper_is_not_the_solutions_fault(project, changes, message):
    done, samples = stress(project, "--rounds", 2, **changes)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert re.search(message, done.stderr)


@pytest.mark.parametrize(
    ("inputs", "rounds", "only"),
    [
        ("% 1", 5, "1 different input"),
        ("// 20", 50, "3 different inputs"),
        ("% 6", 24, ""),
        ("", 1, ""),
    ],
)
def test_inputs_that_mostly_repeat_draw_one_warning(project, inputs, rounds, only):
    gen = f"import sys; print(int(sys.argv[1]) {inputs}, 1)"
    done, _ = stress(project, "--rounds", rounds, gen=gen)
    assert (done.returncode, done.stderr.count("\n")) == (0, bool(only))
    assert (f"gen.py gave only {only}: if it seeds random from" in done.stderr) == bool(only)


def test_enough_inputs_are_enough_however_often_they_repeat(project):
    project.patches["judge.report.stress.ENOUGH_INPUTS"] = 2
    gen = "import sys; print(int(sys.argv[1]) % 2, 1)"
    assert stress(project, "--rounds", 20, gen=gen)[0].stderr == ""


@pytest.mark.parametrize("runs_fresh", [False, True])
def test_a_generator_needs_no_seed_of_its_own(project, runs_fresh):
    gen = "import random; print(random.getrandbits(64), 0)\n"
    options = ["--seed", 7, "--rounds", 1]
    if runs_fresh:  # with a module that 3.8 has and the judge's Python lacks
        gen += "import dummy_threading"
        options += ["--python", interpreter("python3.8")]
    solution = f"print({random.Random(7).getrandbits(64)})"
    assert stress(project, *options, solution=solution, gen=gen)[0].returncode == 0


@pytest.mark.parametrize(
    ("most", "text"), [(99, ", 3 different inputs:"), (2, ", at least 2 different inputs:")]
)
def test_the_summary_counts_different_inputs(project, most, text):
    for module in ("stress.search", "report.stress"):
        project.patches[f"judge.{module}.MOST_COUNTED_INPUTS"] = most
    done, _ = stress(project, "--rounds", 8, gen="import sys; print(int(sys.argv[1]) % 3, 1)")
    assert text in done.stdout
    assert done.stderr == ""


def test_a_checker_judges_alone(project):
    done, samples = stress(project, "--rounds", 5, solution=WHOLE, brute=None, checker=ANY_SPLIT)
    assert done.returncode == 0
    assert "the checker judged alone" in done.stdout
    done, samples = stress(project, solution=HALVES, brute=None, checker=ANY_SPLIT)
    assert (done.returncode, samples) == (1, {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""})
    assert project.verdicts() == ["WA"]
    project.write({"problems/sum/samples/01-seed-1.out": "1 0"})
    assert project.judge("stress", "sum").returncode == 1
    done, _ = stress(project, "--no-brute", "--rounds", 3, solution=HALVES, brute=None)
    assert done.returncode == 0
    assert done.stdout.endswith("; answers were not checked\n")


@pytest.mark.parametrize(
    ("brute", "verdict", "status"), [(WHOLE, "WA", 1), ("print(7, 7)", "JE", 2)]
)
def test_a_failing_input_that_is_a_sample_with_another_answer(project, brute, verdict, status):
    folder = project.problem(HALVES, [("1 1", "0 1")], gen=GEN, brute=brute, checker=ANY_SPLIT)
    done = project.judge("stress", "sum")
    assert (done.returncode, done.stdout[:2], len(samples_in(folder))) == (status, verdict, 2)
    assert project.judge("add", "sum", stdin="1 1").returncode == status


@pytest.mark.parametrize(("solution", "verdict"), [("1 / 0", "RE"), (SPIN, "TLE")])
def test_crashes_and_broken_limits_are_failures(project, solution, verdict):
    done, samples = stress(project, "--rounds", 1, solution=solution, toml="time_limit = 0.1")
    assert (done.returncode, done.stdout.split()[0]) == (1, verdict)
    assert samples == {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b"2\n"}


def test_no_brute_keeps_the_input_but_stores_no_sample(project):
    options = {"brute": None, "solution": "print(1 / (int(input()[0]) - 3))"}
    assert stress(project, "--no-brute", "--rounds", 2, **options)[0].returncode == 0
    done, samples = stress(project, "--no-brute", **options)
    [kept] = project.root.glob("problems/sum/*.txt")
    assert (done.returncode, samples, kept.read_text()) == (1, {}, "3 1\n")
    assert "input:\n3 1\n" in done.stdout
    assert f"--input problems/sum/{kept.name}" in done.stdout


def test_the_generator_in_the_message_works(project):
    gen = stress(project, gen=None)[0].stderr.split("\n", 1)[1]
    done, _ = stress(project, "--rounds", 3, gen=gen)
    assert (gen.count("\n"), done.returncode, done.stderr) == (3, 0, "")
    assert "3 different inputs" in done.stdout


def test_a_crash_in_a_thread_is_found_with_no_brute_force(project):
    solution = IN_THREAD.format("print(1 / (int(input()[0]) - 3))")
    done, _ = stress(project, "--no-brute", solution=solution)
    assert done.returncode == 1
    assert "seed 3: ZeroDivisionError: division by zero, at line 3 in main" in done.stdout


@pytest.mark.parametrize(
    ("helpers", "is_checked"),
    [
        ({"interactor": TO_TOUT, "brute": None}, False),
        ({"interactor": TO_TOUT}, True),
        ({"interactor": TO_TOUT, "brute": None, "checker": "pass"}, True),
        ({"interactor": TALK + "exit(int(said) < 0)", "brute": None}, True),
    ],
    ids=["tout alone", "brute", "checker", "no tout"],
)
def test_a_tout_that_nothing_reads_is_an_error(project, helpers, is_checked):
    done, _ = stress(project, "--rounds", 2, **helpers)
    assert done.returncode == (0 if is_checked else 2)
    assert ("(tout), which nothing checks" not in done.stderr) == is_checked
    assert "answers were not checked" not in done.stdout


def test_no_brute_uses_no_checker_beside_an_interactor(project):
    helpers = {"interactor": TO_TOUT, "checker": "exit(1)"}
    done, _ = stress(project, "--no-brute", "--rounds", 2, **helpers)
    assert done.returncode == 0
    assert done.stdout.endswith("; answers were not checked\n")


def test_a_failed_dialogue_is_stored_with_no_answer_even_beside_a_checker(project):
    done, samples = stress(project, interactor=TO_TOUT, brute=None, checker="exit(1)")
    assert (done.returncode, list(samples)) == (1, ["01-seed-1.in"])


def test_a_stored_case_that_fails_says_where_it_came_from(project):
    project.problem(CAPPED, [("2 2", "4")], gen=GEN, brute=ADD)
    project.judge("stress", "sum")
    for command in ("run", "paste"):
        done = project.judge(command, "sum")
        [first, second] = (done.stdout + done.stderr).split("WA  problems/")[1:]
        assert "stress made" not in first
        assert "\nstress made this case: delete it if the input breaks the task's rules" in second
    project.problem(ADD, ())
    assert "stress made" not in project.judge("--show").stdout


@pytest.mark.parametrize("command", ["add", "stress"])
def test_a_real_answer_replaces_the_empty_one_that_a_checker_left(project, command):
    stress(project, solution=HALVES, brute=None, checker=ANY_SPLIT)
    folder = project.problem(HALVES, (), brute=WHOLE)
    assert project.judge(command, "sum", stdin="1 1").returncode == 1
    assert samples_in(folder) == {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b"1 0\n"}


def test_with_no_real_answer_the_empty_one_stays(project):
    files = {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""}
    folder = project.write(files, project.problem(HALVES, (), checker=ANY_SPLIT) / "samples").parent
    assert project.judge("add", "sum", stdin="1 1").returncode == 1
    assert samples_in(folder) == files


def test_with_no_checker_an_empty_answer_is_an_answer(project):
    _, stored = stress(project, brute="if int(input().split()[0]) > 20: print(1)")
    assert stored["01-seed-1.out"] == b""
    done = project.judge("add", "sum", "--from-solution", stdin="1 1")
    assert (done.returncode, samples_in(project.root / "problems/sum")) == (2, stored)
    assert "the same input but another expected output" in done.stderr


@pytest.mark.parametrize(("name", "stored"), [("01", b""), ("01-seed-1", b"7\n")])
def test_add_replaces_no_answer_but_the_empty_one_that_stress_stored(project, name, stored):
    files = {f"{name}.in": b"1 1\n", f"{name}.out": stored}
    folder = project.problem(cases=(), brute=ADD, checker=SPLIT + "sys.exit(out != answer)")
    project.write(files, folder / "samples")
    assert project.judge("add", "sum", stdin="1 1").returncode == 2
    assert samples_in(folder) == files


def test_a_small_input_is_shown_whole_in_however_many_lines(project):
    done, _ = stress(project, solution="print(0)", brute="print(1)", gen="print('1\\n' * 49 + '1')")
    assert "input:\n" + "1\n" * 50 + "expected" in done.stdout


@pytest.mark.parametrize(
    ("brute", "kept"),
    [(ADD, "samples/*seed*.in"), (CAPPED, "failing-*.txt")],
    ids=["case", "aside"],
)
def test_the_failure_is_kept_though_nobody_reads_the_report(project, brute, kept):
    folder = project.problem("print(0)", BOTH_WAYS, gen="print(1, 1)", brute=brute)
    reading, writing = os.pipe()
    os.close(reading)
    with project.start("stress", "sum", stdout=writing, stderr=writing) as judge:
        judge.wait()
    os.close(writing)
    assert [path.read_text() for path in folder.glob(kept)] == ["1 1\n"]


def test_a_failure_that_cannot_be_stored_is_still_shown(project):
    project.write({"samples": "a file"}, "problems/sum")
    done, _ = stress(project, solution="print(0)")
    assert done.returncode == 2
    assert done.stdout.startswith("WA  seed 1: line 1: expected '2', got '0'\ninput:\n1 1\n")
