import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from helpers import ADD, IN_THREAD, LENIENT, linux_only, samples_in
from judge.errors import JudgeError
from judge.problem.settings import Settings
from judge.problem.store import Samples, keep_input

FIRST = {"01.in": b"1 2\n", "01.out": b"3\n"}


def test_files_are_stored_clean_under_the_next_number(project):
    folder = project.problem()
    project.write({"i": "4 5\r\n".encode("utf-16"), "o": "9".encode("utf-8-sig")})
    done = project.judge("add", "sum", "--input", "i", "--output", "o", "--name", "../Big One")
    assert (done.returncode, done.stdout.splitlines()[-1][:2]) == (0, "AC")
    assert samples_in(folder) == FIRST | {"02-big-one.in": b"4 5\n", "02-big-one.out": b"9\n"}


def test_the_brute_force_answers_and_a_failing_case_is_kept(project):
    folder = project.problem("print(3)", brute=ADD)
    done = project.judge("add", "sum", stdin="4 5")
    assert done.returncode == 1
    assert "WA" in done.stdout
    assert samples_in(folder)["02.out"] == b"9\n"


def test_the_solution_answers_only_when_asked(project):
    folder = project.problem()
    assert "--from-solution" in project.judge("add", "sum", stdin="4 5").stderr
    assert samples_in(folder) == FIRST
    assert project.judge("add", "sum", "--from-solution", stdin="4 5").returncode == 0
    assert samples_in(folder)["02.out"] == b"9\n"


@pytest.mark.parametrize(
    ("stdin", "args", "message"),
    [
        ("x", [], "ValueError"),
        ("", [], "the input is empty"),
        ("", ["--input", "missing"], "missing: No such file"),
        ("", ["--input", "latin"], "the input is not UTF-8"),
        ("4 5", ["--output", "latin"], "the expected output is not UTF-8"),
        ("1 2", ["--output", "four"], "01.in has the same input but another expected output"),
        ("1 2", ["--output", "four"], "edit or delete problems/sum/samples/01.out\n"),
    ],
)
def test_a_refusal_stores_nothing(project, stdin, args, message):
    folder = project.problem(brute=ADD)
    project.write({"latin": b"\xe9", "four": "4"})
    done = project.judge("add", "sum", *args, stdin=stdin)
    assert (done.returncode, samples_in(folder)) == (2, FIRST)
    assert message in done.stderr


@pytest.mark.parametrize("scripts", [{}, {"brute": ADD}])
def test_a_known_input_is_not_stored_twice(project, scripts):
    folder = project.problem(**scripts)
    done = project.judge("add", "sum", stdin="1 2\r\n\r\n")
    assert (done.returncode, samples_in(folder)) == (0, FIRST)
    assert "there already, as problems/sum/samples/01.in" in done.stdout


def test_a_lone_input_gets_its_expected_output(project):
    folder = project.problem(brute=ADD)
    (folder / "samples/01.out").unlink()
    assert project.judge("add", "sum", stdin="1 2").returncode == 0
    assert samples_in(folder) == FIRST


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["4 5\n\x04", "10\n\x04"], b"10\n"),
        (["4 5\x04", "10\x04"], b"10\n"),
        (["4 5\n\x04", "\x04"], b"9\n"),
    ],
)
def test_pasting_on_a_terminal(project, typed, expected):
    folder = project.problem(brute=ADD)
    _, screen = project.on_terminal("add", "sum", typed=typed)
    assert samples_in(folder) == FIRST | {"02.in": b"4 5\n", "02.out": expected}
    assert "\nPaste the expected output, then press Ctrl-D (at once, to let brute.py" in screen
    assert "\nstored problems/sum/samples/02.in and 02.out\n" in screen


@pytest.mark.parametrize(
    ("typed", "prompts", "status", "stored"),
    [
        (["4 5\x04", "\x04", "9\n\x04"], 3, 0, {"02.in": b"4 5\n", "02.out": b"9\n"}),
        (["4 5\x04", "9\n\x04", "\x04"], 2, 0, {"02.in": b"4 5\n", "02.out": b"9\n"}),
        (["4 5\x04", "\x04", "\x04"], 3, 2, {}),
        (["1 2\x04", "\x04", "\x04"], 2, 0, {}),
    ],
    ids=["Ctrl-D twice", "once", "giving up", "a known input"],
)
def test_it_asks_once_more_before_it_drops_a_pasted_input(project, typed, prompts, status, stored):
    folder = project.problem()
    ended, screen = project.on_terminal("add", "sum", typed=typed)
    assert (ended, samples_in(folder)) == (status, FIRST | stored)
    assert screen.count("Ctrl-D") == prompts


def test_a_solution_that_is_not_written_yet_is_not_started(project):
    project.judge("new", "sum")
    project.write({"answer": "9"})
    done = project.judge("add", "sum", "--output", "answer", stdin="4 5")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout == "stored problems/sum/samples/01.in and 01.out\n--  sum  not started\n"


@linux_only  # macOS drops the Ctrl-D too
def test_a_line_that_the_terminal_cuts_is_refused(project):
    folder = project.problem(brute=ADD)
    status, screen = project.on_terminal("add", "sum", typed=["1 " * 2100 + "\n\x04"])
    assert (status, samples_in(folder)) == (2, FIRST)
    assert "--input FILE" in screen


def test_an_interactive_solution_cannot_give_the_answer(project):
    folder = project.problem("print(1)", interactor="input()")
    done = project.judge("add", "sum", "--from-solution", stdin="4 5")
    assert (done.returncode, samples_in(folder)) == (2, FIRST)
    assert "does not apply to an interactive problem" in done.stderr


def test_the_next_number_follows_the_highest(project):
    folder = project.write({"samples/07-x.in": "0 0", "samples/07-x.out": "0"}, project.problem())
    project.judge("add", "sum", "--from-solution", stdin="4 5")
    assert samples_in(folder)["08.in"] == b"4 5\n"


def test_a_writer_waits_for_the_lock_and_then_sees_what_was_added(project):
    folder = project.problem(cases=(), brute=ADD)
    project.write({"input": "4 5"})
    lock = os.open(folder, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    with project.start("add", "sum", "--input", "input") as adder:
        assert b"gives the expected output" in adder.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            adder.wait(0.3)
        project.write(FIRST, folder / "samples")
        os.close(lock)
        assert adder.wait() == 0
    assert samples_in(folder) == FIRST | {"02.in": b"4 5\n", "02.out": b"9\n"}


def test_an_interruption_between_the_two_files_leaves_neither(project, monkeypatch):
    folder, rename = project.problem(), Path.rename

    def interrupted(draft, target):
        if target.suffix == ".out":
            raise KeyboardInterrupt
        rename(draft, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Samples(folder, Settings()).add(b"4 5\n", b"9\n")
    assert samples_in(folder) == FIRST


def test_a_silent_brute_force_is_refused(project):
    folder = project.problem("pass", brute=f"def main(): {ADD}")
    done = project.judge("add", "sum", stdin="4 5")
    assert (done.returncode, samples_in(folder)) == (2, FIRST)
    assert "brute.py printed nothing" in done.stderr
    assert project.judge("add", "sum", "--output", "/dev/null", stdin="4 5").returncode == 0
    assert samples_in(folder)["02.out"] == b""


@pytest.mark.parametrize(
    ("solution", "toml"), [("pass", None), ("print('debug'); open('o', 'w')", "output_file = 'o'")]
)
def test_the_solutions_empty_answer_is_stored_with_a_warning(project, solution, toml):
    folder = project.problem(solution, toml=toml)
    done = project.judge("add", "sum", "--from-solution", stdin="4 5")
    assert (done.returncode, samples_in(folder)["02.out"]) == (0, b"")
    assert "warning: problems/sum/solution.py printed nothing" in done.stderr


@pytest.mark.parametrize("args", [["--from-solution"], []])
def test_debug_text_is_not_taken_for_the_output_file(project, args):
    brute = "print('debug'); open('o', 'w')"
    folder = project.problem("print('debug')", toml="output_file = 'o'", brute=brute)
    assert project.judge("add", "sum", *args, stdin="4 5").returncode == 2
    assert samples_in(folder) == FIRST


def test_a_link_at_the_drafts_name_is_not_followed(project):
    folder = project.write({"notes": "mine"}, project.problem(brute=ADD))
    (folder / "samples/.draft.in").symlink_to("../notes")
    project.judge("add", "sum", stdin="4 5")
    assert ((folder / "notes").read_text(), samples_in(folder)["02.in"]) == ("mine", b"4 5\n")


def test_many_samples_list_their_folder_once(project, monkeypatch):
    samples = Samples(project.problem(), Settings())
    monkeypatch.setattr(os, "listdir", None)
    assert [samples.add(b"%d\n" % n, b"")[0].name for n in (7, 8)] == ["samples/02", "samples/03"]


@pytest.mark.parametrize("stdin", ["1  2", " 1 2", "1 2 ", "1\t2", "\n1 2"])
def test_inputs_that_differ_in_spacing_are_two_cases(project, stdin):
    folder = project.problem("print(3)")
    project.judge("add", "sum", "--from-solution", stdin=stdin)
    assert samples_in(folder)["02.in"] == f"{stdin}\n".encode()


def test_a_failed_write_leaves_the_placeholder(project, monkeypatch):
    files = {"01-seed-1.in": b"1 2\n", "01-seed-1.out": b""}
    folder = project.write(files, "problems/sum/samples").parent

    def fail(*_):
        raise OSError("no space")

    monkeypatch.setattr(Path, "rename", fail)
    with pytest.raises(OSError, match="no space"):
        Samples(folder, Settings(), has_checker=True).add(b"1 2\n", b"3\n")
    assert samples_in(folder) == files


def test_a_stress_case_whose_answer_was_deleted_gets_a_new_one(project):
    folder = project.problem(cases=(), checker=LENIENT)
    project.write({"samples/01-seed-1.in": "1 2\n"}, folder)
    assert project.judge("add", "sum", "--from-solution", stdin="1 2").returncode == 0
    assert samples_in(folder) == {"01-seed-1.in": b"1 2\n", "01-seed-1.out": b"3\n"}


def test_a_known_input_gains_an_answer_only_if_there_is_one(project):
    folder = project.write({"tests/04": "1 2\n"}, project.problem(cases=()))
    samples = Samples(folder, Settings(interactive=True))
    assert samples.add(b"1 2\n", None) == (("tests/04", folder / "tests/04", None), False)
    samples.add(b"1 2\n", b"3\n")
    assert (folder / "tests/04.a").read_bytes() == b"3\n"


def test_a_placeholder_is_not_written_again(project):
    folder = project.write({"01-seed-1.in": "1 2", "01-seed-1.out": ""}, "sum/samples").parent
    _, is_written = Samples(folder, Settings(), has_checker=True).add(b"1 2\n", b"")
    assert not is_written


def test_a_kept_input_is_found_again_and_never_written_over(project):
    path = keep_input(project.root, b"1 2\n")
    assert keep_input(project.root, b"1 2\n") == path
    path.write_text("edited")
    with pytest.raises(JudgeError, match="is in the way"):
        keep_input(project.root, b"1 2\n")
    assert path.read_text() == "edited"


def test_a_solution_that_crashes_in_a_thread_gives_no_answer(project):
    folder = project.problem(IN_THREAD.format("1 / 0"))
    done = project.judge("add", "sum", "--from-solution", stdin="4 5")
    assert (done.returncode, samples_in(folder)) == (2, FIRST)
    assert "ZeroDivisionError" in done.stderr


def test_a_damaged_text_is_named_by_where_it_came_from(project):
    project.problem()
    project.write({"mine.txt": b"\xff\xfe1"})
    assert "mine.txt: damaged UTF-16" in project.judge("add", "sum", "--input", "mine.txt").stderr
    with open(project.root / "mine.txt") as file, project.start("add", "sum", stdin=file) as judge:
        assert b"stdin: damaged UTF-16" in judge.communicate()[1]


def test_a_brute_force_that_fails_a_sample_gives_no_answer(project):
    folder = project.problem(brute="a, b = map(int, input().split()); print(a * b)")
    done = project.judge("add", "sum", stdin="4 5")
    assert (done.returncode, done.stdout, samples_in(folder)) == (2, "", FIRST)
    assert "brute.py does not pass problems/sum/samples/01.in (" in done.stderr
    assert "); nothing stored" in done.stderr
    project.write({"answer": "9"})
    assert project.judge("add", "sum", "--output", "answer", stdin="4 5").returncode == 0


def test_a_checker_with_debug_lines_may_pass_another_answer_to_a_known_input(project):
    folder = project.problem(brute="print(4)", checker=f"print('debug')\n{LENIENT}")
    done = project.judge("add", "sum", stdin="1 2")
    assert (done.returncode, samples_in(folder)) == (0, FIRST)


def test_an_interactor_is_tried_on_silence_only_once(project):
    log = project.root / "log"
    interactor = f"print(file=open({str(log)!r}, 'a')); exit(not open(0).read())"
    project.problem("print('hi')", [("1", None)], interactor=interactor)
    assert project.judge("add", "sum", stdin="2").returncode == 0
    assert len(log.read_text()) == 1 + 1  # that trial, and the new case
