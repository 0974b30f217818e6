"""What a checked build saw. There is always a line."""

from judge.report import wording
from judge.report.terminal import Terminal
from judge.result import ABORT, Look, Verdict

LIMITS = {"TLE": "time", "MLE": "memory", "OLE": "output"}
SILENCE = "the sanitizers reported nothing (they cannot see an unset variable, or narrowing to int)"


def show_look(terminal: Terminal, look: Look, first: Verdict) -> None:
    findings, result = look
    limit = LIMITS.get(result.verdict)
    for what, position, _ in findings:
        where = f"at line {position.line}" if position else "at an unknown line"
        if what != ABORT:
            seen = f"found, {where}: {what}"
        elif limit:  # the signal was ours
            seen = f"was {where} when it reached its {limit} limit"
        else:
            seen = f"stopped {where}"
        terminal.say(f"a checked build {seen}", f"    {position.text}" if position else "")
    if findings:
        return
    if limit:
        seen = f"found nothing before it reached its own {limit} limit"
    elif result.verdict in ("RE", "JE"):
        seen = f"names no line, but failed too: {wording.message(result)}"
    elif first == "TLE":
        seen = f"ran to its end, and {SILENCE}"
    else:
        seen = f"ran, and {SILENCE}"
    terminal.say(f"a checked build {seen}")
