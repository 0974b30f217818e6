"""What a stress test found."""

import time

from judge.grading.evidence import SMALL_BYTES
from judge.grading.result import Result
from judge.report import wording
from judge.report.terminal import Terminal
from judge.stress.rounds import Round
from judge.stress.search import MOST_COUNTED_INPUTS, SeedSearch

COMES_AND_GOES = (
    "this failure comes and goes: the same input also passed. Look for the order of a set of "
    "strings, for unseeded randomness, or for a time close to the limit"
)
MANY_TOKENS = 50
FEW_INPUTS_PER_SECOND = 10
ENOUGH_INPUTS = 500
MANY_REPEATS = 4  # of each input


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def pace(search: SeedSearch) -> str:
    rounds, elapsed = search.rounds_done, time.monotonic() - search.started
    return f"{counted(rounds, 'round')} in {elapsed:.1f} s, {rounds / elapsed:.0f} per second"


def variety(search: SeedSearch) -> str:
    inputs = counted(len(search.inputs), "different input")
    return f"at least {inputs}" if len(search.inputs) >= MOST_COUNTED_INPUTS else inputs


def show_success(terminal: Terminal, search: SeedSearch) -> None:
    if played := search.doubtful:
        terminal.warn(wording.doubt(f"seed {played.seed}", played.result))
    outcome = f"all passed, from seed {search.first_seed} on"
    if search.stress.submission.checker_alone:
        outcome += "; the checker judged alone, with no brute force"
    elif search.left_unchecked:
        outcome += "; answers were not checked"
    terminal.say(f"{pace(search)}, {variety(search)}: {outcome}", label=Result("AC"))


def show_few_inputs(
    terminal: Terminal, search: SeedSearch, rounds: int | None, seconds: float
) -> None:
    """Warn if the search showed little, unless the user asked for just so many rounds."""
    if len(search.inputs) >= min(FEW_INPUTS_PER_SECOND * seconds, ENOUGH_INPUTS):
        return
    few = f"only {variety(search)}, which shows little: {search.stress.generator.path}"
    if search.rounds_done > MANY_REPEATS * len(search.inputs):
        terminal.warn(f"{few} repeats itself. Seed it with its first argument, not the clock")
    elif search.rounds_done != rounds:
        terminal.warn(f"{few} may print inputs that are too large for a quick round")


def gain(first: Round, best: Round) -> str:
    """Say how much smaller the input has become, if it has."""
    before, after = len(first.stdin.split()), len(best.stdin.split())
    return f"{before} tokens -> {after}" if after < before else ""


def show_failure(terminal: Terminal, search: SeedSearch, first: Round, best: Round) -> None:
    result = best.result
    line = f"seed {best.seed}: {wording.message(result)}"
    terminal.say(line, wording.details(result), label=result)
    if smaller := gain(first, best):
        terminal.say(f"shrunk: {smaller}")
    if best.comes_and_goes or first.comes_and_goes:
        terminal.say(COMES_AND_GOES)
    if len(best.stdin) > SMALL_BYTES or len(best.stdin.split()) > MANY_TOKENS:
        terminal.say(
            f"this input is still large: lower the sizes in {search.stress.generator.path}, "
            "or draw them, as in n = random.randint(1, 8)"
        )
