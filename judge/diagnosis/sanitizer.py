"""A C++ program's stderr -> what a sanitizer found, and where."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.diagnosis import excerpts
from judge.execution.program import Run

FATAL = rb"(?m)^.{0,20}(?:ERROR|WARNING): \w+Sanitizer: (?P<kind>.+?)(?: on | \(|:|$)"
UNDEFINED = rb"(?m)^.{1,4096}:\d+:\d+: runtime error: (?P<kind>.+)"  # the program goes on


class Finding(NamedTuple):
    summary: str  # such as "heap-buffer-overflow at a.cpp:7: cout << a[n];"
    report: bytes  # the sanitizer's first paragraph
    is_fatal: bool


def source_line(source: Path, report: bytes) -> str:
    """Return the first line of the program's own file that the report names, if there is one."""
    found = re.search(rb"(?<![^/\s])%s:(\d+)" % re.escape(os.fsencode(source.name)), report)
    if not found:
        return ""
    at = excerpts.position(source, int(found[1]))
    return f" at {source}:{at.line}: {at.text}" if at else ""


def finding_in(run: Run) -> Finding | None:
    if run.program.interpreter:
        return None
    if b"Sanitizer: " not in run.stderr and b": runtime error: " not in run.stderr:
        return None  # the patterns are too slow for a flood of debug text
    for pattern in (FATAL, UNDEFINED):
        if found := re.search(pattern, run.stderr):
            report = run.stderr[found.start() :].partition(b"\n\n")[0]
            kind = excerpts.head(found["kind"], 200)
            summary = kind + source_line(run.program.path, report)
            return Finding(summary, report, is_fatal=pattern == FATAL)
    return None
