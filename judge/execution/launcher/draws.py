"""Records what a generator draws from `random`, or feeds it other draws.

Every function of the module comes down to three: a whole number below a bound, some bits, or a
fraction, which is 53 bits. A draw is a plain tuple with the fields of `Draw` in stress/moves.py.
"""

import marshal
import os
import sys

from judge.execution.launcher import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from judge.execution.launcher.messages import Draw, Replay

FRACTION = 1 << 53
FRACTION_STEP = FRACTION >> 20  # fractions this far apart still differ when scaled to a million
# With more, shrinking's time allows for only a few tries, and needs much memory.
MOST_DRAWS = 650_000


class Sites:
    """Tells the places in a generator apart."""

    def __init__(self, library: str) -> None:
        self.library = library
        self.places: dict[tuple[int, int], int] = {}

    def place_of(self, frame: "FrameType") -> int:
        """Number a call by its line and column: its offset moves once Python specializes it."""
        key = id(frame.f_code), frame.f_lasti
        if key not in self.places:
            position = list(frame.f_code.co_positions())[frame.f_lasti // 2]
            self.places[key] = hash(tuple(number or 0 for number in position))
        return self.places[key]

    def identify(self, frame: "FrameType | None") -> tuple[int, int]:
        """Return a draw's site, and the start of its range.

        The site is the whole call stack, so that a generator's own `rand(a, b)` is many sites.
        """
        site = low = 0
        while frame:
            code = frame.f_code
            if code.co_filename != self.library:
                site = hash((site, self.place_of(frame)))
                if code.co_name == "<module>":
                    break
            elif code.co_name == "randint":
                low = frame.f_locals["a"]
            elif code.co_name == "randrange" and frame.f_locals["stop"] is not None:
                low = frame.f_locals["start"]
            frame = frame.f_back
        return site, int(low)


class Distinct:
    """Keeps numbers different if they were different, and equal if they were equal."""

    def __init__(self) -> None:
        self.taken: set[int] = set()
        self.by_origin: dict[int, int] = {}
        self.searched_to: dict[int, int] = {}  # or a row of zeros would take quadratic time

    def first_free(self, start: int, step: int) -> int:
        number = self.searched_to.get(start, start)
        while number in self.taken:
            number += step
        self.searched_to[start] = number
        return number

    def choose(self, wanted: int, low: int, bound: int, origin: int | None) -> int:
        """Return the wanted number, or the next that is free. With none free, end the replay."""
        if origin in self.by_origin and low <= self.by_origin[origin] < low + bound:
            return self.by_origin[origin]
        step = FRACTION_STEP if bound == FRACTION else 1
        if wanted != origin:
            wanted -= wanted % step
        number = self.first_free(wanted, step)
        if number >= low + bound:
            number = self.first_free(low, step)
        if number >= low + bound:
            os._exit(1)
        self.taken.add(number)
        if origin is not None:
            self.by_origin[origin] = number
        return number


class Recorder:
    """Makes real draws, and ends the run if they are too many to shrink."""

    def __init__(self) -> None:
        self.made: list[Draw] = []
        self.extra_draws = 0

    def draw(self, site: int, low: int, bound: int, real: "Callable[[], int]") -> int:
        if len(self.made) == MOST_DRAWS:
            os._exit(1)
        value = real()
        self.made.append((site, value, bound, low, None))
        return value


class Player:
    """Gives each site the next old draw that it made. So a loop that ends early skips its others.

    A site with none left gets an extra draw, which is a lowest value. Extra draws are only counted.
    """

    def __init__(self, replay: "Replay") -> None:
        self.replay = replay
        self.made: list[Draw] = []
        self.extra_draws = 0
        self.distinct = Distinct()
        self.last_position = -1
        self.positions: dict[int, list[int]] = {}  # of each site's draws, the next one last
        for position in reversed(range(len(replay["draws"]))):
            self.positions.setdefault(replay["draws"][position][0], []).append(position)

    def next_old(self, site: int) -> "Draw | None":
        positions = self.positions.get(site)
        while positions:
            position = positions.pop()
            if position > self.last_position:
                self.last_position = position
                return self.replay["draws"][position]
        return None

    def extra_draw(self, site: int, low: int, bound: int) -> int:
        self.extra_draws += 1
        if self.extra_draws > self.replay["most_extra_draws"]:  # as in `while u == v`
            os._exit(1)
        if site in self.replay["large_sites"]:
            return self.distinct.choose(low, low, bound, origin=None) - low
        return self.extra_draws % min(bound, self.replay["extra_draw_values"])

    def draw(self, site: int, low: int, bound: int, real: "Callable[[], int]") -> int:
        old = self.next_old(site)
        if old is None:
            return self.extra_draw(site, low, bound)
        _, value, _, _, origin = old
        value = min(value, bound - 1)
        if origin is not None:
            value = self.distinct.choose(low + value, low, bound, origin) - low
        self.made.append((site, value, bound, low, origin))
        return value


def record(path: str) -> "Callable[[], None]":
    """Take over `random`, and return a function that saves the draws in the file.

    At first, the file holds a Replay, or None for real draws.
    """
    import random

    with open(path, "rb") as file:
        replay: Replay | None = marshal.loads(file.read())
    tape = Player(replay) if replay else Recorder()
    sites = Sites(random.__file__)
    drawing = False

    def draw(bound: int, real: "Callable[[], int]") -> int:
        nonlocal drawing
        if drawing or bound < 1:  # a draw inside a draw, or an error for `random` to raise
            return real()
        site, low = sites.identify(sys._getframe(2))
        drawing = True
        value = tape.draw(site, low, bound, real)
        drawing = False
        return value

    kind: Any = random.Random
    below, bits, fraction = kind._randbelow, kind.getrandbits, kind.random
    kind._randbelow = lambda self, n: draw(n, lambda: below(self, n))
    kind.getrandbits = lambda self, k: draw(1 << k, lambda: bits(self, k))
    kind.random = lambda self: draw(FRACTION, lambda: int(fraction(self) * FRACTION)) / FRACTION
    shared = vars(random)["_inst"]
    random.random, random.getrandbits = shared.random, shared.getrandbits

    def save() -> None:
        with open(path, "wb") as file:
            file.write(marshal.dumps((tape.made, tape.extra_draws)))

    return save
