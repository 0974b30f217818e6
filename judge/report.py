"""Everything printed. Text from files and programs is escaped on its way out."""

import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable
from typing import TextIO

from judge.errors import JudgeError, cause
from judge.problem import Case, Problem, name_of
from judge.verdict import Result
from judge.view import safe

FAILURES_IN_FULL = 3  # for each problem; later ones get one line
COLOURS = {0: 32, 1: 31, 2: 33}  # by exit status: green, red, yellow


class Progress:
    """One self-erasing line on a terminal's stderr, once a run has lasted a moment."""

    showing = False

    def __init__(self, describe: Callable[[], str]) -> None:
        self.describe = describe
        self.due = time.monotonic() + 0.5 if is_terminal(sys.stderr) else float("inf")

    def update(self) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.1
            Progress.showing = True
            print(f"\r\x1b[K{self.describe()}", end="", file=sys.stderr, flush=True)

    @staticmethod
    def erase() -> None:
        if Progress.showing:
            Progress.showing = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def say(line: str, details: str = "", *, label: Result | None = None) -> None:
    Progress.erase()
    prefix = f"{label.verdict:4}" if label else ""
    if label and is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"):
        prefix = f"\x1b[1;{COLOURS[label.exit_status]}m{prefix}\x1b[0m"
    body = "\n" + safe(details.rstrip("\n"), keep="\t\n") + "\n" if details else ""
    sys.stdout.write(f"{prefix}{safe(line)}{body}\n")
    sys.stdout.flush()


def warn(message: str, details: str = "", kind: str = "warning") -> None:
    Progress.erase()
    body = safe(details.rstrip("\n"), keep="\t\n") + "\n" if details else ""
    sys.stderr.write(f"judge: {kind}: {safe(message)}\n{body}")


def complain(error: JudgeError | OSError) -> None:
    warn(cause(error), getattr(error, "details", ""), kind="error")


def command_for(command: str, problem: str) -> str:
    """A command to suggest, in the form that the user is already using."""
    if "MAKELEVEL" in os.environ:
        return f"make {command} P={shlex.quote(problem)}"
    program = "python3 -m judge" if sys.argv[0].endswith("__main__.py") else "judge"
    return f"{program} {command} {shlex.quote(problem)}"


def show_case(case: Case, result: Result, in_full: bool = True) -> None:
    figures = f"{result.used.cpu_seconds:.2f} s, {result.used.memory_mb:.0f} MB"
    line = f"{case.input or case.expected}: {result.message or figures}"
    say(line, result.details if in_full else "", label=result)


def show_stored(case: Case, written: bool) -> None:
    news = f"stored {case.input} and {case.expected.name}" if written and case.expected else ""
    say(news or f"that input is there already, as {case.input}")


class Report:
    """A line for each problem, below its failures; or one JSON object at the end."""

    def __init__(self, verbose: bool = False, as_json: bool = False) -> None:
        self.verbose, self.as_json = verbose, as_json
        self.rows: list[dict[str, object]] = []
        self.exit_status = self.cases_done = 0

    def record(self, problem: str, case: str, result: Result) -> None:
        self.exit_status = max(self.exit_status, result.exit_status)
        if self.as_json:
            self.rows.append(
                {
                    "problem": problem,
                    "case": case,
                    "verdict": result.verdict,
                    "cpu_seconds": round(result.used.cpu_seconds, 4),
                    "wall_seconds": round(result.used.wall_seconds, 4),
                    "memory_mb": round(result.used.memory_mb, 1),
                    "message": result.message,
                }
            )

    def broken(self, problem: str, error: JudgeError | OSError) -> None:
        complain(error)
        self.record(problem, "", Result("JE", cause(error)))

    def problem(self, problem: Problem, judged: Iterable[tuple[Case, Result]], width: int) -> None:
        name, worst = name_of(problem.folder), Result("AC")
        passed = failed = 0
        slowest = peak = 0.0
        for case, result in judged:
            self.record(name, case.name, result)
            self.cases_done += 1
            passed += result.verdict == "AC"
            failed += result.verdict != "AC"
            worst = max(worst, result, key=lambda each: each.exit_status)
            slowest, peak = max(slowest, result.used.cpu_seconds), max(peak, result.used.memory_mb)
            if not self.as_json and (self.verbose or result.verdict != "AC"):
                show_case(case, result, in_full=failed <= FAILURES_IN_FULL)
        if not self.as_json:
            score, limit = f"{passed}/{passed + failed}", problem.settings.time_limit
            figures = f"slowest {slowest:.2f} s of {limit:g} s  peak {peak:.0f} MB"
            say(f"{name:{width}}  {score:>5} passed  {figures}", label=worst)

    def finish(self) -> None:
        if self.as_json:
            import json  # only --json pays for the import

            Progress.erase()
            print(json.dumps({"cases": self.rows}), flush=True)
