"""What a stress test found."""

import time

from judge.report import wording
from judge.report.terminal import Terminal
from judge.stress.rounds import Round

COMES_AND_GOES = (
    "this failure comes and goes: the same input also passed. Look for the order of a set of "
    "strings, for unseeded randomness, or for a time close to the limit"
)


def pace(rounds: int, started: float) -> str:
    elapsed = time.monotonic() - started
    return f"{rounds} rounds in {elapsed:.1f} s, {rounds / elapsed:.0f} per second"


def gain(first: Round, best: Round) -> str:
    before, after = len(first.stdin.split()), len(best.stdin.split())
    if after < before:
        return f"{before} tokens -> {after}"
    return f"{len(first.stdin)} bytes -> {len(best.stdin)}"


def show_failure(terminal: Terminal, first: Round, best: Round) -> None:
    result = best.result
    terminal.say(
        f"seed {best.seed}: {wording.message(result)}", wording.details(result), label=result
    )
    if best.stdin != first.stdin:
        terminal.say(f"shrunk: {gain(first, best)}")
    if best.comes_and_goes or first.comes_and_goes:
        terminal.say(COMES_AND_GOES)
