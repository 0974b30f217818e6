"""A folder of built things, which several judges may use at once."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from judge.execution.launcher import MB, remove

SIZE_LIMIT_MB = 512
IN_USE_SECONDS = 600  # another judge may still be running what it took this recently


def entry_for(*ingredients: object) -> Path:
    home = os.environ.get("XDG_CACHE_HOME", "")
    base = Path(home if os.path.isabs(home) else os.path.expanduser("~/.cache"))
    return base / "judge" / hashlib.sha256(repr(ingredients).encode()).hexdigest()[:32]


def is_built(entry: Path, *files: str) -> bool:
    """Tell whether the entry has these files. If a cleaner took some, remove what is left."""
    with suppress(OSError):
        os.utime(entry)  # the least recently used goes first
    if not entry.is_dir():
        return False
    if all((entry / file).is_file() for file in files):
        return True
    with suppress(OSError):  # another judge was first
        discard(entry)
    return False


def discard(entry: Path) -> None:
    old = entry.rename(entry.with_name(f"old-{os.urandom(8).hex()}"))  # never seen half gone
    remove(str(old))


@contextmanager
def building(entry: Path) -> Iterator[Path]:
    """Give a draft folder, which becomes the entry whole or not at all."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=entry.parent) as draft:
        yield Path(draft)
        with suppress(OSError):  # another judge was first, with the same result
            os.rename(draft, entry)
    trim(entry.parent)


def keep(name: str, data: bytes) -> Path:
    """Return the path of a file with this name and data, which counts as just used."""
    entry = entry_for(name, data)
    if not is_built(entry, name):
        with building(entry) as draft:
            (draft / name).write_bytes(data)
    return entry / name


def trim(cache: Path) -> None:
    with suppress(OSError):  # another judge is trimming too
        total = 0
        for entry in sorted(cache.iterdir(), key=os.path.getmtime, reverse=True):
            total += sum(map(os.path.getsize, entry.rglob("*")))
            is_in_use = os.path.getmtime(entry) > time.time() - IN_USE_SECONDS
            if total > SIZE_LIMIT_MB * MB and not is_in_use:
                discard(entry)
