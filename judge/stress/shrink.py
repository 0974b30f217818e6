"""Shrinks a failing input by replaying its generator with fewer and smaller random draws.

Each candidate is something that the generator could have printed, so it is a valid input.
"""

import marshal
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import NamedTuple

from judge.execution import python
from judge.execution.pool import Pool
from judge.execution.program import Job, Program, limits
from judge.execution.worker import Worker
from judge.grading.result import ProgramFailed, Result, run_failure
from judge.problem.text import clean
from judge.stress import budget
from judge.stress.budget import for_seconds
from judge.stress.moves import MOVES, Draw, Draws, Move, redraw
from judge.stress.rounds import Round, Stress

SECONDS, REDRAW_SECONDS = 5, 0.7
CANDIDATE_SECONDS = 1.0  # of CPU time: a candidate that makes a program loop must not take all


class Candidate(NamedTuple):
    """All that a worker's thread knows of the shrinking."""

    stress: Stress
    seed: int
    draws: Draws | None  # None: record the seed's own
    to_beat: "Shrunk | None" = None
    position: int = 0  # of the draw that its move looked at


class Shrunk(NamedTuple):
    failure: Round
    draws: Draws
    position: int

    def size(self) -> tuple[object, ...]:
        stdin = self.failure.stdin
        return len(stdin.split()), len(stdin), len(self.draws), [draw.value for draw in self.draws]


def kind_of(result: Result) -> tuple[object, ...]:
    """Crashes are alike if their exit status and exception are."""
    crash = result.run and result.verdict == "RE" and (result.run.status, result.note.split(":")[0])
    return result.verdict, result.reason, crash


def generated(worker: Worker, candidate: Candidate) -> Shrunk | None:
    draws = None if candidate.draws is None else list(map(tuple, candidate.draws))
    job = Job(candidate.stress.generator, args=[str(candidate.seed)], records_draws=True)
    run = worker.run(job._replace(files={"draws": marshal.dumps(draws)}, output_file="draws"))
    if run_failure(run) or not (run.program.warm and run.written):
        return None
    made = list(map(Draw._make, marshal.loads(run.written) or []))
    return Shrunk(
        Round(candidate.seed, clean(run.stdout, run.program.path)), made, candidate.position
    )


def attempt(worker: Worker, candidate: Candidate) -> Shrunk | None:
    """None if a helper fails on the candidate, or if it is no smaller."""
    stress, best = candidate.stress, candidate.to_beat
    if not (shrunk := generated(worker, candidate)):
        return None
    if best and shrunk.size() >= best.size():
        return None
    if best and shrunk.failure.stdin == best.failure.stdin:
        return shrunk._replace(failure=best.failure)
    try:
        return shrunk._replace(failure=stress.answer_and_judge(worker, shrunk.failure))
    except ProgramFailed:
        return None


def hurried(program: Program, seconds: float) -> Program:
    own = program.limits
    seconds = min(seconds, own.cpu_seconds)
    return program._replace(
        limits=limits(seconds=seconds, memory_mb=own.memory_mb, output_mb=own.output_mb)
    )


class Shrinker:
    def __init__(self, stress: Stress, pool: Pool, failure: Round) -> None:
        self.stress, self.pool, self.failure = stress, pool, failure
        self.deadline = budget.now() + SECONDS

    def first_alike(self, candidates: Iterable[Candidate]) -> Shrunk | None:
        in_time = takewhile(lambda _: budget.now() < self.deadline, candidates)
        found = (shrunk for shrunk in self.pool.map(attempt, in_time) if shrunk)
        wanted = kind_of(self.failure.result)
        return next((each for each in found if kind_of(each.failure.result) == wanted), None)

    def quickest(self) -> Stress:
        """Warm on the judge's interpreter, even for PyPy's solution, if it fails there too."""
        own = self.stress.submission.solution
        if own.source is not None and not self.failure.comes_and_goes:
            ours = python.solution(own.path, own.limits, python="", warm=True)
            warm = self.stress.with_solution(ours)
            with suppress(ProgramFailed):
                again = self.pool.call(warm.judge_solution, self.failure)
                if kind_of(again.result) == kind_of(self.failure.result):
                    return warm
        return self.stress.fresh()

    def recorded(self) -> Shrunk | None:
        """The failure again, with its draws; another one, if the generator ignores its seed."""
        seed = self.failure.seed
        first = self.pool.call(attempt, Candidate(self.stress, seed, None))
        if not (first and first.draws):
            return None
        if kind_of(first.failure.result) == kind_of(self.failure.result):
            return first
        return self.first_alike(Candidate(self.stress, seed, None) for _ in count())

    def candidates(self, best: Shrunk, move: Move, start: int) -> Iterator[Candidate]:
        seen = {hash(tuple(best.draws))}
        for position in range(start, len(best.draws)):
            for draws in move(best.draws, position):
                if (key := hash(tuple(draws))) not in seen:
                    seen.add(key)
                    yield Candidate(self.stress, best.failure.seed, draws, best, position)
            if budget.now() > self.deadline:
                return

    def smaller_failures(self) -> Iterator[Round]:
        """Ever smaller ones. After a move has helped, the moves begin again."""
        self.stress = self.quickest()
        best, moves = self.recorded(), list(MOVES)
        solution, seconds = self.stress.submission.solution, CANDIDATE_SECONDS
        seconds += 2 * self.failure.result.used.cpu_seconds
        self.stress = self.stress.with_solution(hurried(solution, seconds))._replace(
            generator=hurried(self.stress.generator, seconds),
            brute=self.stress.brute and hurried(self.stress.brute, 2 * seconds),
        )
        if best:  # luck gets one short turn
            redrawn = for_seconds(REDRAW_SECONDS, self.candidates(best, redraw, 0))
            if better := self.first_alike(redrawn):
                best = better
                yield best.failure
        while best and moves:
            move, start = moves.pop(0), 0
            while better := self.first_alike(self.candidates(best, move, start)):
                best, start, moves = better, better.position, list(MOVES)
                yield best.failure
