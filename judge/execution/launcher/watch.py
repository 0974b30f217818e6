"""Measures a program and its children while they run, and ends them at a limit."""

import os
import resource
import select
import sys
import time

from judge.execution.launcher import MB, REQUESTS, TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

CHECK_SECONDS = 0.01
RU_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
SIGKILL, PR_SET_CHILD_SUBREAPER = 9, 36


def read_proc(path: str) -> bytes:
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:  # the process has just ended
        return b""


def stat_fields(path: object) -> list[bytes]:
    return read_proc(f"{path}/stat").rpartition(b")")[2].split()


def threads(pid: int) -> list[str]:
    try:
        return [f"{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def descendants(pid: int) -> list[int]:
    children = b" ".join(read_proc(f"{thread}/children") for thread in threads(pid))
    return [each for child in map(int, children.split()) for each in (child, *descendants(child))]


def is_running(pids: "Iterable[int]") -> bool:
    """On a core, or waiting for one."""
    return any(stat_fields(thread)[:1] == [b"R"] for pid in pids for thread in threads(pid))


def size_of(file: int | str) -> int:
    try:
        return os.stat(file).st_size
    except OSError:  # not written yet
        return 0


def kill(*pids: int) -> None:
    for pid in pids:
        try:
            os.kill(pid, SIGKILL)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of zombies
            pass


def adopt_orphans() -> None:
    """So that even a child that has left its process group can be found and ended."""
    if os.path.exists("/proc/thread-self/children"):
        try:
            libc: Any = __import__("_ctypes")  # ctypes is slower, and on 3.14 imports threading
            prctl = libc.dlsym(libc.dlopen(None), "prctl")
            libc.call_function(prctl, (PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
        except (ImportError, AttributeError):  # a Python built without libffi
            pass


def end_orphans() -> list[resource.struct_rusage]:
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


def wait(wakeups: int, until: float, *pipes: list[int]) -> list[int]:
    """Until a child ends, the time comes, or one of the pipes to read or to write is ready."""
    sources, sinks = pipes or ([], [])
    seconds = max(0, until - time.monotonic())
    readable, writable, _ = select.select([wakeups, REQUESTS, *sources], sinks, [], seconds)
    if REQUESTS in readable:
        raise EOFError  # during a run, the judge can only have left
    if wakeups in readable:
        os.read(wakeups, 4096)
    return readable + writable


class Process:
    """A started program."""

    def __init__(self, pid: int, job: "dict[str, Any]", outputs: list[int]) -> None:
        self.pid, self.job = pid, job
        self.outputs = [*outputs, job["output_file"]] if job["output_file"] else outputs
        self.started = self.checked = time.monotonic()
        self.cpu = self.memory = self.asleep = self.wall = 0.0
        self.usages: list[resource.struct_rusage] = []
        self.alive, self.status = True, 0

    def used(self) -> dict[str, float]:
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

    def over_limit(self) -> bool:
        return any(figure > self.job["limits"][name] for name, figure in self.used().items())

    def check(self, pids: set[int], excused: bool = False) -> None:
        """Measure its processes. If none wants a core, the time since the last check was sleep."""
        now, ticks = time.monotonic(), 0
        if not (excused or is_running(pids)):
            self.asleep += (now - self.checked) / self.job["clock_allowance"]
        for fields in filter(None, map(stat_fields, pids)):
            ticks += sum(map(int, fields[11:15]))  # utime, stime, cutime, cstime
            self.memory = max(self.memory, int(fields[21]) * resource.getpagesize() / MB)
        self.cpu = ticks / os.sysconf("SC_CLK_TCK")
        self.checked, self.wall = now, now - self.started
        if self.over_limit():
            self.stop()

    def reap(self, options: int = os.WNOHANG) -> None:
        if self.alive:
            ended, status, usage = os.wait4(self.pid, options)
            if ended:
                self.alive, self.status = False, os.waitstatus_to_exitcode(status)
                self.wall = time.monotonic() - self.started
                self.usages.append(usage)
                kill(-self.pid)

    def stop(self) -> None:
        if self.alive:
            kill(self.pid)
            self.reap(options=0)

    def report(self) -> "dict[str, Any]":
        return {"status": self.status, "wall_seconds": self.wall, "used": self.used()}


def supervise(process: Process, wakeups: int) -> None:
    while process.alive:
        wait(wakeups, process.checked + CHECK_SECONDS)
        process.reap()
        if process.alive:
            process.check({process.pid, *descendants(os.getpid())})
