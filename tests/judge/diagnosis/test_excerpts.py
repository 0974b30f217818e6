"""How much of a text is shown."""

import tracemalloc

import pytest

from judge.diagnosis.excerpts import beginning, end

LONG = "a" + "é" * 2999 + "z"


@pytest.mark.parametrize("cut", [beginning, end])
@pytest.mark.parametrize("text", ["é" * 2000, "\n".join(["7" * 99] * 20), ""], ids=len)
def test_what_fits_is_whole_so_that_it_can_be_pasted(cut, text):
    shown = cut(f"{text}\n".encode())
    assert (shown.text.removesuffix("\n"), shown.part) == (text, "whole")


def test_a_long_line_is_cut_and_hides_no_other():
    data = f"3\n{LONG}\n{'x' * 200}\nlast\n".encode()
    assert beginning(data).text == f"3\n{LONG[:200]}...\n{'x' * 200}\nlast"
    assert end(data).text == f"3\n...{LONG[-200:]}\n{'x' * 200}\nlast"


@pytest.mark.parametrize(("cut", "part"), [(beginning, "beginning"), (end, "end")])
def test_there_are_at_most_20_lines_and_2000_characters(cut, part):
    shown = cut(b"123456789 123456789 123456789\n" * 21)
    assert (shown.text.count("\n"), shown.part) == (19, part)
    assert len(cut(f"{LONG}\n".encode() * 20).text) == 2000


def test_no_line_of_a_long_input_is_blamed_for_a_wrong_line_of_the_answer(project):
    numbers = "\n".join(map(str, range(900)))
    project.problem("print(*range(1, 901), sep='\\n')", [(f"900\n{numbers}", numbers)])
    assert " bytes in all)\nexpected " in project.judge().stdout


@pytest.mark.parametrize("cut", [beginning, end])
@pytest.mark.parametrize("piece", [b"1 ", b"1\n"], ids=["one line", "many lines"])
def test_only_what_is_shown_is_decoded(cut, piece):
    data = piece * 5_000_000 + b"1"
    tracemalloc.start()
    cut(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(data) / 10


def test_a_cut_counts_characters_however_many_bytes_they_take():
    line = "\N{GRINNING FACE}" * 200
    assert beginning(f"{line * 11}\n".encode()).text == f"{line}..."
    assert end(f"{line * 11}\n".encode()).text == f"...{line}"


def test_a_line_after_2000_characters_does_not_fit():
    assert beginning(b"x" * 2000 + b"\ny").part == "beginning"


@pytest.mark.parametrize(("length", "mark"), [(80, ""), (81, "..."), (999, "...")])
def test_a_source_line_that_is_cut_ends_in_dots(project, length, mark):
    line = "import os; os.abort()  # ".ljust(length, "é")
    project.problem(line)
    assert f"\nline 1: {line[:80]}{mark}\n" in project.judge().stdout
