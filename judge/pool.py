"""Spreads work over the cores, and gives the results back in order."""

import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import TypeVar

from judge.runner import Worker

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(size: int) -> Iterator[list[Worker]]:
    crowding = max(1, size / cores())  # waiting for a core must not look like sleeping
    with ExitStack() as stack:
        workers = []
        for _ in range(size):
            workers.append(Worker(crowding))
            stack.callback(workers[-1].close)
        yield workers


def in_parallel(
    workers: list[Worker],
    work: Callable[[Worker, Item], Outcome],
    items: Iterable[Item],
    while_waiting: Callable[[], None],
) -> Iterator[Outcome]:
    """Items are taken one at a time, so they may depend on the outcomes so far."""
    numbered, taking = enumerate(items), threading.Lock()
    messages: queue.SimpleQueue[tuple[int, Outcome] | BaseException | None] = queue.SimpleQueue()

    def take() -> tuple[int, Item] | None:
        with taking:
            return next(numbered, None)

    def keep_working(worker: Worker) -> None:
        try:
            for number, item in iter(take, None):
                messages.put((number, work(worker, item)))
            messages.put(None)
        except BaseException as error:
            messages.put(error)

    for worker in workers:  # daemons, so that Ctrl-C need not wait for a long comparison
        threading.Thread(target=keep_working, args=[worker], daemon=True).start()
    busy = len(workers)
    finished: dict[int, Outcome] = {}
    for wanted in count():
        while wanted not in finished:
            if not busy:
                return
            while_waiting()
            try:
                message = messages.get(timeout=0.1)
            except queue.Empty:
                continue
            if isinstance(message, BaseException):
                raise message
            if message is None:
                busy -= 1
            else:
                finished[message[0]] = message[1]
        yield finished.pop(wanted)
