"""What a stress test found."""

import time

from judge.grading.samples import Fault
from judge.problem.cases import Case
from judge.problem.loading import Problem
from judge.report import wording
from judge.report.terminal import Terminal
from judge.report.wording import counted
from judge.result import Result
from judge.stress.counterexample import Counterexample
from judge.stress.search import MOST_COUNTED_INPUTS, SeedSearch

COMES_AND_GOES = (
    "this failure comes and goes: the same input also passed. Look for the order of a set of "
    "strings, for unseeded randomness, or for a time close to the limit"
)
ENOUGH_INPUTS = 500
MANY_REPEATS = 4  # of each input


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


def show_few_inputs(terminal: Terminal, search: SeedSearch) -> None:
    if len(search.inputs) < min(ENOUGH_INPUTS, search.rounds_done / MANY_REPEATS):
        terminal.warn(
            f"{search.stress.generator.path} gave only {variety(search)}: "
            "if it seeds random from the clock or a constant, use its first argument instead"
        )


def show_failed_sample(terminal: Terminal, case: Case) -> None:
    terminal.warn(f"the solution fails {case.input}, though it passed every random input")


def show_wrong_brute(terminal: Terminal, problem: Problem, fault: Fault) -> None:
    brute, seen = problem.sources["brute"], wording.message(fault.result)
    terminal.warn(f"{brute} does not pass {fault.case.input} ({seen}), so no case is stored")


def gain(example: Counterexample) -> str:
    """Say what smaller draws have made of the input, if anything."""
    if not example.has_smaller_draws:
        return ""
    before, after = len(example.original.stdin.split()), len(example.best.stdin.split())
    return f"{before} tokens -> {after}" if after < before else "to simpler values"


def show_failure(terminal: Terminal, example: Counterexample) -> None:
    best = example.best
    line = f"seed {best.seed}: {wording.message(best.result)}"
    terminal.say(line, wording.details(best.result), label=best.result)
    if smaller := gain(example):
        terminal.say(f"shrunk: {smaller} (the smaller input may break the task's rules)")
    elif best.seed != example.first.seed:
        terminal.say("this is the shortest failing input of the seeds tried")
    if best.comes_and_goes or example.first.comes_and_goes:
        terminal.say(COMES_AND_GOES)
