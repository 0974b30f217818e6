"""What is run, and what comes of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Resources(NamedTuple):
    """What a run may use, or did use. The clock leaves out time spent waiting for a core."""

    cpu_seconds: float
    clock_seconds: float
    memory_mb: float
    output_mb: float


def limits(*, seconds: float, memory_mb: float, output_mb: float) -> Resources:
    return Resources(
        cpu_seconds=seconds, clock_seconds=2 * seconds + 1, memory_mb=memory_mb, output_mb=output_mb
    )


class WarmStart(NamedTuple):
    """The work that is done once, rather than in each warm run."""

    bytecode: bytes
    preloaded: tuple[str, ...]


class Program(NamedTuple):
    """A command line and limits, whatever the language."""

    path: Path  # the user's file, for messages
    file: str  # what is run: that file or its binary, by absolute path
    limits: Resources
    interpreter: tuple[str, ...] = ()
    source: bytes | None = None  # if given, a copy runs alone in the scratch folder
    warm: WarmStart | None = None
    environment: Mapping[str, str] = {}  # to add, for a fresh run
    is_checked: bool = False  # built with sanitizers, to say where it is when it is stopped
    is_helper: bool = False
    seeds_random: bool = False  # with its first argument, before it starts
    fallback: tuple[str, ...] = ()  # the interpreter to try next, if a module is missing
    hash_seed: int = 0  # 0: a new one for each fresh run
    compile_errors: bytes = b""  # if there are any, it cannot run
    compile_warnings: bytes = b""
    names_pb_ds: bool = False  # in its C++ source, or through a header

    def hurried(self, seconds: float) -> "Program":
        """Allow it no more than this on the clock, for a run that we can do without."""
        return self._replace(limits=self.limits._replace(clock_seconds=seconds))


class Job(NamedTuple):
    """One run's part. It starts in a folder that holds only `files` and the program's copy."""

    program: Program
    stdin: bytes = b""
    args: Sequence[str] = ()
    files: Mapping[str, bytes] = {}
    output_file: str = ""  # is read back, and counts as output
    folder: str = ""  # to start somewhere else
    records_draws: bool = False  # from `random`, into output_file
    success_status: int = 0


class Run(NamedTuple):
    program: Program
    status: int  # the exit code, or minus the signal
    used: Resources
    wall_seconds: float
    stdout: bytes = b""
    stderr: bytes = b""
    written: bytes | None = None  # the job's output_file, if the program made it
    last_words: bytes = b""  # Python's: the exception that ended it, or its stacks
    file_run: str = ""  # the program's file, or its copy
    stdin_offset: int = 0  # how far it had read

    def without_streams(self) -> "Run":
        return self._replace(stdout=b"", stderr=b"", written=None, last_words=b"")


class Interaction(NamedTuple):
    solution: Run
    interactor: Run | None  # None if it was stopped because the solution broke a limit
    interactor_first: bool
    dialogue: bytes
