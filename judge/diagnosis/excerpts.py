"""Texts of any size -> the small parts of them that are shown."""

from pathlib import Path

from judge.problem.template import text_of
from judge.result import Excerpt, Position

MOST_LINES, MOST_CHARACTERS = 20, 2000
SMALL_BYTES = 500  # so little is shown whole, in however many lines
CONTEXT_LINES, CONTEXT_CHARACTERS = 2, 80
LONGEST_NOTE = 600


def decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def head(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[: 4 * most])[:most]  # a character has up to 4 bytes


def tail(data: bytes, most: int = CONTEXT_CHARACTERS) -> str:
    return decoded(data[-4 * most :])[-most:]


def count_lines(data: bytes) -> int:
    """Leave out blank lines at the end."""
    return data.rstrip().count(b"\n") + 1


def position(source: Path, number: int, function: str = "") -> Position | None:
    """Return None if the file has no such line."""
    lines = text_of(source).split(b"\n")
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
