"""Shrinks a failing input by replaying its generator with fewer and smaller random draws.

Each candidate is something that the generator could have printed.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from judge.diagnosis.excerpts import decoded, source_of
from judge.execution import python
from judge.execution.pool import Pool
from judge.execution.program import Run
from judge.execution.worker import Worker
from judge.result import Crash, ProgramFailed, Result
from judge.stress import budget
from judge.stress.budget import for_seconds
from judge.stress.moves import MOVES, Draws, Move
from judge.stress.replay import EXTRA_DRAW_VALUES, Generated, Replayer, with_origins
from judge.stress.rounds import Round, Stress

SHRINKING_SECONDS = 10
RECORDING_SECONDS = 5
CANDIDATE_SECONDS = 1.0  # a candidate that makes a program loop must not take all


class RecordedRound(NamedTuple):
    """A failed round, with the draws that gave its input."""

    generated: Generated
    round: Round


class Candidate(NamedTuple):
    draws: Draws
    position: int  # of the draw that its move looked at


def exit_message(last_line: str, run: Run) -> str:
    """Return the words with which a program gave up, as in sys.exit(f"too large: {n}").

    They stand in its source, in a call of exit or just before one. A debug print does not.
    """
    words = re.split(r"[\d:=\[({]", last_line)[0].strip()
    if words and run.status > 0:
        quoted = "[\"']" + re.escape(words)
        in_exit = rf"(?:[Ee]xit|quit)\(\s*f?{quoted}"
        exits = r"(?:sys\.)?exit" if run.program.interpreter else "(?:std::)?exit|return"
        first_in_line = rf"(?m:^)(?>.*?{quoted})"  # to try each of a long line's takes too long
        before_exit = rf"{first_in_line}.*[;\n]\s*(?:{exits})\b"
        with suppress(OSError):  # an editor is saving it
            if re.search(f"{in_exit}|{before_exit}", decoded(source_of(run.program))):
                return words
    return ""


def kind_of(result: Result) -> tuple[object, ...]:
    """Return what failures have in common if they are alike."""
    if isinstance(result.reason, Crash) and result.run:
        finding = result.evidence.finding
        what = finding.what if finding else result.exception
        what = what or exit_message(result.reason.last_line, result.run)
        return result.verdict, result.run.status, what.partition(":")[0]
    return result.verdict, type(result.reason)


class Shrinker:
    best: RecordedRound

    def __init__(
        self, stress: Stress, pool: Pool, failure: Round, seconds_spent: float = 0
    ) -> None:
        self.stress = stress
        self.pool = pool
        self.failure = failure
        self.replayer = Replayer(stress.generator, failure.seed)
        self.deadline = budget.now() + SHRINKING_SECONDS - seconds_spent
        self.tried: set[int] = set()  # hashes of the draws that did not help

    def smaller_failures(self) -> Iterator[Round]:
        """Apply moves until none helps. After one has helped, begin again with the first."""
        if budget.now() > self.deadline:
            return
        first = self.start()
        if first is None:
            return
        self.best = first
        untried = list(MOVES)
        while untried:
            move = untried.pop(0)
            position = 0
            while helped := self.improve(self.candidates(move, position)):
                position = helped.position
                untried = list(MOVES)
                yield self.best.round

    def candidates(self, move: Move, start: int) -> Iterator[Candidate]:
        draws = self.best.generated.draws
        seen = {hash(tuple(draws)), *self.tried}
        for position in range(start, len(draws)):
            if budget.now() > self.deadline:
                return
            for simpler in move(draws, position):
                key = hash(tuple(simpler))
                if key not in seen:
                    seen.add(key)
                    yield Candidate(simpler, position)

    def improve(self, candidates: Iterator[Candidate]) -> Candidate | None:
        """Make the first candidate that is simpler and still fails the best, and return it."""
        best = self.best

        def attempt(worker: Worker, candidate: Candidate) -> tuple[Candidate, RecordedRound | None]:
            generated = self.replayer.replay(worker, candidate.draws, instead_of=best.generated)
            if generated and generated.is_simpler_than(best.generated):
                return candidate, self.if_failing(worker, generated, known=best.round)
            return candidate, None

        for candidate, better in self.pool.map(attempt, candidates):
            if better:
                self.best = better
                return candidate
            self.tried.add(hash(tuple(candidate.draws)))
            if budget.now() > self.deadline:
                break
        return None

    def if_failing(
        self, worker: Worker, generated: Generated, known: Round
    ) -> RecordedRound | None:
        """Judge an input. It counts if the helpers succeed, and it fails as the first one did."""
        if generated.stdin == known.stdin:
            return RecordedRound(generated, known)
        try:
            played = self.stress.answer_and_judge(worker, Round(known.seed, generated.stdin))
        except ProgramFailed:
            return None
        is_alike = kind_of(played.result) == kind_of(self.failure.result)
        return RecordedRound(generated, played) if is_alike else None

    def start(self) -> RecordedRound | None:
        """Record the failure's draws, and set up the programs for many quick attempts."""
        self.stress = self.quickest()
        first = self.recorded()
        if first is None:
            return None
        generated = first.generated._replace(draws=with_origins(first.generated.draws))
        large_sites = frozenset(draw.site for draw in generated.draws if draw.origin is not None)

        submission, generator, brute = self.stress
        seconds = CANDIDATE_SECONDS + 2 * self.failure.result.used.cpu_seconds
        if brute:
            brute = brute.hurried(2 * seconds)
        solution = submission.solution.hurried(seconds)
        self.stress = self.stress._replace(brute=brute).with_solution(solution)
        generator = generator.hurried(CANDIDATE_SECONDS + 3 * generated.cpu_seconds)
        self.replayer = Replayer(generator, self.failure.seed, large_sites)
        self.choose_extra_draws(generated)
        return first._replace(generated=generated)

    def quickest(self) -> Stress:
        """Run warm on the judge's interpreter, even PyPy's solution, if it fails there too."""
        own = self.stress.submission.solution
        if own.source is not None and not self.failure.comes_and_goes:
            ours = python.solution(own.path, own.limits, python="", warm=True)
            warm = self.stress.with_solution(ours)
            with suppress(ProgramFailed):
                again = self.pool.call(warm.judge_solution, self.failure)
                if kind_of(again.result) == kind_of(self.failure.result):
                    return warm
        return self.stress.fresh()

    def recorded(self) -> RecordedRound | None:
        """Generate the failure again. A generator that seeds from the clock needs many tries."""
        for _ in for_seconds(RECORDING_SECONDS, count()):
            generated = self.pool.call(self.replayer.run, None)
            if not (generated and generated.draws):
                return None
            if failing := self.pool.call(partial(self.if_failing, known=self.failure), generated):
                return failing
        return None

    def choose_extra_draws(self, generated: Generated) -> None:
        """Find the plainest extra draws with which the generator can print a whole input."""
        no_draws: Draws = []
        for values in EXTRA_DRAW_VALUES:
            replayer = self.replayer._replace(extra_draw_values=values)
            if self.pool.call(partial(replayer.replay, instead_of=generated), no_draws):
                self.replayer = replayer
                return
