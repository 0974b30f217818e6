"""Which folders are problems, and what they are called. The rules are in docs/problems.md."""

import os
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path

from judge.problem.cases import CASE_FOLDERS, case_file, is_input, paired
from judge.problem.folders import HIDDEN, PROBLEMS, files_below, files_in, is_foreign, subfolders
from judge.problem.sources import SOLUTION_FILES, solution_candidates

MARKERS = (*SOLUTION_FILES, "problem.toml", "problem.yaml")


class Sign(IntEnum):
    """How plainly a folder is a problem."""

    NONE = 0
    LOOSE_FILES = 1  # a source file of any name, or an input
    MARKER = 2  # solution.py, main.cpp, problem.toml and the like
    CASE_FOLDER = 3  # a samples/, even if it is empty; or another folder of cases
    COMPLETE = 4  # a solution and cases


def holds(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.exists(folder / name) for name in names)


def holds_cases(folder: Path) -> bool:
    try:
        return any(map(case_file, files_below(folder)))
    except OSError:  # judging will report that
        return True


def sign_of(folder: Path, has_filed_cases: bool) -> Sign:
    files = files_in(folder)
    has_source = bool(files and solution_candidates(folder))
    if has_source and (has_filed_cases or paired(folder, files)):
        return Sign.COMPLETE
    if has_filed_cases or (folder / "samples").is_dir():
        return Sign.CASE_FOLDER
    if any(name in MARKERS for name in files):
        return Sign.MARKER
    has_input = any(map(is_input, files))
    if PROBLEMS.name in Path(os.path.abspath(folder)).parent.parts:
        return Sign.LOOSE_FILES if has_source or has_input else Sign.NONE
    return Sign.LOOSE_FILES if has_source and has_input else Sign.NONE  # it may be a library


class Search:
    """One walk down from a folder, which reads each real folder once."""

    def __init__(self, top: Path) -> None:
        self.top = top.resolve()
        self.seen = {self.top, *self.top.parents}

    def is_new(self, folder: Path) -> bool:
        """Note the folder as seen. A link is not new if the walk reaches its target anyway."""
        real = folder.resolve()
        if real in self.seen:
            return False
        if folder.is_symlink() and real.is_relative_to(self.top):
            parts = real.relative_to(self.top).parts
            if not any(part.startswith(HIDDEN) for part in parts):
                return False
        self.seen.add(real)
        return True

    def despite_its_name(self, folder: Path) -> dict[Path, Sign]:
        """Return the problems at a folder called test, data or the like; none if it holds cases."""
        owner = folder.parent
        if holds(owner, MARKERS) or solution_candidates(owner):
            is_problem = holds(folder, MARKERS) and holds(folder, CASE_FOLDERS)
            return self.problems(folder) if is_problem else {}
        found = self.problems(folder) if self.is_new(folder) else {}
        readable = (each for each in found if not is_foreign(each))
        if any(holds(each, MARKERS) or solution_candidates(each) for each in readable):
            return found
        return {}

    def problems(self, folder: Path) -> dict[Path, Sign]:
        """Return the problems at or below the folder."""
        if is_foreign(folder) or not folder.is_dir():
            return {}
        if holds(folder, ["problem.yaml"]):
            return {folder: Sign.COMPLETE}
        subs = subfolders(folder)
        named = {sub: self.despite_its_name(sub) for sub in subs if sub.name in CASE_FOLDERS}
        has_filed_cases = any(holds_cases(sub) for sub in named if not named[sub])
        own = sign_of(folder, has_filed_cases)
        if own == Sign.COMPLETE and has_filed_cases:
            return {folder: own}

        inside: dict[Path, Sign] = {}
        for sub in subs:
            if sub in named:
                inside |= named[sub]
            elif self.is_new(sub):
                inside |= self.problems(sub)
        plainest = max(inside.values(), default=Sign.NONE)
        if plainest == Sign.COMPLETE:
            is_both = own == Sign.COMPLETE and holds(folder, MARKERS)
            return {folder: own} | inside if is_both else inside
        return {folder: own} if own and own >= plainest else inside

    def entries(self, folder: Path) -> list[Path]:
        """Return the problems in problems/, where a folder with none in it counts as one."""
        found: list[Path] = []
        for sub in subfolders(folder):
            if self.is_new(sub) and not holds(sub, ["pyvenv.cfg"]):
                problems = self.problems(sub)
                has_links = not is_foreign(sub) and any(map(Path.is_symlink, subfolders(sub)))
                found += problems or ([] if has_links else [sub])
        return found


def problems_at(folder: Path) -> list[Path]:
    """Return the folder itself if it is a problem, and the problems at any depth in a contest."""
    search = Search(folder)
    if search.top == PROBLEMS.resolve():
        return search.entries(folder)
    return list(search.problems(folder))


def can_hold_problems(folder: Path) -> bool:
    """Tell whether a new problem in this folder would be found, and would hide nothing."""
    if folder.is_file():
        return False
    return Search(folder).problems(folder).get(folder, Sign.NONE) < Sign.CASE_FOLDER


def name_of(folder: Path, searched: Path | None = None) -> str:
    """Return its path below a folder called problems, or else below the searched folder."""
    path = Path(os.path.abspath(folder))
    bases = [parent for parent in path.parents if parent.name == PROBLEMS.name]
    if searched and (base := Path(os.path.abspath(searched))) in path.parents:
        bases.append(base)
    return str(path.relative_to(bases[0])) if bases else path.name
