"""Runs the judge in a fork of a process that has imported it, which saves most of a test's time.

`Project.start` starts it anew, for the tests of signals, terminals and inherited limits.
"""

import itertools
import multiprocessing
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module

from judge.cli import COMMANDS
from judge.errors import JudgeError, cause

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


def note_swallowed_errors(file):
    """The judge hides its own bugs where it only explains a verdict, even more so with --json."""

    def noted(error):
        if not isinstance(error, JudgeError | OSError):
            file.write_text("".join(traceback.format_exception(error)))
        return cause(error)

    for module in ("judge.diagnosis.harmless", "judge.commands._second_look"):
        import_module(module).cause = noted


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
    note_swallowed_errors(streams / "swallowed")
    for target, value in patches.items():
        module, _, name = target.rpartition(".")
        getattr(import_module(module), name)  # so that a renamed one fails the test
        setattr(import_module(module), name, value)
    import_module("judge.__main__").main()


def judge(args, cwd, env, stdin, streams, patches):
    """Return the status, stdout, stderr and a swallowed error, by way of the folder `streams`."""
    outputs = [streams / name for name in ("stdout", "stderr", "swallowed")]
    for file in outputs:
        file.write_bytes(b"")
    (streams / "stdin").write_bytes(stdin)
    process = FORKS.Process(target=main, args=(args, cwd, env, streams, patches))
    process.start()
    try:
        process.join()
    finally:
        process.kill()
    return process.exitcode, *(file.read_bytes() for file in outputs)
