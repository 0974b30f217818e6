"""The first failing round -> the smallest one that is confirmed, and its verdict."""

from judge.problem.cases import Case
from judge.stress import trust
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
        self.sample_failed_by_brute: Case | None = None
        self.has_sound_answer = False  # true once the brute force has failed no sample
        self.is_interrupted = False

    def examine(self) -> None:
        try:
            self.sample_failed_by_brute = trust.sample_failed_by_brute(self.search)
            self.has_sound_answer = self.sample_failed_by_brute is None
            self.shrink()
            self.confirm()
        except KeyboardInterrupt:
            self.is_interrupted = True
            self.confirm()
        sample = self.sample_failed_by_brute
        if sample and self.best.result.verdict == "WA":  # a crash needs no brute force to be one
            unsure = self.best.result.unsure("wrong brute", str(sample.input))
            self.best = self.best._replace(result=unsure)

    def shrink(self) -> None:
        """Try smaller draws; and if they give nothing, other seeds."""
        search, first = self.search, self.first
        # A broken limit needs a large input, and takes too long per try to shrink.
        if search.stress.generator.warm and first.result.verdict in ("WA", "RE"):
            for smaller in Shrinker(search.stress, search.pool, first).smaller_failures():
                self.best = smaller
        if self.best.stdin == first.stdin:
            self.best = first
            for shorter in search.shorter_seeds(first):
                self.best = shorter

    def confirm(self) -> None:
        """Go back to the first failure, unless the smaller one fails in a fresh run too."""
        if self.best is not self.first:
            again = self.search.pool.call(self.search.stress.confirm, self.best)
            self.best = again if again.failed_fresh else self.first
