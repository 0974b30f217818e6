"""Python's tracebacks and stack dumps -> the exception, and the deepest line of the user's file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.diagnosis import excerpts
from judge.execution.program import Run
from judge.result import Position

FRAME = r'(?m)^  File "(?P<file>.*)", line (?P<line>[^\s,]+)(?:,? in (?P<function>.*))?\n'
STACK = r"(?m)^(?P<title>.*)\(most recent call first\):\n(?P<frames>(?: .*\n)*)"
TRACEBACK = r"(?:Traceback .*\n)?+(?P<frames>(?:(?: .*)?\n)*+)(?P<exception>.+)"
CHAIN_LINK = r"\n\n(?:During handling of the above exception|The above exception was).*\n\n"


class Raised(NamedTuple):
    exception: str  # its first line
    position: Position | None


def escaped(path: str) -> bytes:
    """Spell a path as a stack dump does."""
    return path.encode("ascii", "backslashreplace")


def own_position(frames: Iterable[re.Match[str]], run: Run) -> Position | None:
    """Return where the first frame in the user's file is, if Python knows its line."""
    own = escaped(run.program.file), escaped(run.file_run)
    for frame in frames:
        if escaped(frame["file"]) in own:
            number = int(frame["line"]) if frame["line"].isdecimal() else 0
            return excerpts.position(run.program, number, frame["function"] or "")
    return None


def raised_in(run: Run) -> Raised | None:
    """Read the traceback with which its last words start. Of a chain, the last one counts."""
    found = re.match(TRACEBACK, re.split(CHAIN_LINK, excerpts.decoded(run.last_words))[-1])
    if not found:
        return None
    frames = list(re.finditer(FRAME, found["frames"]))
    return Raised(found["exception"][: excerpts.LONGEST_NOTE], own_position(reversed(frames), run))


def position_in_stacks(run: Run) -> Position | None:
    """Prefer a thread that is not waiting for another, and then the one that was asked."""

    def rank(stack: re.Match[str]) -> tuple[bool, bool]:
        is_waiting = '/threading.py", line' in stack["frames"].partition("\n")[0]
        return is_waiting, not stack["title"].startswith("Current")

    for stack in sorted(re.finditer(STACK, excerpts.decoded(run.last_words)), key=rank):
        if position := own_position(re.finditer(FRAME, stack["frames"]), run):
            return position
    return None
