"""The launcher's main loop. Its arguments are its scratch folder and the modules to preload.

It answers each request with a reply; see messages.py. When the requests end, however the judge did,
the launcher kills what is running and removes the folder.
"""

import os
import resource
import sys

from judge.execution import launcher
from judge.execution.launcher import (
    REPLIES,
    REQUESTS,
    STDERR,
    STDIN,
    STDOUT,
    TYPE_CHECKING,
    warm,
    watch,
)

if TYPE_CHECKING:
    import signal
    from typing import IO

    from judge.execution.launcher.messages import Launch, Reply
else:
    import _signal as signal  # the same calls, without importing enum

HANDLED_SIGNALS = (signal.SIGCHLD, signal.SIGTERM)
LAST_DESCRIPTOR = 64
CANNOT_START = 127


def enter(job: "Launch", streams: list[int]) -> None:
    """Turn a new fork into what a program expects to start in."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    for target, stream in enumerate(streams):
        os.dup2(stream, target)
    os.chdir(job["folder"])
    backstop = int(job["limits"]["cpu_seconds"] + 1.5)  # for when nothing watches
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (backstop, backstop))
    except ValueError:  # a lower limit is in force already
        pass


def listen_for_signals() -> int:
    """Return a pipe that becomes readable when a child ends."""
    wakeups, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    for number in HANDLED_SIGNALS:  # after a SIGTERM to all of us, stay to clean up
        signal.signal(number, lambda *_: None)
    return wakeups


def serve(requests: "IO[bytes]", start_failures: int) -> "Launch":
    """Answer requests. This returns only in a fork, with the job that the fork is to run."""
    wakeups = listen_for_signals()
    while True:
        jobs: list[Launch] = launcher.receive(requests)
        dialogue = warm.own_module("dialogue").Dialogue(jobs[1]) if len(jobs) > 1 else None
        processes: list[watch.Process] = []
        for place, job in enumerate(jobs):
            streams = dialogue.streams[place] if dialogue else [STDIN, STDOUT, STDERR]
            if job["bytecode"]:
                warm.prepare_script(job)
            pid = os.fork()
            if pid == 0:
                enter(job, streams)
                return job
            outputs = dialogue.outputs[place] if dialogue else [STDOUT, STDERR]
            processes.append(watch.Process(pid, job, outputs))
        try:
            if dialogue:
                dialogue.supervise(*processes, wakeups)
            else:
                watch.supervise(processes[0], wakeups)
        finally:
            for process in processes:
                process.stop()
            processes[0].usages += watch.end_orphans()
        if dialogue:
            dialogue.close()
        reply: Reply = {"runs": [process.report() for process in processes]}
        if dialogue:
            reply["interactor_first"] = dialogue.interactor_first
            reply["stopped"] = dialogue.interactor_stopped
        if any(process.status == CANNOT_START for process in processes):
            reply["error"] = read_start_failure(start_failures)
        launcher.send(REPLIES, reply)


def read_start_failure(pipe: int) -> str:
    try:
        return os.fsdecode(os.read(pipe, 65536))
    except BlockingIOError:  # the status was the program's own
        return ""


def run_fresh(job: "Launch", start_failures: int) -> None:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    if job["hash_seed"]:
        os.putenv("PYTHONHASHSEED", str(job["hash_seed"]))
    try:
        os.execv(job["command"][0], job["command"])
    except OSError as error:
        why = f"{job['path']}: cannot start it ({error.strerror}); check its #! line"
        os.write(start_failures, os.fsencode(why))
        os._exit(CANNOT_START)


def main() -> None:
    scratch, *preloaded = sys.argv[1:]
    try:
        for descriptor in launcher.DESCRIPTORS:
            os.set_inheritable(descriptor, False)
        watch.adopt_orphans()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        del os.environ["PYTHONHASHSEED"], os.environ["LD_BIND_NOW"]  # they were for us alone
        failures_out, failures_in = os.pipe()
        os.set_blocking(failures_out, False)
        requests = open(REQUESTS, "rb", closefd=False)  # held here, so that no fork finalizes it
        warm.prepare_interpreter(preloaded)
        job = serve(requests, failures_out)
    except BaseException as error:
        os.rename(scratch, f"{scratch}.done")  # the judge's threads can now add nothing to it
        launcher.remove(f"{scratch}.done")
        if isinstance(error, EOFError | BrokenPipeError):
            os._exit(0)
        raise
    if job["bytecode"]:
        os.closerange(REQUESTS, LAST_DESCRIPTOR)
        warm.run_script(job)
    else:
        run_fresh(job, failures_in)
