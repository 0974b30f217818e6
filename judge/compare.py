"""Two outputs with LF line ends -> their first mismatch, or None. Pure."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import AnyStr, NamedTuple

from judge.problem.settings import Settings, Tolerance
from judge.problem.text import with_final_newline

CHUNK = 1 << 16  # splitting a whole output at once would take many times its size
WHITESPACE = b" \t\n\r\v\f"
SPACE = re.compile(rb"\s")
Token = re.Pattern[bytes]  # one of these three
WORD = re.compile(rb"\S+")
WORD_OR_LINE_END = re.compile(rb"\S+|\n")
WORD_OR_SPACE = re.compile(rb"\S+|\s")
NUMBER = rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
UNDERSCORE = ord("_")  # float() reads 1_0 as ten
# Floats are rounded, so they may decide only with these margins.
SHARE_OF_BOUND = 1 - 1e-9  # for the rounding of a bound, and of a product with it
RELATIVE_ROUNDING = 1e-15  # for that of the two numbers, each up to 1.2e-16 of its size
UNDERFLOW = 1e-300  # for numbers so small that they become 0


class Mismatch(NamedTuple):
    """Where the two tokens lie. An empty slice is the end of that output."""

    expected: slice
    actual: slice


def common_prefix(a: AnyStr, b: AnyStr) -> int:
    """Return how much at the start is equal. Large steps come first, for speed."""
    length, limit = 0, min(len(a), len(b))
    for step in (CHUNK, 256, 1):
        while length + step <= limit and a[length : length + step] == b[length : length + step]:
            length += step
    return length


def chunks(data: bytes, start: int, token: Token) -> Iterator[tuple[int, list[bytes]]]:
    """Yield each chunk's offset and tokens."""
    while start < len(data):
        gap = SPACE.search(data, start + CHUNK)
        end = gap.start() if gap else len(data)
        yield start, data[start:end].split() if token is WORD else token.findall(data, start, end)
        start = end


def tokens(data: bytes, start: int, token: Token) -> Iterator[bytes]:
    return chain.from_iterable(chunk for _, chunk in chunks(data, start, token))


def locate(data: bytes, start: int, token: Token, index: int) -> slice:
    """Return where the token with that index lies, counting from `start`."""
    for offset, chunk in chunks(data, start, token):
        if index < len(chunk):
            matches = token.finditer(data, offset)
            return slice(*next(islice(matches, index, None)).span())
        index -= len(chunk)
    return slice(len(data), len(data))


def is_close(expected: bytes, actual: bytes, tolerance: Tolerance) -> bool:
    """Compare two numbers as decimals. As floats, 1.1 would be more than 0.1 away from 1."""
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
    """Return the index of the first pair of tokens that differ by more than is allowed."""
    if tolerance is None:
        return next((index for index, (want, got) in enumerate(pairs) if want != got), None)
    absolute = tolerance.absolute * SHARE_OF_BOUND
    relative = tolerance.relative * SHARE_OF_BOUND
    for index, (want, got) in enumerate(pairs):
        if want == got:
            continue
        try:
            wanted, printed = float(want), float(got)
        except ValueError:
            return index
        size = abs(wanted)
        error = abs(wanted - printed) + size * RELATIVE_ROUNDING + UNDERFLOW
        if (error < absolute or error < relative * size) and UNDERSCORE not in want + got:
            continue  # floats settle all but the close calls, and are far quicker than decimals
        if not is_close(want, got, tolerance):
            return index
    return None


def comparable(output: bytes, settings: Settings) -> bytes:
    return output if settings.final_newline_counts else with_final_newline(output)


def first_mismatch(
    expected: bytes, actual: bytes, settings: Settings, token: Token = WORD
) -> Mismatch | None:
    if settings.ignore_case:
        expected, actual = expected.lower(), actual.lower()
    if settings.exact:
        if token is WORD and not settings.final_newline_counts:
            expected, actual = expected.removesuffix(b"\n"), actual.removesuffix(b"\n")
        token = WORD_OR_SPACE
    if expected == actual:
        return None
    same = common_prefix(expected, actual)
    start = max(expected.rfind(space, 0, same) for space in WHITESPACE) + 1  # of that token
    pairs = zip_longest(tokens(expected, start, token), tokens(actual, start, token), fillvalue=b"")
    index = first_unequal(pairs, settings.float_tolerance)
    if index is None:
        return None
    return Mismatch(locate(expected, start, token, index), locate(actual, start, token, index))
