"""A good output -> one that is well formed and plainly wrong, to see if a helper judges. Pure."""

import re

# Negative, since a checker may take any larger number. Changed letters would mislead sound helpers.
WRONG_NUMBER = b"-918273645"
NUMBER = rb"[-+]?\b\d+(?:\.\d+)?(?:[eE][-+]?\d+)?\b"


def wrong_answer(good: bytes) -> bytes | None:
    """Replace each number in the last line that is not blank. Return None if that has none."""
    start = good.rstrip().rfind(b"\n") + 1
    wrong = good[:start] + re.sub(NUMBER, WRONG_NUMBER, good[start:])
    return None if wrong == good else wrong
