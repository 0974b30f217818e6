"""Texts of any size -> the small parts of them that explain a verdict. Pure."""

import re
from typing import Literal, NamedTuple

from judge.grading.compare import (
    WHITESPACE,
    WORD,
    WORD_OR_LINE_END,
    Mismatch,
    common_prefix,
    first_mismatch,
    tokens,
)
from judge.problem.settings import Settings, Tolerance
from judge.problem.text import with_final_newline

MOST_LINES, MOST_CHARACTERS = 20, 2000
SMALL_BYTES = 500  # so little is shown whole, in however many lines
CONTEXT_LINES, CONTEXT_CHARACTERS = 2, 80
OutputHint = Literal["letter case", "spacing", "order", "rounding", "digits"]


class Excerpt(NamedTuple):
    text: str
    size: int  # of the whole, in bytes
    part: Literal["whole", "beginning", "end"] = "whole"


class Place(NamedTuple):
    """A mismatching token and what surrounds it. The token is `same` + `differing`."""

    line: int
    above: list[str]
    before: str
    same: str  # as in the other output's token
    differing: str
    after: str
    below: list[str]


class Difference(NamedTuple):
    expected: Place
    actual: Place
    hint: OutputHint | None  # the one small thing that separates the outputs, if that is all


def decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def head(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[: 4 * most])[:most]  # a character has up to 4 bytes


def tail(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[-4 * most :])[-most:]


def line_of(source: bytes, number: int) -> str:
    return head(b"".join(source.splitlines()[number - 1 : number]).strip())


def whole(data: bytes) -> Excerpt:
    return Excerpt(decoded(data), len(data))


def beginning(data: bytes) -> Excerpt:
    if len(data) <= SMALL_BYTES:
        return whole(data)
    text = head(data.removesuffix(b"\n"), MOST_CHARACTERS + 1)
    shown = "\n".join(text[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
    return Excerpt(shown, len(data), "whole" if shown == text else "beginning")


def end(data: bytes) -> Excerpt:
    text = tail(data.rstrip(), MOST_CHARACTERS + 1)
    shown = "\n".join(text[-MOST_CHARACTERS:].split("\n")[-MOST_LINES:])
    return Excerpt(shown, len(data), "whole" if shown == text else "end")


def place(data: bytes, token: slice, same_bytes: int) -> Place:
    """Cut out a token's surroundings. Its first `same_bytes` are as in the other output."""
    start = data.rfind(b"\n", 0, token.start) + 1  # of its line
    stop = data.find(b"\n", token.start)
    if stop < 0:
        stop = len(data)
    above = data[:start].rsplit(b"\n", CONTEXT_LINES + 1)[-CONTEXT_LINES - 1 : -1]
    below = data[stop + 1 :].split(b"\n", CONTEXT_LINES)
    return Place(
        line=data.count(b"\n", 0, start) + 1,
        above=list(map(head, above)),
        before=tail(data[start : token.start]),
        same=tail(data[token][:same_bytes]),
        differing=head(data[token][same_bytes:]),
        after=head(data[token.stop : stop]),
        below=list(map(head, below[:CONTEXT_LINES] if below[-1] else below[:-1])),
    )


def has_same_tokens(a: bytes, b: bytes) -> bool:
    """Compare sums of hashes, since sorting the tokens would take many times their size."""
    return sum(map(hash, tokens(a, 0, WORD))) == sum(map(hash, tokens(b, 0, WORD)))


def find_hint(
    expected: bytes, actual: bytes, at: Mismatch, settings: Settings
) -> OutputHint | None:
    rest = expected[at.expected.start :], actual[at.actual.start :]
    if not first_mismatch(*rest, settings._replace(ignore_case=True)):
        return "letter case"
    if expected.translate(None, WHITESPACE) == actual.translate(None, WHITESPACE):
        return "spacing"
    if has_same_tokens(*rest):
        return "order"
    want, got = expected[at.expected], actual[at.actual]
    fractional = re.search(rb"[.eE]", want)  # 7.0 for 7 is a bug, not rounding
    rounded = settings._replace(float_tolerance=Tolerance(1e-4, 1e-4))
    if not fractional or first_mismatch(*rest, rounded):
        return None
    if not settings.float_tolerance:
        return "rounding"
    return "digits" if len(got) < len(want) else None


def is_on_blank_line(data: bytes, token: slice) -> bool:
    line_start = data.rfind(b"\n", 0, token.start) + 1
    return not data[line_start : token.stop].strip()


def short_or_long_line(
    expected: bytes, actual: bytes, at: Mismatch, settings: Settings
) -> Mismatch:
    """Move a mismatch back to the line that lacks a token or has one too many, if there is one.

    An early line break is no such line if it only makes for more lines, as with one number a line.
    Nor is a blank line, unless the one token that it lacks explains it all.
    """
    rest = expected[at.expected.stop :], actual[at.actual.stop :]
    if expected[at.expected] and actual[at.actual] and not first_mismatch(*rest, settings):
        return at  # one wrong token explains it all
    in_line = first_mismatch(expected, actual, settings, WORD_OR_LINE_END) or at
    more_lines = actual.rstrip().count(b"\n") - expected.rstrip().count(b"\n")
    is_short = expected[in_line.expected].strip() and more_lines <= 0
    is_long = actual[in_line.actual].strip() and more_lines >= 0
    if not (is_short or is_long):
        return at
    if is_on_blank_line(expected, in_line.expected) or is_on_blank_line(actual, in_line.actual):
        rest = expected[in_line.expected.stop :], actual[in_line.actual.stop :]
        return at if first_mismatch(*rest, settings) else in_line
    return in_line


def find_difference(expected: bytes, actual: bytes, settings: Settings) -> Difference | None:
    if not settings.final_newline_counts:
        actual = with_final_newline(actual)
    if not (at := first_mismatch(expected, actual, settings)):
        return None
    hint = find_hint(expected, actual, at, settings)
    at = short_or_long_line(expected, actual, at, settings)
    want, got = expected[at.expected], actual[at.actual]
    same = common_prefix(want, got)
    while same and b"\x80" <= want[same : same + 1] <= b"\xbf":  # inside a UTF-8 character
        same -= 1
    return Difference(place(expected, at.expected, same), place(actual, at.actual, same), hint)
