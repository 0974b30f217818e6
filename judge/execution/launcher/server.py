"""The launcher's main loop. Its arguments are its scratch folder and the modules to preload.

It answers each request with a reply; see messages.py. When the requests end, however the judge did,
the launcher kills what is running and removes the folder.
"""

import os
import resource
import sys
import time

from judge.execution import launcher
from judge.execution.launcher import (
    LAST_WORDS,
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
    from typing import IO, NoReturn

    from judge.execution.launcher.messages import Launch, Reply
else:
    import _signal as signal  # the same calls, without importing enum

HANDLED_SIGNALS = (signal.SIGCHLD, signal.SIGTERM)
STREAMS = [STDIN, STDOUT, STDERR, LAST_WORDS]
LAST_DESCRIPTOR = 64
CANNOT_START = 127


def enter(job: "Launch", streams: list[int]) -> None:
    """Turn a new fork into what a program expects to start in."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    for target, stream in zip((0, 1, 2, LAST_WORDS), streams, strict=True):
        os.dup2(stream, target)
    os.chdir(job["folder"])
    # For when nothing watches. It needs room: the kernel's count can run well ahead of real time.
    backstop = int(2 * job["limits"]["cpu_seconds"]) + 2
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (backstop, backstop + 1))  # SIGXCPU, then SIGKILL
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


def end(processes: list[watch.Process]) -> None:
    for process in processes:
        process.stop()
    if processes:
        processes[0].usages += watch.end_orphans()


def serve(requests: "IO[bytes]", start_failures: int) -> "Launch":
    """Answer requests. This returns only in a fork, with the job that the fork is to run."""
    wakeups = listen_for_signals()
    while True:
        jobs: list[Launch] = launcher.receive(requests)
        dialogue = warm.own_module("dialogue") if len(jobs) > 1 else None
        wiring = dialogue.Wiring(jobs[1]) if dialogue else None
        processes: list[watch.Process] = []
        reply: Reply = {"runs": []}
        try:
            for place, job in enumerate(jobs):
                if job["bytecode"]:
                    warm.prepare_script(job)
                streams = wiring.streams[place] if wiring else STREAMS
                started = time.monotonic()  # after the fork, we may have to wait for a core
                pid = os.fork()
                if pid == 0:
                    enter(job, streams)
                    return job
                outputs = wiring.outputs[place] if wiring else [STDOUT, STDERR]
                processes.append(watch.Process(pid, job, outputs, streams[-1], started))
            if dialogue:
                reply["ending"] = dialogue.Dialogue(wiring, *processes, wakeups).supervise()
            else:
                watch.supervise(processes[0], wakeups)
        except BaseException:  # not `finally`, which a fork would run too
            end(processes)
            raise
        end(processes)
        if wiring:
            wiring.close()
        reply["runs"] = [process.report() for process in processes]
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
    for name, value in job["environment"].items():
        os.putenv(name, value)
    os.set_inheritable(LAST_WORDS, job["is_python"])
    try:
        os.execv(job["command"][0], job["command"])
    except OSError as error:
        advice = "if it is a script, check its #! line"
        why = f"{job['path']}: cannot start it ({error.strerror}); {advice}"
        os.write(start_failures, os.fsencode(why))
        os._exit(CANNOT_START)


def leave(scratch: str) -> "NoReturn":
    try:
        os.rename(scratch, f"{scratch}.done")  # the judge's threads can now add nothing to it
        launcher.remove(f"{scratch}.done")
    finally:
        os._exit(0)


def main() -> None:
    scratch, *preloaded = sys.argv[1:]
    try:
        for descriptor in launcher.DESCRIPTORS:
            os.set_inheritable(descriptor, False)
        watch.adopt_orphans()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for name in ("PYTHONHASHSEED", "LD_BIND_NOW"):  # they were for us alone
            os.environ.pop(name, None)
        failures_out, failures_in = os.pipe()
        os.set_blocking(failures_out, False)
        requests = open(REQUESTS, "rb", closefd=False)  # held here, so that no fork finalizes it
        warm.prepare_interpreter(preloaded)
        job = serve(requests, failures_out)
    except (EOFError, BrokenPipeError):  # the judge has left
        leave(scratch)
    except OSError as error:  # a full disk, or no more processes
        why = f"could not run a program in {os.path.dirname(scratch)}: {error.strerror}"
        reply: Reply = {"runs": [], "error": why}
        try:
            launcher.send(REPLIES, reply)
        finally:
            leave(scratch)
    if job["bytecode"]:
        os.closerange(REQUESTS, LAST_WORDS)
        os.closerange(LAST_WORDS + 1, LAST_DESCRIPTOR)
        warm.run_script(job)
    else:
        run_fresh(job, failures_in)
