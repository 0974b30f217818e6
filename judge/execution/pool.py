"""Spreads work over the cores, and gives the outcomes back in order.

ThreadPoolExecutor would serve, but importing it makes judging one case 5% slower.
"""

import os
import resource
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from judge.execution.launcher import CAN_WATCH
from judge.execution.worker import MOST_DESCRIPTORS, Worker

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Pending = SimpleQueue[Outcome | Exception]  # gets one item's outcome

AHEAD_PER_WORKER = 4  # items that are taken and not yet given back; this bounds the memory
PROGRESS_SECONDS = 0.1
OTHER_DESCRIPTORS = 16


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def most_workers() -> int:
    """Return how many fit in the limit on open files, which is 256 on macOS."""
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return (allowed - OTHER_DESCRIPTORS) // MOST_DESCRIPTORS


class Pool:
    """A thread for each worker. Only the caller's thread takes items and sees outcomes."""

    def __init__(self, size: int, while_waiting: Callable[[], None] = lambda: None) -> None:
        self.while_waiting = while_waiting
        size = max(1, min(size, most_workers()))
        # Without /proc, waiting for a core looks like sleeping.
        allowance = 1 if CAN_WATCH else max(1, size / cores())
        self.workers = [Worker(allowance) for _ in range(size)]
        self.tasks: SimpleQueue[Callable[[Worker], None] | None] = SimpleQueue()
        for worker in self.workers:  # daemons, so that Ctrl-C need not wait for a long comparison
            threading.Thread(target=self.keep_working, args=[worker], daemon=True).start()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.workers:
            worker.hang_up()
            self.tasks.put(None)
        for worker in self.workers:
            worker.close()

    def keep_working(self, worker: Worker) -> None:
        while task := self.tasks.get():
            task(worker)

    def wait_for(self, pending: Pending[Outcome]) -> Outcome:
        while True:
            self.while_waiting()
            with suppress(Empty):
                outcome = pending.get(timeout=PROGRESS_SECONDS)
                if isinstance(outcome, Exception):
                    raise outcome
                return outcome

    def map(
        self, work: Callable[[Worker, Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Yield each item's outcome. Items are taken late, so they may depend on earlier ones."""
        abandoned = threading.Event()

        def perform(item: Item, pending: Pending[Outcome], worker: Worker) -> None:
            try:
                if not abandoned.is_set():
                    pending.put(work(worker, item))
            except Exception as error:
                pending.put(error)

        ahead: deque[Pending[Outcome]] = deque()
        try:
            for item in items:
                ahead.append(SimpleQueue())
                self.tasks.put(partial(perform, item, ahead[-1]))
                if len(ahead) == AHEAD_PER_WORKER * len(self.workers):
                    yield self.wait_for(ahead.popleft())
            while ahead:
                yield self.wait_for(ahead.popleft())
        finally:
            abandoned.set()  # the caller has seen enough

    def call(self, work: Callable[[Worker, Item], Outcome], item: Item) -> Outcome:
        return next(self.map(work, [item]))
