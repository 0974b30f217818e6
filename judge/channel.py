"""The judge's end of a launcher process. It imports little, so that one can start early."""

import fcntl
import io
import marshal
import os
import sys
from contextlib import suppress

from judge.errors import JudgeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LAUNCH = (
    sys.executable,
    "-c",
    "import sys; sys.path[0] = sys.argv.pop(1); from judge import launcher; launcher.main()",
    os.path.dirname(os.path.dirname(__file__)),
)


def program_environment() -> dict[str, str]:
    """Drop settings such as PYTHONPATH and PYTHONUNBUFFERED, which no online judge shares."""
    harmless = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if k in harmless or not k.startswith("PYTHON")}
    return kept | {"PYTHONUTF8": "1", "PYTHON_COLORS": "0"}


def nameless_file() -> io.FileIO:
    if hasattr(os, "memfd_create"):
        return io.FileIO(os.memfd_create("judge"), "r+")
    import tempfile

    return tempfile.TemporaryFile(buffering=0)


class Channel:
    """Open channels from one thread only: files are inheritable for a moment."""

    def __init__(self) -> None:
        self.stdin, self.stdout, self.stderr = streams = [nameless_file() for _ in range(3)]
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        self.requests, self.replies = open(requests, "wb"), open(replies, "rb")
        shared = [their_requests, their_replies, *(stream.fileno() for stream in streams)]
        inheritable = [fcntl.fcntl(descriptor, fcntl.F_DUPFD, 3) for descriptor in shared]
        self.pid = os.posix_spawn(
            sys.executable,
            [*LAUNCH, *map(str, inheritable)],
            program_environment(),
            file_actions=[(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1)],
            setpgroup=0,  # out of Ctrl-C's reach, so that it can clean up
        )
        for descriptor in (their_requests, their_replies, *inheritable):
            os.close(descriptor)

    def send(self, request: "Any") -> None:
        with suppress(BrokenPipeError):  # receive() reports it
            self.requests.write(marshal.dumps(request))
            self.requests.flush()

    def receive(self) -> "Any":
        try:
            return marshal.load(self.replies)
        except EOFError:
            raise JudgeError("the process that runs programs ended unexpectedly") from None

    def close(self) -> None:
        """End what is running, and wait until the scratch folder is gone."""
        with suppress(OSError):
            self.requests.close()
        os.waitpid(self.pid, 0)
        for file in (self.replies, self.stdin, self.stdout, self.stderr):
            file.close()


opened_early: list[Channel] = []
