"""Which of an input's many tests a wrong line goes with."""

import pytest

from judge.diagnosis.single_test import single_test
from judge.grading.grade import compare_tokens
from judge.problem.settings import Settings


@pytest.mark.parametrize(
    ("stdin", "expected", "actual", "found"),
    [
        ("3|a|b|c", "1|2|3", "0|2|3", (1, "a|")),
        ("3 |a|b|c||", "1|2|3||", "1|2|0", (3, "c|")),
        ("2|a|b|c|d", "1|2|3|4", "1|0|3|4", (1, "a|b|")),
        ("2|a|b|c|d", "1|2|3|4", "1|2|0|4", (2, "c|d|")),
        ("2|a|b", "1|2", "1", (2, "b|")),
        ("2|a|b", "1|2", "|||1|0", (2, "b|")),
        ("2|a|b", "1|2", "1|2|3", None),
        ("2|a|b|c", "1|2", "1|0", None),
        ("2|a|b", "1|2|3", "1|0|3", None),
        ("2 2|a|b", "1|2", "1|0", None),
        ("2", "1|2", "1|0", None),
        ("1|a", "1", "0", None),
        ("0", "1", "0", None),
    ],
)
def test_it_is_found_only_if_both_texts_divide_evenly(stdin, expected, actual, found):
    stdin, *outputs = (f"{text}|".replace("|", "\n").encode() for text in (stdin, expected, actual))
    test = single_test(stdin, compare_tokens(*outputs, Settings()).reason)
    assert (test and (test.number, test.text.text.replace("\n", "|"))) == found


@pytest.mark.parametrize(("count", "shows_all"), [(900, False), (8, True)])
def test_it_takes_the_place_of_an_input_that_is_cut(project, count, shows_all):
    stdin = f"{count}\n" + "".join(f"1\n{n}\n" for n in range(1, count + 1))
    expected = "\n".join(map(str, range(1, count + 1)))
    project.problem(
        "for n in open(0).read().split()[2::2]: print(n != '7' and n)", [(stdin, expected)]
    )
    out = project.judge().stdout
    assert (
        f"\ntest 7 of {count}, if each has 2 lines of input and 1 of output:\n1\n7\nexpected" in out
    )
    assert ("\ninput:\n" in out) == shows_all
