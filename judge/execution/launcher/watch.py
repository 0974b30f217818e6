"""Measures a program and its children while they run, and ends them at a limit."""

import os
import resource
import select
import sys
import time

from judge.execution.launcher import CAN_WATCH, MB, REQUESTS, TYPE_CHECKING

if TYPE_CHECKING:
    import signal
    from collections.abc import Iterable, Sequence
    from typing import Any

    from judge.execution.launcher.messages import Figures, Launch, Limit, Measurement
else:
    import _signal as signal

TIME_LIMITS: "set[Limit]" = {"cpu_seconds", "clock_seconds"}
LIMITS: "set[Limit]" = {*TIME_LIMITS, "memory_mb", "output_mb"}
CHECK_SECONDS = 0.01
LAST_WORDS_SECONDS = 0.18  # on the clock; with the check that follows, under 0.2
SANITIZER_SECONDS = 5  # it has to read the debugging information
ANSWER_SECONDS = 0.001  # between looks at whether it has answered
ASKS = 8  # Python 3.10 and 3.11 have no line for the jump that ends some loops
RU_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
PR_SET_CHILD_SUBREAPER = 36
# utime, stime, cutime and cstime, among the fields of /proc/PID/stat after the program's name.
CPU_TICKS = slice(11, 15)


def read_proc(path: str) -> bytes:
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:  # the process has just ended
        return b""


def stat_fields(path: object) -> list[bytes]:
    return read_proc(f"{path}/stat").rpartition(b")")[2].split()


def peak_mb(pid: int) -> float:
    kilobytes = read_proc(f"{pid}/status").partition(b"VmHWM:")[2].partition(b"kB")[0]
    return int(kilobytes or 0) / 1024


def threads(pid: int) -> list[str]:
    try:
        return [f"{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def descendants(pid: int) -> list[int]:
    found = []
    for thread in threads(pid):
        for child in map(int, read_proc(f"{thread}/children").split()):
            found += [child, *descendants(child)]
    return found


def is_running(pids: "Iterable[int]") -> bool:
    """Tell whether any of their threads is on a core, or waiting for a core or for the disk."""
    states = (stat_fields(thread)[:1] for pid in pids for thread in threads(pid))
    return any(state in ([b"R"], [b"D"]) for state in states)


def busiest_thread(pids: "Iterable[int]") -> int | None:
    """Return the one that has used the most CPU time. A signal to its id goes to it."""

    def ticks(thread: str) -> int:
        return sum(map(int, stat_fields(thread)[CPU_TICKS][:2]))

    busiest = max((thread for pid in pids for thread in threads(pid)), key=ticks, default="")
    return int(busiest.rpartition("/")[2]) if busiest else None


def size_of(file: int | str) -> int:
    try:
        return os.stat(file).st_size
    except OSError:  # not written yet
        return 0


def kill(*pids: int, number: int = signal.SIGKILL) -> None:
    for pid in pids:
        try:
            os.kill(pid, number)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of zombies
            pass


def adopt_orphans() -> None:
    """Become the parent of orphans, so that one that left its process group can still be ended."""
    if os.path.exists("/proc/thread-self/children"):
        try:
            libc: Any = __import__("_ctypes")  # ctypes is slower, and on 3.14 imports threading
            prctl = libc.dlsym(libc.dlopen(None), "prctl")
            libc.call_function(prctl, (PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
        except (ImportError, AttributeError):  # a Python built without libffi
            pass


def end_orphans() -> list[resource.struct_rusage]:
    """Kill all remaining children, and return what each of them used."""
    usages = []
    try:
        while True:
            pid, _, usage = os.wait4(-1, os.WNOHANG)
            if pid:
                usages.append(usage)
            else:
                kill(*descendants(os.getpid()))
                time.sleep(0.001)
    except ChildProcessError:
        return usages


def wait(
    wakeups: int, until: float, sources: "Sequence[int]" = (), sinks: "Sequence[int]" = ()
) -> list[int]:
    """Wait until a child ends, the time comes, or a pipe is ready. Return what is ready."""
    seconds = max(0, until - time.monotonic())
    readable, writable, _ = select.select([wakeups, REQUESTS, *sources], sinks, [], seconds)
    if REQUESTS in readable:
        raise EOFError  # during a run, the judge can only have left
    if wakeups in readable:
        os.read(wakeups, 4096)
    return readable + writable


class Process:
    """A started program."""

    def __init__(
        self, pid: int, job: "Launch", outputs: list[int], last_words: int, started: float
    ) -> None:
        self.pid = pid
        self.job = job
        self.outputs: list[int | str] = [*outputs]
        if job["output_file"]:
            self.outputs.append(job["output_file"])
        self.last_words = last_words
        self.alive = True
        self.status = 0
        self.started = started
        self.checked = time.monotonic()
        self.cpu = self.memory = self.asleep = self.wall = 0.0  # as of the last check
        self.usages: list[resource.struct_rusage] = []  # of the processes that have ended
        self.at_limit: Figures | None = None  # if it was let go on, to say where it was

    def used(self) -> "Figures":
        if self.at_limit:
            return self.at_limit
        cpu, memory = 0.0, self.memory
        for usage in self.usages:
            cpu += usage.ru_utime + usage.ru_stime
            memory = max(memory, usage.ru_maxrss * RU_MAXRSS_UNIT / MB)
        cpu = max(cpu, self.cpu)
        return {
            "cpu_seconds": cpu,
            "clock_seconds": min(self.wall, cpu + self.asleep),
            "memory_mb": memory,
            "output_mb": sum(map(size_of, self.outputs)) / MB,
        }

    def broken_limits(self) -> "set[Limit]":
        if self.status == -signal.SIGXCPU:  # from the backstop in server.py
            return {"cpu_seconds"}
        used = self.used()
        return {name for name in LIMITS if used[name] > self.job["limits"][name]}

    def failed(self) -> bool:
        return self.status != self.job["success_status"] or bool(self.broken_limits())

    def measure(self, pids: set[int], is_asleep: bool) -> None:
        """Measure its processes. If it is asleep now, all the time since the last check counts."""
        now = time.monotonic()
        if is_asleep:
            self.asleep += (now - self.checked) / self.job["clock_allowance"]
        ticks = 0
        for pid in pids:
            ticks += sum(map(int, stat_fields(pid)[CPU_TICKS]))
            self.memory = max(self.memory, peak_mb(pid))
        self.cpu = ticks / os.sysconf("SC_CLK_TCK")
        self.checked = now
        self.wall = now - self.started

    def check(self, pids: set[int], is_asleep: bool) -> None:
        """Measure it, and end it if it has broken a limit."""
        self.measure(pids, is_asleep)
        if self.broken_limits():
            if self.job["is_python"] or self.job["is_checked"]:
                self.interrupt(pids)
            self.stop()

    def send(self, number: int, thread: int | None = None) -> None:
        if self.alive:
            kill(thread or self.pid, number=number)

    def runs_on(self, pids: set[int], deadline: float) -> bool:
        """Let it run for a moment, unless it has ended or its clock is at the deadline."""
        if not self.alive or self.used()["clock_seconds"] >= deadline:
            return False
        time.sleep(ANSWER_SECONDS)
        self.measure(pids, is_asleep=not is_running(pids))
        self.reap()
        return True

    def ask_python(self, pids: set[int], start: float) -> None:
        """Have it note its stacks, and flush its prints. See startup/sitecustomize.py."""
        share = LAST_WORDS_SECONDS / (ASKS + 1)
        for turn in range(1, ASKS + 1):
            size = size_of(self.last_words)
            # PyPy answers only in its main thread, which may need the signal to wake it.
            self.send(signal.SIGWINCH, busiest_thread(pids) if turn < ASKS else None)
            while self.runs_on(pids, deadline=start + turn * share):
                if size_of(self.last_words) > size:
                    break
        # It gets its share even if a busy machine kept us from asking in time.
        deadline = max(start + LAST_WORDS_SECONDS, self.used()["clock_seconds"] + share)
        while self.broken_limits() <= TIME_LIMITS:
            # Ask again and again: a signal that comes while it notes its stacks wakes nothing.
            self.send(signal.SIGURG)
            if not self.runs_on(pids, deadline):
                break

    def interrupt(self, pids: set[int]) -> None:
        """Have it say where it is, and end it. Nothing that it does from here on counts."""
        used, wall = self.used(), self.wall
        if self.job["is_checked"]:
            self.send(signal.SIGABRT, busiest_thread(pids))
            while self.runs_on(pids, deadline=used["clock_seconds"] + SANITIZER_SECONDS):
                pass
        else:
            self.ask_python(pids, start=used["clock_seconds"])
        self.stop()
        if not CAN_WATCH:  # then these two are known only now
            at_end = self.used()
            used["cpu_seconds"], used["memory_mb"] = at_end["cpu_seconds"], at_end["memory_mb"]
        self.at_limit, self.wall = used, wall

    def reap(self, options: int = os.WNOHANG) -> None:
        """Note its end, if that has come, and kill the rest of its process group."""
        if not self.alive:
            return
        ended, status, usage = os.wait4(self.pid, options)
        if ended:
            self.alive = False
            self.status = os.waitstatus_to_exitcode(status)
            self.wall = time.monotonic() - self.started
            self.usages.append(usage)
            kill(-self.pid)

    def stop(self) -> None:
        if self.alive:
            kill(self.pid)
            self.reap(options=0)

    def report(self) -> "Measurement":
        return {
            "status": self.status,
            "wall_seconds": self.wall,
            "used": self.used(),
        }


def supervise(process: Process, wakeups: int) -> None:
    while process.alive:
        wait(wakeups, process.checked + CHECK_SECONDS)
        process.reap()
        if process.alive:
            pids = {process.pid, *descendants(os.getpid())}
            process.check(pids, is_asleep=not is_running(pids))
