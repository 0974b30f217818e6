"""Job -> Run, one at a time."""

import errno
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Mapping
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, cast

from judge.errors import JudgeError
from judge.execution.connection import Connection, Kind, stack_for
from judge.execution.launcher import MB, remove
from judge.execution.launcher.guard import LACKS_A_MODULE
from judge.execution.program import Interaction, Job, Program, Resources, Run, limits

if TYPE_CHECKING:
    from judge.execution.launcher.messages import Figures, Launch, Measurement, Reply

MOST_LAUNCHERS = 5  # per worker: enough for one stress round
MOST_DESCRIPTORS = 6 * MOST_LAUNCHERS + 8  # per worker; the 8 are for starting a launcher
KEPT_OF_A_FLOOD = MB
LEAST_ROOM = 1 << 16  # bytes; a disk with less is full
ABOVE_ANY_LAUNCHER_MB = 32
LONG_DIALOGUE = MB
EMPTY_PROGRAM = Program(
    Path("/bin/sh"), "/bin/sh", limits(seconds=9, memory_mb=ABOVE_ANY_LAUNCHER_MB, output_mb=1)
)
Source = FileIO | str


def check_room() -> None:
    """Refuse a full disk, on which a right program may fail to write its output."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < LEAST_ROOM:
        raise JudgeError(f"{folder}: {os.strerror(errno.ENOSPC)}")


def refill(file: FileIO, data: bytes) -> None:
    file.truncate(0)
    written = 0
    while written < len(data):
        written += os.pwrite(file.fileno(), data[written:], written)
    file.seek(0)


def read(source: Source, most: int) -> bytes | None:
    """Return the first bytes of a stream or a path, or None if there is no such file."""
    if isinstance(source, FileIO):
        size = source.seek(0, os.SEEK_END)
        return os.pread(source.fileno(), min(size, most), 0) if size else b""
    if not os.path.isfile(source):
        return None
    with FileIO(source) as file:
        return read(file, most)


def fill(folder: str, files: Mapping[str, bytes]) -> None:
    """Leave just these files in the folder. A name that ends in / is a folder."""
    try:  # making the folder anew would slow warm runs by a fifth
        os.chmod(folder, 0o700)
        for name in os.listdir(folder):
            remove(f"{folder}/{name}")
    except FileNotFoundError:
        os.mkdir(folder)
    for name, data in files.items():
        if name.endswith("/"):
            os.mkdir(f"{folder}/{name}")
        else:
            with open(f"{folder}/{name}", "wb") as file:
                file.write(data)


def file_to_run(program: Program, folder: str) -> str:
    return program.file if program.source is None else f"{folder}/{program.path.name}"


def stage(job: Job, folder: str, clock_allowance: float) -> "Launch":
    """Fill the job's folder, and return what the launcher needs to know."""
    program = job.program
    files = dict(job.files)
    if program.source is not None:
        files[program.path.name] = program.source
    fill(folder, files)
    environment = dict(program.environment)
    if program.hash_seed:
        environment["PYTHONHASHSEED"] = str(program.hash_seed)
    return {
        "path": str(program.path),
        "command": [*program.interpreter, file_to_run(program, folder), *job.args],
        "folder": job.folder or folder,
        "limits": cast("Figures", program.limits._asdict()),
        "clock_allowance": clock_allowance,
        "bytecode": program.warm.bytecode if program.warm else b"",
        "environment": environment,
        "is_python": bool(program.interpreter),
        "is_checked": program.is_checked,
        "is_helper": program.is_helper,
        "seeds_random": program.seeds_random,
        "output_file": f"{folder}/{job.output_file}" if job.output_file else "",
        "records_draws": job.records_draws,
        "success_status": job.success_status,
    }


def collect(
    job: Job,
    folder: str,
    measured: "Measurement",
    stdout: Source,
    stderr: Source,
    last_words: Source,
) -> Run:
    """Read what a job that has ended left behind."""
    program = job.program
    used = Resources(**measured["used"])
    most = KEPT_OF_A_FLOOD if used.output_mb > program.limits.output_mb else sys.maxsize
    file_run = file_to_run(program, folder)
    errors = read(stderr, most) or b""
    return Run(
        program,
        status=measured["status"],
        used=used,
        wall_seconds=measured["wall_seconds"],
        stdout=read(stdout, most) or b"",
        stderr=errors.replace(os.fsencode(file_run), os.fsencode(program.file)),  # the user's file
        written=read(f"{folder}/{job.output_file}", most) if job.output_file else None,
        last_words=read(last_words, most) or b"",
        file_run=file_run,
    )


def second_try(job: Job, run: Run) -> Job | None:
    """Return the job for the other interpreter, if this one lacked a module."""
    program = job.program
    if not (program.fallback and run.status == LACKS_A_MODULE):
        return None
    elsewhere = program._replace(interpreter=program.fallback, warm=None, fallback=())
    return job._replace(program=elsewhere)


class Worker:
    """Keeps a launcher for each kind that it needs."""

    def __init__(self, clock_allowance: float = 1) -> None:
        self.clock_allowance = clock_allowance
        self.hash_seed = int.from_bytes(os.urandom(3)) + 1  # of all its warm runs; never 0
        self.launchers: dict[Kind, Connection] = {}
        self.lock = threading.Lock()  # another thread may hang up at any time
        self.closed = False
        self.clock_seconds = 0.0  # of all its runs; waiting for a core does not count

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def launcher_for(self, program: Program, *others: Program) -> Connection:
        is_warm = any(each.warm for each in (program, *others))
        preloaded = program.warm.preloaded if program.warm else ()
        kind = Kind(stack_for(program.limits.memory_mb), is_warm, preloaded)
        with self.lock:
            if self.closed:
                raise JudgeError("the run was stopped")
            if kind not in self.launchers:
                if len(self.launchers) == MOST_LAUNCHERS:
                    oldest = next(iter(self.launchers))
                    self.launchers.pop(oldest).close()
                self.launchers[kind] = Connection(kind, self.hash_seed)
            return self.launchers[kind]

    def drop(self, link: Connection) -> None:
        with self.lock:
            if not self.closed:
                del self.launchers[link.kind]
                link.close()

    def with_fair_limit(self, link: Connection, job: Job) -> Job:
        """Keep a binary's memory limit above the launcher's peak, from which its own starts."""
        allowed = job.program.limits
        if job.program.interpreter or allowed.memory_mb >= ABOVE_ANY_LAUNCHER_MB:
            return job
        empty, _ = self.execute(link, Job(EMPTY_PROGRAM), interactor=None)
        floor = round(empty.used.memory_mb) + 1  # the kernel's count is rough
        allowed = allowed._replace(memory_mb=max(allowed.memory_mb, floor))
        return job._replace(program=job.program._replace(limits=allowed))

    def execute(self, link: Connection, job: Job, interactor: Job | None) -> "tuple[Run, Reply]":
        """Return the job's run, and the launcher's whole reply."""
        job = self.with_fair_limit(link, job)
        refill(link.stdin, job.stdin)
        outputs = link.stdout, link.stderr, link.last_words
        for file in outputs:
            refill(file, b"")
        request = [stage(job, link.folder, self.clock_allowance)]
        if interactor:
            request.append(stage(interactor, link.interactor_folder, self.clock_allowance))
        try:
            reply = link.ask(request)
        except JudgeError:
            self.drop(link)  # so that the next job gets a new launcher
            raise
        run = collect(job, link.folder, reply["runs"][0], *outputs)
        self.clock_seconds += run.used.clock_seconds
        return run._replace(stdin_offset=link.stdin.tell()), reply

    def run(self, job: Job) -> Run:
        run, _ = self.execute(self.launcher_for(job.program), job, interactor=None)
        retry = second_try(job, run)
        return self.run(retry) if retry else run

    def interact(self, solution: Job, interactor: Job) -> Interaction:
        link = self.launcher_for(solution.program, interactor.program)
        ours, reply = self.execute(link, solution, interactor)
        folder = link.interactor_folder
        outputs = os.devnull, f"{folder}/stderr", f"{folder}/last-words"
        theirs = collect(interactor, folder, reply["runs"][1], *outputs)
        if retry := second_try(interactor, theirs):
            return self.interact(solution, retry)
        flooded = any(run.used.output_mb > run.program.limits.output_mb for run in (ours, theirs))
        dialogue = read(f"{folder}/dialogue", KEPT_OF_A_FLOOD if flooded else sys.maxsize) or b""
        if len(dialogue) >= LONG_DIALOGUE:  # a long line raises its peak, and so every later run's
            self.drop(link)
        finished = None if reply["ending"] == "interactor stopped" else theirs
        return Interaction(ours, finished, reply["ending"] == "interactor first", dialogue)

    def hang_up(self) -> None:
        with self.lock:
            self.closed = True
        for link in self.launchers.values():
            link.hang_up()

    def close(self) -> None:
        """End what is running, and wait until the scratch folders are gone."""
        self.hang_up()
        for link in self.launchers.values():
            link.close()
