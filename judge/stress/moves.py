"""A generator's draws -> simpler draws that are worth trying. Pure.

A move looks at one draw and yields candidates, the boldest first. In the examples, `3: a b c` is a
draw of 3 that counts a loop of three rows, and `_` is an extra draw: the lowest value, as a replay
gives to a loop that has run out of draws.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

BISECTION_STEPS = 7
SMALL = 4096  # larger values are not worth lowering one by one
LARGE_BLOCKS_PER_LOOP = 8


class Draw(NamedTuple):
    site: int  # the place in the generator that asked for it
    value: int  # from 0 to bound - 1
    bound: int
    low: int  # what randint or randrange adds to the value
    origin: int | None  # if it came from a large range, its first number; see `Distinct`

    @property
    def number(self) -> int:
        return self.low + self.value


Draws = list[Draw]
Loop = list[int]  # the positions where its rows begin, and then where the last one ends
Move = Callable[[Draws, int], Iterator[Draws]]


def changed(draws: Draws, values: dict[int, int]) -> Draws:
    """Return a copy with new values at some positions."""
    copy = draws.copy()
    for position, value in values.items():
        copy[position] = draws[position]._replace(value=value)
    return copy


def simpler_values(draw: Draw) -> list[int]:
    """Return values whose numbers are closer to 0, the closest first."""
    simplest = min(max(0, -draw.low), draw.bound - 1)
    distance = abs(draw.value - simplest)
    nearer = {0, 1, distance >> 12, distance >> 4}
    nearer.update(distance - (distance >> step) for step in range(1, BISECTION_STEPS + 1))
    if distance < SMALL:
        nearer.add(distance - 1)
    direction = 1 if draw.value > simplest else -1
    return [simplest + direction * each for each in sorted(nearer) if 0 <= each < distance]


def repeats_from(draws: Draws, at: int) -> list[int]:
    """Return the positions of all draws from a site, if this is its first; and else none."""
    site = draws[at].site
    if any(draws[earlier].site == site for earlier in reversed(range(at))):
        return []
    return [position for position in range(at, len(draws)) if draws[position].site == site]


def loop_of(draws: Draws, starts: list[int]) -> Loop:
    """Return the loop whose rows begin at these positions."""
    body = {draw.site for draw in draws[starts[0] : starts[-1]]}
    end = starts[-1]
    while end < len(draws) and draws[end].site in body:
        end += 1
    return [*starts, end]


def rows_in(loop: Loop) -> int:
    return len(loop) - 1


def loops_after(draws: Draws, counter: int) -> list[Loop]:
    """Return the outermost loops between a draw and the next one from its site."""
    by_site: dict[int, list[int]] = {}
    for position in range(counter + 1, len(draws)):
        if draws[position].site == draws[counter].site:
            break
        by_site.setdefault(draws[position].site, []).append(position)
    loops: list[Loop] = []
    for starts in by_site.values():
        is_outermost = not loops or starts[0] >= loops[-1][-1]
        if len(starts) > 1 and is_outermost:
            loops.append(loop_of(draws, starts))
    return loops


def counted_by(draws: Draws, at: int) -> Iterator[list[Loop]]:
    """Yield the groups of loops that a draw may count. A group's loops have one length."""
    count = draws[at]
    loops = [loop for loop in loops_after(draws, at) if count.value <= rows_in(loop)]
    for loop in loops:
        rows, side = rows_in(loop), count.number
        if 1 < side < rows and rows % side == 0:  # a grid
            yield [loop[:: rows // side]]  # of this height
            yield [loop[start : start + side + 1] for start in range(0, rows, side)]  # or width
        side_by_side = [other for other in loops if rows_in(other) == rows]
        yield side_by_side
        if len(side_by_side) > 1:
            yield [loop]


def blocks(rows: int, only_large: bool) -> Iterator[range]:
    """Yield rows to delete: all but the first 1, 4, 16...; then each half, each quarter..."""
    kept = 1
    while kept <= rows // 4:
        yield range(kept, rows)
        kept *= 4
    size = rows
    smallest = math.ceil(rows / LARGE_BLOCKS_PER_LOOP) if only_large else 1
    while size > smallest:
        size = math.ceil(size / 2)
        for start in reversed(range(0, rows, size)):
            yield range(start, min(start + size, rows))


def without_rows(draws: Draws, loops: list[Loop], rows: range) -> Draws:
    kept: Draws = []
    start = 0
    for loop in loops:
        kept += draws[start : loop[rows.start]]
        start = loop[rows.stop]
    return kept + draws[start:]


def renumbered(draws: Draws, deleted: range, rows: int) -> Draws:
    """Lower the draws that may point at a row after the deleted ones, as a tree's parents do."""
    values = {}
    for position, draw in enumerate(draws):
        may_point_at_row = draw.low <= 1 and draw.bound <= rows + 1
        if may_point_at_row and draw.value > deleted.start:
            values[position] = max(deleted.start, draw.value - len(deleted))
    return changed(draws, values)


def lower_count(draws: Draws, at: int) -> Iterator[Draws]:
    """Cut a loop to half or less through a draw that is made once, however that counts the rows.

    6: a b c  ->  2: a    (each row is printed twice)
    """
    draw = draws[at]
    if len(repeats_from(draws, at)) == 1 and loops_after(draws, at):
        for value in simpler_values(draw):
            if value <= math.ceil(draw.value / 2):
                yield changed(draws, {at: value})


def may_be_counted(rows: int, numbers: set[int]) -> bool:
    """Tell whether one of the numbers is about the count of rows, or two are a grid's sides."""
    is_near = any(rows // 2 <= number <= rows + 1 for number in numbers)
    sides = (number for number in numbers if number > 0 and rows % number == 0)
    return is_near or any(rows // side in numbers for side in sides)


def delete_uncounted(draws: Draws, at: int) -> Iterator[Draws]:
    """Delete rows of a loop that no draw seems to count, such as a fixed number of tests.

    a b c d  ->  c d _ _
    """
    starts = repeats_from(draws, at)
    if len(starts) < 2 or may_be_counted(len(starts), {draw.number for draw in draws[:at]}):
        return
    loop = loop_of(draws, starts)
    for rows in blocks(rows_in(loop), only_large=True):
        yield without_rows(draws, [loop], rows)


def delete_rows(draws: Draws, at: int, only_large: bool = False) -> Iterator[Draws]:
    """Delete rows of a loop, and lower the draw that counts them.

    4: a b c d        ->  2: c d
    3: a b c, x y z   ->  2: a c, x z    (two loops of one length, or a grid's lines)
    4: 1 2 3 4        ->  3: 1 2 3       (the parents in a path, renumbered)
    """
    for loops in counted_by(draws, at):
        length = rows_in(loops[0])
        for rows in blocks(length, only_large):
            count = draws[at].value - len(rows)
            if count >= 0:
                shorter = changed(without_rows(draws, loops, rows), {at: count})
                yield shorter
                yield shorter[: at + 1] + renumbered(shorter[at + 1 :], rows, length)


def lower_equals(draws: Draws, at: int) -> Iterator[Draws]:
    """Lower equal draws together, since their being equal may be the point.

    7 3 7  ->  1 3 1
    """
    equals = [later for later in range(at, len(draws)) if draws[later].value == draws[at].value]
    if len(equals) > 1:
        for value in simpler_values(draws[at]):
            yield changed(draws, dict.fromkeys(equals, value))


def lower_one(draws: Draws, at: int) -> Iterator[Draws]:
    """Move one draw toward 0.

    7 90 7  ->  7 45 7
    """
    for value in simpler_values(draws[at]):
        yield changed(draws, {at: value})


MOVES: list[Move] = [  # the boldest come first
    lower_count,
    delete_uncounted,
    partial(delete_rows, only_large=True),
    delete_rows,
    lower_equals,
    lower_one,
]
