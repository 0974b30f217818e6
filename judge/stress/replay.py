"""Runs a generator while its draws are recorded, or on draws that we give it."""

import marshal
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from judge.execution.program import Job, Program
from judge.execution.worker import Worker
from judge.grading.run_failures import run_failure
from judge.problem.text import clean
from judge.stress.moves import Draw, Draws

if TYPE_CHECKING:
    from judge.execution.launcher.messages import Replay

LEAST_LARGE_BOUND = 1000
SPARE_EXTRA_DRAWS = 1000
EXTRA_DRAW_VALUES = (1, 2, 16)  # to try in turn: one value is not enough for `while u == v`


class Generated(NamedTuple):
    stdin: bytes
    tokens: int
    draws: Draws
    extra_draws: int
    cpu_seconds: float

    def size(self) -> tuple[int, int, int, list[int]]:
        numbers = [abs(draw.low + draw.value) for draw in self.draws]
        return self.tokens, len(self.draws), len(self.stdin), numbers

    def is_simpler_than(self, other: "Generated") -> bool:
        """Compare sizes. Fewer draws count even if the extra draws for them print a bit longer."""
        if len(self.stdin) > 2 * len(other.stdin):
            return False
        return self.size() < other.size()


class Replayer(NamedTuple):
    generator: Program
    seed: int
    large_sites: frozenset[int] = frozenset()
    extra_draw_values: int = 1

    def run(self, worker: Worker, request: "Replay | None") -> Generated | None:
        """Return None if the generator fails, or if its draws cannot be recorded."""
        job = Job(
            self.generator,
            args=[str(self.seed)],
            files={"draws": marshal.dumps(cast(Any, request))},
            output_file="draws",
            records_draws=True,
        )
        run = worker.run(job)
        if run_failure(run) or not run.written or run.written == job.files["draws"]:
            return None
        made, extra_draws = marshal.loads(run.written)
        stdin = clean(run.stdout, run.program.path)
        draws = list(map(Draw._make, made))
        return Generated(stdin, len(stdin.split()), draws, extra_draws, run.used.cpu_seconds)

    def replay(self, worker: Worker, draws: Draws, instead_of: Generated) -> Generated | None:
        request: Replay = {
            "draws": [draw[:] for draw in draws],  # plain tuples, for marshal
            "most_extra_draws": len(instead_of.draws) + instead_of.extra_draws + SPARE_EXTRA_DRAWS,
            "extra_draw_values": self.extra_draw_values,
            "large_sites": self.large_sites,
        }
        return self.run(worker, request)


def with_origins(draws: Draws) -> Draws:
    """Mark the draws from a large range, which are to stay different.

    People trust to luck for distinct numbers only where there are more values than draws.
    """
    large = max(LEAST_LARGE_BOUND, len(draws))
    return [draw._replace(origin=draw.number) if draw.bound > large else draw for draw in draws]
