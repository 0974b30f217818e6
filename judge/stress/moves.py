"""A generator's draws -> simpler draws that are worth trying. Pure.

A move looks at one draw and yields candidates, the boldest first.
"""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

BISECTION_STEPS = 8
REDRAWN_COUNTS, REDRAWS = 4, 40
SMALL = 4096  # larger values are not worth lowering one by one


class Draw(NamedTuple):
    site: int  # the place in the generator that asked for it
    value: int
    bound: int


Draws = list[Draw]
Move = Callable[[Draws, int], Iterator[Draws]]


def changed(draws: Draws, values: dict[int, int]) -> Draws:
    return [draw._replace(value=values[i]) if i in values else draw for i, draw in enumerate(draws)]


def lower_values(draw: Draw) -> list[int]:
    """And last the middle of the range, which is the 0 of randint(-n, n)."""
    steps = (draw.value - (draw.value >> step) for step in range(1, BISECTION_STEPS))
    values = {0, 1, draw.value >> 12, draw.value >> 4, *steps}
    if draw.value < SMALL:
        values.add(draw.value - 1)
    return [*sorted(value for value in values if 0 <= value < draw.value), draw.bound // 2]


def loops_after(draws: Draws, counter: int) -> list[list[int]]:
    """The loops that this draw may count: for each, the positions where its rows begin."""
    positions: dict[int, list[int]] = {}
    for position in range(counter + 1, len(draws)):
        if draws[position].site == draws[counter].site:
            break
        positions.setdefault(draws[position].site, []).append(position)
    loops: list[list[int]] = []
    for rows in positions.values():
        if len(rows) > 1 and (not loops or rows[0] > loops[-1][-1]):  # not inside the last one
            loops.append(rows)
    return loops


def lower_count(draws: Draws, at: int) -> Iterator[Draws]:
    """Cut the ends off loops."""
    if loops_after(draws, at):
        yield from lower_one(draws, at)


def without_rows(draws: Draws, at: int, loops: list[list[int]], rows: range) -> Iterator[Draws]:
    """As it is; then with the draws renumbered that may point at rows, as a tree's parents do."""
    gone = {i for loop in loops for i in range(loop[rows.start], loop[rows.stop])}
    kept = [draw for i, draw in enumerate(draws) if i not in gone]
    yield kept
    later = enumerate(kept[at + 1 :], at + 1)
    pointers = (
        (i, d.value) for i, d in later if rows.start < d.value < d.bound <= len(loops[0]) + 1
    )
    yield changed(kept, {i: max(rows.start, value - len(rows)) for i, value in pointers})


def delete_rows(draws: Draws, at: int) -> Iterator[Draws]:
    """Delete a block of a loop's rows, and lower the draw that counted them."""
    count = draws[at].value
    loops = [loop for loop in loops_after(draws, at) if count <= len(loop)]
    # A grid's rows are n of its draws each.
    loops += [loop[:: len(loop) // (count + 1)] for loop in loops if len(loop) % (count + 1) == 0]
    for size in (1 << power for power in reversed(range(count.bit_length()))):
        lowered = changed(draws, {at: count - size})
        for loop in loops:
            side_by_side = [other for other in loops if len(other) == len(loop)]
            for start in range(0, len(loop) - size, size):
                for chosen in (side_by_side, [loop]):
                    yield from without_rows(lowered, at, chosen, range(start, start + size))


def delete_uncounted(draws: Draws, at: int) -> Iterator[Draws]:
    """For a count that is not a plain draw. Zeros fill the loop's end, until that is cut."""
    same_site = [i for i in range(at, len(draws)) if draws[i].site == draws[at].site]
    for power in reversed(range((len(same_site) - 1).bit_length())):
        yield draws[:at] + draws[same_site[1 << power] :]


def redraw(draws: Draws, at: int) -> Iterator[Draws]:
    """A lower first count, and new values after it: for a bug that any small edit hides."""
    if loops_after(draws, at) and not any(loops_after(draws, earlier) for earlier in range(at)):
        rng = random.Random(len(draws))
        for count in sorted(lower_values(draws[at])[:REDRAWN_COUNTS] * REDRAWS):
            values = {i: rng.randrange(draws[i].bound) for i in range(at + 1, len(draws))}
            yield changed(draws, values | {at: count})


def lower_equals(draws: Draws, at: int) -> Iterator[Draws]:
    """Equal draws together, since their being equal may be the point."""
    equals = [i for i, draw in enumerate(draws) if draw.value == draws[at].value and i >= at]
    for value in lower_values(draws[at]) if len(equals) > 1 else []:
        yield changed(draws, dict.fromkeys(equals, value))


def lower_one(draws: Draws, at: int) -> Iterator[Draws]:
    for value in lower_values(draws[at]):
        yield changed(draws, {at: value})


MOVES: list[Move] = [lower_count, delete_rows, delete_uncounted, lower_equals, lower_one]
