"""How much of a text is shown."""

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
