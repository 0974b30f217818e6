"""What GCC or clang said -> the parts that point at the user's lines."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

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


def messages(program: Program, said: str, wanted: Literal["error", "warning"]) -> list[str]:
    """Return each message of that kind, with its line.

    Of those inside the library, the first for each of the user's calls is enough.
    """
    own = os.path.join(os.curdir, program.path)
    chosen: dict[object, str] = {}
    for above, message, below in with_surroundings(said):
        text, file, kind = message.groups()
        if kind != wanted:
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


def rarest_first(warnings: list[str]) -> list[str]:
    """Ten of one kind, as for `l + r >> 1`, must not crowd out the one that matters."""
    kinds = {warning: tuple(re.findall(r"\[-W.*\]", warning)) for warning in warnings}
    counts = Counter(kinds.values())
    return sorted(warnings, key=lambda warning: counts[kinds[warning]])


def worth_showing(program: Program, said: str) -> list[str]:
    """Return the errors, the linker's included, or else the warnings."""
    if errors := messages(program, said, "error"):
        return errors
    warnings = rarest_first(messages(program, said, "warning"))
    if not (warnings and program.compile_errors):
        return warnings
    from_linker = re.split(BEFORE_LINKING, said)[-1].encode(errors="surrogateescape")
    return [excerpts.beginning(from_linker).text.rstrip(), *warnings]


def digest(program: Program, said: bytes, saves_whole: bool) -> Excerpt:
    shown = "\n".join(worth_showing(program, excerpts.decoded(said))[:MOST_MESSAGES])
    if len(said) <= SMALL_BYTES or not shown:
        return excerpts.beginning(said)
    saved_in = cache.keep("compiler.txt", said) if saves_whole else None
    return Excerpt(clipped(shown, LONGEST_NOTE), len(said), "digest", saved_in)


def first_error(said: bytes) -> str:
    """Return one line. A linker's says more than the `error:` that follows it."""
    found = re.search(rb".*(?:error: |undefined |cannot find ).*", said)
    return excerpts.head(found[0] if found else said.partition(b"\n")[0], LONGEST_NOTE)
