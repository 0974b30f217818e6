"""Goes through the seeds, in search of an input that the solution fails."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.samples import SampleCheck
from judge.problem.cases import Case
from judge.result import ProgramFailed, Undecided
from judge.stress import budget
from judge.stress.budget import for_seconds
from judge.stress.rounds import Round, Stress
from judge.stress.supply import Supply

# Warm runs share a hash seed. So these rounds run fresh too, each with a seed of its own.
FIRST_FRESH = 24
THEN_FRESH_EVERY = 100
DOUBTED_ROUNDS = 20  # enough to show that a checker beside an interactor needs the answer
SHORTER_SEED_SECONDS = 1
MOST_COUNTED_INPUTS = 100_000  # their hashes take about 8 MB


class SeedSearch:
    def __init__(
        self, stress: Stress, pool: Pool, first_seed: int, samples: list[Case], warn: Warn
    ) -> None:
        self.stress = stress
        self.pool = pool
        self.first_seed = first_seed
        self.samples = SampleCheck(pool, samples, warn)
        self.warn = warn
        self.supply = Supply(stress, pool, first_seed)
        self.started = time.monotonic()
        self.rounds_done = 0
        self.seconds_played = 0.0
        self.inputs: set[int] = set()  # their hashes
        self.left_unchecked = False  # some round's answer
        self.doubtful: Round | None = None  # the first such round

    def go_on_with(self, stress: Stress) -> None:
        """Change the helpers. They play the last round again, and may change its verdict."""
        self.stress = stress
        self.supply = Supply(stress, self.pool, self.first_seed)
        self.rounds_done = max(0, self.rounds_done - 1)
        self.seconds_played = 0  # a slow brute force may have had them all

    def note(self, played: Round) -> None:
        self.rounds_done += 1
        if len(self.inputs) < MOST_COUNTED_INPUTS:
            self.inputs.add(hash(played.stdin))
        if played.result.reason == "unchecked":
            self.left_unchecked = True
        if played.result.is_doubtful and not self.doubtful:
            self.doubtful = played
        if isinstance(played.result.reason, Undecided):
            submission = self.stress.submission.with_trust(undecided=played.result.reason)
            self.stress = self.stress._replace(submission=submission)

    def play(self, worker: Worker, seed: int) -> Round:
        stress, number = self.stress, seed - self.first_seed
        if stress.submission.trust.doubts_pass_without_answer and number >= DOUBTED_ROUNDS:
            trusted = stress.submission.with_trust(doubts_pass_without_answer=False)
            stress = stress._replace(submission=trusted)
        played = stress.judge_solution(worker, self.supply.generate_and_answer(worker, seed))
        also_fresh = number < FIRST_FRESH or number % THEN_FRESH_EVERY == 0
        if also_fresh and played.ran_warm and not played.failed:
            return stress.fresh().judge_solution(worker, played)
        return played

    def next_failed_round(self, rounds: int | None, seconds: float) -> Round | None:
        """Play on. Returning drops the rounds that are queued, which may each take long."""
        seeds = islice(count(self.first_seed), self.rounds_done, rounds)
        started = budget.now() - self.seconds_played
        for played in for_seconds(seconds - self.seconds_played, self.pool.map(self.play, seeds)):
            self.seconds_played = budget.now() - started
            self.note(played)
            if played.failed:
                return played
        return None

    def confirmed_failure(self, rounds: int | None, seconds: float) -> Round | None:
        while played := self.next_failed_round(rounds, seconds):
            failure = self.pool.call(self.stress.confirm, played)
            if not failure.only_when_warm:
                return failure
            self.warn(f"seed {played.seed}: {played.result.verdict} when warm, then AC when fresh")
            self.stress = self.stress.fresh()
        return None

    def shorter_seeds(self, failure: Round) -> Iterator[Round]:
        """Yield ever shorter failures, from the seeds that follow, if a run fits in the time."""
        if failure.result.used.clock_seconds > SHORTER_SEED_SECONDS:
            return

        def play_if_shorter(worker: Worker, seed: int) -> Round:
            played = self.stress.generate(worker, seed)
            is_shorter = len(played.stdin) < len(failure.stdin)
            return self.stress.answer_and_judge(worker, played) if is_shorter else played

        rounds = self.pool.map(play_if_shorter, count(failure.seed + 1))
        with suppress(ProgramFailed):  # the failure that we have will do
            for played in for_seconds(SHORTER_SEED_SECONDS, rounds):
                if played.failed and len(played.stdin) < len(failure.stdin):
                    failure = played
                    yield failure
