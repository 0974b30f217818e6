"""What GCC or clang said -> the parts that point at the user's lines."""

import os
import re
from collections.abc import Iterator

from judge.diagnosis import excerpts
from judge.diagnosis.excerpts import LONGEST_NOTE, SMALL_BYTES, clipped
from judge.execution import cache
from judge.execution.program import Program
from judge.result import Excerpt

MOST_MESSAGES = 10
MESSAGE = re.compile(
    r"(?m)^(?P<text>(?P<file>\S.*?):\d+: (?:fatal )?(?P<kind>error|warning): .*)"
    r"(?:(?:\n *\d* \|.*){1,2}|\n.*\n[ ~]*\^.*)?"  # its line: in a margin, or bare up to clang 16
)
# How they name the place that led into the library: GCC above a message, and clang below it.
LED_THERE_ABOVE = r"%s:(\d+):(\d+)(?::   required |[:,]\n)"
LED_THERE_BELOW = r"%s:(\d+):(\d+): note: .* (?:requested|required) here"
# A warning or a note with its quoted lines, or the count with which clang ends them.
BEFORE_LINKING = (
    r"(?m)^(?:\S.*:\d+:\d+: (?:warning|note): .*(?:\n .*)*|\d+ warnings? generated\.)\n"
)


def with_surroundings(said: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """Yield each message, between the texts that part it from the one before and the one after."""
    start = 0
    for message in MESSAGE.finditer(said):
        following = MESSAGE.search(said, message.end())
        stop = following.start() if following else len(said)
        yield said[start : message.start()], message, said[message.end() : stop]
        start = message.end()


def messages(program: Program, said: str) -> list[str]:
    """Return each error with its line; or each warning, if it compiled.

    Of those inside the library, the first for each of the user's calls is enough.
    """
    own = os.path.join(os.curdir, program.path)
    chosen: dict[object, str] = {}
    for above, message, below in with_surroundings(said):
        text, file, kind = message.groups()
        if program.compile_errors and kind == "warning":
            continue
        context = above.rpartition(": In ")[2]
        calls = re.findall(LED_THERE_ABOVE % re.escape(own), context)
        calls += re.findall(LED_THERE_BELOW % re.escape(own), below)
        if not os.path.isabs(file) or file.startswith(os.path.dirname(own)):  # the user's
            chosen[text] = message[0]
        elif calls and not context.startswith("substitution"):  # which is of a candidate
            line, _ = calls[0]
            at = excerpts.position(program, int(line))
            chosen.setdefault(calls[0], f"{text}\n    from {own}:{line}: {at.text if at else ''}")
        elif not chosen:  # or it only follows from an earlier one
            chosen[text] = message[0]
    return list(chosen.values())


def after_warnings(said: str) -> str:
    """Return what the linker said, if the compiler's warnings stand above it."""
    *warnings, rest = re.split(BEFORE_LINKING, said)
    return excerpts.beginning(rest.encode(errors="surrogateescape")).text if warnings else ""


def digest(program: Program, said: bytes, saves_whole: bool) -> Excerpt:
    text = excerpts.decoded(said)
    if chosen := messages(program, text)[:MOST_MESSAGES]:
        shown = "\n".join(chosen) if len(said) > SMALL_BYTES else ""
    else:
        shown = after_warnings(text) if program.compile_errors else ""
    if not shown:
        return excerpts.beginning(said)
    saved_in = cache.keep("compiler.txt", said) if saves_whole else None
    return Excerpt(clipped(shown, LONGEST_NOTE), len(said), "digest", saved_in)


def first_error(said: bytes) -> str:
    """Return one line. A linker's says more than the `error:` that follows it."""
    found = re.search(rb".*(?:error: |undefined |cannot find ).*", said)
    return excerpts.head(found[0] if found else said.partition(b"\n")[0], LONGEST_NOTE)
