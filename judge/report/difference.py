"""A Difference -> one line, and the two outputs side by side. Pure."""

from itertools import zip_longest

from judge.diagnosis.excerpts import CONTEXT_LINES
from judge.report.escaping import clip, clip_start, safe
from judge.result import Difference, Place

WIDTH = 36  # characters shown of a line
LEAD = 12  # of them, before the mark if the line is cut
HALF_A_TOKEN = 20  # shown on either side of where it differs, so a 64-bit number is whole
ENDS = {"\n": "line", "": "output"}


def summary(difference: Difference) -> str:
    def token(side: Place) -> str:
        text = side.same + side.differing
        if text in ENDS:
            return f"the end of the {ENDS[text]}"
        return f"'{clip_start(side.same, HALF_A_TOKEN)}{clip(side.differing, HALF_A_TOKEN)}'"

    expected, actual = difference.expected, difference.actual
    return f"line {actual.line}: expected {token(expected)}, got {token(actual)}"


def column(side: Place) -> tuple[list[str], list[str]]:
    """Return the numbered lines above the token's line; and that line, its marks and the rest."""
    digits = len(str(side.line + CONTEXT_LINES))

    def row(shift: int, text: str) -> str:
        return f"{side.line + shift:>{digits}}: {text}"

    lead, marked, rest = side.before, side.same + side.differing, side.after
    if marked in ENDS:
        marked = f"(end of {ENDS[marked]})"
    elif len(marked) > HALF_A_TOKEN:  # mark the first character that differs
        lead += side.same
        marked = side.differing[:1]
        rest = side.differing[1:] + rest
    lead = clip_start(lead, WIDTH if len(lead + marked + rest) <= WIDTH else LEAD)
    line = row(0, lead + safe(marked) + clip(rest, max(0, WIDTH - len(lead + marked))))
    marks = " " * len(row(0, lead)) + "^" * max(1, len(safe(marked)))
    above = [row(n, clip(text, WIDTH)) for n, text in enumerate(side.above, -len(side.above))]
    below = [row(n, clip(text, WIDTH)) for n, text in enumerate(side.below, 1)]
    if side.goes_on:
        below.append("...")
    return above, [line, marks, *below]


def side_by_side(difference: Difference, titles: tuple[str, str] = ("expected", "actual")) -> str:
    height = max(len(difference.expected.above), len(difference.actual.above))

    def titled(title: str, side: Place) -> list[str]:
        above, rest = column(side)
        padding = [""] * (height - len(above))  # so that the two marked lines are level
        return [title, *padding, *above, *rest]

    left = titled(titles[0], difference.expected)
    right = titled(titles[1], difference.actual)
    width = max(map(len, left))
    rows = zip_longest(left, right, fillvalue="")
    return "\n".join(f"{a:{width}} | {b}".rstrip() for a, b in rows)
