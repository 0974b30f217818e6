"""What GCC or clang said -> the parts that point at the user's lines."""

import re

from judge.diagnosis import excerpts


def first_error(said: bytes) -> str:
    """Return one line. A linker's says more than the `error:` that follows it."""
    found = re.search(rb".*(?:error: |undefined |cannot find ).*", said)
    return excerpts.head(found[0] if found else said.partition(b"\n")[0], excerpts.LONGEST_NOTE)
