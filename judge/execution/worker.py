"""Job -> Run, one at a time."""

import os
import threading
from io import FileIO
from typing import Any

from judge.errors import JudgeError
from judge.execution.connection import Connection, stack_for
from judge.execution.launcher import MB, remove
from judge.execution.program import Interaction, Job, Program, Resources, Run

MOST_LAUNCHERS = 5  # per worker: enough for one stress round
KEPT_OF_A_FLOOD = MB


def refill(file: FileIO, data: bytes) -> None:
    file.truncate(0)
    written = 0
    while written < len(data):
        written += os.pwrite(file.fileno(), data[written:], written)
    file.seek(0)


def read_stream(file: FileIO, most: int) -> bytes:
    size = file.seek(0, os.SEEK_END)
    return os.pread(file.fileno(), min(size, most), 0) if size else b""


def read_file(path: str, most: int) -> bytes | None:
    if not os.path.isfile(path):
        return None
    with FileIO(path) as file:
        return read_stream(file, most)


def stage(job: Job, folder: str) -> dict[str, Any]:
    """Make the job's folder, and return what the launcher needs to know."""
    program, files, file = job.program, dict(job.files), job.program.file
    if program.source is not None:
        files[program.path.name], file = program.source, f"{folder}/{program.path.name}"
    os.mkdir(folder)
    for name, data in files.items():
        if name.endswith("/"):
            os.mkdir(f"{folder}/{name}")
        else:
            with open(f"{folder}/{name}", "wb") as copy:
                copy.write(data)
    return {
        "path": str(program.path),
        "command": [*program.interpreter, file, *job.args],
        "folder": job.folder or folder,
        "limits": program.limits._asdict(),
        "bytecode": program.warm and program.warm.bytecode,
        "is_helper": program.is_helper,
        "hash_seed": program.hash_seed,
        "output_file": job.output_file and f"{folder}/{job.output_file}",
        "records_draws": job.records_draws,
        "success_status": job.success_status,
    }


def lacks_a_module(run: Run) -> bool:
    return run.status != 0 and b"ModuleNotFoundError" in run.stderr


class Worker:
    """Keeps a launcher for each stack size and set of preloaded modules that it meets."""

    def __init__(self, clock_allowance: float = 1) -> None:
        self.clock_allowance = clock_allowance
        self.hash_seed = int.from_bytes(os.urandom(3)) + 1  # of all its warm runs
        self.launchers: dict[tuple[float, tuple[str, ...]], Connection] = {}
        self.lock, self.closed = threading.Lock(), False

    def launcher_for(self, program: Program) -> Connection:
        key = stack_for(program.limits.memory_mb), program.warm.preloaded if program.warm else ()
        with self.lock:
            if self.closed:
                raise JudgeError("the run was stopped")
            if key not in self.launchers:
                if len(self.launchers) == MOST_LAUNCHERS:
                    self.launchers.pop(next(iter(self.launchers))).close()
                self.launchers[key] = Connection(*key, self.hash_seed)
            return self.launchers[key]

    def run(self, job: Job) -> Run:
        [run], _ = self.execute(job)
        if job.program.fallback and lacks_a_module(run):
            return self.run(job._replace(program=job.program.fallback))
        return run

    def interact(self, solution: Job, interactor: Job) -> Interaction:
        (ours, theirs), reply = self.execute(solution, interactor)
        if interactor.program.fallback and lacks_a_module(theirs):
            return self.interact(solution, interactor._replace(program=interactor.program.fallback))
        finished = None if reply["stopped"] else theirs
        return Interaction(ours, finished, reply["interactor_first"], reply["dialogue"])

    def execute(self, *jobs: Job) -> tuple[list[Run], dict[str, Any]]:
        link = self.launcher_for(jobs[0].program)
        for stream, data in ((link.stdin, jobs[0].stdin), (link.stdout, b""), (link.stderr, b"")):
            refill(stream, data)
        folders = {f"{link.scratch}/{place}": job for place, job in enumerate(jobs)}
        try:
            allowance = {"clock_allowance": self.clock_allowance}
            reply = link.ask([stage(job, folder) | allowance for folder, job in folders.items()])
            if "cannot_start" in reply:
                raise JudgeError(f"{reply['cannot_start']}; check its #! line")
            runs: list[Run] = []
            for folder, job in folders.items():
                program, figures = job.program, reply["runs"][len(runs)]
                used = Resources(**figures["used"])
                flooded = used.output_mb > program.limits.output_mb
                most = KEPT_OF_A_FLOOD if flooded else 1 << 62
                if runs:  # the interactor
                    stdout, stderr = b"", read_file(f"{folder}/stderr", most) or b""
                    reply["dialogue"] = read_file(f"{folder}/dialogue", most) or b""
                else:
                    stdout, stderr = read_stream(link.stdout, most), read_stream(link.stderr, most)
                if stderr and program.source is not None:
                    copy = os.fsencode(f"{folder}/{program.path.name}")
                    stderr = stderr.replace(copy, os.fsencode(program.file))
                written = (
                    read_file(f"{folder}/{job.output_file}", most) if job.output_file else None
                )
                stack_mb = stack_for(program.limits.memory_mb)
                status, wall = figures["status"], figures["wall_seconds"]
                runs.append(Run(program, status, used, wall, stack_mb, stdout, stderr, written))
            return runs, reply
        finally:
            for folder in folders:
                remove(folder)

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
