"""What to run and under which limits: a solution, or one of its problem's helpers."""

import marshal
import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.settings import Settings
from judge.text import MB, SIZE_LIMIT_MB, is_utf8

HELPER_CRASHED = 3  # Python's usual 1 is a checker's WA
PRELOADABLE = "bisect collections decimal fractions functools heapq math random re string typing"


class Resources(NamedTuple):
    """What a run may use, or did use. The launcher takes and returns them in this order."""

    cpu_seconds: float
    wall_seconds: float
    memory_mb: float
    output_mb: float


class WarmStart(NamedTuple):
    """The work that is done once, rather than in each warm run."""

    bytecode: bytes
    preloaded: tuple[str, ...]


class Program(NamedTuple):
    path: Path
    limits: Resources
    python: str | None  # None for an executable
    source: bytes | None = None  # if given, a copy runs alone in the scratch folder
    warm: WarmStart | None = None
    crash_status: int = 1


def limits(seconds: float, memory_mb: float, output_mb: float) -> Resources:
    return Resources(seconds, 2 * seconds + 1, memory_mb, output_mb)


def warm_start(path: Path, source: bytes) -> WarmStart:
    """Preloads only what the program imports, since every module slows the forks."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, os.path.abspath(path), "exec", dont_inherit=True, optimize=0)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise JudgeError(f"{path} is not valid Python: {error}") from None
    names = {name.partition(".")[0] for name in code.co_names}
    return WarmStart(marshal.dumps(code), tuple(names.intersection(PRELOADABLE.split())))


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
        program = Program(path, allowed, python, source)
        # compile() lets bytes pass that the interpreter refuses in a file.
        if warm and python == sys.executable and is_utf8(source) and len(source) < MB:
            with suppress(JudgeError):  # a fresh run shows the syntax error as Python words it
                return program._replace(warm=warm_start(path, source))
        return program
    if not os.access(path, os.X_OK):
        raise JudgeError(f"{path}: neither a .py file nor an executable")
    return Program(path, allowed, python=None)


def helper_at(path: Path, settings: Settings) -> Program:
    """brute.py, gen.py or checker.py. It runs in place, with more room."""
    seconds, memory_mb = max(5 * settings.time_limit, 1), max(settings.memory_limit, 2048)
    allowed = limits(seconds, memory_mb, SIZE_LIMIT_MB)
    warm = warm_start(path, path.read_bytes())
    return Program(path, allowed, sys.executable, warm=warm, crash_status=HELPER_CRASHED)
