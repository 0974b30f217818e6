"""The judge's end of one launcher process."""

import fcntl
import os
import resource
import sys
from contextlib import suppress
from functools import cache
from io import FileIO
from typing import Any, NamedTuple

from judge.errors import JudgeError
from judge.execution import launcher
from judge.execution.folder import Folder
from judge.execution.launcher import MB

PACKAGE_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
SERVE = "import sys; sys.path[0] = sys.argv.pop(1)\n"
SERVE += f"from {launcher.__name__}.server import main; main()"
# A process's memory is laid out for the stack limit that it starts with, so a shell sets it first.
WITH_STACK = 'ulimit -S -s "$0" 2>/dev/null; exec "$@"'
THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


def program_environment() -> dict[str, str]:
    """As on an online judge: no PYTHONPATH or PYTHONUNBUFFERED, text in UTF-8, one thread."""
    harmless = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if k in harmless or not k.startswith("PYTHON")}
    # OpenBLAS and MKL obey OMP_NUM_THREADS only while their own variables are not set.
    threads = dict.fromkeys(THREAD_COUNTS, kept.get("OMP_NUM_THREADS", "1"))
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"  # 3.6 has no PYTHONUTF8
    fixed = {"ONLINE_JUDGE": "1", "LC_ALL": locale, "PYTHONUTF8": "1", "PYTHON_COLORS": "0"}
    return threads | kept | fixed


@cache
def stack_for(memory_mb: float) -> float:
    """The memory limit, or what the platform allows. Each thread reserves this much too."""
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    half_of_memory = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize() // 2
    most = half_of_memory if hard == resource.RLIM_INFINITY else min(hard, half_of_memory)
    return min(max(memory_mb, 8), most / MB)


def make_scratch() -> str:
    for parent in filter(None, (os.environ.get("TMPDIR"), "/tmp", "/var/tmp")):
        path = f"{os.path.realpath(parent)}/judge-{os.urandom(6).hex()}"
        with suppress(OSError):
            os.mkdir(path, 0o700)
            return path
    raise JudgeError("cannot make a scratch folder: set TMPDIR to a folder that you can write to")


def nameless_file(folder: str) -> FileIO:
    if hasattr(os, "memfd_create"):
        return FileIO(os.memfd_create("judge"), "r+")
    file = FileIO(f"{folder}/nameless", "x+")
    os.unlink(f"{folder}/nameless")
    return file


class Kind(NamedTuple):
    """What a launcher cannot change once it has started."""

    stack_mb: float
    is_warm: bool
    preloaded: tuple[str, ...]


class Connection:
    def __init__(self, kind: Kind, hash_seed: int) -> None:
        self.scratch = make_scratch()
        self.folders = [Folder(f"{self.scratch}/{role}") for role in ("work", "interactor")]
        streams = [nameless_file(self.scratch) for _ in range(3)]
        self.stdin, self.stdout, self.stderr = streams
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        self.requests, self.replies = FileIO(requests, "w"), open(replies, "rb")
        shared = [their_requests, their_replies, *(stream.fileno() for stream in streams)]
        # Copies above the launcher's numbers, so that placing one cannot overwrite another.
        copies = [
            fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, launcher.DESCRIPTORS.stop) for fd in shared
        ]
        actions: list[tuple[Any, ...]] = [
            *((os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1)),
            *((os.POSIX_SPAWN_DUP2, copies[n], fd) for n, fd in enumerate(launcher.DESCRIPTORS)),
        ]
        python = [sys.executable] if kind.is_warm else [sys.executable, "-S"]  # starts sooner
        serve = [*python, "-c", SERVE, PACKAGE_ROOT, self.scratch, *kind.preloaded]
        own = {"TMPDIR": self.folders[0].path, "PYTHONHASHSEED": str(hash_seed)}
        own["LD_BIND_NOW"] = "1"  # or each fork would look up the same C functions again
        self.pid = os.posix_spawn(
            "/bin/sh",
            ["sh", "-c", WITH_STACK, str(int(kind.stack_mb * 1024)), *serve],
            program_environment() | own,
            file_actions=actions,
            setpgroup=0,  # out of Ctrl-C's reach, so that it can clean up
        )
        for descriptor in (their_requests, their_replies, *copies):
            os.close(descriptor)

    def ask(self, request: object) -> Any:
        try:
            launcher.send(self.requests.fileno(), request)
            return launcher.receive(self.replies)
        except (EOFError, BrokenPipeError):
            raise JudgeError("the process that runs programs ended unexpectedly") from None

    def hang_up(self) -> None:
        """Ends what is running. The other files close once no thread is using them."""
        self.requests.close()

    def close(self) -> None:
        self.hang_up()
        os.waitpid(self.pid, 0)
        launcher.remove(self.scratch)  # still there only if the launcher was killed
