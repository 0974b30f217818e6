"""Goes through the seeds, in search of an input that the solution fails."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from judge.errors import JudgeError, Warn
from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.result import ProgramFailed
from judge.stress.budget import for_seconds
from judge.stress.rounds import Round, Stress

# Warm runs share a hash seed. So these rounds run fresh too, each with a seed of its own.
FIRST_FRESH, THEN_FRESH_EVERY = 24, 100
SHORTER_SEED_SECONDS = 1
MORE_ANSWERS, MORE_ANSWERS_SECONDS = 500, 2  # to try, before a silent brute force is blamed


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
    if task.also_fresh and stress.submission.solution.warm and played.result.verdict == "AC":
        return stress.fresh().judge_solution(worker, played)
    return played


class Search:
    def __init__(self, stress: Stress, pool: Pool, first_seed: int, warn: Warn) -> None:
        self.stress, self.pool, self.first_seed, self.warn = stress, pool, first_seed, warn
        self.rounds_done, self.first_input = 0, b""
        self.inputs_vary = self.brute_answers = False

    def shows_an_answer(self, played: Round) -> bool:
        """A checker may have no use for one."""
        checked = bool(self.stress.submission.checker) and played.result.verdict == "AC"
        return checked or played.expected is None or bool(played.expected.strip())

    def first_failure(self, rounds: int | None, seconds: float) -> Round | None:
        as_begun = self.stress
        tasks = (
            Task(self.stress, self.first_seed + n, n < FIRST_FRESH or n % THEN_FRESH_EVERY == 0)
            for n in for_seconds(seconds, islice(count(), rounds))
        )
        for played in self.pool.map(play_round, tasks):
            self.first_input = self.first_input if self.rounds_done else played.stdin
            self.rounds_done += 1
            self.inputs_vary |= played.stdin != self.first_input
            self.brute_answers |= self.shows_an_answer(played)
            if played.result.verdict == "AC":
                continue
            failure = self.pool.call(as_begun.confirm, played)
            if not failure.only_when_warm:
                return failure
            if self.stress is as_begun:
                self.warn(
                    f"seed {played.seed}: {played.result.verdict} when warm, then AC when fresh"
                )
                self.stress = as_begun.fresh()
        return None

    def check_helpers(self) -> None:
        """A generator that ignores its seed tests little, and a silent brute force nothing."""
        stress, path = self.stress, self.stress.generator.path
        if stress.brute and not self.brute_answers:
            seeds = islice(count(self.first_seed + self.rounds_done), MORE_ANSWERS)
            tasks = (Task(stress, seed) for seed in for_seconds(MORE_ANSWERS_SECONDS, seeds))
            if not any(map(self.shows_an_answer, self.pool.map(play_round, tasks))):
                raise JudgeError(
                    f"{stress.brute.path} printed nothing for any input "
                    "(is its main() called?); nothing stored"
                )
        if self.rounds_done > 1 and not self.inputs_vary:
            self.warn(f"{path} ignores its seed: every input was the same")
        elif self.pool.call(stress.generate, self.first_seed).stdin != self.first_input:
            self.warn(f"{path} ignores its seed: one seed gave two inputs")

    def shorter_seeds(self, failure: Round) -> Iterator[Round]:
        """Ever shorter failures, from the seeds that follow."""
        seeds = for_seconds(SHORTER_SEED_SECONDS, count(failure.seed + 1))
        tasks = (Task(self.stress, seed, shorter_than=len(failure.stdin)) for seed in seeds)
        try:
            for played in self.pool.map(play_round, tasks):
                if played.result.verdict != "AC" and len(played.stdin) < len(failure.stdin):
                    yield (failure := played)
        except ProgramFailed as error:
            self.warn(f"stopped looking for a shorter input: a helper failed at seed {error.seed}")
