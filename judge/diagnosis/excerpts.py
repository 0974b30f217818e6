"""Texts of any size -> the small parts of them that are shown."""

import re

from judge.execution.program import Program
from judge.problem.text import plain_text
from judge.result import Excerpt, Position

MOST_LINES, MOST_CHARACTERS = 20, 2000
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
