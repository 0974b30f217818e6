"""Two outputs with LF line ends -> their first mismatch, or None. Pure."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from judge.settings import Settings

CHUNK = 1 << 16  # splitting a whole output at once would take many times its size
WHITESPACE = b" \t\n\r\v\f"
SPACE = re.compile(rb"\s")
WORD = re.compile(rb"\S+")
WORD_OR_SPACE = re.compile(rb"\S+|\s")
NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")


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


def within(tolerance: float) -> Callable[[bytes, bytes], bool]:
    from decimal import Decimal  # as floats, 1.1 would be more than 0.1 away from 1

    allowed = Decimal(str(tolerance))

    def is_close(expected: bytes, actual: bytes) -> bool:
        if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)):
            return False
        try:
            want, got = Decimal(expected.decode()), Decimal(actual.decode())
            return abs(want - got) <= max(allowed, allowed * abs(want))
        except ArithmeticError:  # an absurd exponent
            return False

    return is_close


def first_mismatch(expected: bytes, actual: bytes, settings: Settings) -> Mismatch | None:
    exact, tolerance = settings.exact, settings.float_tolerance
    if settings.ignore_case:
        expected, actual = expected.lower(), actual.lower()
    if exact:
        expected, actual = expected.removesuffix(b"\n"), actual.removesuffix(b"\n")
    if expected == actual:
        return None
    is_close = None if tolerance is None else within(tolerance)
    same = common_prefix(expected, actual)
    start = max(expected.rfind(space, 0, same) for space in WHITESPACE) + 1
    sides = expected, actual
    tokens = (chain.from_iterable(each for _, each in chunks(side, start, exact)) for side in sides)
    for index, (want, got) in enumerate(zip_longest(*tokens, fillvalue=b"")):
        if want != got and not (is_close and is_close(want, got)):
            return Mismatch(*(locate(side, start, exact, index) for side in sides))
    return None


def hint(expected: bytes, actual: bytes, mismatch: Mismatch, settings: Settings) -> str:
    """Says so if one small thing is all that separates the two outputs."""
    caseless = settings._replace(ignore_case=True)
    if not settings.ignore_case and not first_mismatch(expected, actual, caseless):
        return "only letter case differs (see ignore_case)"
    if expected.translate(None, WHITESPACE) == actual.translate(None, WHITESPACE):
        return "only spacing or line breaks differ"
    fractional = re.search(rb"[.eE]", expected[mismatch.expected] + actual[mismatch.actual])
    if fractional and not first_mismatch(expected, actual, settings._replace(float_tolerance=1e-4)):
        return "only a tiny floating-point error, under 1e-4, differs (see float_tolerance)"
    return ""
