"""Writes cases: whole or not at all, and never over an answer."""

import fcntl
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.cases import Case, answer_path, find_cases
from judge.problem.settings import Settings
from judge.problem.text import read_text, with_final_newline

LONGEST_SLUG = 50  # characters of up to 4 bytes; a file name may have 255 bytes


def slug(text: str, separator: str) -> str:
    """Keep the letters, accents and digits of any script, as part of a file name."""
    text = unicodedata.normalize("NFC", text.lower())
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return separator.join(words.split())[:LONGEST_SLUG].rstrip(separator)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Let in one writer at a time, among threads and processes alike."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def write_together(files: dict[Path, bytes], replacing: Path | None = None) -> None:
    """Write all the files or none, by way of hidden drafts. The caller holds the lock."""
    drafts = {path: path.with_name(f".draft{path.suffix}") for path in files}
    new = [path for path in files if path != replacing]
    if existing := [path for path in new if os.path.lexists(path)]:
        raise JudgeError(f"{existing[0]} is in the way")
    try:
        for path, draft in drafts.items():
            draft.unlink(missing_ok=True)  # it may be a link to some other file
            with open(draft, "xb") as file:
                file.write(files[path])
        for path, draft in drafts.items():
            draft.rename(path)
    except BaseException:
        for path in [*drafts.values(), *new]:
            path.unlink(missing_ok=True)
        raise


def fingerprint(stdin: bytes) -> bytes:
    return sha256(stdin.rstrip(b"\n")).digest()  # a paste often gains a blank line


def keep_input(folder: Path, stdin: bytes) -> Path:
    """Store an input with no known answer, under a name that does not make it a case."""
    path = folder / f"failing-{fingerprint(stdin).hex()[:6]}.txt"
    with locked(folder):
        if not (path.is_file() and path.read_bytes() == stdin):
            write_together({path: stdin})
    return path


class Samples:
    """A problem's cases, looked up by input. To add, hold the folder's lock from the start."""

    def __init__(self, folder: Path, settings: Settings, has_checker: bool = False) -> None:
        self.folder = folder
        self.settings = settings
        self.has_checker = has_checker
        self.by_input: dict[bytes, Case] = {}
        for case in find_cases(folder, settings):
            with suppress(JudgeError, OSError):  # judging reports an unreadable case
                if case.input:
                    self.by_input.setdefault(fingerprint(read_text(case.input)), case)
        names = os.listdir(folder / "samples") if (folder / "samples").is_dir() else []
        numbers = (re.match("[0-9]+", name) for name in names)
        self.last_number = max((int(found[0]) for found in numbers if found), default=0)

    def find(self, stdin: bytes) -> Case | None:
        return self.by_input.get(fingerprint(stdin))

    def placeholder_of(self, case: Case) -> Path | None:
        """Return its answer file, if that is the empty one that stress stores beside a checker."""
        if self.has_checker and case.is_from_stress and case.expected:
            return None if read_text(case.expected) else case.expected
        return None

    def add(self, stdin: bytes, expected: bytes | None, label: str = "") -> tuple[Case, bool]:
        """Return the case with this input, and whether anything had to be written."""
        if expected and not self.settings.final_newline_counts:
            expected = with_final_newline(expected)
        known = self.find(stdin)
        if known and expected and (placeholder := self.placeholder_of(known)):
            write_together({placeholder: expected}, replacing=placeholder)
            return known, True
        if known and (known.expected or expected is None):
            return known, False
        if known and known.input:  # it lacks only its expected output
            name, input_path = known.name, known.input
            files = {}
        else:
            (self.folder / "samples").mkdir(exist_ok=True)
            self.last_number += 1
            name = f"samples/{self.last_number:02}-{slug(label, '-')}".removesuffix("-")
            input_path = self.folder / f"{name}.in"
            files = {input_path: stdin}
        case = Case(name, input_path, None)
        if expected is not None:
            files[answer_path(input_path)] = expected
            case = case._replace(expected=answer_path(input_path))
        write_together(files)
        self.by_input[fingerprint(stdin)] = case
        return case, True
