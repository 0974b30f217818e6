"""Arguments in, exit status out. A command's module is imported only when it runs."""

import io
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, HelpFormatter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from judge import report
from judge.errors import JudgeError
from judge.settings import unmet_need

COMMANDS = {
    "run": "judge the cases (the default)",
    "add": "add a case",
    "new": "start a problem folder",
    "paste": "check the solution, then hand it over",
    "listen": "import problems from Competitive Companion",
    "stress": "compare the solution with brute.py on inputs from gen.py",
}
PROBLEM = "a problem folder, or a name or unique part of a name under ./problems"
INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def number_like(key: str) -> Callable[[str], float]:
    def number(text: str) -> float:
        if need := unmet_need(key, float(text)):
            raise ArgumentTypeError(f"must be {need}")
        return float(text)

    return number


def integer_in(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high:,}")
        return int(text)

    return integer


def parser_for(command: str) -> ArgumentParser:
    layout = partial(HelpFormatter, width=88)  # to measure the terminal, it would import shutil
    parser = ArgumentParser(
        f"judge {command}",
        description=COMMANDS[command],
        formatter_class=layout,
        allow_abbrev=False,
    )
    add = parser.add_argument
    if command in ("add", "paste", "stress"):
        add("problem", metavar="PROBLEM", help=PROBLEM)
    if command == "run":
        add("problems", metavar="PROBLEM", nargs="*", help=f"{PROBLEM} (default: all)")
        add("--solution", metavar="FILE", type=Path, help="a .py file or any executable")
        add("--cases", metavar="DIR", type=Path, help="use the cases below DIR instead")
        add("--python", metavar="EXE", help="the interpreter for the solution")
        add("-j", dest="jobs", metavar="N", type=integer_in(1, 256), help="cases at a time")
        add("-v", dest="verbose", action="store_true", help="a line for each case")
        add("--json", action="store_true", help="print one JSON object and nothing else")
        add("--warm", action="store_true", help="fork a started interpreter: much faster")
        add = parser.add_argument_group("overrides of problem.toml").add_argument
        add("--time-limit", metavar="S", type=number_like("time_limit"), help="CPU time a case")
        add("--memory-limit", metavar="MB", type=number_like("memory_limit"), help="resident")
        add("--output-limit", metavar="MB", type=number_like("output_limit"), help="with stderr")
        add("--exact", action=BooleanOptionalAction, help="spaces and line breaks must match")
        add("--ignore-case", action=BooleanOptionalAction, help="yes equals YES")
        add(
            "--float-tolerance",
            metavar="E",
            type=number_like("float_tolerance"),
            help="error allowed",
        )
    elif command == "add":
        add("--input", metavar="FILE", type=Path, help="default: stdin, or ask on a terminal")
        add("--name", help="words to put after the case's number")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--output", metavar="FILE", type=Path, help="the expected output (default: brute.py's)")
        add("--from-solution", action="store_true", help="expect what the solution prints now")
    elif command == "new":
        add("name", metavar="NAME", help="the folder to make under ./problems")
    elif command == "listen":
        add("--port", metavar="N", type=integer_in(0, 65535), default=10043, help="default: 10043")
    elif command == "stress":
        add("--rounds", metavar="N", type=integer_in(1, 10**12), help="stop after N rounds")
        add("--seconds", metavar="S", type=number_like("time_limit"), help="default: 5")
        add("--seed", metavar="N", type=int, default=1, help="the first seed (default: 1)")
    return parser


def interrupt(*_: object) -> None:
    for number in INTERRUPTS:  # a second Ctrl-C must not cut the clean-up short
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main(argv: list[str]) -> int:
    for number in INTERRUPTS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, interrupt)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if argv[:1] in (["-h"], ["--help"], ["help"]):
        commands = "\n".join(f"  {name:8}{purpose}" for name, purpose in COMMANDS.items())
        report.say("usage: judge [COMMAND] [OPTIONS]; `judge COMMAND -h` lists them", commands)
        return 0
    command, *rest = argv if argv and argv[0] in COMMANDS else ["run", *argv]
    parser = parser_for(command)
    # Options may stand between problems, but argparse cannot combine that with "--".
    args = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    try:
        status: int = import_module(f"judge.commands.{command}").main(args)
        return status
    except BrokenPipeError:  # as in `judge -v | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 2
    except (JudgeError, OSError) as error:
        report.complain(error)
        return 2
    finally:
        report.Progress.erase()
