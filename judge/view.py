"""Bytes of any size and content -> short text that is safe on a terminal. Pure."""

import unicodedata
from itertools import zip_longest

from judge.compare import Mismatch, common_prefix

MOST_LINES, MOST_BYTES = 20, 2000
CONTEXT_LINES = 2
BYTES_BEFORE, BYTES_SHOWN = 12, 36  # of a line in the side-by-side view


def escape(char: str) -> str:
    undecodable = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) - 0xDC00:02x}" if undecodable else ascii(char)[1:-1]


def safe(text: str | bytes, keep: str = "") -> str:
    if isinstance(text, bytes):
        text = text.decode(errors="surrogateescape")
    return "".join(char if char.isprintable() or char in keep else escape(char) for char in text)


def cells(text: str) -> int:
    """The width on a terminal."""
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def whole_character(data: bytes, offset: int) -> int:
    """Step back, so as not to cut a UTF-8 character in two."""
    for back in range(min(4, offset + 1)):
        if not b"\x80" <= data[offset - back : offset - back + 1] <= b"\xbf":
            return offset - back
    return offset


def clip(data: bytes, most: int = 200) -> str:
    return safe(data) if len(data) <= most else safe(data[: whole_character(data, most)]) + "..."


def beginning(title: str, data: bytes) -> str:
    """Not indented, so that it can be pasted."""
    if not data:
        return f"{title}: (empty)"
    lines = data[: whole_character(data, MOST_BYTES)].splitlines(keepends=True)
    shown = b"".join(lines[:MOST_LINES])
    cut = f"\n... (cut: {len(data):,} bytes in all)" if len(shown) < len(data) else ""
    return f"{title}:\n" + safe(shown.removesuffix(b"\n"), keep="\t\n") + cut


def stderr_section(data: bytes) -> str:
    data = data.rstrip()
    shown = b"\n".join(data[-MOST_BYTES:].split(b"\n")[-MOST_LINES:])
    title = "stderr" if shown == data else "stderr (the end)"
    return f"{title}:\n" + safe(shown, keep="\t\n") if data else ""


def line_number(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def summary(expected: bytes, actual: bytes, mismatch: Mismatch) -> str:
    want, got = (
        f"'{clip(token, BYTES_SHOWN)}'" if token else "the end of the output"
        for token in (expected[mismatch.expected], actual[mismatch.actual])
    )
    return f"line {line_number(actual, mismatch.actual.start)}: expected {want}, got {got}"


def excerpt(data: bytes, token: slice, same_bytes: int) -> tuple[list[str], list[str]]:
    """Numbered lines: those before the token's; then its own, the marks, and those after."""
    number = line_number(data, token.start)
    digits = len(str(number + CONTEXT_LINES))

    def row(shift: int, text: str) -> str:
        return f"{number + shift:>{digits}}: {text}"

    start, end = data.rfind(b"\n", 0, token.start) + 1, data.find(b"\n", token.start)
    end = len(data) if end < 0 else end
    earlier = data[:start].rsplit(b"\n", CONTEXT_LINES + 1)[-CONTEXT_LINES - 1 : -1]
    later = data[end + 1 :].split(b"\n", CONTEXT_LINES)
    later = later[:CONTEXT_LINES] if later[-1] else later[:-1]

    focus = token.start + same_bytes  # a long token may differ only near its end
    fits = end - start <= BYTES_SHOWN
    left = start if fits else whole_character(data, max(start, focus - BYTES_BEFORE))
    right = whole_character(data, min(end, left + BYTES_SHOWN))
    first, last = max(left, token.start), min(right, token.stop)
    lead = row(0, "..." * (left > start) + safe(data[left:first]))
    marked = safe(data[first:last]) or ("(end of line)" if data[token] else "(end of output)")
    rest = safe(data[last:right]) + "..." * (right < end)

    before = [row(n, clip(line, BYTES_SHOWN)) for n, line in enumerate(earlier, -len(earlier))]
    after = [row(n, clip(line, BYTES_SHOWN)) for n, line in enumerate(later, 1)]
    return before, [lead + marked + rest, " " * cells(lead) + "^" * cells(marked), *after]


def side_by_side(
    expected: bytes,
    actual: bytes,
    mismatch: Mismatch,
    titles: tuple[str, str] = ("expected", "actual"),
) -> str:
    same_bytes = common_prefix(expected[mismatch.expected], actual[mismatch.actual])
    sides = {
        titles[0]: excerpt(expected, mismatch.expected, same_bytes),
        titles[1]: excerpt(actual, mismatch.actual, same_bytes),
    }
    height = max(len(before) for before, _ in sides.values())
    left, right = (
        [title, *[""] * (height - len(before)), *before, *rest]
        for title, (before, rest) in sides.items()
    )
    width = max(map(cells, left))
    rows = zip_longest(left, right, fillvalue="")
    return "\n".join(f"{a}{' ' * (width - cells(a))} | {b}".rstrip() for a, b in rows)
