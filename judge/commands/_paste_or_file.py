"""Takes a text from a file, a pipe or a paste."""

import os
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.text import MB, SIZE_LIMIT_MB, clean, plain_text
from judge.report.terminal import Terminal

TERMINAL_LINE_LIMIT = 4095  # Linux silently drops the rest of a longer line


def read(path: Path | None) -> bytes:
    """Read a file, which may be a pipe, or else stdin."""
    with open(path, "rb") if path else open(0, "rb", closefd=False) as file:
        return plain_text(file.read(SIZE_LIMIT_MB * MB + 1), path or "stdin")


def ask(terminal: Terminal, what: str, aside: str = "") -> bytes:
    terminal.aside(f"Paste the {what}, then press Ctrl-D{aside}:")
    lines = [os.read(0, MB)]
    while lines[-1].endswith(b"\n"):  # a terminal returns part of a line only for Ctrl-D
        lines.append(os.read(0, MB))
    if lines[-1]:
        terminal.aside("")
    if any(len(line.rstrip(b"\n")) >= TERMINAL_LINE_LIMIT for line in lines):
        raise JudgeError("the terminal cut a long line; use --input FILE and --output FILE")
    return clean(b"".join(lines), f"the pasted {what}")
