"""Which lines of a long input a wrong line of the answer may come from."""

import pytest

from judge.diagnosis.matching_lines import input_part
from judge.grading.grade import compare_tokens
from judge.problem.settings import Settings


@pytest.mark.parametrize(
    ("stdin", "expected", "actual", "found"),
    [
        ("3|a|b|c", "1|2|3", "0|2|3", (2, 2, "a|")),
        ("3 |a|b|c||", "1|2|3||", "1|2|0", (4, 4, "c|")),
        ("2|a|b|c|d", "1|2", "1|0", (4, 5, "c|d|")),
        ("2|a|b", "1|2", "1", (3, 3, "b|")),
        ("2|a|b", "1|2", "|||1|0", (3, 3, "b|")),
        ("2|a|b|c|d", "1|2|3|4", "1|0|3|4", None),
        ("2|a|b", "1|2", "1|2|3", None),
        ("2|a|b|c", "1|2", "1|0", None),
        ("2|a|b", "1|2|3", "1|0|3", None),
        ("2 2|a|b", "1|2", "1|0", None),
        ("2", "1|2", "1|0", None),
        ("1|a", "1", "0", None),
        ("0", "1", "0", None),
    ],
)
def test_the_answer_needs_one_line_for_each_of_the_count(stdin, expected, actual, found):
    stdin, *outputs = (f"{text}|".replace("|", "\n").encode() for text in (stdin, expected, actual))
    part = input_part(stdin, compare_tokens(*outputs, Settings()).reason)
    assert (
        part and (part.first, part.first + part.lines - 1, part.text.text.replace("\n", "|"))
    ) == found


@pytest.mark.parametrize(
    ("count", "row", "shown"),
    [
        (900, "1\n{}\n", "from line 14, if each line of the answer comes from 2 lines:\n1\n7\n"),
        (900, "1 {}\n", "from line 8, if each line of the answer comes from 1 line:\n1 7\n"),
        (8, "1\n{}\n", None),
    ],
)
def test_it_follows_the_beginning_of_an_input_that_is_cut(project, count, row, shown):
    stdin = f"{count}\n" + "".join(map(row.format, range(1, count + 1)))
    expected = "\n".join(map(str, range(1, count + 1)))
    project.problem(
        "for n in open(0).read().split()[2::2]: print(n != '7' and n)", [(stdin, expected)]
    )
    out = project.judge().stdout
    assert f"\ninput:\n{stdin[:20]}" in out
    assert f" in all)\ninput {shown}expected" in out if shown else "input from" not in out
