"""Finds a problem's cases, under the names that people and their tools give them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.problem.folders import files_below, files_in, natural_order
from judge.problem.settings import Settings
from judge.problem.sources import OTHER_LANGUAGES, SUFFIXES
from judge.problem.text import read_text, with_final_newline

# Only cases lie in these, so half a pair of X.in and X.out there is an error. Elsewhere, and under
# the other names, it may be a scratch file.
STRICT_FOLDERS = ("samples", "test", "data")
CASE_FOLDERS = (*STRICT_FOLDERS, "tests")
KATTIS_GROUPS = ("data/sample/", "data/secret/")
NOT_KATTIS_CASES = r"data/(invalid_[^/]*|valid_output|bad|testing_tool_test|.*\.files)/"


# The ways to name a case's files. They share a `key`, and differ in their `part`.
BY_SUFFIX = r"(?P<key>.+)\.(?P<part>in|out|ans)(?:\.txt)?"  # Notepad adds .txt
NAMINGS = (
    BY_SUFFIX,
    r"(?P<part>in|out|ans)(?P<key>(?:put)?[-_]?[0-9]+)\.txt",  # in1.txt, input01.txt
    r"(?P<key>[0-9]+)(?P<part>|\.a)",  # Polygon's 04 and 04.a
)
POLYGON_PARTS = {"": "in", ".a": "ans"}
# For files that are no cases by those names, but may be meant as such: in0, say.
INPUT_WORDS = "in|input"
CASE_WORDS = f"{INPUT_WORDS}|out|output|ans|answer|expected"
NOTES = r"(?is)(readme|notes?)(\..*)?|.*\.(md|rst|pdf|html|png|jpe?g|svg|desc|hint)"


class CaseFile(NamedTuple):
    naming: str
    key: str  # with the folders above it
    part: str  # in, out or ans


class Case(NamedTuple):
    """One of the two files may be missing, which the verdict then reports."""

    name: str
    input: Path | None
    expected: Path | None

    @property
    def is_from_stress(self) -> bool:
        return bool(re.fullmatch(r"samples/\d+-seed-\d+", self.name))

    def read(self) -> tuple[bytes, bytes]:
        """Return the input and the answer. A missing one is empty."""
        stdin = with_final_newline(read_text(self.input)) if self.input else b""
        answer = read_text(self.expected) if self.expected else b""
        return stdin, answer


def case_file(file: str) -> CaseFile | None:
    """Read a relative path as part of a case, if it is named like one."""
    above, slash, name = file.rpartition("/")
    for naming in NAMINGS:
        if match := re.fullmatch(naming, name, re.IGNORECASE | re.DOTALL):
            part = match["part"].lower()
            return CaseFile(naming, above + slash + match["key"], POLYGON_PARTS.get(part, part))
    return None


def is_input(file: str) -> bool:
    found = case_file(file)
    return found is not None and found.part == "in"


def is_named_with(words: str, file: str) -> bool:
    """Tell whether one of the words is in the name of a file that is neither notes nor code."""
    name = file.rpartition("/")[2]
    is_text = not (re.fullmatch(NOTES, name) or name.endswith(SUFFIXES + OTHER_LANGUAGES))
    return is_text and bool(re.search(f"(?i)(?<![a-z])({words})(?![a-z])", name))


def suggests_an_input(file: str) -> bool:
    return is_input(file) or is_named_with(INPUT_WORDS, file)


def suggests_a_case(file: str) -> bool:
    return bool(case_file(file)) or is_named_with(CASE_WORDS, file)


def paired(
    folder: Path, files: Iterable[str], strict: bool = False, needs_answers: bool = True
) -> list[Case]:
    """Return the cases among files that are given relative to the folder."""
    groups: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for file in sorted(files):
        if found := case_file(file):
            twin = groups[found.naming, found.key].setdefault(found.part, file)
            if twin != file and strict and found.naming == BY_SUFFIX:
                both = f"{folder / file} and {Path(twin).name}"
                raise JudgeError(f"{both} are the same part of one case: keep one")
    cases = []
    for (naming, key), parts in groups.items():
        stdin = folder / parts["in"] if "in" in parts else None
        answer = parts.get("ans") or parts.get("out")
        expected = folder / answer if answer else None
        is_whole = stdin and (expected or not needs_answers)
        if is_whole or (strict and naming == BY_SUFFIX):
            name = key if naming == BY_SUFFIX else os.path.splitext(parts["in"])[0]
            cases.append(Case(name, stdin, expected))
    return sorted(cases, key=lambda case: (natural_order(case.name), case.name))


def cases_below(folder: Path, settings: Settings) -> list[Case]:
    return paired(folder, files_below(folder), strict=True, needs_answers=not settings.interactive)


def files_beside(folder: Path, settings: Settings) -> list[str]:
    """List the files, but not what a run by hand leaves: the problem's own two, or an a.out."""
    skipped = {settings.input_file, settings.output_file}
    if not os.path.exists(folder / "a.in") or is_binary(folder / "a.out"):
        skipped.add("a.out")
    return [name for name in files_in(folder) if name not in skipped]


def is_binary(path: Path) -> bool:
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        return b"\0\0\0\0" in file.read(64)


def kattis_case_files(package: Path, files: list[str]) -> list[str]:
    """Keep those of the files below data/ that the format counts as cases."""
    if any((package / group).is_dir() for group in KATTIS_GROUPS):
        files = [file for file in files if file.startswith(KATTIS_GROUPS)]
    return [file for file in files if not re.match(NOT_KATTIS_CASES, file)]


def find_cases(folder: Path, settings: Settings) -> list[Case]:
    needs_answers = not settings.interactive
    cases = []
    for name in CASE_FOLDERS:
        if (folder / name).is_dir():
            files = [f"{name}/{file}" for file in files_below(folder / name)]
            if name == "data" and (folder / "problem.yaml").exists():
                files = kattis_case_files(folder, files)
            cases += paired(folder, files, name in STRICT_FOLDERS, needs_answers)
    return cases + paired(folder, files_beside(folder, settings), needs_answers=needs_answers)


def answer_path(stdin: Path) -> Path:
    """Return where the expected output for this input belongs."""
    if suffix := re.search(r"(?i)\.in(\.txt)?$", stdin.name):
        return stdin.with_name(stdin.name[: suffix.start()] + ".out")
    if stdin.name.isdecimal():
        return stdin.with_name(f"{stdin.name}.a")
    return stdin.with_name("out" + stdin.name[len("in") :])


def number_of(case: Case) -> int | None:
    digits = re.search("[0-9]+", case.name.rpartition("/")[2])
    return int(digits[0]) if digits else None


def select_cases(cases: list[Case], query: str) -> list[Case]:
    """Match by number, else by whole name or path, else by part of the name."""
    number = int(query) if re.fullmatch("[0-9]{1,255}", query) else -1
    return (
        [case for case in cases if number_of(case) == number]
        or [case for case in cases if query in (case.name, str(case.input or case.expected))]
        or [case for case in cases if query.casefold() in case.name.casefold()]
    )
