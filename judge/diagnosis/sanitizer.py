"""A C++ program's stderr -> what a sanitizer found, and where."""

import os
import re
from collections.abc import Iterator

from judge.diagnosis import excerpts
from judge.execution.program import Run
from judge.result import ABORT, BROKEN_LIMITS, Finding, Look, Position, Result, Verdict

# A report may follow the program's own text, in the middle of a long line.
FATAL = (
    rb"(?m)(?:^|==\d+==)(?:ERROR|WARNING): \w+Sanitizer: (?P<kind>.+?)(?: on | \(|:|$).*(?:\n.+)*"
)
UNDEFINED = rb"(?m)(?:^|/)[^/\n]+:\d+:\d+: runtime error: (?P<kind>.+)(?:\n +#.*)*"  # it goes on
FLOAT_CAST = b"is outside the range of representable values"
# What the C++ libraries say just before they abort.
WHY_ABORTED = (
    rb"Assertion (?:.+ failed|failed: .+)",
    rb"(?<=  what\(\):  ).+",
    rb"(?s)(?<=\nError: ).+?(?=\.?\n\n)",  # with _GLIBCXX_DEBUG
    rb"terminate called .+",
    rb"uncaught exception of .+",
)
# What ASan or the loader says, if the program cannot even start.
CANNOT_START = (
    rb"(?:ReserveShadowMemoryRange failed|Shadow memory range interleaves"
    rb"|ASan runtime does not come first|error while loading shared libraries: \S*san).*"
)
PLAIN_WORDS = {
    "ABRT": ABORT,
    "SEGV": "access to an invalid address",
    "FPE": "arithmetic fault, as from a division by zero",
    "ILL": "illegal instruction",
    "Assertion '__n < this->size()' failed": "index out of range",
    "Assertion '!this->empty()' failed": "the container is empty",
}
MOVES_AN_ITERATOR = r"attempt to (?:increment|decrement|advance|retreat) "
STACK_OVERFLOW = "stack-overflow"
LONGEST_KIND = 200


def own_position(run: Run, report: bytes) -> Position | None:
    """Return the first line of the program's own file that the report names: the deepest."""
    name = re.escape(os.fsencode(run.program.path.name))
    found = re.search(rb"(?<![^/\s])%s:(\d+)" % name, report)
    return excerpts.position(run.program, int(found[1])) if found else None


def why_aborted(stderr: bytes) -> bytes:
    ending = stderr[-4 * excerpts.MOST_CHARACTERS :]
    found = (re.search(pattern, ending) for pattern in WHY_ABORTED)
    return next((why[0].replace(b"\n", b"") for why in found if why), b"ABRT")


def first_undefined(stderr: bytes) -> Iterator[re.Match[bytes]]:
    """Yield the first report; and the next other one too, if that was only of a float's cast.

    Such a cast is often harmless, as in `lg[0] = log2(0)`, and must not hide an overflow.
    """
    for index, found in enumerate(re.finditer(UNDEFINED, stderr)):
        is_cast = FLOAT_CAST in found["kind"]
        if index == 0 or not is_cast:
            yield found
        if not is_cast:
            return


def findings_in(run: Run) -> Iterator[tuple[Finding, bytes]]:
    """Yield what `first_undefined` picks, and then the fatal error, each with its report."""
    stderr = run.stderr
    if run.program.interpreter or not (b"Sanitizer: " in stderr or b": runtime error: " in stderr):
        return  # the patterns are too slow for a flood of debug text
    fatal = re.search(FATAL, stderr)
    for found in filter(None, [*first_undefined(stderr), fatal]):
        kind = why_aborted(stderr[: found.start()]) if found["kind"] == b"ABRT" else found["kind"]
        what = excerpts.head(kind, LONGEST_KIND)
        position = own_position(run, found[0])
        yield Finding(PLAIN_WORDS.get(what, what), position, found is fatal), found[0]


def why_not_started(checked: Run) -> str:
    found = re.search(CANNOT_START, checked.stderr[: excerpts.MOST_CHARACTERS])
    return excerpts.head(found[0], LONGEST_KIND) if found else ""


def look_at(checked: Run, result: Result, first: Verdict) -> Look:
    """Leave out how it ended, if that was at a limit that only the checked build met."""
    findings = [finding for finding, _ in findings_in(checked)]
    ending = findings[-1].what if findings else ""
    if ending == STACK_OVERFLOW and first != "RE":
        result = Result("MLE", "memory")
    at_other_limit = result.verdict in BROKEN_LIMITS and result.verdict != first
    if at_other_limit and ending in (ABORT, STACK_OVERFLOW):
        findings.pop()
    return Look(findings, result)


def is_cut_short(look: Look) -> bool:
    """Tell whether it ended at a limit, or at a step that may be harmless, as is a.begin() - 1."""
    only_moved = any(re.match(MOVES_AN_ITERATOR, finding.what) for finding in look.findings)
    return only_moved or look.result.verdict in BROKEN_LIMITS


def met_limit_while_reporting(look: Look) -> bool:
    """Tell whether it was stopped with a report half written, which then lacks its line."""
    has_fatal_finding = any(finding.is_fatal for finding in look.findings)
    return has_fatal_finding and look.result.verdict in BROKEN_LIMITS


def kind_and_place(finding: Finding) -> tuple[str, Position | None]:
    """At a known line, leave out the values that overflowed, which may differ from run to run."""
    return finding.what.partition(":")[0] if finding.position else finding.what, finding.position


def combined(in_debug_mode: Look, optimized: Look) -> Look:
    """Keep what either build found, and the same fault at the same line once."""
    seen = list(map(kind_and_place, in_debug_mode.findings))
    new = [finding for finding in optimized.findings if kind_and_place(finding) not in seen]
    return Look(in_debug_mode.findings + new, optimized.result, in_debug_mode.result.verdict)
