"""What a stress test found."""

import time

from judge.grading.result import Result
from judge.report import wording
from judge.report.terminal import Terminal
from judge.stress.rounds import Round
from judge.stress.search import MOST_COUNTED_INPUTS, Search

COMES_AND_GOES = (
    "this failure comes and goes: the same input also passed. Look for the order of a set of "
    "strings, for unseeded randomness, or for a time close to the limit"
)
MANY_TOKENS = 100


def pace(rounds: int, started: float) -> str:
    elapsed = time.monotonic() - started
    return f"{rounds} rounds in {elapsed:.1f} s, {rounds / elapsed:.0f} per second"


def variety(search: Search) -> str:
    inputs = len(search.inputs)
    if inputs >= MOST_COUNTED_INPUTS:
        return f"at least {inputs} different inputs"
    return "1 input" if inputs == 1 else f"{inputs} different inputs"


def show_success(terminal: Terminal, search: Search, started: float) -> None:
    stress = search.stress
    if played := search.passed_with_finding:
        terminal.warn(wording.harmless_finding(f"seed {played.seed}", played.result))
    outcome = f"no confirmed failure from seed {search.first_seed} on"
    if stress.submission.checker_alone:
        outcome += "; the checker judged alone, with no brute force"
    elif not (stress.brute or stress.submission.interactor):
        outcome += "; answers were not checked"
    line = f"{pace(search.rounds_done, started)}, {variety(search)}: {outcome}"
    terminal.say(line, label=Result("AC"))


def gain(first: Round, best: Round) -> str:
    """Say how much smaller the input has become, if it has."""
    before, after = len(first.stdin.split()), len(best.stdin.split())
    if after < before:
        return f"{before} tokens -> {after}"
    if len(best.stdin) < len(first.stdin):
        return f"{len(first.stdin)} bytes -> {len(best.stdin)}"
    return ""


def show_failure(terminal: Terminal, first: Round, best: Round) -> None:
    result = best.result
    line = f"seed {best.seed}: {wording.message(result)}"
    terminal.say(line, wording.details(result), label=result)
    if smaller := gain(first, best):
        terminal.say(f"shrunk: {smaller}")
    if best.comes_and_goes or first.comes_and_goes:
        terminal.say(COMES_AND_GOES)


def show_fixed_count(terminal: Terminal, search: Search, best: Round, fewest_tokens: int) -> None:
    """Give advice if most of a large input is what the generator always prints."""
    if fewest_tokens > MANY_TOKENS and len(best.stdin.split()) <= 2 * fewest_tokens:
        terminal.say(
            f"a fixed count keeps this input large: draw it in {search.stress.generator.path}, "
            "as in t = random.randint(1, 1000)"
        )
