"""Arguments in, exit status out. A command's module is imported only when it runs."""

import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from importlib import import_module
from typing import ClassVar
from weakref import WeakSet

from judge.errors import INTERRUPTED, JudgeError
from judge.report.terminal import Terminal

COMMANDS = {
    "run": "judge the cases (the default)",
    "add": "add a case",
    "new": "start a problem folder",
    "paste": "check the solution, then copy it",
    "listen": "import problems from Competitive Companion",
    "stress": "compare the solution with brute.py on inputs from gen.py",
}
INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Interruption(KeyboardInterrupt):
    """Exists until the judge has ended; or until it is lost, as one in a finalizer is."""

    existing: ClassVar["WeakSet[Interruption]"] = WeakSet()

    def __init__(self) -> None:
        self.existing.add(self)


def interrupt(*_: object) -> None:
    if not Interruption.existing:  # a second Ctrl-C must not cut the clean-up short
        raise Interruption


def dispatch(argv: list[str], terminal: Terminal) -> int:
    if argv[:1] in (["-h"], ["--help"], ["help"]):
        commands = "\n".join(f"  {name:8}{purpose}" for name, purpose in COMMANDS.items())
        terminal.say("usage: judge [COMMAND] [OPTIONS]; `judge COMMAND -h` lists them", commands)
        return 0
    if not argv or argv[0] not in COMMANDS:
        argv = ["run", *argv]
    name, *rest = argv
    command = import_module(f"judge.commands.{name}")
    gc.freeze()  # spares the collector all that was imported
    gc.enable()
    parser = ArgumentParser(f"judge {name}", description=COMMANDS[name], allow_abbrev=False)
    command.declare(parser)
    # Options may stand between problems, but argparse cannot combine that with "--".
    args = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, INTERRUPTS)  # __main__.py held them back
    status: int = command.main(args, terminal)
    return status


def main(argv: list[str]) -> int:
    for number in INTERRUPTS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, interrupt)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "r+")))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    terminal = Terminal()
    try:
        try:
            return dispatch(argv, terminal)
        finally:
            terminal.erase_progress()
            sys.stdout.flush()  # argparse's help, which would else fail at exit
    except (JudgeError, OSError) as error:
        if not isinstance(error, BrokenPipeError):  # as in `judge -v | head`
            with suppress(OSError):  # the terminal has been closed
                terminal.complain(error)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # for what could not be written
        return INTERRUPTED if Interruption.existing else 2
