"""Writes problem folders and cases: whole or not at all, and never over anything."""

import fcntl
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from judge import view
from judge.compare import first_mismatch
from judge.errors import JudgeError
from judge.problem import Case, Problem, find_cases
from judge.settings import Settings, to_toml
from judge.text import read_clean

LONGEST_SLUG = 50  # characters of up to 4 bytes; a file name may have 255 bytes
TEMPLATE = """\
import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    raise NotImplementedError(f"read {len(tokens)} tokens; now solve the problem")


if __name__ == "__main__":
    main()
"""


def slug(text: str, separator: str) -> str:
    """The letters, accents and digits of any script, as part of a file name."""
    text = unicodedata.normalize("NFC", text.lower())
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return separator.join(words.split())[:LONGEST_SLUG].rstrip(separator)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time, among threads and processes alike."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def create_problem(folder: Path, settings: Settings) -> Problem:
    folder.parent.mkdir(exist_ok=True)
    folder.mkdir()
    try:
        (folder / "samples").mkdir()
        (folder / "solution.py").write_text(TEMPLATE, encoding="utf-8")
        (folder / "problem.toml").write_text(to_toml(settings), encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise
    return Problem(folder, settings)


def write_together(files: dict[Path, bytes]) -> None:
    """The caller holds the folder's lock. Hidden drafts first, then the quick renames."""
    drafts = {path: path.with_name(f".draft{path.suffix}") for path in files}
    for path in filter(os.path.lexists, files):
        raise JudgeError(f"{path} is in the way")
    try:
        for path, draft in drafts.items():
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.rename(path)
    except BaseException:
        for path in [*drafts.values(), *files]:
            path.unlink(missing_ok=True)
        raise


def fingerprint(stdin: bytes) -> bytes:
    return sha256(stdin.rstrip(b"\n")).digest()  # a paste often gains a blank line


class Samples:
    """A problem's cases, looked up by input. To add, hold the folder's lock from the start."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.by_input: dict[bytes, Case] = {}
        for case in find_cases(problem.folder):
            with suppress(JudgeError, OSError):  # judging reports an unreadable case
                if case.input:
                    self.by_input.setdefault(fingerprint(read_clean(case.input)), case)

    def find(self, stdin: bytes) -> Case | None:
        return self.by_input.get(fingerprint(stdin))

    def add(self, stdin: bytes, expected: bytes, label: str = "") -> tuple[Case, bool]:
        """The case with this input, and whether anything had to be written."""
        case = self.find(stdin)
        if case and case.expected:
            stored = read_clean(case.expected)
            if mismatch := first_mismatch(stored, expected, self.problem.settings):
                raise JudgeError(
                    f"{case.input} has the same input but another expected output; nothing stored",
                    view.side_by_side(stored, expected, mismatch, titles=("stored", "new")),
                )
            return case, False
        if case and case.input:  # it lacks only its expected output
            path = case.input.with_name(f"{Path(case.name).name}.out")
            write_together({path: expected})
            case = case._replace(expected=path)
        else:
            stem = self.next_stem(label)
            paths = [self.problem.folder / f"{stem}.{suffix}" for suffix in ("in", "out")]
            write_together(dict(zip(paths, (stdin, expected), strict=True)))
            case = Case(stem, *paths)
        self.by_input[fingerprint(stdin)] = case
        return case, True

    def next_stem(self, label: str) -> str:
        folder = self.problem.folder / "samples"
        folder.mkdir(exist_ok=True)
        taken = [
            int(found[0]) for name in os.listdir(folder) if (found := re.match("[0-9]+", name))
        ]
        return f"samples/{max(taken, default=0) + 1:02}-{slug(label, '-')}".removesuffix("-")


def add_sample(problem: Problem, stdin: bytes, expected: bytes, label: str) -> tuple[Case, bool]:
    with locked(problem.folder):
        return Samples(problem).add(stdin, expected, label)
