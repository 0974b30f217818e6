import os
import random
import re

import pytest

from helpers import (
    ADD,
    IN_THREAD,
    LENIENT,
    PRESS_CTRL_C,
    SPIN,
    TOO_SLOW,
    interpreter,
    linux_only,
    samples_in,
)

pytestmark = pytest.mark.slow

GEN = "import sys; print(sys.argv[1], 1)"


def stress(project, *args, solution=ADD, cases=(), **changes):
    scripts = {name: text for name, text in ({"gen": GEN, "brute": ADD} | changes).items() if text}
    folder = project.problem(solution, cases, **scripts)
    return project.judge("stress", "sum", *args), samples_in(folder)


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


def test_the_shortest_failure_is_shown_and_saved(project):
    gen = "import sys; seed = int(sys.argv[1]); print({10: 7777, 12: 77, 13: 777}.get(seed, 1), 1)"
    solution = "a, b = input().split(); print(0 if '7' in a else 2)"
    done, samples = stress(project, "--seed", 10, solution=solution, gen=gen)
    assert done.returncode == 1
    assert "WA  seed 12: line 1: expected '78', got '0'" in done.stdout
    assert samples == {"01-seed-12.in": b"77 1\n", "01-seed-12.out": b"78\n"}


@pytest.mark.parametrize("lenience", [{"toml": "float_tolerance = 1e-3"}, {"checker": LENIENT}])
def test_answers_are_compared_as_the_cases_are(project, lenience):
    done, _ = stress(project, "--rounds", 3, solution="print(int(input()[0]) + 1.0001)", **lenience)
    assert done.returncode == 0


def test_a_failure_must_recur_in_a_fresh_process(project):
    only_fresh = f"import sys\nassert not sys._getframe().f_back\n{ADD}"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh)
    assert (done.returncode, samples) == (0, {})
    assert done.stderr == "judge: warning: seed 1: RE when warm, then AC when fresh\n"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh.replace(ADD, "print(2)"))
    assert (done.returncode, samples["01-seed-2.in"]) == (1, b"2 1\n")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gen": None}, "gen.py is missing"),
        ({"brute": None}, "brute.py is missing"),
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


@pytest.mark.parametrize("brute", [ADD, "print(0)"])
def test_a_generator_that_never_prints_is_blamed(project, brute):
    gen = "print(1, 2, file=open('in.txt', 'w')); print()"
    project.patches["judge.stress.trust.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=brute, gen=gen, brute=brute)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "gen.py printed nothing" in done.stderr


def test_some_inputs_may_be_empty(project):
    gen, size = "import sys; print('x' * (int(sys.argv[1]) // 9))", "print(len(input()))"
    assert stress(project, "--rounds", 2, solution=size, gen=gen, brute=size)[0].returncode == 0


SPLIT = "import sys\ntotal, out, answer = (open(path).read().split() for path in sys.argv[1:])\n"
ANY_SPLIT = SPLIT + "sys.exit(sum(map(int, out)) != int(total[0]))"
HALVES = "n = int(input().split()[0]); print(n // 2, n // 2)"
WHOLE = "print(input().split()[0], 0)"
ZIP = "sys.exit(any(a != b for a, b in zip(out, answer)))"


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
    ("check", "cases"),
    [
        ("sys.exit(out != answer)", ()),
        ("sys.exit(out != answer)", [("9 1", "9 0")]),
        ("sys.exit(out[0] != answer[0])", ()),
        (ZIP, [("9 1", "9 0")]),
        ("sys.exit(total[0] == '3' and out != answer)", ()),
        ("sys.exit(f'not as short as {answer}')", ()),
        ("sys.exit(total[0] == '9' and answer not in ([], out))", [("9 1", "9 0")]),
        ("sys.exit(answer != ['best'])", [("1 1", "best")]),
    ],
)
def test_a_checker_that_needs_the_answer_asks_for_a_brute_force(project, check, cases):
    folder = project.problem(WHOLE, cases, gen=GEN, checker=SPLIT + check)
    before = samples_in(folder)
    done = project.judge("stress", "sum", "--rounds", 5)
    assert (done.returncode, done.stdout, samples_in(folder)) == (2, "", before)
    assert "checker.py needs the expected answer: write a brute.py" in done.stderr


@pytest.mark.parametrize(
    ("printed", "check"),
    [
        ("0", f"len(out) == 1 or sys.exit('length'); {ZIP}"),
        ("RL", ZIP),
        ("()", ZIP),
        ("", ZIP),
        ("0", f"out == ['0'] or sys.exit('not valid'); {ZIP}"),
        ("5", "sys.exit(any(int(a) > int(b) for a, b in zip(out, answer)))"),
    ],
    ids=["length, then zip", "letters", "brackets", "silence", "valid, then zip", "no worse"],
)
def test_with_no_sample_the_solutions_output_shows_that_need(project, printed, check):
    done, samples = stress(
        project, "--rounds", 2, solution=f"print({printed!r})", brute=None, checker=SPLIT + check
    )
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "checker.py needs the expected answer" in done.stderr


def test_a_crash_beside_a_checker_alone_is_the_solutions(project):
    done, _ = stress(project, solution="1 / 0", brute=None, checker=ANY_SPLIT)
    assert (done.returncode, done.stdout[:2]) == (1, "RE")


@pytest.mark.parametrize(
    ("solution", "checker", "status", "start"),
    [
        (WHOLE, ANY_SPLIT, 0, "warning"),
        ("1 / 0", ANY_SPLIT, 1, "warning"),
        (HALVES, ANY_SPLIT, 2, "error"),
        (WHOLE, SPLIT + "sys.exit(answer != [str(len(out))])", 2, "error"),
    ],
)
def test_a_checker_that_rejects_a_sample_casts_doubt_on_a_wrong_answer_alone(
    project, solution, checker, status, start
):
    options = {"solution": solution, "brute": None, "checker": checker, "cases": [("4 4", "2")]}
    done, _ = stress(project, "--rounds", 3, **options)
    assert done.returncode == status
    assert done.stderr.startswith(f"judge: {start}: problems/sum/checker.py, judging alone, ")
    assert "does not pass the sample's own problems/sum/samples/01.out" in done.stderr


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


def test_a_failure_that_depends_on_the_hash_seed(project):
    project.patches.clear()
    source = "print(next(iter({'a', 'b'})))"
    done, samples = stress(project, "--rounds", 100, solution=source, brute="print('a')")
    assert (done.returncode, len(samples)) == (1, 2)
    assert "comes and goes" in done.stdout + project.judge("stress", "sum").stdout


def test_early_rounds_and_every_hundredth_run_fresh_too(project):
    project.patches.clear()
    log = project.root / "fresh"
    note = f"if not sys._getframe().f_back: print(a, file=open({str(log)!r}, 'a'))"
    solution = f"import sys; a = int(input().split()[0]); print(a + 1)\n{note}"
    stress(project, "--rounds", 101, "--seed", 0, solution=solution)
    assert sorted(map(int, log.read_text().split())) == [*range(24), 100]


def test_a_failure_is_repeated_with_the_hash_seed_that_it_had(project):
    """Of all the hash seeds, only the first run's is unlucky. One worker has one warm seed."""
    solution = (
        f"import os; os.chdir({str(project.root)!r}); mine = str(hash('a'))\n"
        "if not os.path.exists('unlucky'): open('unlucky', 'w').write(mine)\n"
        f"if open('unlucky').read() != mine: {ADD}"
    )
    project.problem(solution, cases=(), gen=GEN, brute=ADD)
    done = project.judge("stress", "sum", "--rounds", 1)
    assert done.returncode == 1
    assert "comes and goes" in done.stdout


def test_a_failure_that_happens_once_is_a_failure(project):
    once = (
        f"import os\ntry: os.mkdir({str(project.root / 'once')!r}); print(0)\nexcept OSError: {ADD}"
    )
    done, _ = stress(project, "--rounds", 1, solution=once)
    assert done.returncode == 1
    assert "comes and goes" in done.stdout


@pytest.mark.parametrize("solution", [ADD, "pass"])
def test_a_brute_force_that_never_prints(project, solution):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=solution, brute=f"def main(): {ADD}")
    assert (done.returncode, samples) == (2, {})
    assert "brute.py printed nothing" in done.stderr


def test_some_answers_may_be_empty(project):
    done, samples = stress(project, brute="if int(input().split()[0]) > 20: print(1)")
    assert (done.returncode, samples) == (1, {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""})


@pytest.mark.parametrize(
    ("solution", "checker", "status", "text"),
    [
        (WHOLE, ANY_SPLIT, 0, "the checker judged alone"),
        (HALVES, ANY_SPLIT, 1, "stored problems/sum/samples/02-seed-1.in"),
        (WHOLE, SPLIT + ZIP, 2, "needs the exp"),
        (WHOLE, SPLIT + "sys.exit(out[0] != answer[0])", 2, "needs the exp"),
    ],
    ids=["right", "wrong", "zip", "crashes on a blank answer"],
)
def test_beside_a_checker_it_counts_as_no_brute_force(project, solution, checker, status, text):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    options = {"solution": solution, "checker": checker, "cases": [("4 4", "2 2")]}
    done, _ = stress(project, "--rounds", 2, brute="print()", **options)
    assert done.returncode == status
    assert text in done.stdout + done.stderr
    assert "brute.py printed nothing for any input" in done.stderr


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


CAPPED = "print(min(3, sum(map(int, input().split()))))"  # right for seeds 1 and 2
BOTH_WAYS = [("20 20", "40"), ("2 2", "4")]
SLOW = "import time; a, b = map(int, input().split()); time.sleep(99 * (a > 9)); print({})"


@pytest.mark.parametrize(
    ("solution", "brute", "cases", "named"),
    [
        (ADD, CAPPED, BOTH_WAYS, "02.in"),
        (ADD, SLOW.format(3), BOTH_WAYS, "02.in"),
        (CAPPED, ADD, BOTH_WAYS, None),
        ("print(0)", CAPPED, BOTH_WAYS, "02.in"),
        (ADD, "assert input()[2] == '1'; print(0)", BOTH_WAYS, None),
        (ADD, SLOW.format(0), [("20 20", "40")], None),
        (ADD, CAPPED, [("2 2", None)], None),
    ],
    ids=["wrong", "slow on the first", "right", "both wrong", "crash", "slow", "no answer"],
)
def test_a_brute_force_that_fails_a_sample_is_doubted(project, solution, brute, cases, named):
    options = {"solution": solution, "brute": brute, "cases": cases, "toml": "time_limit = 99"}
    project.patches["forked.SECONDS_PER_RUN"] = 2  # so there is time for the smallest sample alone
    done, samples = stress(project, "--rounds", 3, **options)
    is_stored = any("seed" in name for name in samples)
    if not named:
        assert (done.returncode, done.stderr, is_stored) == (1, "", True)
        return
    assert (done.returncode, done.stdout[:2], is_stored) == (2, "JE", False)
    assert f"brute.py does not pass problems/sum/samples/{named}" in done.stderr
    assert done.stdout.splitlines()[0].endswith(f"does not pass problems/sum/samples/{named}")
    [kept] = project.root.glob("problems/sum/failing-*.txt")
    assert f"input:\n{kept.read_text()}" in done.stdout
    assert f"kept the input in problems/sum/{kept.name}" in done.stdout


@linux_only
def test_ctrl_c_while_the_brute_force_is_tried_on_the_samples_keeps_the_input(project):
    """The brute force presses it, when it is given the sample."""
    brute = f"import os, time\nif input() == '1 2': {PRESS_CTRL_C}; time.sleep(99)\nprint(11)"
    folder = project.problem("print(3)", [("1 2\n", "3\n")], gen="print(5, 6)", brute=brute)
    done = project.judge("stress", "sum")
    assert done.returncode == 130
    assert done.stdout.startswith("WA")
    assert [kept.read_text() for kept in folder.glob("failing-*.txt")] == ["5 6\n"]
    assert not list(folder.glob("samples/*seed*"))


def test_beside_a_wrong_brute_force_a_crash_is_still_a_crash(project):
    done, samples = stress(project, solution="1 / 0", brute=CAPPED, cases=BOTH_WAYS)
    assert (done.returncode, done.stdout[:2], len(samples)) == (1, "RE", 4)


@pytest.mark.parametrize(("solution", "status"), [("print(0)", 2), ("print(1)", 1)])
def test_a_stored_answer_convicts_the_brute_force_only_if_the_solution_agrees(
    project, solution, status
):
    project.write({"01-seed-7.in": "7 7", "01-seed-7.out": "0"}, "problems/sum/samples")
    assert stress(project, solution=solution)[0].returncode == status


def test_the_checker_judges_the_brute_forces_answer_to_a_sample(project):
    options = {"solution": HALVES, "brute": WHOLE, "checker": ANY_SPLIT, "cases": [("4 4", "1 3")]}
    done, _ = stress(project, **options)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("args", [[], ["--no-brute"]])
def test_a_sample_that_the_solution_fails_is_named(project, args):
    cases = [("1 2", None), ("1 2", "3"), ("7 7", "14")]
    done, _ = stress(project, "--rounds", 2, *args, solution=CAPPED, cases=cases)
    assert done.returncode == 0
    assert done.stderr.startswith("judge: warning: the solution fails problems/sum/samples/03.in,")


def test_samples_that_cannot_be_read_leave_the_status_alone(project):
    project.write({"samples/1.in": "", "samples/1.in.txt": ""}, "problems/sum")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, brute=None, checker=ANY_SPLIT)
    assert done.returncode == 0
    assert done.stderr.count("warning: could not try the samples: ") == 1


@pytest.mark.parametrize(
    "known",
    [{}, {"brute": None, "checker": SPLIT + "sys.exit(len(out) > 1)"}],
    ids=["brute", "alone"],
)
def test_a_checker_that_passes_an_empty_output_is_doubted(project, known):
    done, _ = stress(project, "--rounds", 2, **{"checker": SPLIT + ZIP} | known)
    assert done.returncode == 0
    assert "checker.py passes an empty output" in done.stderr


@pytest.mark.parametrize("brute", [ADD, None])
def test_a_checker_that_checks_nothing_gives_no_success(project, brute):
    done, _ = stress(project, "--rounds", 2, brute=brute, checker="def main(): exit(1)")
    assert (done.returncode, done.stdout) == (2, "")
    assert "checker.py passes both an empty output and junk" in done.stderr


def test_a_crash_in_a_thread_is_found_with_no_brute_force(project):
    solution = IN_THREAD.format("print(1 / (int(input()[0]) - 3))")
    done, _ = stress(project, "--no-brute", solution=solution)
    assert done.returncode == 1
    assert "seed 3: ZeroDivisionError: division by zero, at line 3 in main" in done.stdout


TALK = "import sys; print(open(sys.argv[1]).read(), end='', flush=True); said = input()\n"
TO_TOUT = TALK + "open(sys.argv[2], 'w').write(said)"


@pytest.mark.parametrize(
    ("helpers", "is_checked"),
    [
        ({"interactor": TO_TOUT, "brute": None}, False),
        ({"interactor": TO_TOUT}, True),
        ({"interactor": TO_TOUT, "brute": None, "checker": "pass"}, True),
        ({"interactor": TALK, "brute": None}, True),
    ],
    ids=["tout alone", "brute", "checker", "no tout"],
)
def test_the_summary_says_if_nothing_read_tout(project, helpers, is_checked):
    done, _ = stress(project, "--rounds", 2, **helpers)
    assert done.returncode == 0
    assert ("answers were not checked" not in done.stdout) == is_checked


def test_a_failed_dialogue_is_stored_with_no_answer_even_beside_a_checker(project):
    done, samples = stress(project, interactor=TO_TOUT, brute=None, checker="exit(1)")
    assert (done.returncode, list(samples)) == (1, ["01-seed-1.in"])


def test_a_sample_dialogue_casts_no_doubt_on_the_brute_force(project):
    interactor = TALK + "open(sys.argv[2], 'w').write(said * (said != '14'))"
    options = {"solution": "print(2 * int(input()[0]))", "cases": [("7 7", "? 14")]}
    done, _ = stress(project, interactor=interactor, **options)
    assert (done.returncode, done.stderr) == (1, "")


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


def at_seeds(seeds, action):
    return f"if int(input().split()[0]) in {seeds}: {action}"


@pytest.mark.parametrize("checker", [None, SPLIT + "sys.exit(out != answer)"], ids=bool)
@pytest.mark.parametrize(("solution", "seed"), [("pass", 20), (at_seeds([20], "print(1)"), 30)])
def test_a_brute_force_may_print_only_for_a_few_late_seeds(project, checker, solution, seed):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    brute = at_seeds([20, 30], "print(1)")
    done, samples = stress(project, "--rounds", 40, solution=solution, brute=brute, checker=checker)
    assert (done.returncode, done.stderr) == (1, "")
    assert samples[f"01-seed-{seed}.out"] == b"1\n"


def test_more_seeds_for_a_silent_brute_force_begin_where_the_search_ended(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    done, _ = stress(project, "--rounds", 9, solution="pass", brute=at_seeds([13], "print(1)"))
    assert (done.returncode, done.stderr) == (0, "")


def logging(project, name, source):
    """Returns the source with a line that notes each run, and a function that counts them."""
    log = project.root / f"{name}.log"
    return f"print(file=open({str(log)!r}, 'a'))\n{source}", lambda: len(log.read_text())


def test_the_checks_and_the_search_share_their_inputs_and_answers(project):
    gen, gen_runs = logging(project, "gen", GEN)
    brute, brute_runs = logging(project, "brute", ADD)
    done, _ = stress(project, "--rounds", 1, gen=gen, brute=brute, checker=LENIENT)
    assert (done.returncode, gen_runs(), brute_runs()) == (0, 1, 1)


@pytest.mark.parametrize("checker", [None, LENIENT], ids=bool)
def test_a_brute_force_that_fails_is_run_once(project, checker):
    brute, runs = logging(project, "brute", "1 / 0")
    done, _ = stress(project, "--rounds", 1, brute=brute, checker=checker)
    assert (done.returncode, runs()) == (2, 1)


def test_a_generator_that_failed_in_a_check_is_not_run_on_that_seed_again(project):
    gen, runs = logging(project, "gen", f"{GEN}; 1 / (int(sys.argv[1]) - 2)")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, gen=gen, brute=None, checker=ANY_SPLIT)
    assert "seed 2: problems/sum/gen.py failed" in done.stderr
    assert runs() == 6  # five inputs for the checker, and the one that failed


FIRST_SEED_ONLY = f"{GEN}; assert sys.argv[1] == '1'"


@pytest.mark.parametrize(
    ("solution", "helpers", "verdict"),
    [
        (HALVES, {"gen": FIRST_SEED_ONLY, "brute": None, "checker": ANY_SPLIT}, "WA"),
        (HALVES, {"brute": "assert input() == '1 1'"}, "WA"),
        ("assert input() != '1 1'", {"brute": None, "checker": SPLIT + ZIP}, "RE"),
    ],
    ids=["generator", "brute force", "checker"],
)
def test_what_a_later_seed_shows_of_a_helper_hides_no_failure(project, solution, helpers, verdict):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, "--rounds", 1, solution=solution, **helpers)
    assert (done.returncode, done.stdout[:2], samples["01-seed-1.in"]) == (1, verdict, b"1 1\n")


def test_a_generator_that_always_fails_is_not_called_silent(project):
    assert "seed 1: problems/sum/gen.py failed" in stress(project, gen="1 / 0")[0].stderr


def test_a_solution_that_is_always_too_slow_is_run_only_a_few_times(project):
    project.patches["judge.stress.rounds.REPEATS"] = 1  # as when a run takes over a second
    solution, runs = logging(project, "solution", SPIN)
    gen = "import sys; print(10**9 >> int(sys.argv[1]), 1)"  # ever shorter
    done, samples = stress(project, solution=solution, gen=gen, toml="time_limit = 0.5")
    assert (done.stdout[:3], list(samples)) == ("TLE", ["01-seed-1.in", "01-seed-1.out"])
    assert runs() <= 3  # seed 1, seed 2 if the worker has begun it, and the confirmation


def test_a_brute_force_that_is_slow_on_a_long_input_does_not_end_the_search_for_a_shorter(project):
    gen = "import sys; print({'1': 777}.get(sys.argv[1], 7), 1)"
    brute = "import time; time.sleep(0.3 * (input() == '777 1')); print(1)"
    done, _ = stress(project, solution="print(0)", gen=gen, brute=brute)
    assert done.stdout.startswith("WA  seed 2:")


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


def test_a_crash_on_a_later_seed_is_no_answer_from_a_silent_brute_force(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, "--rounds", 1, brute=at_seeds([2], "1 / 0"))
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "brute.py printed nothing" in done.stderr


def test_a_brute_force_that_fails_in_the_search_is_not_called_silent(project):
    done, _ = stress(project, solution="pass", brute=at_seeds([2], "1 / 0"))
    assert "seed 2: problems/sum/brute.py failed" in done.stderr


def test_a_checker_that_takes_over_from_a_silent_brute_force_does_not_start_anew(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    project.patches["judge.stress.search.FIRST_FRESH"] = 0
    solution, runs = logging(project, "solution", WHOLE)
    done, _ = stress(project, "--rounds", 20, solution=solution, brute="pass", checker=ANY_SPLIT)
    assert done.stdout.startswith("AC  20 rounds")
    assert "the checker judged alone" in done.stdout
    assert runs() < 40


def test_a_checker_that_takes_over_gets_the_time_that_the_brute_force_had(project):
    """A round is four runs with the brute force, so 0.5 s reach seed 25 or so."""
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    solution = "n = int(input().split()[0]); print(n, int(n == 40))"
    done, _ = stress(project, "--seconds", 0.5, solution=solution, brute="pass", checker=ANY_SPLIT)
    assert done.stdout.startswith("WA  seed 40:")


@pytest.mark.parametrize("limit", [[], ["--rounds", 2]], ids=str)
def test_a_silent_brute_force_that_fails_on_all_later_seeds_gives_no_answer(project, limit):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 3
    done, samples = stress(project, *limit, brute="assert input() == '1 1'")
    assert (done.returncode, done.stdout, samples) == (2, "", {})


def test_a_generator_that_fails_in_the_search_is_named_though_no_answer_was_seen(project):
    done, _ = stress(project, solution="pass", gen=FIRST_SEED_ONLY, brute="pass")
    assert "seed 2: problems/sum/gen.py failed" in done.stderr


def test_a_checker_that_takes_over_may_turn_out_to_need_the_answer(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 1
    checker = SPLIT + "sys.exit(not out or (total[0] == '9' and out != answer))"
    done, samples = stress(project, solution=WHOLE, brute="pass", checker=checker)
    assert (done.returncode, samples) == (2, {})
    assert "needs the expected answer" in done.stderr


def test_a_sample_dialogue_casts_no_doubt_on_the_checker(project):
    checker = SPLIT + "sys.exit('?' in out)"
    helpers = {"interactor": TO_TOUT, "brute": None, "checker": checker}
    done, _ = stress(project, "--rounds", 2, cases=[("7 7", "? 14")], **helpers)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_silent_brute_force_is_not_run_once_it_is_dropped(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 3
    brute, runs = logging(project, "brute", "")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, brute=brute, checker=ANY_SPLIT)
    assert (done.returncode, runs()) == (0, 2 + 3)


def test_going_on_with_fresh_runs_adds_no_time(project):
    """A round is three runs, so 0.5 s are about 33 rounds."""
    solution = "import sys; a = int(input().split()[0])\n"
    solution += "assert a != 20 or not sys._getframe().f_back\nprint(a + 1)"
    done, _ = stress(project, "--seconds", 0.5, solution=solution)
    assert "seed 20: RE when warm" in done.stderr
    assert 20 < int(done.stdout.split()[1]) < 43


@pytest.mark.parametrize("limit", [[], ["--rounds", 2]], ids=str)
@pytest.mark.parametrize(
    ("helpers", "name"),
    [
        ({"brute": at_seeds([2], "print(typo)")}, "brute"),
        (
            {"brute": at_seeds([2], "print(typo)"), "checker": SPLIT + "exit(out != answer)"},
            "brute",
        ),
        ({"brute": at_seeds([2], "print(1)"), "gen": FIRST_SEED_ONLY}, "gen"),
    ],
    ids=["brute force", "beside a checker", "generator"],
)
def test_a_helper_that_fails_where_there_is_an_answer_is_named(project, limit, helpers, name):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, *limit, **helpers)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert done.stderr.startswith(f"judge: error: seed 2: problems/sum/{name}.py failed")
