"""Two outputs -> where they first differ, and what surrounds that place. Pure."""

from judge.compare import WORD_OR_LINE_END, Mismatch, common_prefix, first_mismatch
from judge.diagnosis import hints
from judge.diagnosis.excerpts import (
    CONTEXT_CHARACTERS,
    CONTEXT_LINES,
    count_lines,
    decoded,
    head,
    tail,
)
from judge.diagnosis.harmless import harmless
from judge.problem.settings import Settings
from judge.result import Difference, Place, Result


def place(data: bytes, token: slice, same: int) -> Place:
    """Cut out a token's surroundings. Its first `same` characters are as in the other output."""
    start = data.rfind(b"\n", 0, token.start) + 1  # of its line
    stop = data.find(b"\n", token.start)
    if stop < 0:
        stop = len(data)
    above = data[:start].rsplit(b"\n", CONTEXT_LINES + 1)[-CONTEXT_LINES - 1 : -1]
    below = data[stop + 1 :].split(b"\n", CONTEXT_LINES)
    text = decoded(data[token])
    return Place(
        line=data.count(b"\n", 0, start) + 1,
        above=list(map(head, above)),
        before=tail(data[start : token.start]),
        same=text[:same][-CONTEXT_CHARACTERS:],
        differing=text[same:][:CONTEXT_CHARACTERS],
        after=head(data[token.stop : stop]),
        below=list(map(head, below[:CONTEXT_LINES] if below[-1] else below[:-1])),
        goes_on=any(below[CONTEXT_LINES:]),
    )


def without_blank_end(data: bytes, token: slice) -> tuple[bytes, slice]:
    """Drop the blank lines at the end, and return where the token then lies."""
    end = len(data.rstrip())
    spaces, line_end, _ = data[end:].partition(b"\n")
    kept = data[: end + len(spaces + line_end)] if end else b""  # no copy if nothing is dropped
    return kept, slice(min(token.start, len(kept)), min(token.stop, len(kept)))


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
    more_lines = count_lines(actual) - count_lines(expected)
    is_short = expected[in_line.expected].strip() and more_lines <= 0
    is_long = actual[in_line.actual].strip() and more_lines >= 0
    if not (is_short or is_long):
        return at
    if is_on_blank_line(expected, in_line.expected) or is_on_blank_line(actual, in_line.actual):
        rest = expected[in_line.expected.stop :], actual[in_line.actual.stop :]
        return at if first_mismatch(*rest, settings) else in_line
    return in_line


@harmless
def with_difference(
    result: Result, expected: bytes, actual: bytes, at: Mismatch, settings: Settings
) -> Result:
    hint = hints.for_outputs(expected, actual, at, settings)
    if not settings.exact:
        expected, in_expected = without_blank_end(expected, at.expected)
        actual, in_actual = without_blank_end(actual, at.actual)
        at = Mismatch(in_expected, in_actual)
    at = short_or_long_line(expected, actual, at, settings)
    same = common_prefix(decoded(expected[at.expected]), decoded(actual[at.actual]))
    places = place(expected, at.expected, same), place(actual, at.actual, same)
    result = result._replace(reason=Difference(*places))
    return result.with_evidence(hint=hint)
