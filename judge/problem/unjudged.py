"""Finds the files that a user may take for cases, and that are not judged."""

import os
import re
from pathlib import Path

from judge.errors import JudgeError, Warn
from judge.problem.cases import (
    CASE_FOLDERS,
    NOT_KATTIS_CASES,
    NOTES,
    Case,
    answer_path,
    case_file,
    files_beside,
    paired,
    suggests_a_case,
)
from judge.problem.folders import HIDDEN, files_below, is_foreign, listed, natural_order
from judge.problem.layout import problems_at
from judge.problem.settings import Settings

KATTIS_FOLDERS = r"(attachments|generators|include|submissions|\w+_validators?)/"


def is_more_than_scratch(name: str) -> bool:
    """Tell 1.in and in0 from the input.txt that lies beside many a solution."""
    return bool(case_file(name) or (suggests_a_case(name) and re.search("[0-9]", name)))


def suspects_in_problem(folder: Path, settings: Settings) -> list[str]:
    """List the files that may be meant as cases, whether or not they are judged."""
    elsewhere = set(problems_at(folder))  # problems inside it are judged by themselves

    def skip(sub: Path) -> bool:
        return sub.name.startswith(HIDDEN) or sub in elsewhere or is_foreign(sub)

    files = [file for file in files_below(folder, skip) if "/" in file]
    if (folder / "problem.yaml").exists():
        files = [f for f in files if not re.match(f"{NOT_KATTIS_CASES}|{KATTIS_FOLDERS}", f)]

    suspects = [name for name in files_beside(folder, settings) if is_more_than_scratch(name)]
    in_other_folders = []
    for file in files:
        top, name = file.partition("/")[0], file.rpartition("/")[2]
        if top not in CASE_FOLDERS:
            in_other_folders.append(file)
        elif suggests_a_case(name) or (top == "samples" and not re.fullmatch(NOTES, name)):
            suspects.append(file)
    for case in paired(Path(), in_other_folders, needs_answers=not settings.interactive):
        suspects += [str(path) for path in (case.input, case.expected) if path]
    return suspects


def suspects_below(folder: Path) -> list[str]:
    return [file for file in files_below(folder) if suggests_a_case(file)]


def unjudged_among(suspects: list[str], folder: Path, cases: list[Case]) -> list[str]:
    judged = [path for case in cases for path in (case.input, case.expected) if path]
    names = {str(path) for path in judged}
    above = "" if folder == Path() else f"{folder}/"
    unjudged = [file for file in suspects if above + file not in names]
    if unjudged:  # only then, since resolving each of 10,000 files is slow
        # Tools save a run's X.out beside X.ans. In samples/, a person put it there.
        outside = (case for case in cases if not case.name.startswith("samples/"))
        judged += [answer_path(case.input) for case in outside if case.input]
        targets = set(map(os.path.realpath, judged))
        unjudged = [file for file in unjudged if os.path.realpath(folder / file) not in targets]
    return sorted(unjudged, key=natural_order)


def check_cases(
    folder: Path, cases: list[Case], suspects: list[str], home: Path, warn: Warn
) -> None:
    """Name the suspects that are not judged, and refuse no cases. New cases belong in `home`."""
    if unjudged := unjudged_among(suspects, folder, cases):
        advice = f"a case is a pair such as {home}/NAME.in and NAME.out"
        warn(f"{folder}: not judged: {listed(unjudged)}; {advice}")
    if not cases:
        raise JudgeError(f"no cases: put 01.in and 01.out in {home}")
