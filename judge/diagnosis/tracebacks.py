"""What Python wrote as a program ended -> the deepest line of the user's own file."""

import dis
import os
import re
import warnings
from contextlib import suppress
from pathlib import Path
from types import CodeType

from judge.diagnosis import excerpts
from judge.diagnosis.evidence import with_stderr
from judge.execution.program import Program, Run
from judge.problem.template import text_of
from judge.result import Position, Result

# What follows the file's name in a frame; then only indented or blank lines, as deeper frames are.
FRAME = rb"(?P<line>-?\d+)(?:, in (?P<function>.*))?(?:\n(?: .*)?)*+"
THREAD_CRASH = rb"Exception in thread .*:\nTraceback .*(?P<frames>(?:\n(?: .*)?)+)\n(?P<error>\S.*)"
NO_LINE = -1


def loops_that_end_on_no_line(source: Path, function: str) -> list[int]:
    """Return their first lines. Python 3.11 ends a `for` so if its last statement is an `if`."""
    lines = set()
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        codes = [compile(source.read_bytes(), source, "exec")]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            if code.co_name == function:
                line_at = [line for line, *_ in code.co_positions()]  # of every two bytes
                for step in dis.get_instructions(code):
                    if step.opname == "JUMP_BACKWARD" and not line_at[step.offset // 2]:
                        lines.add(line_at[step.argval // 2])
    return sorted(filter(None, lines))


def deepest_position(frames: bytes, program: Program) -> Position | None:
    """Read a text that ends with a traceback's frames, without the exception below them."""
    _, own_file, rest = frames.rpartition(b'  File "%s", line ' % os.fsencode(program.file))
    found = re.fullmatch(FRAME, rest)
    if not (own_file and found):
        return None
    numbers, function = [int(found["line"])], os.fsdecode(found["function"] or b"")
    if numbers == [NO_LINE]:
        numbers = loops_that_end_on_no_line(program.path, function)
    source = text_of(program.path)
    lines = {number: excerpts.line_of(source, number) for number in numbers}
    return Position(lines, function) if lines else None


def position_of_crash(run: Run) -> Position | None:
    frames, _, _exception = run.stderr.rstrip().rpartition(b"\n")
    return deepest_position(frames, run.program)


def crash_in_thread(run: Run) -> Result | None:
    """Return the first exception that ended a thread, and where. Python still exits with 0."""
    found = re.search(THREAD_CRASH, run.stderr)
    if not (found and run.program.interpreter):
        return None
    exception = excerpts.head(found["error"], excerpts.LONGEST_NOTE)
    position = deepest_position(found["frames"], run.program)
    return with_stderr(Result("RE", "exception", exception, position=position), run)


def position_at_limit(run: Run) -> Position | None:
    frames, exception, _ = run.interruption.partition(b"\nKeyboardInterrupt")
    if not exception or b'/threading.py", line' in frames:  # cut short, or waiting for a thread
        return None
    return deepest_position(frames, run.program)
