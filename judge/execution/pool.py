"""Spreads work over the cores, and gives the outcomes back in order."""

import os
import resource
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar

from judge.execution.launcher import CAN_WATCH
from judge.execution.worker import MOST_DESCRIPTORS, Worker

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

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
    if allowed == resource.RLIM_INFINITY:
        return sys.maxsize
    return (allowed - OTHER_DESCRIPTORS) // MOST_DESCRIPTORS


class Pool:
    """A thread for each worker. Only the caller's thread takes items and sees outcomes."""

    def __init__(self, size: int, while_waiting: Callable[[], None] = lambda: None) -> None:
        self.while_waiting = while_waiting
        size = max(1, min(size, most_workers()))
        # Without /proc, waiting for a core looks like sleeping.
        allowance = 1 if CAN_WATCH else max(1, size / cores())
        self.workers = [Worker(allowance) for _ in range(size)]
        self.idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self.workers:
            self.idle.put(worker)
        self.threads = ThreadPoolExecutor(len(self.workers))

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker in self.workers:
            worker.hang_up()
        for worker in self.workers:
            worker.close()

    def perform(self, work: Callable[[Worker, Item], Outcome], item: Item) -> Outcome:
        worker = self.idle.get()
        try:
            return work(worker, item)
        finally:
            self.idle.put(worker)

    def outcome_of(self, future: Future[Outcome]) -> Outcome:
        self.while_waiting()
        while not future.done():
            with suppress(TimeoutError):
                future.exception(timeout=PROGRESS_SECONDS)
            self.while_waiting()
        return future.result()

    def map(
        self, work: Callable[[Worker, Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Yield each item's outcome. Items are taken late, so they may depend on earlier ones."""
        pending: deque[Future[Outcome]] = deque()
        try:
            for item in items:
                pending.append(self.threads.submit(self.perform, work, item))
                if len(pending) == AHEAD_PER_WORKER * len(self.workers):
                    yield self.outcome_of(pending.popleft())
            while pending:
                yield self.outcome_of(pending.popleft())
        finally:
            for future in pending:  # the caller has seen enough
                future.cancel()

    def call(self, work: Callable[[Worker, Item], Outcome], item: Item) -> Outcome:
        return next(self.map(work, [item]))
