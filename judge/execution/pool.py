"""Spreads work over the cores, and gives the outcomes back in order."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from judge.execution.launcher import CAN_WATCH
from judge.execution.worker import Worker

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """A thread for each worker. Only the caller's thread takes items and sees outcomes."""

    def __init__(self, size: int, while_waiting: Callable[[], None] = lambda: None) -> None:
        self.while_waiting = while_waiting
        self.tasks: SimpleQueue[Callable[[Worker], None] | None] = SimpleQueue()
        # Without /proc, waiting for a core looks like sleeping.
        allowance = 1 if CAN_WATCH else max(1, size / cores())
        self.workers = [Worker(allowance) for _ in range(size)]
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

    def map(
        self, work: Callable[[Worker, Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Items are taken only a little ahead, so they may depend on the outcomes so far."""
        replies: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        abandoned = threading.Event()

        def perform(number: int, item: Item, worker: Worker) -> None:
            try:
                if not abandoned.is_set():
                    replies.put((number, work(worker, item)))
            except BaseException as error:
                replies.put((number, error))

        numbered, finished = enumerate(items), dict[int, Any]()
        busy = wanted = 0
        try:
            while True:
                for number, item in islice(numbered, 2 * len(self.workers) - busy):
                    self.tasks.put(partial(perform, number, item))
                    busy += 1
                if not busy:
                    return
                self.while_waiting()
                with suppress(Empty):
                    number, finished[number] = replies.get(timeout=0.1)
                    busy -= 1
                while wanted in finished:
                    if isinstance(finished[wanted], BaseException):
                        raise finished[wanted]
                    yield finished.pop(wanted)
                    wanted += 1
        finally:
            abandoned.set()

    def call(self, work: Callable[[Worker, Item], Outcome], item: Item) -> Outcome:
        return next(self.map(work, [item]))
