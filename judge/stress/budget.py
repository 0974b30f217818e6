"""How long stress testing may go on. All of it reads this one clock."""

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
