"""Records what a generator draws from `random`, or feeds it other draws.

Every function of the module comes down to three: a whole number below a bound, some bits, or a
fraction, which is 53 bits. So a draw is (site, value, bound); the site numbers the place in the
generator that asked for it.
"""

import marshal
import os
import sys

from judge.execution.launcher import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FRACTION = 1 << 53
SPARE_DRAWS = 1000  # beyond these, a replay is redrawing for ever, as in `while u == v`


class Tape:
    """Replays `old` draws, or makes real ones if that is None."""

    def __init__(self, old: list[tuple[int, int, int]] | None, library: str) -> None:
        self.old, self.library = old, library
        self.new: list[tuple[int, int, int]] = []
        self.places: dict[tuple[int, int], int] = {}
        self.position, self.drawing = 0, False

    def site(self) -> int:
        """The whole call stack, so that a generator's own `rand(a, b)` is not one place."""
        frame: Any = sys._getframe(3)
        places = []
        while frame:
            code, offset = frame.f_code, frame.f_lasti
            if code.co_filename != self.library:
                # By line and column: a call's offset moves once Python has specialized it.
                if (key := (id(code), offset)) not in self.places:
                    place = list(code.co_positions())[offset // 2]
                    self.places[key] = hash(tuple(number or 0 for number in place))
                places.append(self.places[key])
            frame = code.co_name != "<module>" and frame.f_back
        return hash(tuple(places))

    def replayed(self, old: list[tuple[int, int, int]], site: int) -> int:
        """The next draw that this site made. So a loop that now ends early skips its others."""
        if len(self.new) > len(old) + SPARE_DRAWS:
            os._exit(1)
        for position in range(self.position, len(old)):
            if old[position][0] == site:
                self.position = position + 1
                return old[position][1]
        return 0

    def draw(self, bound: int, real: "Callable[[], int]") -> int:
        if self.drawing or bound < 1:  # a draw inside a draw, or an error for `random` to raise
            return real()
        site = self.site()
        if self.old is None:
            self.drawing = True
            value, self.drawing = real(), False
        else:
            value = min(self.replayed(self.old, site), bound - 1)
        self.new.append((site, value, bound))
        return value


def record(path: str) -> "Callable[[], None]":
    """The file holds the draws to replay. Returns a function that saves the new ones there."""
    import random

    with open(path, "rb") as file:
        tape = Tape(marshal.loads(file.read()), random.__file__)
    kind: Any = random.Random
    below, bits, fraction = kind._randbelow, kind.getrandbits, kind.random
    kind._randbelow = lambda self, n: tape.draw(n, lambda: below(self, n))
    kind.getrandbits = lambda self, k: tape.draw(1 << k, lambda: bits(self, k))
    kind.random = lambda self: (
        tape.draw(FRACTION, lambda: int(fraction(self) * FRACTION)) / FRACTION
    )
    shared = vars(random)["_inst"]
    random.random, random.getrandbits = shared.random, shared.getrandbits

    def save() -> None:
        if threading := sys.modules.get("threading"):  # it may draw in a thread with a big stack
            for thread in set(threading.enumerate()) - {threading.current_thread()}:
                thread.join()
        with open(path, "wb") as file:
            file.write(marshal.dumps(tape.new))

    return save
