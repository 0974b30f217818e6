"""All printing. Text from files and programs is escaped on its way out."""

import os
import sys
import time
from collections.abc import Callable
from typing import TextIO

from judge.errors import JudgeError
from judge.report import wording
from judge.report.escaping import safe
from judge.result import Result

LAYOUT = "\t\n"
COLOURS = {0: 32, 1: 31, 2: 33}  # by exit status: green, red, yellow


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def shown(line: str, details: str) -> str:
    return f"{safe(line)}\n{safe(details, keep=LAYOUT)}".rstrip("\n") + "\n"


class Terminal:
    def __init__(self) -> None:
        self.out = sys.stdout  # stderr, for a command whose stdout is a file's contents
        self.progress_due = time.monotonic() + 0.5
        self.showing_progress = False

    def announce(self, text: str) -> None:
        """Show one self-erasing line, on a terminal's stderr only."""
        if is_terminal(sys.stderr):
            self.showing_progress = True
            width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
            print(f"\r\x1b[K{safe(text)[:width]}", end="", file=sys.stderr, flush=True)

    def progress(self, describe: Callable[[], str]) -> Callable[[], None]:
        """Return a function to call while waiting. It announces soon, and not too often."""

        def update() -> None:
            if time.monotonic() >= self.progress_due:
                self.progress_due = time.monotonic() + 0.1
                self.announce(describe())

        return update

    def erase_progress(self) -> None:
        if self.showing_progress:
            self.showing_progress = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def write(self, stream: TextIO, text: str) -> None:
        self.erase_progress()
        stream.write(text)
        stream.flush()

    def say(self, line: str, details: str = "", *, label: Result | None = None) -> None:
        prefix = f"{label.verdict:4}" if label else ""
        if label and is_terminal(self.out) and not os.environ.get("NO_COLOR"):
            prefix = f"\x1b[1;{COLOURS[label.exit_status]}m{prefix}\x1b[0m"
        blank_line = "\n" if details else ""
        self.write(self.out, prefix + shown(line, details) + blank_line)

    def aside(self, line: str, details: str = "") -> None:
        """Say something on stderr."""
        self.write(sys.stderr, shown(line, details))

    def warn(self, message: str) -> None:
        self.aside(f"judge: warning: {message}")

    def complain(self, error: JudgeError | OSError) -> None:
        message, details = wording.explain(error)
        self.aside(f"judge: error: {message}", details)

    def emit(self, data: bytes) -> None:
        """Write a file's contents to stdout: byte for byte, except to a terminal."""
        if sys.stdout.isatty():
            text = data.decode(errors="surrogateescape").replace("\r\n", "\n")
            if text:
                self.write(sys.stdout, safe(text.removesuffix("\n"), keep=LAYOUT) + "\n")
        else:
            self.erase_progress()
            with open(sys.stdout.fileno(), "wb", closefd=False) as stdout:
                stdout.write(data)
