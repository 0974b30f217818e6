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


def screenful(text: str) -> str:
    """Return the text if it fits, and else the beginnings of its first lines."""
    lines = text.split("\n", MOST_LINES)
    if len(text) <= MOST_CHARACTERS and len(lines) <= MOST_LINES:
        return text
    return clipped("\n".join(lines[:MOST_LINES]))[:MOST_CHARACTERS]


def beginning(data: bytes) -> Excerpt:
    text = decoded(data).removesuffix("\n")
    shown = screenful(text)
    if len(data) <= SMALL_BYTES or shown == text:
        return whole(data)
    return Excerpt(shown, len(data), "beginning")


def end(data: bytes) -> Excerpt:
    text = decoded(data.rstrip())
    shown = screenful(text[::-1])[::-1]
    return Excerpt(shown, len(data), "whole" if shown == text else "end")
