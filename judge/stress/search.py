"""Goes through the seeds, in search of an input that the solution fails."""

import time
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.result import ProgramFailed
from judge.stress.budget import for_seconds
from judge.stress.rounds import Round, Stress

# Warm runs share a hash seed. So these rounds run fresh too, each with a seed of its own.
FIRST_FRESH = 24
THEN_FRESH_EVERY = 100
SHORTER_SEED_SECONDS = 1
MOST_COUNTED_INPUTS = 100_000  # their hashes take about 8 MB


class Task(NamedTuple):
    """All that a worker's thread knows of the search."""

    stress: Stress
    seed: int
    also_fresh: bool = False
    shorter_than: int | None = None


def play_round(worker: Worker, task: Task) -> Round:
    stress = task.stress
    played = stress.generate(worker, task.seed)
    if task.shorter_than is not None and len(played.stdin) >= task.shorter_than:
        return played
    played = stress.answer_and_judge(worker, played)
    if task.also_fresh and stress.submission.solution.warm and not played.failed:
        return stress.fresh().judge_solution(worker, played)
    return played


class Search:
    def __init__(self, stress: Stress, pool: Pool, first_seed: int, warn: Warn) -> None:
        self.stress = stress
        self.pool = pool
        self.first_seed = first_seed
        self.warn = warn
        self.started = time.monotonic()
        self.rounds_done = 0
        self.inputs: set[int] = set()  # their hashes
        self.answered: tuple[bytes, bytes] | None = None  # an input, and the brute force's answer
        self.left_unchecked = False  # some round's answer
        self.passed_with_finding: Round | None = None  # a sanitizer's

    def note(self, played: Round) -> None:
        self.rounds_done += 1
        if len(self.inputs) < MOST_COUNTED_INPUTS:
            self.inputs.add(hash(played.stdin))
        if played.answer:
            self.answered = played.stdin, played.answer
        self.left_unchecked |= played.result.reason == "unchecked"
        if played.result.finding and not played.failed:
            self.passed_with_finding = self.passed_with_finding or played

    def tasks(self) -> Iterator[Task]:
        for number in count():
            also_fresh = number < FIRST_FRESH or number % THEN_FRESH_EVERY == 0
            yield Task(self.stress, self.first_seed + number, also_fresh)

    def first_failure(self, rounds: int | None, seconds: float) -> Round | None:
        as_begun = self.stress
        for played in for_seconds(seconds, self.pool.map(play_round, islice(self.tasks(), rounds))):
            self.note(played)
            if not played.failed:
                continue
            failure = self.pool.call(as_begun.confirm, played)
            if not failure.only_when_warm:
                return failure
            if self.stress is as_begun:
                verdict = played.result.verdict
                self.warn(f"seed {played.seed}: {verdict} when warm, then AC when fresh")
                self.stress = as_begun.fresh()
        return None

    def shorter_seeds(self, failure: Round) -> Iterator[Round]:
        """Yield ever shorter failures, from the seeds that follow."""
        seeds = count(failure.seed + 1)
        tasks = (Task(self.stress, seed, shorter_than=len(failure.stdin)) for seed in seeds)
        try:
            for played in for_seconds(SHORTER_SEED_SECONDS, self.pool.map(play_round, tasks)):
                if played.failed and len(played.stdin) < len(failure.stdin):
                    failure = played
                    yield failure
        except ProgramFailed as error:
            self.warn(f"stopped looking for a shorter input: a helper failed at seed {error.seed}")
