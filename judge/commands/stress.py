"""judge stress: the solution against brute.py, on inputs from gen.py."""

import math
import time
from argparse import Namespace
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from judge import report
from judge.errors import JudgeError
from judge.pool import cores, in_parallel, start_workers
from judge.problem import Problem, find_problem
from judge.program import Program, helper_at
from judge.runner import Worker
from judge.store import add_sample
from judge.verdict import Result, grade, output_of, prepare

DEFAULT_SECONDS = 5
SHORTENING_SECONDS = 1  # after a failure, how long to look for a shorter one


class Round(NamedTuple):
    seed: int
    stdin: bytes
    expected: bytes = b""
    result: Result = Result("AC")
    warm_verdict: str = "AC"


def required_helper(problem: Problem, name: str, purpose: str) -> Program:
    if (problem.folder / name).exists():
        return helper_at(problem.folder / name, problem.settings)
    raise JudgeError(f"{problem.folder / name} is missing: stress needs it to {purpose}")


class Search:
    def __init__(self, problem: Problem, rounds: float, seconds: float) -> None:
        self.generator = required_helper(problem, "gen.py", "print an input for a seed")
        self.brute = required_helper(problem, "brute.py", "give the right answers")
        self.warm = prepare(problem, warm=True)
        self.fresh = self.warm._replace(solution=self.warm.solution._replace(warm=None))
        self.started = time.monotonic()
        self.rounds_wanted, self.deadline = rounds, self.started + seconds
        self.rounds_done = 0
        self.failure: Round | None = None

    def seeds(self, first: int) -> Iterator[int]:
        for seed in count(first):
            yield seed
            enough = seed + 1 - first >= self.rounds_wanted and not self.failure
            if enough or time.monotonic() > self.deadline:
                return

    def play(self, worker: Worker, seed: int) -> Round | JudgeError:
        try:
            stdin = output_of(worker, self.generator, b"", str(seed))
            if not self.would_be_shortest(stdin):
                return Round(seed, stdin)
            expected = output_of(worker, self.brute, stdin)
            first = result = grade(worker, self.warm, stdin, expected)
            if first.exit_status == 1:
                result = grade(worker, self.fresh, stdin, expected)
            if result.verdict == "JE":
                raise JudgeError(result.message, result.details)
        except JudgeError as error:
            return JudgeError(f"seed {seed}: {error}", error.details)
        return Round(seed, stdin, expected, result, first.verdict)

    def would_be_shortest(self, stdin: bytes) -> bool:
        return not self.failure or len(stdin) < len(self.failure.stdin)

    def note(self, played: Round) -> None:
        self.rounds_done += 1
        if played.result.verdict == "AC":
            if played.warm_verdict != "AC":
                report.warn(f"seed {played.seed}: {played.warm_verdict} once, then AC when fresh")
        elif self.would_be_shortest(played.stdin):
            if not self.failure:
                self.deadline = time.monotonic() + SHORTENING_SECONDS
            self.failure = played

    def pace(self) -> str:
        elapsed = time.monotonic() - self.started
        rate = self.rounds_done / elapsed
        return f"{self.rounds_done} rounds in {elapsed:.1f} s, {rate:.0f} a second"

    def run(self, workers: list[Worker], first_seed: int) -> None:
        progress = report.Progress(self.pace)
        first_input, varied = b"", False
        for played in in_parallel(workers, self.play, self.seeds(first_seed), progress.update):
            if isinstance(played, JudgeError):
                if not self.failure:
                    raise played
                report.warn(f"stopped looking for a shorter input: {played}")
                return
            if played.seed == first_seed:
                first_input = played.stdin
            varied |= played.stdin != first_input
            self.note(played)
        again = workers[0].run(self.generator, args=[str(first_seed)]).stdout
        if self.rounds_done > 1 and not varied:
            report.warn(f"{self.generator.path} ignores its seed: every input was the same")
        elif again.split() != first_input.split():
            report.warn(f"{self.generator.path} ignores its seed: one seed gave two inputs")


def main(args: Namespace) -> int:
    problem = find_problem(args.problem)
    seconds = args.seconds or (math.inf if args.rounds else DEFAULT_SECONDS)
    search = Search(problem, args.rounds or math.inf, seconds)
    with start_workers(cores()) as workers:
        search.run(workers, args.seed)
    failure = search.failure
    if not failure:
        report.say(
            f"{search.pace()}: no confirmed failure from seed {args.seed} on", label=Result("AC")
        )
        return 0
    result = failure.result
    report.say(f"seed {failure.seed}: {result.message}", result.details, label=result)
    report.show_stored(
        *add_sample(problem, failure.stdin, failure.expected, f"seed {failure.seed}")
    )
    return 1
