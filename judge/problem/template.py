"""What a new problem starts as: the user's problems/.template/, or else our own solution.py."""

import os
from codecs import BOM_UTF8
from pathlib import Path

from judge.problem.folders import PROBLEMS
from judge.problem.text import unify_newlines

TEMPLATE = PROBLEMS / ".template"
SOLUTION = b"""\
import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    raise NotImplementedError(f"read {len(tokens)} tokens; now solve the problem")


if __name__ == "__main__":
    main()
"""


def text_of(path: Path) -> bytes:
    """Read a source file, without what an editor may change just by saving it."""
    return unify_newlines(path.read_bytes()).removeprefix(BOM_UTF8).rstrip()


def is_untouched(source: Path) -> bool:
    """Tell whether the file is still as it came from a template."""
    originals = [SOLUTION.rstrip()]
    for folder in Path(os.path.abspath(source)).parents:
        original = folder.parent / TEMPLATE / source.name
        if folder.name == PROBLEMS.name and original.is_file():
            originals.append(text_of(original))
    return source.is_file() and text_of(source) in originals
