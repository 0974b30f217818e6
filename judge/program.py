"""What to run and under which limits: a solution, or one of its problem's helpers."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.settings import Settings
from judge.text import SIZE_LIMIT_MB, is_utf8

HELPER_CRASHED = 3  # Python's usual 1 is a checker's WA


class Limits(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    memory_mb: float
    output_mb: float


class Program(NamedTuple):
    path: Path
    limits: Limits
    python: str | None  # None for an executable
    source: bytes | None = None  # if given, a copy runs alone in the scratch folder
    warm: bool = False
    crash_status: int = 1


def limits(seconds: float, memory_mb: float, output_mb: float) -> Limits:
    return Limits(seconds, 2 * seconds + 1, memory_mb, output_mb)


def real_interpreter(command: str) -> str:
    """Ask once for the binary itself, since a version manager's shim slows every launch."""
    import subprocess  # slow to import, and only --python needs it

    probe = [command, "-E", "-c", "import sys; print(sys.executable)"]
    try:
        done = subprocess.run(probe, input=b"", capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise JudgeError(f"--python {command}: {getattr(error, 'strerror', 'no answer')}") from None
    binary = os.fsdecode(done.stdout).strip()
    if done.returncode or not os.path.isfile(binary):
        raise JudgeError(f"--python {command}: not a working Python", os.fsdecode(done.stderr))
    return os.path.abspath(binary)


def solution_at(path: Path, settings: Settings, python: str, warm: bool) -> Program:
    allowed = limits(settings.time_limit, settings.memory_limit, settings.output_limit)
    if not path.is_file():
        raise JudgeError(f"{path}: no such solution file")
    if path.suffix.lower() == ".py":
        source = path.read_bytes()
        # compile() lets some bytes pass that the interpreter refuses in a file.
        can_warm = python == sys.executable and is_utf8(source) and b"\0" not in source
        return Program(path, allowed, python, source, warm and can_warm)
    if not os.access(path, os.X_OK):
        raise JudgeError(f"{path}: neither a .py file nor an executable")
    return Program(path, allowed, python=None)


def helper_at(path: Path, settings: Settings) -> Program | None:
    """brute.py, gen.py or checker.py, if it is there. It runs in place, with more room."""
    if not os.path.lexists(path):
        return None
    seconds, memory_mb = max(5 * settings.time_limit, 1), max(settings.memory_limit, 2048)
    allowed = limits(seconds, memory_mb, SIZE_LIMIT_MB)
    return Program(path, allowed, sys.executable, warm=True, crash_status=HELPER_CRASHED)
