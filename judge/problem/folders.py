"""Lists folders. Links are followed, as Kattis packages need, but no folder is read twice."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

PROBLEMS = Path("problems")
HIDDEN = (".", "__")  # what starts so is neither a source file nor a problem
MOST_LISTED = 8


def natural_order(name: str) -> list[str | int]:
    """Return a key by which 2 comes before 10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def listed(names: list[str], most: int = MOST_LISTED) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + more


def subfolders(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    names = [entry.name for entry in os.scandir(folder) if is_folder(entry)]
    visible = (name for name in names if not name.startswith(HIDDEN))
    return [folder / name for name in sorted(visible, key=natural_order)]


def is_folder(entry: os.DirEntry[str]) -> bool:
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # a link may loop


def is_foreign(folder: Path) -> bool:
    """Tell whether it is a venv, or a folder that we may not read."""
    return os.path.exists(folder / "pyvenv.cfg") or not os.access(folder, os.R_OK | os.X_OK)


def files_in(folder: Path) -> list[str]:
    """Return the names of all that is neither a folder nor hidden."""
    entries = (entry for entry in os.scandir(folder) if not entry.name.startswith("."))
    return [entry.name for entry in entries if not is_folder(entry)]


def files_below(top: Path, skip: Callable[[Path], bool] = lambda _: False) -> Iterator[str]:
    """Yield the files' paths from `top`, apart from hidden ones and those in skipped folders."""
    seen = set(top.resolve().parents)
    waiting = deque([""])
    while waiting:
        above = waiting.popleft()
        real = (top / above).resolve()
        if real in seen:
            continue
        seen.add(real)
        for entry in sorted(os.scandir(top / above), key=lambda entry: entry.name):
            if entry.name.startswith("."):
                continue
            if not is_folder(entry):
                yield above + entry.name
            elif skip(top / above / entry.name):
                continue
            elif entry.is_symlink():  # last, so that a folder is found under its own name
                waiting.append(f"{above}{entry.name}/")
            else:
                waiting.appendleft(f"{above}{entry.name}/")
