import random
import re
from decimal import Decimal, localcontext
from itertools import zip_longest

import pytest

from judge import compare
from judge.compare import first_mismatch
from judge.grading.grade import compare_tokens
from judge.problem.settings import Settings, Tolerance
from judge.report.difference import side_by_side, summary
from judge.report.wording import details

EXACT, CLOSE = {"exact": True}, {"float_tolerance": Tolerance(0.1, 0.1)}
PRECISE = {"float_tolerance": Tolerance(1e-9, 1e-9)}


def find_difference(*args):
    return compare_tokens(*args).reason


def hint(*args):
    return details(compare_tokens(*args)).partition("hint: ")[2]


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "same"),
    [
        ("1 2\n3", "\n1\t2   3 \n\n", {}, True),
        ("1 2", "1\u00a02", {}, False),
        ("1 2", "1\x1c2", {}, False),
        ("12", "1 2", {}, False),
        ("1", "1 1", {}, False),
        ("1", "", {}, False),
        ("1.0", "1", {}, False),
        ("YES", "yes", {}, False),
        ("YES", "yes", {"ignore_case": True}, True),
        ("a b\n", "a b", EXACT, True),
        ("a b\n", "a b\n\n", EXACT, False),
        ("a b\n", "a b \n", EXACT, False),
        ("a b\n", "a\nb\n", EXACT, False),
        ("1", "1.1", CLOSE, True),
        ("1", "1.11", CLOSE, False),
        ("0", "-.1", CLOSE, True),
        ("-1000", "-1.1E3", CLOSE, True),
        ("1000", "899", CLOSE, False),
        ("10", "1_0", CLOSE, False),
        ("1", "nan", CLOSE, False),
        ("1e999", "inf", CLOSE, False),
        ("inf", "Inf", CLOSE, False),
        ("1", "1e" + "9" * 30, CLOSE, False),
        ("9007199254740993", "9007199254740992", {"float_tolerance": Tolerance(0, 0)}, False),
        ("1 2", "1.01 2", EXACT | CLOSE, True),
        ("1 2", "1.01  2", EXACT | CLOSE, False),
    ],
)
def test_comparison(expected, actual, keys, same):
    assert (first_mismatch(expected.encode(), actual.encode(), Settings(**keys)) is None) == same


@pytest.mark.parametrize("exact", [False, True])
def test_chunks_find_what_a_plain_split_finds(monkeypatch, exact):
    monkeypatch.setattr(compare, "CHUNK", 3)
    rng = random.Random(1)
    for _ in range(3000):
        a = bytes(rng.choices(b"ab \n\xc3\xa9", k=rng.randrange(60)))
        cut = rng.randint(0, len(a))
        b = a[:cut] + bytes(rng.choices(b"ab \n", k=rng.randrange(3))) + a[cut + rng.randrange(2) :]
        tokens = [
            re.findall(rb"\S+|\s" if exact else rb"\S+", x.removesuffix(b"\n")) for x in (a, b)
        ]
        differing = [pair for pair in zip_longest(*tokens, fillvalue=b"") if pair[0] != pair[1]]
        found = first_mismatch(a, b, Settings(exact=exact))
        assert ([(a[found.expected], b[found.actual])] if found else []) == differing[:1]
        if found:
            assert (
                len(re.findall(r"\^+", side_by_side(find_difference(a, b, Settings(exact=exact)))))
                == 2
            )


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "word"),
    [
        (b"YES", b"Yes", {}, "case"),
        (b"1 2 3", b"123", {}, "spacing"),
        (b"1 2", b"1  2", EXACT, "spacing"),
        (b"1 23", b"12 3", {}, None),
        (b"1 11", b"11 1", {}, None),
        (b"1234567.891", b"1.23457e+06", PRECISE, "print more digits"),
        (b"0.666666666667", b"0.66666123", PRECISE, None),
        (b"0.333333", b"0.3333333", {}, "set float_tolerance"),
        (b"7.0", b"7", {}, "set float_tolerance in problem.toml to what the task allows"),
        (b"0.666666666667", b"0.66667", PRECISE, "print more digits"),
        (b"0.666666666667", b"0.666671234567", PRECISE, None),
        (b"0.666666666667", b"0.5", PRECISE, None),
        (b"1 4", b"2 3", {}, None),
        (b"7", b"7.0", {}, None),
        (b"1000000", b"1e+06", {}, None),
        (b"1000000", b"1000001", {}, None),
        (b"YES 1", b"yes 2", {}, None),
        (
            b"3000000000",
            b"-1294967296",
            {},
            "your -1294967296 is the expected number cut to 32 bits",
        ),
        (b"1 10000000000 5", b"1 1410065408 6", {}, "32 bits"),  # less 2 * 2^32
        (b"8000000000", b"3705032704", {}, "32 bits"),  # less 2^32: unsigned
        (b"-5", b"4294967291", {}, "32 bits"),
        (b"-3000000000", b"1294967296", {}, "32 bits"),
        (b"4294967298", b"2", {}, "32 bits"),
        (b"4294967295", b"-1", {}, None),
        (b"4294967296", b"0", {}, None),
        (b"4294967297", b"1", {}, None),
        (b"10000000000", b"5705032704", {}, None),  # less 2^32, but too large
        (b"2", b"4294967298", {}, None),
        (b"7", b"007", {}, None),
        (b"5 3000000000", b"6 -1294967296", {}, None),
        (b"NO", b"2", {}, None),
        pytest.param(b"9" * 5000, b"2", {}, None, id="5000 digits"),
    ],
)
def test_hints(expected, actual, keys, word):
    advice = hint(expected, actual, Settings(**keys))
    assert word in advice if word else advice == ""


@pytest.mark.parametrize("space", ["\u00a0".encode(), b"\xa0"])
@pytest.mark.parametrize("start", [b"1", b"1" * 999], ids=len)
def test_a_no_break_space_is_spelled_out(start, space):
    found = find_difference(start + space + b"2", start + b" 2", Settings())
    assert "1\\xa02', got" in summary(found)


def test_the_tolerances_boundary_is_exact():
    rng = random.Random(1)
    with localcontext(prec=200):
        for _ in range(3000):
            want = Decimal(rng.randint(-(10**20), 10**20)).scaleb(rng.randint(-40, 0))
            bounds = Tolerance(*rng.choices([0, 1e-18, 1e-15, 1e-9, 1e-6, 0.1, 3], k=2))
            allowed = max(Decimal(str(bounds.absolute)), Decimal(str(bounds.relative)) * abs(want))
            error = allowed + rng.choice([-1, 0, 1]) * Decimal(1).scaleb(-rng.randint(1, 70))
            texts = (str(number).encode() for number in (want, want + rng.choice([-1, 1]) * error))
            found = first_mismatch(*texts, Settings(float_tolerance=bounds))
            assert (found is None) == (abs(error) <= allowed)


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "headline"),
    [
        ("1 2 3\n", "1 2\n", {}, "line 1: expected '3', got the end of the line"),
        ("1 2 3\n", "1 2", {}, "line 1: expected '3', got the end of the line"),
        ("1 2\n", "1 2 3\n", {}, "line 1: expected the end of the line, got '3'"),
        ("1 2\n3 4\n", "1 \n3 \n", {}, "line 1: expected '2', got the end of the line"),
        ("1 2\n3 4\n", "1\n", {}, "line 1: expected '2', got the end of the line"),
        ("1 2\n3\n", "1\n3 4\n", {}, "line 1: expected '2', got the end of the line"),
        ("1 2\n3\n", "1\n3\n\n\n", {}, "line 1: expected '2', got the end of the line"),
        ("1\n3\n\n\n", "1 2\n3\n", {}, "line 1: expected the end of the line, got '2'"),
        ("1\n2\n", "1", {}, "line 2: expected '2', got the end of the output"),
        ("1\n2\n", "1\n", EXACT, "line 2: expected '2', got the end of the output"),
        ("3\n", "", {}, "line 1: expected '3', got the end of the output"),
        # A blank line is no fault, unless just one token is missing there.
        ("a\nb\n", "\na\n", {}, "line 3: expected 'b', got the end of the output"),
        ("a\nb\nc\n", "a\n \nb\n", {}, "line 4: expected 'c', got the end of the output"),
        ("a\n\nb\n", "a\nb\nc\n", {}, "line 3: expected the end of the output, got 'c'"),
        ("a\nb\nc\n", "a\n\nc\n", {}, "line 2: expected 'b', got the end of the line"),
        # These break their lines elsewhere.
        ("1 2 3\n", "1\n3\n", {}, "line 2: expected '2', got '3'"),
        ("1 2 3\n", "1\n2\n", {}, "line 3: expected '3', got the end of the output"),
        ("1\n2\n3\n", "1 5 6\n", {}, "line 1: expected '2', got '5'"),
        ("1 2\n3 4\n", "1\n2 3 5\n", {}, "line 2: expected '4', got '5'"),
    ],
)
def test_the_headline(expected, actual, keys, headline):
    found = find_difference(expected.encode(), actual.encode(), Settings(**keys))
    assert summary(found) == headline


@pytest.mark.parametrize("blank", [b"\n", b"\n\n\n", b" \n\t\n\n"])
@pytest.mark.parametrize(("short", "line"), [(b"1\n", 2), (b"1 \n", 2), (b"", 1)])
def test_blank_lines_at_the_end_change_nothing_that_is_shown(short, line, blank):
    full = b"1\n" * 4
    found = find_difference(full, short + blank, Settings())
    assert summary(found) == f"line {line}: expected '1', got the end of the output"
    assert found.actual.above == short.decode().splitlines()
    assert find_difference(short + blank, full, Settings()) == (found.actual, found.expected)


def test_with_exact_a_blank_line_at_the_end_is_the_difference():
    found = find_difference(b"1\n" * 4, b"1\n\n\n\n", Settings(exact=True))
    assert summary(found) == "line 2: expected '1', got the end of the line"


def test_a_token_in_latin_1_is_marked_from_its_start():
    found = find_difference("£5".encode("latin-1"), b"$5", Settings())
    assert (found.actual.same, found.actual.differing) == ("", "$5")


def text_of(lines, end="\n"):
    return "".join(" ".join(line) + end for line in lines).encode()


def edited(rng, words):
    """Random lines; the same with one token deleted, inserted or changed; and that token's line."""
    lines = [rng.choices(words, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 6))]
    wrong = [line.copy() for line in lines]
    row = rng.randrange(len(lines))
    line, column = wrong[row], rng.randrange(len(lines[row]))
    match rng.choice(["delete", "insert", "change"]):
        case "delete":
            del line[column]
        case "insert":
            line.insert(column + rng.randrange(2), rng.choice(words))
        case "change":
            line[column] = "x"
    return lines, wrong, row + 1


@pytest.mark.parametrize("keys", [{}, EXACT, {"ignore_case": True} | CLOSE], ids=str)
def test_the_report_names_the_line_of_the_one_token_that_differs(keys):
    rng = random.Random(1)
    for _ in range(3000):
        lines, wrong, line = edited(rng, rng.choice(["1", "12", "123456789"]))
        end = "\n" if keys is EXACT else rng.choice(["\n", " \n"])
        found = find_difference(text_of(lines), text_of(wrong, end), Settings(**keys))
        assert summary(found).startswith(f"line {line}: ")
        assert found.expected.line == line


def test_one_number_a_line_is_not_told_about_its_line_breaks():
    rng = random.Random(1)
    for _ in range(3000):
        lines, wrong, _ = edited(rng, "123")
        want, got = (text_of(each).split() for each in (lines, wrong))
        if len(got) > len(lines):  # or else it may as well be a short line
            found = find_difference(text_of(lines), b"\n".join(got), Settings())
            pairs = zip_longest(want, got, fillvalue=b"")
            first = next(pair for pair in pairs if pair[0] != pair[1])
            assert tuple((side.same + side.differing).encode() for side in found[:2]) == first


def test_a_column_whose_output_goes_on_ends_with_dots():
    found = find_difference(b"1\n2\n3\n", b"x\n1\nx\n2\nx\n3\n", Settings())
    assert side_by_side(found).endswith("\n3: 3     | 3: x\n         | ...")
    found = find_difference(b"1\n2\n3\n4", b"x\n2\n3\n\n\n", Settings())
    assert side_by_side(found).endswith("\n3: 3     | 3: 3\n...      |")
