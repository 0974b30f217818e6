"""What a checked build saw. There is always a line."""

from judge.report import wording
from judge.report.terminal import Terminal
from judge.result import ABORT, Finding, Look, Position, Verdict

LIMITS = {"TLE": "time", "MLE": "memory", "OLE": "output"}
BLIND_SPOTS = "they cannot see an unset variable, or narrowing to int"


def with_place(finding: Finding, limit: str | None) -> str:
    where = f"at line {finding.position.line}" if finding.position else "at an unknown line"
    if finding.what != ABORT:
        return f"found, {where}: {finding.what}"
    if limit:  # the signal was ours
        return f"was {where} when it reached its {limit} limit"
    return f"stopped {where}"


def without_finding(look: Look, first: Verdict) -> str:
    if limit := LIMITS.get(look.result.verdict):
        return f"found nothing before it reached its own {limit} limit"
    if look.result.verdict in ("RE", "JE"):
        return f"names no line, but failed too: {wording.message(look.result)}"
    unseen = BLIND_SPOTS
    if look.in_debug_mode in LIMITS:
        limit = LIMITS[look.in_debug_mode]
        unseen = f"but the library's debug mode, which checks iterators, ran out of {limit}"
    ran = "ran to its end" if first == "TLE" else "ran"
    return f"{ran}, and the sanitizers reported nothing ({unseen})"


def show_look(terminal: Terminal, look: Look, first: Verdict) -> None:
    """Quote each line of the source once, below all that was found on it."""
    by_line: dict[Position | None, list[str]] = {}
    for finding in look.findings:
        seen = with_place(finding, LIMITS.get(look.result.verdict))
        by_line.setdefault(finding.position, []).append(seen)
    for position, (*earlier, last) in by_line.items():
        for seen in earlier:
            terminal.say(f"a checked build {seen}")
        terminal.say(f"a checked build {last}", f"    {position.text}" if position else "")
    if not look.findings:
        terminal.say(f"a checked build {without_finding(look, first)}")
