"""How long stress testing may go on. All of it reads this one clock."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

now = time.monotonic


def for_seconds(seconds: float, items: Iterable[Item]) -> Iterator[Item]:
    """Yield items until the time is up, and always the first."""
    deadline = now() + seconds
    for item in items:
        yield item
        if now() > deadline:
            return


class ShrinkingBudget:
    """Gives 5 s, and 5 s more from each time that the input loses a tenth, up to 20 s in all."""

    SECONDS = 5
    MOST_SECONDS = 20
    MUCH_SMALLER = 0.9

    def __init__(self) -> None:
        self.latest = now() + self.MOST_SECONDS
        self.deadline = now() + self.SECONDS
        self.tokens = math.inf

    def note(self, tokens: int) -> None:
        if tokens <= self.MUCH_SMALLER * self.tokens:
            self.tokens = tokens
            self.deadline = min(now() + self.SECONDS, self.latest)

    def is_spent(self) -> bool:
        return now() > self.deadline
