"""The launcher's main loop. Its arguments are its scratch folder and the modules to preload.

It answers each request with a reply; see messages.py. When the requests end, however the judge did,
the launcher kills what is running and removes the folder.
"""

import errno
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
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # a program would inherit that
# What a script gives if it has no #! line, or one that names nothing that can run.
BAD_SCRIPT_ERRORS = (errno.ENOEXEC, errno.ENOENT, errno.ENOTDIR, errno.EACCES)


class CannotStart(Exception):
    """Its argument says which program, and why."""


def leave_terminal() -> None:
    """Start the session that programs run in, and drop any Ctrl-C that came before.

    They cannot each have one: in conda's builds of Python, posix_spawn has no `setsid`.
    """
    os.setsid()
    for number in signal.sigpending():
        signal.sigwait([number])
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def set_backstop(job: "Launch", spawned: int | None = None) -> None:
    """Have the kernel end a spawned program, or else this fork, if nothing watches it."""
    seconds = int(2 * job["limits"]["cpu_seconds"]) + 2  # its count can run well ahead of real time
    limits = seconds, seconds + 1  # SIGXCPU, then SIGKILL
    try:
        if spawned is None:
            resource.setrlimit(resource.RLIMIT_CPU, limits)
        elif hasattr(resource, "prlimit"):  # not on macOS, nor in conda's older builds
            resource.prlimit(spawned, resource.RLIMIT_CPU, limits)
    except (ValueError, OSError):  # a lower limit is in force already, or it has ended
        pass


def spawn(job: "Launch", streams: list[int], environment: dict[str, str]) -> int:
    """Start a fresh run, and return its process id."""
    targets = (0, 1, 2, LAST_WORDS) if job["is_python"] else (0, 1, 2)
    os.set_inheritable(LAST_WORDS, job["is_python"])  # a dup2 onto itself may not see to that
    try:
        pid = os.posix_spawn(
            job["command"][0],
            job["command"],
            environment | job["environment"],
            file_actions=[
                (os.POSIX_SPAWN_DUP2, *each) for each in zip(streams, targets, strict=False)
            ],
            setpgroup=0,
            setsigdef=IGNORED_BY_PYTHON,
        )
    except OSError as error:
        why = f"{job['path']}: cannot start it ({error.strerror})"
        if error.errno in BAD_SCRIPT_ERRORS:
            why += "; if it is a script, check its #! line"
        raise CannotStart(why) from None
    set_backstop(job, pid)
    return pid


def enter(job: "Launch", streams: list[int]) -> None:
    """Turn a new fork into what a warm run expects to start in."""
    os.setpgid(0, 0)
    signal.set_wakeup_fd(-1)
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    for target, stream in zip((0, 1, 2, LAST_WORDS), streams, strict=True):
        os.dup2(stream, target)
    set_backstop(job)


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


def serve(requests: "IO[bytes]") -> "Launch":
    """Answer requests. This returns only in a fork, with the job that it is to run warm."""
    wakeups = listen_for_signals()
    environment = dict(os.environ)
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
                os.chdir(job["folder"])
                started = time.monotonic()  # once it has started, we may have to wait for a core
                pid = os.fork() if job["bytecode"] else spawn(job, streams, environment)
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
        launcher.send(REPLIES, reply)


def leave(scratch: str) -> "NoReturn":
    try:
        os.rename(scratch, f"{scratch}.done")  # the judge's threads can now add nothing to it
        launcher.remove(f"{scratch}.done")
    finally:
        os._exit(0)


def give_up(why: str, scratch: str) -> "NoReturn":
    reply: Reply = {"runs": [], "error": why}
    try:
        launcher.send(REPLIES, reply)
    finally:
        leave(scratch)


def main() -> None:
    scratch, *preloaded = sys.argv[1:]
    try:
        leave_terminal()
        for descriptor in launcher.DESCRIPTORS:
            os.set_inheritable(descriptor, False)
        watch.adopt_orphans()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for name in ("PYTHONHASHSEED", "LD_BIND_NOW"):  # they were for us alone
            os.environ.pop(name, None)
        requests = open(REQUESTS, "rb", closefd=False)  # held here, so that no fork finalizes it
        warm.prepare_interpreter(preloaded)
        job = serve(requests)
    except (EOFError, BrokenPipeError):  # the judge has left
        leave(scratch)
    except CannotStart as error:
        give_up(str(error), scratch)
    except OSError as error:  # a full disk, or no more processes
        give_up(f"could not run a program in {os.path.dirname(scratch)}: {error.strerror}", scratch)
    os.closerange(REQUESTS, LAST_WORDS)
    os.closerange(LAST_WORDS + 1, LAST_DESCRIPTOR)
    warm.run_script(job)
