"""A folder of built things, which several judges may use at once."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.launcher import MB, remove

SIZE_LIMIT_MB = 512
IN_USE_SECONDS = 600  # another judge may still be running what it took this recently


def entry_for(*ingredients: object) -> Path:
    home = os.environ.get("XDG_CACHE_HOME", "")
    base = Path(home if os.path.isabs(home) else os.path.expanduser("~/.cache"))
    return base / "judge" / hashlib.sha256(repr(ingredients).encode()).hexdigest()[:32]


def is_built(entry: Path) -> bool:
    with suppress(OSError):
        os.utime(entry)  # the least recently used goes first
    return entry.is_dir()


@contextmanager
def building(entry: Path) -> Iterator[Path]:
    """A draft folder, which becomes the entry whole or not at all."""
    draft = entry.with_name(f"draft-{os.urandom(8).hex()}")
    try:
        draft.mkdir(parents=True)
    except OSError as error:
        why = f"{entry.parent}: {error.strerror}"
        raise JudgeError(f"{why}; set XDG_CACHE_HOME to a folder that you can write to") from None
    try:
        yield draft
        with suppress(OSError):  # another judge was first, with the same result
            draft.rename(entry)
    finally:
        remove(str(draft))
    trim(entry.parent)


def trim(cache: Path) -> None:
    with suppress(OSError):  # another judge is trimming too
        total = 0
        for entry in sorted(cache.iterdir(), key=os.path.getmtime, reverse=True):
            total += sum(map(os.path.getsize, entry.rglob("*")))
            if (
                total > SIZE_LIMIT_MB * MB
                and os.path.getmtime(entry) < time.time() - IN_USE_SECONDS
            ):
                remove(str(entry.rename(cache / f"old-{entry.name[-32:]}")))  # never seen half gone
