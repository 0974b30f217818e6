"""Would a solution still work as the only file that an online judge has?"""

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.errors import Warn
from judge.problem.sources import has_module_beside

SIZE_LIMIT = 64_000
# Popular templates import these in a branch for Python 2 or for PyPy.
OTHER_PYTHONS = (
    "__builtin__ future_builtins cStringIO StringIO cPickle Queue thread __pypy__".split()
)
QUOTED_INCLUDE = re.compile(r'\s*#\s*include\s*"(.+?)"')


def imports(source: bytes) -> Iterator[tuple[int, str]]:
    """Yield each import's line and top-level name; a relative one starts with a dot."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.lineno, "." * node.level + (node.module or "").partition(".")[0]


def python_obstacles(path: Path, source: bytes, warn: Warn) -> Iterator[str]:
    try:
        for line, name in imports(source):
            if name[0] == "." or has_module_beside(path, name):
                yield f"{path}:{line} imports {name}, a file that will not be there"
            elif name not in sys.stdlib_module_names and name not in OTHER_PYTHONS:
                warn(f"{path}:{line} imports {name}, which the online judge may not have")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        # The cases decide that: the solution's interpreter may be newer than ours.
        warn(f"{path} is not valid Python for the judge, so its imports are not checked: {error}")


def obstacles(path: Path, source: bytes, warn: Warn) -> Iterator[str]:
    if len(source) >= SIZE_LIMIT:
        yield f"{path} has {len(source):,} bytes; it must stay under {SIZE_LIMIT:,}"
    try:
        source.decode()
    except UnicodeDecodeError:
        warn(f"{path} is not UTF-8, so its non-ASCII text changes when pasted: save it as UTF-8")
    if path.suffix == ".py":
        yield from python_obstacles(path, source, warn)


def includes_of(path: Path, source: bytes, local_headers: Sequence[str]) -> Iterator[str]:
    """Name each line that includes one of these headers."""
    names = {Path(header).name for header in local_headers}
    for line, text in enumerate(source.decode("utf-8-sig", "replace").splitlines(), 1):
        if (found := QUOTED_INCLUDE.match(text)) and Path(found[1]).name in names:
            yield f"{path}:{line} includes {found[1]}, a file that will not be there"
