"""What GCC or clang said -> the parts that point at the user's lines."""

import os
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from judge.diagnosis import excerpts
from judge.diagnosis.excerpts import LONGEST_NOTE, SMALL_BYTES, clipped
from judge.execution import cache
from judge.execution.program import Program
from judge.result import Excerpt

MOST_MESSAGES = 10
MESSAGE = re.compile(
    r"(?m)^(?P<text>(?P<file>\S.*?):(?P<line>\d+)(?::\d+)?: "
    r"(?P<words>(?:fatal )?(?P<kind>error|warning): .*))"
    r"(?:(?:\n *\d* \|.*|\n\.+)*?"  # the lines above its own, of a long expression
    r"(?P<in_margin>\n *(?P=line) \|.*(?:\n +\|.*)?)"
    r"|(?P<bare>\n.*\n[ ~]*\^.*))?"  # up to clang 16
)
WARNING_OR_NOTE = r"(?m)^\S.*?: ((?:warning|note): .*)"
# How they name the place that led into the library: GCC above a message, and clang below it.
LED_THERE_ABOVE = r"%s:(\d+):(\d+)(?::   required |[:,]\n)"
LED_THERE_BELOW = r"%s:(\d+):(\d+): note: .* (?:requested|required) here"
# A warning or a note with its quoted lines, or the count with which clang ends them.
BEFORE_LINKING = (
    r"(?m)^(?:\S.*:\d+:\d+: (?:warning|note): .*(?:\n .*)*|\d+ warnings? generated\.)\n"
)


class Message(NamedTuple):
    file: str  # with the line, the user's place that drew it, if that is known
    line: str
    words: str
    shown: str


def with_surroundings(said: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """Yield each message, between the texts that part it from the one before and the one after."""
    start = 0
    for message in MESSAGE.finditer(said):
        following = MESSAGE.search(said, message.end())
        stop = following.start() if following else len(said)
        yield said[start : message.start()], message, said[message.end() : stop]
        start = message.end()


def messages(program: Program, said: str, wanted: Literal["error", "warning"]) -> list[Message]:
    """Return each message of that kind, with its line.

    Of those inside the library, the first for each of the user's calls is enough.
    """
    own = os.path.join(os.curdir, program.path)
    chosen: dict[object, Message] = {}
    for above, message, below in with_surroundings(said):
        text, file, line, words, kind, in_margin, bare = message.groups(default="")
        if kind != wanted:
            continue
        context = above.rpartition(": In ")[2]
        calls = re.findall(LED_THERE_ABOVE % re.escape(own), context)
        calls += re.findall(LED_THERE_BELOW % re.escape(own), below)
        if not os.path.isabs(file) or file.startswith(os.path.dirname(own)):  # the user's
            chosen[text] = Message(file, line, words, text + in_margin + bare)
        elif calls and not context.startswith("substitution"):  # which is of a candidate
            line, _ = calls[0]
            at = excerpts.position(program, int(line))
            shown = f"{text}\n    from {own}:{line}: {at.text if at else ''}"
            chosen.setdefault(calls[0], Message(own, line, words, shown))
        elif not chosen:  # or it only follows from an earlier one
            chosen[text] = Message(file, line, words, text + in_margin + bare)
    return list(chosen.values())


def each_once(warnings: list[Message]) -> list[str]:
    """Show the first of those that say the same, and name the lines of the others."""
    alike: dict[tuple[str, str], list[Message]] = {}
    for warning in warnings:
        alike.setdefault((warning.file, warning.words), []).append(warning)
    texts = []
    for first, *others in alike.values():
        lines = list(dict.fromkeys(each.line for each in others if each.line != first.line))
        also = f"\n    also at {'lines' if len(lines) > 1 else 'line'} {', '.join(lines)}"
        texts.append(first.shown + also if lines else first.shown)
    return texts


def errors_in(program: Program, said: str) -> list[str]:
    """Return the compiler's errors; or else the linker's, and then the warnings."""
    if errors := messages(program, said, "error"):
        return [error.shown for error in errors]
    warnings = each_once(messages(program, said, "warning"))
    if not warnings:
        return []
    from_linker = re.split(BEFORE_LINKING, said)[-1].encode(errors="surrogateescape")
    return [excerpts.beginning(from_linker).text.rstrip(), *warnings]


def digest(shown: str, said: bytes, saves_whole: bool) -> Excerpt:
    saved_in = cache.keep("compiler.txt", said) if saves_whole else None
    return Excerpt(clipped(shown, LONGEST_NOTE), len(said), "digest", saved_in)


def errors_to_show(program: Program, said: bytes, saves_whole: bool) -> Excerpt:
    errors = errors_in(program, excerpts.decoded(said))
    if len(said) <= SMALL_BYTES or not errors:
        return excerpts.beginning(said)
    return digest("\n".join(errors[:MOST_MESSAGES]), said, saves_whole)


def warnings_to_show(program: Program, said: bytes, saves_whole: bool) -> Excerpt:
    text = excerpts.decoded(said)
    warnings = messages(program, text, "warning")
    different = each_once(warnings)
    is_brief = len(said) <= SMALL_BYTES and len(different) == len(warnings)
    if is_brief or not warnings:
        return excerpts.beginning(said)
    shown = "\n".join(different[:MOST_MESSAGES])
    if all(words in shown for words in re.findall(WARNING_OR_NOTE, text)):
        return Excerpt(clipped(shown, LONGEST_NOTE), len(said))
    return digest(shown, said, saves_whole)


def first_error(said: bytes) -> str:
    """Return one line. A linker's says more than the `error:` that follows it."""
    found = re.search(rb".*(?:error: |undefined |cannot find ).*", said)
    return excerpts.head(found[0] if found else said.partition(b"\n")[0], LONGEST_NOTE)
