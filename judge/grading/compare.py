"""Two outputs with LF line ends -> their first mismatch, or None. Pure."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from judge.problem.settings import Settings, Tolerance

CHUNK = 1 << 16  # splitting a whole output at once would take many times its size
WHITESPACE = b" \t\n\r\v\f"
SPACE = re.compile(rb"\s")
WORD = re.compile(rb"\S+")
WORD_OR_SPACE = re.compile(rb"\S+|\s")
NUMBER = rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
UNDERSCORE = ord("_")


class Mismatch(NamedTuple):
    """Where the two tokens lie. An empty slice is the end of that output."""

    expected: slice
    actual: slice


def common_prefix(a: bytes, b: bytes) -> int:
    length, limit = 0, min(len(a), len(b))
    for step in (CHUNK, 256, 1):
        while length + step <= limit and a[length : length + step] == b[length : length + step]:
            length += step
    return length


def chunks(data: bytes, start: int, exact: bool) -> Iterator[tuple[int, list[bytes]]]:
    """Each chunk's offset and tokens. If exact, every whitespace byte is a token too."""
    while start < len(data):
        gap = SPACE.search(data, start + CHUNK)
        end = gap.start() if gap else len(data)
        yield start, WORD_OR_SPACE.findall(data, start, end) if exact else data[start:end].split()
        start = end


def locate(data: bytes, start: int, exact: bool, index: int) -> slice:
    for offset, tokens in chunks(data, start, exact):
        if index < len(tokens):
            matches = (WORD_OR_SPACE if exact else WORD).finditer(data, offset)
            return slice(*next(islice(matches, index, None)).span())
        index -= len(tokens)
    return slice(len(data), len(data))


def is_close(expected: bytes, actual: bytes, tolerance: Tolerance) -> bool:
    """In decimals: as floats, 1.1 would be more than 0.1 away from 1."""
    from decimal import ROUND_UP, Context, Decimal

    if not (re.fullmatch(NUMBER, expected) and re.fullmatch(NUMBER, actual)):
        return False
    # With this many digits the bound is exact, and rounding up cannot take an error across it.
    digits = Context(prec=len(expected) + 20, rounding=ROUND_UP)
    try:
        want, got = Decimal(expected.decode()), Decimal(actual.decode())
        relative = digits.multiply(Decimal(str(tolerance.relative)), want).copy_abs()
        error = digits.subtract(want, got).copy_abs()
        return error <= max(Decimal(str(tolerance.absolute)), relative)
    except ArithmeticError:  # an absurd exponent
        return False


def first_unequal(pairs: Iterable[tuple[bytes, ...]], tolerance: Tolerance | None) -> int | None:
    if tolerance is None:
        return next((index for index, (want, got) in enumerate(pairs) if want != got), None)
    # Floats settle all but the close calls, given a margin for their own rounding.
    absolute, relative = (bound * (1 - 1e-9) for bound in tolerance)
    for index, (want, got) in enumerate(pairs):
        if want == got:
            continue
        try:
            size = abs(number := float(want))
            error = abs(number - float(got)) + size * 1e-15 + 1e-300
        except ValueError:
            return index
        surely = (error < absolute or error < relative * size) and UNDERSCORE not in want + got
        if not (surely or is_close(want, got, tolerance)):
            return index
    return None


def first_mismatch(expected: bytes, actual: bytes, settings: Settings) -> Mismatch | None:
    exact = settings.exact
    if settings.ignore_case:
        expected, actual = expected.lower(), actual.lower()
    if exact:
        expected, actual = expected.removesuffix(b"\n"), actual.removesuffix(b"\n")
    if expected == actual:
        return None
    same = common_prefix(expected, actual)
    start = max(expected.rfind(space, 0, same) for space in WHITESPACE) + 1
    sides = expected, actual
    tokens = (chain.from_iterable(each for _, each in chunks(side, start, exact)) for side in sides)
    index = first_unequal(zip_longest(*tokens, fillvalue=b""), settings.float_tolerance)
    return (
        None if index is None else Mismatch(*(locate(side, start, exact, index) for side in sides))
    )
