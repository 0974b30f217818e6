"""Each seed's input and answer. The checks and the search share them, since helpers may be slow."""

from collections.abc import Callable, Iterable, Iterator

from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.result import ProgramFailed
from judge.stress.rounds import Round, Stress

SHARED_SEEDS = 5  # the first ones; inputs may be too large to keep more


class Supply:
    def __init__(self, stress: Stress, pool: Pool, first_seed: int) -> None:
        self.stress = stress
        self.pool = pool
        self.first_seed = first_seed
        self.made: dict[int, Round | ProgramFailed] = {}  # for the checks, by seed
        self.has_seen_answer = False  # that is not blank

    def generate(self, worker: Worker, seed: int) -> Round:
        made = self.made.get(seed) or self.stress.generate(worker, seed)
        if isinstance(made, ProgramFailed):
            raise made
        return made

    def generate_and_answer(self, worker: Worker, seed: int) -> Round:
        played = self.generate(worker, seed)
        if played.expected is None:
            played = self.stress.answer(worker, played)
        if played.expected and played.expected.strip():
            self.has_seen_answer = True
        return played

    def in_advance(
        self, make: Callable[[Worker, int], Round], seeds: Iterable[int]
    ) -> Iterator[Round]:
        """Yield rounds for a check. A helper's failure waits until the search asks for its seed."""
        for seed in seeds:
            try:
                played = self.pool.call(make, seed)
            except ProgramFailed as error:
                if seed == self.first_seed:  # every search asks for that one
                    raise
                # A copy, since the traceback holds the input.
                self.made[seed] = ProgramFailed(error.result, error.seed)
            else:
                if seed < self.first_seed + SHARED_SEEDS:
                    self.made[seed] = played
                yield played

    def raise_first_failure(self, rounds: int | None) -> None:
        """Raise a helper's failure that is waiting, if it is on a seed that the user asked for."""
        for seed, made in self.made.items():
            is_asked_for = rounds is None or seed < self.first_seed + rounds
            if is_asked_for and isinstance(made, ProgramFailed):
                raise made
