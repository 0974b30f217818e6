"""The small process that starts, watches and ends one worker's programs.

Its arguments are five descriptors: requests, replies, and the programs' stdin, stdout and stderr.
It sends the path of its scratch folder, then answers each request with the run's measurements.
When the requests end, however the judge did, it kills what is running and removes the folder.

It is a process of its own because a child's peak memory starts from its parent's, and because
forking beside threads is unsafe. Every import here slows every fork, so there are few.
"""

import marshal
import os
import resource
import select
import sys
import time

from judge import warm

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal  # the same calls, without importing enum

POLL_SECONDS = 0.01
CAN_WATCH = os.path.exists(f"/proc/self/task/{os.getpid()}/children")  # Linux
CANNOT_START = b"\0cannot start: "  # on stderr, in place of the program's own
MB = 1 << 20
RU_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
PR_SET_CHILD_SUBREAPER = 36
HANDLED_SIGNALS = (signal.SIGCHLD, signal.SIGTERM)


def remove(path: str) -> None:
    """Remove a file or a tree, whatever permissions a solution gave it."""
    try:
        try:
            os.unlink(path)
        except (IsADirectoryError, PermissionError):  # a folder: Linux and macOS differ
            os.chmod(path, 0o700)
            for name in os.listdir(path):
                remove(f"{path}/{name}")
            os.rmdir(path)
    except FileNotFoundError:
        pass


def make_scratch() -> str:
    parent = os.environ.get("TMPDIR", "")
    usable = os.path.isdir(parent) and os.access(parent, os.W_OK)
    path = f"{os.path.realpath(parent if usable else '/tmp')}/judge-{os.urandom(6).hex()}"
    os.mkdir(path, 0o700)
    return path


def read_proc(path: str) -> bytes:
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:  # the process has just ended
        return b""


def descendants(pid: int) -> list[int]:
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []
    children = b" ".join(read_proc(f"{pid}/task/{thread}/children") for thread in threads)
    return [each for child in map(int, children.split()) for each in (child, *descendants(child))]


def live_usage() -> tuple[float, float]:
    """CPU seconds of all the run's processes, and resident MB of the largest."""
    ticks = pages = 0
    for pid in descendants(os.getpid()):
        if fields := read_proc(f"{pid}/stat").rpartition(b")")[2].split():
            ticks += sum(map(int, fields[11:15]))  # utime, stime, cutime, cstime
            pages = max(pages, int(fields[21]))
    return ticks / os.sysconf("SC_CLK_TCK"), pages * resource.getpagesize() / MB


def output_mb(streams: list[int]) -> float:
    return sum(os.fstat(stream).st_size for stream in streams[1:]) / MB


def kill(*pids: int) -> None:
    for pid in pids:
        try:
            os.kill(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of zombies
            pass


def adopt_orphans() -> None:
    """So that even a child that has left its process group can be found and ended."""
    try:
        import ctypes
    except ImportError:  # a Python built without libffi
        return
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_leftovers(group: int) -> list[resource.struct_rusage]:
    kill(-group)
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


def supervise(
    pid: int, limits: tuple[float, ...], streams: list[int], wakeups: int, requests: int
) -> tuple[float, ...]:
    """Wait for the program, and kill it at a limit. Its status, then a figure for each limit."""
    started = time.monotonic()
    cpu = memory = 0.0
    ended = 0
    try:
        while not ended:
            ready, _, _ = select.select([wakeups, requests], [], [], POLL_SECONDS)
            if wakeups in ready:
                os.read(wakeups, 4096)
            ended, status, usage = os.wait4(pid, os.WNOHANG)
            if not ended:
                cpu, memory = live_usage()
                used = cpu, time.monotonic() - started, memory, output_mb(streams)
                if requests in ready or any(a > b for a, b in zip(used, limits, strict=True)):
                    kill(pid)
                    ended, status, usage = os.wait4(pid, 0)
        wall = time.monotonic() - started
    finally:
        leftovers = end_leftovers(pid)
    usages = [usage, *leftovers]
    cpu = max(cpu, sum(each.ru_utime + each.ru_stime for each in usages))
    memory = max(memory, *(each.ru_maxrss * RU_MAXRSS_UNIT / MB for each in usages))
    return os.waitstatus_to_exitcode(status), cpu, wall, memory, output_mb(streams)


def enter(work: str, streams: list[int], cpu_limit: float) -> None:
    """Turn a new fork into what a program expects to start in."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    for target, stream in enumerate(streams):
        os.dup2(stream, target)
        os.close(stream)
    os.chdir(work)
    backstop = int(cpu_limit + 1.5)  # for when nothing watches
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (backstop, backstop))
    except ValueError:  # a lower limit is in force already
        pass


def serve(requests: int, replies: int, streams: list[int], scratch: str) -> "dict[str, Any]":
    """Returns only in a fork, with the request that the fork is to run."""
    wakeups, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    for number in HANDLED_SIGNALS:  # after a SIGTERM to all of us, stay to clean up
        signal.signal(number, lambda *_: None)
    reader = open(requests, "rb", closefd=False)
    reply: str | tuple[float, ...] = scratch
    while True:
        os.write(replies, marshal.dumps(reply))
        request: dict[str, Any] = marshal.load(reader)
        warm.preload(request["preloaded"])
        pid = os.fork()
        if pid == 0:
            for descriptor in (wakeups, wake, requests, replies):
                os.close(descriptor)
            return request
        reply = supervise(pid, request["limits"], streams, wakeups, requests)


def run_fresh(command: list[str]) -> None:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(command[0], command)
    except OSError as error:
        os.write(2, CANNOT_START + str(error.strerror).encode())
        os._exit(1)


def main() -> None:
    requests, replies, *streams = map(int, sys.argv[1:])
    if CAN_WATCH:
        adopt_orphans()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warm.prepare_interpreter()
    scratch = make_scratch()
    os.environ["TMPDIR"] = work = f"{scratch}/work"
    try:
        request = serve(requests, replies, streams, scratch)
    except BaseException as error:
        os.rename(scratch, f"{scratch}.done")  # the judge's threads can now add nothing to it
        remove(f"{scratch}.done")
        if isinstance(error, EOFError | BrokenPipeError):
            os._exit(0)
        raise
    enter(work, streams, request["limits"][0])
    if request["bytecode"]:
        warm.run_script(request["command"], request["bytecode"], request["crash_status"])
    else:
        run_fresh(request["command"])
