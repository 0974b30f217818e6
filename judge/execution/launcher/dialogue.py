"""Joins a solution to its interactor, keeps what they say, and notes how it ended.

All that they say passes through here. So neither gets SIGPIPE, and neither sees the end of its
input until the other's exit is on record.
"""

import os
import select
import time

from judge.execution.launcher import CAN_WATCH, LAST_WORDS, STDERR, STDOUT, TYPE_CHECKING, watch

if TYPE_CHECKING:
    from typing import IO, Literal

    from judge.execution.launcher.messages import Ending, Launch

PIPE_SIZE = 65536
# A solution may send a wrong answer and crash at once. If the interactor rejects that answer
# without a pause it counts as first, so that the verdict does not hang on a race.
GRACE_SECONDS = 0.25
# We look for a reply this long before we sleep. To wake a core takes longer than to reply, and the
# writer is charged for it. Only Linux was measured.
POLL_SECONDS = 0.0001 if CAN_WATCH else 0


class Relay:
    """One direction. Like a pipe it holds little, so a reader that stops blocks the writer.

    It is open while its writer runs, then draining until all has been passed on, and then closed.
    """

    def __init__(self, mark: bytes, log: "IO[bytes]", copy: "IO[bytes]") -> None:
        self.mark = mark
        self.log = log
        self.copy = copy
        self.source, self.writer = os.pipe()
        self.reader, self.sink = os.pipe()
        os.set_blocking(self.source, False)
        os.set_blocking(self.sink, False)
        self.state: Literal["open", "draining", "closed"] = "open"
        self.is_heard = True  # until its writer is interrupted, which flushes what was never sent
        self.unsent = b""
        self.open_line = bytearray()

    def record(self, data: bytes) -> None:
        lines, newline, rest = data.rpartition(b"\n")
        if newline:
            lines = lines.replace(b"\n", b"\n" + self.mark)
            self.log.write(self.mark + self.open_line + lines + b"\n")
            self.open_line.clear()
        self.open_line += rest

    def end_line(self) -> None:
        if self.open_line:
            self.record(b"\n")

    def move(self, has_reader: bool) -> None:
        """Pass on what can be passed on without waiting."""
        try:
            if not self.unsent:
                data = os.read(self.source, PIPE_SIZE)
                self.copy.write(data)
                if self.is_heard:
                    self.record(data)
                    self.unsent = data
            if has_reader and self.state != "closed":  # a stray child may write after the end
                self.unsent = self.unsent[os.write(self.sink, self.unsent) :]
            else:
                self.unsent = b""
        except BlockingIOError:
            if self.state == "draining" and not self.unsent:
                self.end_line()  # before any reply to it
                os.close(self.sink)
                self.state = "closed"

    def drain(self, has_reader: bool) -> None:
        """Let the reader see the end of its input, after what is still on its way."""
        if self.state == "open":
            self.state = "draining"
        self.move(has_reader)

    def close(self) -> None:
        while self.state != "closed":
            self.drain(has_reader=False)
        self.end_line()  # a stray child's
        self.copy.close()
        for descriptor in (self.source, self.writer, self.reader):
            os.close(descriptor)


class Wiring:
    """The pipes and files. Each list has the solution's entry, and then the interactor's."""

    def __init__(self, interactor_job: "Launch") -> None:
        folder = interactor_job["folder"]
        self.log = open(f"{folder}/dialogue", "wb")
        self.stderr = open(f"{folder}/stderr", "wb")
        self.last_words = open(f"{folder}/last-words", "wb")
        stdout = open(f"{folder}/stdout", "wb")
        self.asks = Relay(b"> ", self.log, open(os.dup(STDOUT), "wb"))
        self.replies = Relay(b"< ", self.log, stdout)
        self.streams = [
            [self.replies.reader, self.asks.writer, STDERR, LAST_WORDS],
            [self.asks.reader, self.replies.writer, self.stderr.fileno(), self.last_words.fileno()],
        ]
        self.outputs = [[STDOUT, STDERR], [stdout.fileno(), self.stderr.fileno()]]

    def awaited(self) -> tuple[list[int], list[int]]:
        """Return the pipes that we wait to read, and those that we wait to write."""
        relays = self.asks, self.replies
        sources = [relay.source for relay in relays if not relay.unsent]
        sinks = [relay.sink for relay in relays if relay.unsent]
        return sources, sinks

    def has_traffic(self) -> bool:
        return any(select.select(*self.awaited(), [], 0))

    def close(self) -> None:
        for part in (self.asks, self.replies, self.log, self.stderr, self.last_words):
            part.close()


def is_napping(pids: set[int]) -> bool:
    """Tell whether a process is in a sleep of its own choice, and not waiting for input."""
    return any(b"nanosleep" in watch.read_proc(f"{pid}/wchan") for pid in pids)


class Dialogue:
    def __init__(
        self, wiring: Wiring, solution: watch.Process, interactor: watch.Process, wakeups: int
    ) -> None:
        self.wiring = wiring
        self.solution = solution
        self.interactor = interactor
        self.wakeups = wakeups
        self.next_check = time.monotonic() + watch.CHECK_SECONDS

    def supervise(self) -> "Ending":
        """Let both run until one has ended, and then see the other one out."""
        solution, interactor = self.solution, self.interactor
        while solution.alive and interactor.alive:
            self.step()
        if not solution.alive and solution.failed():
            self.hear_last_word()

        if not interactor.alive:
            if interactor.failed():
                solution.stop()  # the verdict is settled
            self.see_out(solution, self.wiring.replies)
            return "interactor first"
        if not solution.broken_limits():
            self.see_out(interactor, self.wiring.asks)
            return "solution first"
        if not CAN_WATCH and solution.broken_limits() == {"clock_seconds"}:
            # We could not see who kept whom waiting. An interactor that waited will end now.
            self.see_out(interactor, self.wiring.asks)
            if interactor.broken_limits() & watch.TIME_LIMITS:
                return "solution first"
        interactor.stop()
        return "interactor stopped"

    def hear_last_word(self) -> None:
        """Go on until the interactor ends, has to wait, or has used up its grace."""
        interactor = self.interactor
        deadline = interactor.used()["clock_seconds"] + GRACE_SECONDS
        while interactor.alive and interactor.used()["clock_seconds"] < deadline:
            if CAN_WATCH and not (watch.is_running([interactor.pid]) or self.wiring.has_traffic()):
                interactor.reap()
                return
            self.step()

    def see_out(self, process: watch.Process, its_input: Relay) -> None:
        its_input.drain(has_reader=process.alive)
        while process.alive:
            self.step()

    def wait(self) -> list[int]:
        """Return what is ready, as soon as anything is or a check is due."""
        awaited = self.wiring.awaited()
        deadline = time.monotonic() + POLL_SECONDS
        while time.monotonic() < deadline:
            if ready := watch.wait(self.wakeups, 0, *awaited):
                return ready
            os.sched_yield()  # the writer may be waiting for this core
        return watch.wait(self.wakeups, self.next_check, *awaited)

    def step(self) -> None:
        """Wait for something to happen, and deal with it."""
        wiring = self.wiring
        ready = self.wait()
        if self.wakeups in ready:
            self.solution.reap()
            self.interactor.reap()
        for relay, reader in ((wiring.asks, self.interactor), (wiring.replies, self.solution)):
            if relay.source in ready or relay.unsent or relay.state == "draining":
                relay.move(has_reader=reader.alive)
        if time.monotonic() >= self.next_check:
            self.check()
            self.next_check = time.monotonic() + watch.CHECK_SECONDS

    def check(self) -> None:
        """Measure both programs. If nothing at all is going on, one of them is asleep."""
        solution, interactor = self.solution, self.interactor
        theirs = {interactor.pid, *watch.descendants(interactor.pid)} if interactor.alive else set()
        ours = {solution.pid, *watch.descendants(os.getpid())} - theirs if solution.alive else set()
        # The order matters. A napper may wake and run, and a runner may write and then wait; but
        # one that waits for the other stays so until we pass something on.
        napping = is_napping(theirs)
        is_still = not (watch.is_running(theirs | ours) or self.wiring.has_traffic())
        interactors_turn = not solution.alive or napping or is_napping(theirs)
        if solution.alive:
            solution.check(ours, is_asleep=is_still and not interactors_turn)
        if interactor.alive:
            interactor.check(theirs, is_asleep=is_still and interactors_turn)
        self.wiring.asks.is_heard = not solution.at_limit
        self.wiring.replies.is_heard = not interactor.at_limit
