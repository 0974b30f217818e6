"""The small process that starts, watches and ends one worker's programs.

Run as `launcher.py REQUEST_FD REPLY_FD [MODULE_TO_PRELOAD...]`. It sends the path of its
scratch folder, then answers each request with the run's measurements. When the request pipe
closes, however the judge ended, it kills what is running and removes the folder.

It is a process of its own because a child's peak memory starts from its parent's, and because
forking beside threads is unsafe. Every import here slows every fork, so there are few.
"""

import gc
import marshal
import os
import resource
import select
import stat
import sys
import time
from types import FunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any, BinaryIO
else:
    import _signal as signal  # the same calls, without importing enum

POLL_SECONDS = 0.01
CAN_WATCH = os.path.exists(f"/proc/self/task/{os.getpid()}/children")  # Linux
CANNOT_START = 127
MB = 1 << 20
RU_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
PR_SET_CHILD_SUBREAPER = 36
HANDLED_SIGNALS = (signal.SIGCHLD, signal.SIGTERM)


def remove(path: str) -> None:
    """Remove a file or a tree, whatever permissions a solution gave it."""
    try:
        if stat.S_ISDIR(os.lstat(path).st_mode):
            os.chmod(path, 0o700)
            for name in os.listdir(path):
                remove(f"{path}/{name}")
            os.rmdir(path)
        else:
            os.unlink(path)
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


def output_mb(scratch: str) -> float:
    return sum(os.path.getsize(f"{scratch}/{name}") for name in ("stdout", "stderr")) / MB


def kill(*pids: int) -> None:
    for pid in pids:
        try:
            os.kill(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of zombies
            pass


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
    pid: int, limits: tuple[float, ...], scratch: str, wakeups: int, requests: int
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
                used = cpu, time.monotonic() - started, memory, output_mb(scratch)
                if requests in ready or any(a > b for a, b in zip(used, limits, strict=True)):
                    kill(pid)
                    ended, status, usage = os.wait4(pid, 0)
        wall = time.monotonic() - started
    finally:
        leftovers = end_leftovers(pid)
    usages = [usage, *leftovers]
    cpu = max(cpu, sum(each.ru_utime + each.ru_stime for each in usages))
    memory = max(memory, *(each.ru_maxrss * RU_MAXRSS_UNIT / MB for each in usages))
    return os.waitstatus_to_exitcode(status), cpu, wall, memory, output_mb(scratch)


def enter(scratch: str, cpu_limit: float) -> None:
    """Turn a new fork into what a program expects to start in."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    for target, name in enumerate(("stdin", "stdout", "stderr")):
        opened = os.open(f"{scratch}/{name}", os.O_WRONLY if target else os.O_RDONLY)
        os.dup2(opened, target)
        os.close(opened)
    os.chdir(f"{scratch}/work")
    backstop = int(cpu_limit + 1.5)  # for when nothing watches
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (backstop, backstop))
    except ValueError:  # a lower limit is in force already
        pass


def serve(requests: "BinaryIO", replies: "BinaryIO", scratch: str) -> "dict[str, Any]":
    """Returns only in a fork, with the request that the fork is to run."""
    wakeups, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    for number in HANDLED_SIGNALS:  # after a SIGTERM to all of us, stay to clean up
        signal.signal(number, lambda *_: None)
    reply: str | tuple[float, ...] = scratch
    while True:
        replies.write(marshal.dumps(reply))
        request: dict[str, Any] = marshal.load(requests)
        pid = os.fork()
        if pid == 0:
            os.close(wakeups)
            os.close(wake)
            return request
        reply = supervise(pid, request["limits"], scratch, wakeups, requests.fileno())


def run_fresh(command: list[str], scratch: str) -> None:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(command[0], command)
    except OSError as error:
        with open(f"{scratch}/cannot-start", "w") as note:
            note.write(str(error.strerror))
        os._exit(CANNOT_START)


def run_warm(command: list[str], crash_status: int) -> None:
    """Do what `python script.py` does. The interpreter's own exit then follows as usual."""
    sys.orig_argv, sys.argv = command, command[1:]
    script = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    namespace = vars(sys.modules.setdefault("__main__", ModuleType("__main__")))
    loader = type(globals()["__loader__"])("__main__", script)
    namespace.update(__file__=script, __cached__=None, __loader__=loader, __annotations__={})
    namespace["__builtins__"] = sys.modules["builtins"]

    own_frames = 3  # the module, main and this: they must not count against the script
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    sys.getrecursionlimit = lambda: get_limit() - own_frames
    sys.setrecursionlimit = lambda limit: set_limit(limit + own_frames * (limit < 2**30))
    set_limit(get_limit() + own_frames)

    try:
        try:
            with open(script, "rb") as file:
                code = compile(file.read(), script, "exec", dont_inherit=True)
            FunctionType(code, namespace)()  # unlike exec, a call adds no hidden recursion level
        finally:
            for name in ("stderr", "stdout"):
                try:
                    getattr(sys, name).flush()
                except Exception:  # closed or replaced: the interpreter ignores that here too
                    pass
    except Exception as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(crash_status)


def main() -> None:
    requests, replies = open(int(sys.argv[1]), "rb"), open(int(sys.argv[2]), "wb", buffering=0)
    for module in sys.argv[3:]:
        __import__(module)
    if CAN_WATCH:  # adopt orphans, so that even a child in a session of its own can be ended
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    compile("", "", "exec")  # the first call sets up the compiler: once here, not in each fork
    own_module = sys.modules.pop("__main__")  # noqa: F841 (kept alive; the script gets the name)
    gc.freeze()  # or each fork's collector would copy every page
    scratch = make_scratch()
    os.environ["TMPDIR"] = f"{scratch}/work"
    try:
        request = serve(requests, replies, scratch)
    except BaseException as error:
        os.rename(scratch, f"{scratch}.done")  # the judge's threads can now add nothing to it
        remove(f"{scratch}.done")
        if isinstance(error, EOFError | BrokenPipeError):
            os._exit(0)
        raise
    requests.close()
    replies.close()
    enter(scratch, request["limits"][0])
    if request["warm"]:
        run_warm(request["command"], request["crash_status"])
    else:
        run_fresh(request["command"], scratch)


if __name__ == "__main__":
    main()
