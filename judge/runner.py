"""Program + input -> Run, through a launcher process."""

import os
import sys
from collections.abc import Mapping, Sequence
from io import FileIO
from typing import NamedTuple

from judge import launcher
from judge.channel import Channel, opened_early
from judge.errors import JudgeError
from judge.program import Program, Resources

STDERR_KEPT = 16_384


class Run(NamedTuple):
    status: int  # the exit code, or minus the signal
    used: Resources
    allowed: Resources
    stdout: bytes
    stderr_end: bytes


def refill(file: FileIO, data: bytes) -> None:
    file.truncate(0)
    written = 0
    while written < len(data):
        written += os.pwrite(file.fileno(), data[written:], written)
    file.seek(0)


def read_end(file: FileIO, most: int = sys.maxsize) -> bytes:
    size = file.seek(0, os.SEEK_END)
    return os.pread(file.fileno(), min(size, most), max(0, size - most)) if size else b""


class Worker:
    """Runs one program at a time."""

    def __init__(self, crowding: float) -> None:
        self.crowding = crowding
        self.channel = opened_early.pop() if opened_early else Channel()
        self.scratch = ""

    def run(
        self,
        program: Program,
        stdin: bytes = b"",
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
    ) -> Run:
        """The program starts in a new folder that holds only `files` and its own copy."""
        channel = self.channel
        self.scratch = self.scratch or channel.receive()
        work, path = f"{self.scratch}/work", os.path.abspath(program.path)
        staged = {f"{work}/{name}": data for name, data in (files or {}).items()}
        original = path
        if program.source is not None:
            path = f"{work}/{program.path.name}"
            staged[path] = program.source
        allowed = program.limits._replace(wall_seconds=program.limits.wall_seconds * self.crowding)
        request = {
            "command": [program.python, path, *args] if program.python else [path, *args],
            "limits": tuple(allowed),
            "bytecode": program.warm.bytecode if program.warm else None,
            "preloaded": program.warm.preloaded if program.warm else (),
            "crash_status": program.crash_status,
        }
        for stream, data in ((channel.stdin, stdin), (channel.stdout, b""), (channel.stderr, b"")):
            refill(stream, data)
        try:
            os.mkdir(work)
            for name, data in staged.items():
                with open(name, "wb") as file:
                    file.write(data)
            channel.send(request)
            status, *figures = channel.receive()
        finally:
            launcher.remove(work)
        stderr = read_end(channel.stderr, STDERR_KEPT)
        if stderr.startswith(launcher.CANNOT_START):
            why = stderr.removeprefix(launcher.CANNOT_START).decode()
            raise JudgeError(f"{program.path}: cannot start it ({why}); check its #! line")
        used = Resources(*figures)
        stdout = read_end(channel.stdout) if used.output_mb <= allowed.output_mb else b""
        stderr = stderr.replace(os.fsencode(path), os.fsencode(original))
        return Run(status, used, allowed, stdout, stderr)

    def close(self) -> None:
        self.channel.close()
        if self.scratch:  # still there only if the launcher was killed
            launcher.remove(self.scratch)
