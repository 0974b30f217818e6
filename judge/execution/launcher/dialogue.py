"""Joins a solution to its interactor, keeps what they say, and notes who ended first.

All that they say passes through here. So neither gets SIGPIPE, and neither sees the end of its
input until the other's exit is on record.
"""

import os
import time

from judge.execution.launcher import CAN_WATCH, STDERR, STDOUT, TYPE_CHECKING, watch

if TYPE_CHECKING:
    from typing import IO

    from judge.execution.launcher.messages import Launch

# A solution may send a wrong answer and crash at once. If the interactor rejects that answer
# without a pause it counts as first, so that the verdict does not hang on a race.
GRACE_SECONDS = 0.25


class Relay:
    """One direction. Like a pipe it holds little, so a reader that stops blocks the writer."""

    def __init__(self, mark: bytes, log: "IO[bytes]", copy: "IO[bytes]") -> None:
        self.mark, self.log, self.copy = mark, log, copy
        (self.source, self.writer), (self.reader, self.sink) = os.pipe(), os.pipe()
        os.set_blocking(self.source, False)
        os.set_blocking(self.sink, False)
        self.unsent, self.open_line = b"", bytearray()
        self.writer_ended = self.reader_ended = self.closed = False

    def record(self, data: bytes) -> None:
        self.copy.write(data)
        lines, newline, rest = data.rpartition(b"\n")
        if newline:
            lines = lines.replace(b"\n", b"\n" + self.mark)
            self.log.write(self.mark + self.open_line + lines + b"\n")
            self.open_line.clear()
        self.open_line += rest

    def move(self) -> None:
        try:
            if not self.unsent:
                self.unsent = os.read(self.source, 65536)
                self.record(self.unsent)
            unheard = self.reader_ended or self.closed  # a stray child may write after the end
            sent = len(self.unsent) if unheard else os.write(self.sink, self.unsent)
            self.unsent = self.unsent[sent:]
        except BlockingIOError:
            if self.writer_ended and not self.unsent and not self.closed:
                os.close(self.sink)
                self.closed = True

    def close(self) -> None:
        self.writer_ended = self.reader_ended = True
        while not self.closed:
            self.move()
        if self.open_line:
            self.log.write(self.mark + self.open_line + b"\n")
        self.copy.close()
        for descriptor in (self.source, self.writer, self.reader):
            os.close(descriptor)


def is_working(pids: set[int]) -> bool:
    """Running, or in a sleep of its own choice: so not waiting for the other program."""
    naps = (b"nanosleep" in watch.read_proc(f"{pid}/wchan") for pid in pids)
    return watch.is_running(pids) or any(naps)


class Dialogue:
    def __init__(self, interactor_job: "Launch") -> None:
        names = ("dialogue", "stdout", "stderr")
        self.log, stdout, self.stderr = (
            open(f"{interactor_job['folder']}/{n}", "wb") for n in names
        )
        self.asks = Relay(b"> ", self.log, open(os.dup(STDOUT), "wb"))
        self.replies = Relay(b"< ", self.log, stdout)
        self.streams = [
            [self.replies.reader, self.asks.writer, STDERR],
            [self.asks.reader, self.replies.writer, self.stderr.fileno()],
        ]
        self.outputs = [[STDOUT, STDERR], [stdout.fileno(), self.stderr.fileno()]]
        self.interactor_first = self.interactor_stopped = False

    def supervise(self, solution: watch.Process, interactor: watch.Process, wakeups: int) -> None:
        relays = self.asks, self.replies
        due = time.monotonic() + watch.CHECK_SECONDS
        while solution.alive or interactor.alive:
            sources = [relay.source for relay in relays if not relay.unsent]
            sinks = [relay.sink for relay in relays if relay.unsent]
            ready = watch.wait(wakeups, due, sources, sinks)
            if time.monotonic() >= due:
                self.check(solution, interactor, relaying=bool(ready))
                due = time.monotonic() + watch.CHECK_SECONDS
            if wakeups in ready or not (solution.alive and interactor.alive):
                self.note_ends(solution, interactor)
            for relay in relays:
                if relay.source in ready or relay.unsent or relay.writer_ended:
                    relay.move()

    def check(self, solution: watch.Process, interactor: watch.Process, relaying: bool) -> None:
        theirs = {interactor.pid, *watch.descendants(interactor.pid)} if interactor.alive else set()
        ours = {solution.pid, *watch.descendants(os.getpid())} - theirs if solution.alive else set()
        if solution.alive:
            solution.check(ours, excused=relaying or is_working(theirs))
        if interactor.alive:
            interactor.check(theirs, excused=relaying or watch.is_running(ours))

    def note_ends(self, solution: watch.Process, interactor: watch.Process) -> None:
        solution.reap()
        self.replies.reader_ended = not solution.alive
        has_ended = not solution.alive and self.grace_is_over(solution, interactor)
        interactor.reap()
        if not interactor.alive and not self.replies.writer_ended:
            self.replies.writer_ended = self.asks.reader_ended = True
            self.interactor_first = not self.asks.writer_ended
            if interactor.status != interactor.job["success_status"] or interactor.over_limit():
                solution.stop()  # the verdict is settled
        if has_ended and not self.asks.writer_ended:
            self.asks.writer_ended = True
            if solution.over_limit() and interactor.alive:
                self.interactor_stopped = self.replies.writer_ended = True
                interactor.stop()

    def grace_is_over(self, solution: watch.Process, interactor: watch.Process) -> bool:
        self.asks.move()
        failed = solution.status != 0 or solution.over_limit()
        recent = time.monotonic() < solution.started + solution.wall + GRACE_SECONDS
        return not (failed and recent and (not CAN_WATCH or watch.is_running([interactor.pid])))

    def close(self) -> None:
        for part in (self.asks, self.replies, self.log, self.stderr):
            part.close()
