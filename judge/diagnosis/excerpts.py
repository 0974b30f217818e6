"""Texts of any size -> the small parts of them that are shown."""

import re

from judge.execution.program import Program
from judge.problem.text import plain_text
from judge.result import Excerpt, Position

MOST_LINES, MOST_CHARACTERS = 20, 2000
LONGEST_LINE = 200  # of a text that is not shown whole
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
    return Position(number, head(lines[number - 1].strip()), function)


def whole(data: bytes) -> Excerpt:
    return Excerpt(decoded(data), len(data))


def clipped(text: str, most: int = LONGEST_LINE) -> str:
    """Cut each long line, and mark the cut."""
    return re.sub(f"(?m)^(.{{{most}}}).+", r"\1...", text)


def fits(data: bytes) -> bool:
    return (
        data.count(b"\n") < MOST_LINES and len(head(data, MOST_CHARACTERS + 1)) <= MOST_CHARACTERS
    )


def beginning(data: bytes) -> Excerpt:
    text = data.removesuffix(b"\n")
    if len(data) <= SMALL_BYTES or fits(text):
        return whole(data)
    lines = text.split(b"\n", MOST_LINES)[:MOST_LINES]
    shown = clipped("\n".join(head(line, LONGEST_LINE + 1) for line in lines))
    return Excerpt(shown[:MOST_CHARACTERS], len(data), "beginning")


def end(data: bytes) -> Excerpt:
    text = data.rstrip()
    if fits(text):
        return Excerpt(decoded(text), len(data))
    lines = text.rsplit(b"\n", MOST_LINES)[-MOST_LINES:]
    backwards = "\n".join(tail(line, LONGEST_LINE + 1) for line in lines)[::-1]
    return Excerpt(clipped(backwards)[:MOST_CHARACTERS][::-1], len(data), "end")
