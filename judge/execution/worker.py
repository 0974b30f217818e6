"""Job -> Run, one at a time."""

import os
import sys
import threading
from io import FileIO
from typing import Any

from judge.errors import JudgeError
from judge.execution.connection import Connection, Kind, stack_for
from judge.execution.folder import Folder
from judge.execution.launcher import MB
from judge.execution.program import Interaction, Job, Program, Resources, Run

MOST_LAUNCHERS = 5  # per worker: enough for one stress round
KEPT_OF_A_FLOOD = MB
Source = FileIO | str


def refill(file: FileIO, data: bytes) -> None:
    file.truncate(0)
    written = 0
    while written < len(data):
        written += os.pwrite(file.fileno(), data[written:], written)
    file.seek(0)


def read(source: Source, most: int) -> bytes | None:
    """None if there is no such file."""
    if isinstance(source, FileIO):
        size = source.seek(0, os.SEEK_END)
        return os.pread(source.fileno(), min(size, most), 0) if size else b""
    if not os.path.isfile(source):
        return None
    with FileIO(source) as file:
        return read(file, most)


def copy_of(program: Program, folder: str) -> str:
    return program.file if program.source is None else f"{folder}/{program.path.name}"


def stage(job: Job, folder: Folder, clock_allowance: float) -> dict[str, Any]:
    """Fill the job's folder. Returns what the launcher needs to know."""
    program = job.program
    folder.fill(
        {**job.files, **({} if program.source is None else {program.path.name: program.source})}
    )
    return {
        "path": str(program.path),
        "command": [*program.interpreter, copy_of(program, folder.path), *job.args],
        "folder": job.folder or folder.path,
        "limits": program.limits._asdict(),
        "clock_allowance": clock_allowance,
        "bytecode": program.warm and program.warm.bytecode,
        "is_helper": program.is_helper,
        "hash_seed": program.hash_seed,
        "output_file": job.output_file and f"{folder.path}/{job.output_file}",
        "records_draws": job.records_draws,
        "success_status": job.success_status,
    }


def collect(job: Job, folder: str, figures: dict[str, Any], stdout: Source, stderr: Source) -> Run:
    program, used = job.program, Resources(**figures["used"])
    most = KEPT_OF_A_FLOOD if used.output_mb > program.limits.output_mb else sys.maxsize
    errors = read(stderr, most) or b""
    return Run(
        program,
        figures["status"],
        used,
        figures["wall_seconds"],
        stack_for(program.limits.memory_mb),
        read(stdout, most) or b"",
        errors and errors.replace(os.fsencode(copy_of(program, folder)), os.fsencode(program.file)),
        read(f"{folder}/{job.output_file}", most) if job.output_file else None,
    )


def second_try(job: Job, run: Run) -> Job | None:
    """On the other interpreter, if this one lacks a module."""
    program = job.program
    if not (program.fallback and run.status and b"ModuleNotFoundError" in run.stderr):
        return None
    return job._replace(
        program=program._replace(interpreter=program.fallback, warm=None, fallback=())
    )


class Worker:
    """Keeps a launcher for each kind that it needs."""

    def __init__(self, clock_allowance: float = 1) -> None:
        self.clock_allowance = clock_allowance
        self.hash_seed = int.from_bytes(os.urandom(3)) + 1  # of all its warm runs
        self.launchers: dict[Kind, Connection] = {}
        self.lock, self.closed = threading.Lock(), False

    def launcher_for(self, program: Program, *others: Program) -> Connection:
        is_warm = any(each.warm for each in (program, *others))
        preloaded = program.warm.preloaded if program.warm else ()
        kind = Kind(stack_for(program.limits.memory_mb), is_warm, preloaded)
        with self.lock:
            if self.closed:
                raise JudgeError("the run was stopped")
            if kind not in self.launchers:
                if len(self.launchers) == MOST_LAUNCHERS:
                    self.launchers.pop(next(iter(self.launchers))).close()
                self.launchers[kind] = Connection(kind, self.hash_seed)
            return self.launchers[kind]

    def execute(self, link: Connection, *jobs: Job) -> tuple[Run, dict[str, Any]]:
        """The first job's run, and the launcher's whole reply."""
        for stream, data in ((link.stdin, jobs[0].stdin), (link.stdout, b""), (link.stderr, b"")):
            refill(stream, data)
        request = [stage(job, link.folders[n], self.clock_allowance) for n, job in enumerate(jobs)]
        reply = link.ask(request)
        if "cannot_start" in reply:
            raise JudgeError(f"{reply['cannot_start']}; check its #! line")
        run = collect(jobs[0], link.folders[0].path, reply["runs"][0], link.stdout, link.stderr)
        return run, reply

    def run(self, job: Job) -> Run:
        run, _ = self.execute(self.launcher_for(job.program), job)
        retry = second_try(job, run)
        return self.run(retry) if retry else run

    def interact(self, solution: Job, interactor: Job) -> Interaction:
        link = self.launcher_for(solution.program, interactor.program)
        ours, reply = self.execute(link, solution, interactor)
        folder = link.folders[1].path
        theirs = collect(interactor, folder, reply["runs"][1], os.devnull, f"{folder}/stderr")
        if retry := second_try(interactor, theirs):
            return self.interact(solution, retry)
        flooded = any(run.used.output_mb > run.program.limits.output_mb for run in (ours, theirs))
        dialogue = read(f"{folder}/dialogue", KEPT_OF_A_FLOOD if flooded else sys.maxsize) or b""
        finished = None if reply["stopped"] else theirs
        return Interaction(ours, finished, reply["interactor_first"], dialogue)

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
