"""Program + input -> Run, through a launcher process."""

import fcntl
import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from judge import launcher
from judge.errors import JudgeError
from judge.program import Limits, Program

STDERR_KEPT = 16_384
PRELOADED = ("random", "collections", "heapq")  # for warm runs: slow to import and often wanted


class Run(NamedTuple):
    status: int  # the exit code, or minus the signal
    used: Limits
    allowed: Limits
    stdout: bytes
    stderr_end: bytes


def program_environment() -> dict[str, str]:
    """Drop settings such as PYTHONPATH and PYTHONUNBUFFERED, which no online judge shares."""
    harmless = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if k in harmless or not k.startswith("PYTHON")}
    return kept | {"PYTHONUTF8": "1", "PYTHON_COLORS": "0"}


class Worker:
    """Runs one program at a time. Create workers before starting threads: they pass on pipes."""

    def __init__(self, warm: bool, crowding: float) -> None:
        self.crowding = crowding
        self.scratch = ""
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        self.requests, self.replies = open(requests, "wb"), open(replies, "rb")
        passed = [fcntl.fcntl(end, fcntl.F_DUPFD, 3) for end in (their_requests, their_replies)]
        self.pid = os.posix_spawn(
            sys.executable,
            [sys.executable, launcher.__file__, *map(str, passed), *(PRELOADED if warm else ())],
            program_environment(),
            file_actions=[(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1)],
            setpgroup=0,  # out of Ctrl-C's reach, so that it can clean up
        )
        for end in (their_requests, their_replies, *passed):
            os.close(end)

    def run(
        self,
        program: Program,
        stdin: bytes = b"",
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
    ) -> Run:
        """The program starts in a new folder that holds only `files` and its own copy."""
        self.scratch = self.scratch or self.receive()
        work = f"{self.scratch}/work"
        staged = {"stdin": stdin, "stdout": b"", "stderr": b""}
        staged |= {f"work/{name}": data for name, data in (files or {}).items()}
        path = os.path.abspath(program.path)
        if program.source is not None:
            path = f"{work}/{program.path.name}"
            staged[f"work/{program.path.name}"] = program.source
        allowed = program.limits._replace(wall_seconds=program.limits.wall_seconds * self.crowding)
        request = {
            "command": [program.python, path, *args] if program.python else [path, *args],
            "limits": tuple(allowed),
            "warm": program.warm,
            "crash_status": program.crash_status,
        }
        try:
            os.mkdir(work)
            for name, data in staged.items():
                with open(f"{self.scratch}/{name}", "wb") as file:
                    file.write(data)
            self.requests.write(marshal.dumps(request))
            self.requests.flush()
            status, *figures = self.receive()
            if status == launcher.CANNOT_START and os.path.exists(f"{self.scratch}/cannot-start"):
                why = self.read_end("cannot-start").decode()
                raise JudgeError(f"{program.path}: cannot start it ({why}); check its #! line")
            used = Limits(*figures)
            stdout = self.read_end("stdout") if used.output_mb <= allowed.output_mb else b""
            stderr = self.read_end("stderr", STDERR_KEPT)
            stderr = stderr.replace(os.fsencode(path), os.fsencode(program.path))
            return Run(status, used, allowed, stdout, stderr)
        finally:
            for name in os.listdir(self.scratch):
                launcher.remove(f"{self.scratch}/{name}")

    def read_end(self, name: str, most: int = sys.maxsize) -> bytes:
        with open(f"{self.scratch}/{name}", "rb", buffering=0) as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - most))
            return file.read()

    def receive(self) -> Any:
        try:
            return marshal.load(self.replies)
        except EOFError:
            raise JudgeError("the process that runs programs ended unexpectedly") from None

    def close(self) -> None:
        """End what is running, and wait until the scratch folder is gone."""
        with suppress(OSError):
            self.requests.close()
        os.waitpid(self.pid, 0)
        self.replies.close()
        if self.scratch:  # still there only if the launcher was killed
            launcher.remove(self.scratch)
