"""The judge's end of one launcher process."""

import fcntl
import os
import resource
import signal
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import cache
from io import BufferedReader, FileIO
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.errors import JudgeError
from judge.execution import launcher
from judge.execution.launcher import MB

if TYPE_CHECKING:
    from judge.execution.launcher.messages import Launch, Reply

PACKAGE_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
SERVE = "import sys; sys.path[0] = sys.argv.pop(1)\n"
SERVE += f"from {launcher.__name__}.server import main; main()"
# A process's memory is laid out for the stack limit that it starts with, so a shell sets it first.
WITH_STACK = 'ulimit -S -s "$0" 2>/dev/null; exec "$@"'
THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
USUAL_STACK_MB = 8
# No online judge minds a leak, and the usual exit code 1 would be a checker's WA.
# The quarantine holds freed memory, by default 256 MB of it, which would count as used.
ASAN_OPTIONS = "detect_leaks=0:exitcode=3:quarantine_size_mb=16"
UBSAN_OPTIONS = "exitcode=3"
# A background job starts with the first two ignored, and nohup with the third. That is inherited.
RESET_SIGNALS = (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP)
# A launcher has to outlive these to clean up, so they are blocked while it is in our process group.
UNTIL_ITS_OWN_SESSION = (*RESET_SIGNALS, signal.SIGTERM, signal.SIGTSTP)
# On macOS a new pipe is inheritable for a moment. A launcher that got another's would keep it open.
ONE_START_AT_A_TIME = threading.Lock()


def program_environment() -> dict[str, str]:
    """Return what an online judge gives: no PYTHONPATH or the like, UTF-8, and one thread.

    With DEBUGINFOD_URLS, which Ubuntu sets, clang's sanitizers would wait for the network.
    """
    harmless = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in harmless or not name.startswith(("PYTHON", "DEBUGINFOD_URLS"))
    }
    # OpenBLAS and MKL obey OMP_NUM_THREADS only while their own variables are not set.
    defaults = dict.fromkeys(THREAD_COUNTS, kept.get("OMP_NUM_THREADS", "1"))
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"  # 3.6 has no PYTHONUTF8
    fixed = {"ONLINE_JUDGE": "1", "LC_ALL": locale, "PYTHONUTF8": "1", "PYTHON_COLORS": "0"}
    fixed["ASAN_OPTIONS"] = f"{ASAN_OPTIONS}:{kept.get('ASAN_OPTIONS', '')}"
    fixed["UBSAN_OPTIONS"] = f"{UBSAN_OPTIONS}:{kept.get('UBSAN_OPTIONS', '')}"
    return defaults | kept | fixed


@cache
def stack_for(memory_mb: float) -> float:
    """Return the stack's size in MB: the memory limit, or what the platform allows."""
    # Each thread reserves this much too, and the system refuses more than it has.
    most = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize() // 2
    _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
    if hard_limit != resource.RLIM_INFINITY:
        most = min(most, hard_limit)
    return min(max(memory_mb, USUAL_STACK_MB), most / MB)


def nameless_file(folder: str) -> FileIO:
    """Return a file in memory; or on the disk, for macOS and WSL1."""
    with suppress(AttributeError, OSError):
        return FileIO(os.memfd_create("judge"), "r+")
    return tempfile.TemporaryFile(buffering=0, dir=folder)


class Kind(NamedTuple):
    """What a launcher cannot change once it has started."""

    stack_mb: float
    is_warm: bool
    preloaded: tuple[str, ...]


def start_launcher(kind: Kind, scratch: str, hash_seed: int, descriptors: list[int]) -> int:
    """Return its process id. It gets `descriptors` under the numbers in launcher.DESCRIPTORS."""
    python = [sys.executable] if kind.is_warm else [sys.executable, "-S"]  # starts sooner
    serve = [*python, "-c", SERVE, PACKAGE_ROOT, scratch, *kind.preloaded]
    environment = program_environment() | {
        "TMPDIR": f"{scratch}/work",
        "PYTHONHASHSEED": str(hash_seed),
        "LD_BIND_NOW": "1",  # or each fork would look up the same C functions again
    }
    actions: list[tuple[Any, ...]] = [
        (os.POSIX_SPAWN_OPEN, standard, os.devnull, os.O_RDWR, 0) for standard in (0, 1)
    ]
    with ExitStack() as copies:
        for descriptor, number in zip(descriptors, launcher.DESCRIPTORS, strict=True):
            # A copy above the launcher's numbers, so that placing one cannot overwrite another.
            copy = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, launcher.DESCRIPTORS.stop)
            copies.callback(os.close, copy)
            actions.append((os.POSIX_SPAWN_DUP2, copy, number))
        return os.posix_spawn(
            "/bin/sh",
            ["sh", "-c", WITH_STACK, str(int(kind.stack_mb * 1024)), *serve],
            environment,
            file_actions=actions,
            setsigmask=UNTIL_ITS_OWN_SESSION,
            setsigdef=RESET_SIGNALS,
        )


def pipe() -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return FileIO(reading, "r"), FileIO(writing, "w")


class Connection:
    def __init__(self, kind: Kind, hash_seed: int) -> None:
        self.kind = kind
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        self.folder = f"{self.scratch}/work"
        self.interactor_folder = f"{self.scratch}/interactor"
        try:
            with ONE_START_AT_A_TIME:
                self.start(hash_seed)
        except BaseException:
            os.rmdir(self.scratch)  # it is empty, and there may be no descriptor to list it with
            raise

    def start(self, hash_seed: int) -> None:
        self.stdin = nameless_file(self.scratch)
        self.stdout = nameless_file(self.scratch)
        self.stderr = nameless_file(self.scratch)
        self.last_words = nameless_file(self.scratch)
        their_requests, self.requests = pipe()
        replies, their_replies = pipe()
        self.replies = BufferedReader(replies)
        with their_requests, their_replies:
            streams = self.stdin, self.stdout, self.stderr, self.last_words
            descriptors = [file.fileno() for file in (their_requests, their_replies, *streams)]
            self.pid = start_launcher(self.kind, self.scratch, hash_seed, descriptors)

    def ask(self, request: "list[Launch]") -> "Reply":
        try:
            launcher.send(self.requests.fileno(), request)
            reply: Reply = launcher.receive(self.replies)
        except (EOFError, BrokenPipeError):
            raise JudgeError("the process that runs programs ended unexpectedly") from None
        if error := reply.get("error"):
            raise JudgeError(error)
        return reply

    def hang_up(self) -> None:
        """End what is running. The other files close once no thread is using them."""
        self.requests.close()

    def close(self) -> None:
        self.hang_up()
        os.waitpid(self.pid, 0)
        launcher.remove(self.scratch)  # still there only if the launcher was killed
