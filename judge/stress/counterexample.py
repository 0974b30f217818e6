"""The first failing round -> the smallest one that is confirmed, and its verdict."""

from judge.grading.samples import Fault
from judge.stress import budget
from judge.stress.rounds import Round
from judge.stress.search import SeedSearch
from judge.stress.shrink import Shrinker


class Counterexample:
    """An input that the solution fails, as it is made smaller.

    `best` is worth showing at any moment, since Ctrl-C may end the work on it.
    """

    def __init__(self, search: SeedSearch, first: Round) -> None:
        self.search = search
        self.first = self.best = first
        self.original = first  # what `best` was made from, or was chosen over
        self.sample_failed_by_brute: Fault | None = None
        self.has_sound_answer = False  # true once the brute force has failed no sample
        self.interruption: KeyboardInterrupt | None = None  # while it is held, no second one comes

    def examine(self) -> None:
        submission, _, brute = self.search.stress
        try:
            self.sample_failed_by_brute = self.search.samples.failed_by_brute(submission, brute)
            self.has_sound_answer = self.sample_failed_by_brute is None
            self.shrink()
            self.confirm()
        except KeyboardInterrupt as interruption:
            self.interruption = interruption
            self.confirm()
        sample = self.sample_failed_by_brute
        if sample and self.best.result.verdict == "WA":  # a crash needs no brute force to be one
            unsure = self.best.result.unsure("wrong brute", str(sample.case.input))
            self.best = self.best._replace(result=unsure)

    def shrink(self) -> None:
        """Try smaller draws; and if they give nothing, other seeds and then their draws."""
        started = budget.now()
        self.shrink_draws(self.first, seconds_spent=0)
        if self.best is self.first:
            for shorter in self.search.shorter_seeds(self.first):
                self.best = shorter
            if self.best is not self.first:
                self.shrink_draws(self.best, seconds_spent=budget.now() - started)

    def shrink_draws(self, failure: Round, seconds_spent: float) -> None:
        stress, pool = self.search.stress, self.search.pool
        # A broken limit needs a large input, and takes too long per try to shrink.
        if stress.generator.warm and failure.result.verdict in ("WA", "RE"):
            for smaller in Shrinker(stress, pool, failure, seconds_spent).smaller_failures():
                if smaller.stdin != failure.stdin:
                    self.original, self.best = failure, smaller

    def confirm(self) -> None:
        """Go back toward the first failure, until a smaller one fails in a fresh run too."""
        while self.best is not self.first:
            again = self.search.pool.call(self.search.stress.confirm, self.best)
            if again.failed_fresh:
                self.best = again
                return
            self.original, self.best = self.first, self.original

    @property
    def has_smaller_draws(self) -> bool:
        return self.best.seed == self.original.seed and self.best.stdin != self.original.stdin
