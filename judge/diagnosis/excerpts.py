"""Texts of any size -> the small parts of them that are shown."""

import re
from collections.abc import Iterator
from itertools import islice

from judge.execution.program import Program
from judge.problem.text import plain_text
from judge.result import Excerpt, Position

MOST_LINES, MOST_CHARACTERS = 20, 2000
LONGEST_LINE = 200  # of a text that is not shown whole
LINE_BYTES = 4 * (LONGEST_LINE + 1)  # enough to tell that a line is longer
SMALL_BYTES = 500  # so little is shown whole, in however many lines
CONTEXT_LINES, CONTEXT_CHARACTERS = 2, 80
LONGEST_NOTE = 600
LINE_DIRECTIVE = rb"(?m)^[ \t]*#[ \t]*(line\b|\d)"


def decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def head(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[: 4 * most])[:most]  # a character has up to 4 bytes


def tail(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[-4 * most :])[-most:]


def count_lines(data: bytes) -> int:
    """Leave out blank lines at the end."""
    return data.rstrip().count(b"\n") + 1


def source_of(program: Program) -> bytes:
    """Prefer the copy that ran, since the user may have saved the file again."""
    return program.source or program.path.read_bytes()


def position(program: Program, number: int, function: str = "") -> Position | None:
    """Return None if the file has no such line, or numbers its lines in its own way."""
    source = plain_text(source_of(program), program.path)
    if not program.interpreter and re.search(LINE_DIRECTIVE, source):
        return None
    lines = source.split(b"\n")
    if not 1 <= number <= len(lines):
        return None
    text = head(lines[number - 1].strip(), CONTEXT_CHARACTERS + 1)
    return Position(number, clipped(text, CONTEXT_CHARACTERS), function)


def whole(data: bytes) -> Excerpt:
    return Excerpt(decoded(data), len(data))


def clipped(text: str, most: int = LONGEST_LINE) -> str:
    """Cut each long line, and mark the cut."""
    return re.sub(f"(?m)^(.{{{most}}}).+", r"\1...", text)


def note(words: str) -> str:
    """Cut a helper's words, but keep their last line: after a log, that is the reason."""
    earlier, line_end, last = words.rpartition("\n")
    room = max(LONGEST_NOTE - len(last), LONGEST_LINE)  # the reason may just as well come first
    start = earlier[:room] + "..." if len(earlier) > room else earlier
    return start + line_end + clipped(last, LONGEST_NOTE)


def first_lines(data: bytes) -> Iterator[str]:
    """Yield each line's beginning. The text may be huge, so no more of it is copied."""
    for line in re.finditer(rb"(?m)^.*", data):
        start, stop = line.span()
        yield clipped(decoded(data[start : min(stop, start + LINE_BYTES)]))


def last_lines(data: bytes) -> Iterator[str]:
    """Yield each line's end, from the last line up."""
    stop = len(data)
    while stop >= 0:
        start = data.rfind(b"\n", 0, stop) + 1
        line = decoded(data[max(start, stop - LINE_BYTES) : stop])
        yield line if len(line) <= LONGEST_LINE else "..." + line[-LONGEST_LINE:]
        stop = start - 1


def fits(data: bytes) -> bool:
    """Tell whether a text needs no cut. A final line end does not count."""
    text = head(data, MOST_CHARACTERS + 2).removesuffix("\n")
    return len(text) <= MOST_CHARACTERS and text.count("\n") < MOST_LINES


def beginning(data: bytes) -> Excerpt:
    if len(data) <= SMALL_BYTES or fits(data):
        return whole(data)
    shown = "\n".join(islice(first_lines(data), MOST_LINES))
    return Excerpt(shown[:MOST_CHARACTERS].removesuffix("\n"), len(data), "beginning")


def end(data: bytes) -> Excerpt:
    text = data.rstrip()
    if fits(text):
        return Excerpt(decoded(text), len(data))
    lines = list(islice(last_lines(text), MOST_LINES))
    shown = "\n".join(reversed(lines))
    return Excerpt(shown[-MOST_CHARACTERS:], len(data), "end")
