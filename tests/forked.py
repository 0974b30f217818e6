"""Runs the judge in a fork of a process that has imported it, which saves most of a test's time.

`Project.start` starts it anew, for the tests of signals, terminals and inherited limits.
"""

import itertools
import multiprocessing
import os
import sys
from contextlib import suppress
from importlib import import_module

from judge.cli import COMMANDS

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [*(f"judge.commands.{name}" for name in COMMANDS), "ast", "json", "tomllib", "yaml"]
)
SECONDS_PER_RUN = 0.005


def count_runs_as_time():
    """Stress testing then does the same work on a busy machine as on an idle one."""
    from judge.execution.worker import Worker
    from judge.stress import budget

    runs, execute, seconds = itertools.count(), Worker.execute, [0]

    def counted(*args, **options):
        seconds[0] = next(runs) * SECONDS_PER_RUN
        return execute(*args, **options)

    Worker.execute, budget.now = counted, lambda: seconds[0]


def main(args, cwd, env, streams, patches):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(os.open(streams / name, os.O_RDWR), number)
        setattr(sys, name, open(number, "w" if number else "r", closefd=False))  # noqa: SIM115
    for number in range(3, 256):  # multiprocessing's own pipes
        with suppress(OSError):
            os.set_inheritable(number, False)
    sys.argv = ["judge/__main__.py", *args]
    sys.orig_argv = ["python3", "-m", "judge", *args]
    count_runs_as_time()
    for target, value in patches.items():
        module, _, name = target.rpartition(".")
        getattr(import_module(module), name)  # so that a renamed one fails the test
        setattr(import_module(module), name, value)
    import_module("judge.__main__").main()


def judge(args, cwd, env, stdin, streams, patches):
    """Return the status, stdout and stderr. `streams` is a folder for them."""
    for name, data in (("stdin", stdin), ("stdout", b""), ("stderr", b"")):
        (streams / name).write_bytes(data)
    process = FORKS.Process(target=main, args=(args, cwd, env, streams, patches))
    process.start()
    try:
        process.join()
    finally:
        process.kill()
    return process.exitcode, (streams / "stdout").read_bytes(), (streams / "stderr").read_bytes()
