"""One round of stress testing: generate an input, answer it, judge the solution."""

from typing import NamedTuple

from judge.execution.program import Job, Program
from judge.execution.worker import Worker
from judge.grading.answers import answer_of, successful_run
from judge.grading.grade import grade
from judge.grading.submission import Submission
from judge.problem.text import clean
from judge.result import HelperFailure, Hint, ProgramFailed, Result
from judge.stress.budget import for_seconds

REPEATS = 10
REPEAT_SECONDS = 1


class Round(NamedTuple):
    seed: int
    stdin: bytes
    expected: bytes | None = None
    result: Result = Result("AC")
    hash_seed: int = 0  # if it ran warm, that run's
    failed_fresh: bool = False  # these three are what `confirm` found
    comes_and_goes: bool = False
    only_when_warm: bool = False

    @property
    def failed(self) -> bool:
        return self.result.verdict != "AC"

    @property
    def ran_warm(self) -> bool:
        return self.hash_seed != 0


class Stress(NamedTuple):
    """The programs that take part."""

    submission: Submission
    generator: Program
    brute: Program | None

    def with_solution(self, solution: Program) -> "Stress":
        return self._replace(submission=self.submission._replace(solution=solution))

    def fresh(self, hash_seed: int = 0) -> "Stress":
        return self.with_solution(self.submission.solution._replace(warm=None, hash_seed=hash_seed))

    def generate(self, worker: Worker, seed: int) -> Round:
        try:
            run = successful_run(worker, Job(self.generator, args=[str(seed)]))
        except ProgramFailed as error:
            raise ProgramFailed(error.result, seed) from None
        return Round(seed, clean(run.stdout, self.generator.path))

    def answer(self, worker: Worker, played: Round) -> Round:
        if not self.brute:
            return played
        try:
            expected = answer_of(worker, self.brute, played.stdin, self.submission.problem.settings)
        except ProgramFailed as error:
            result, reason = error.result, error.result.reason
            if isinstance(reason, HelperFailure) and reason.result.verdict == "TLE":
                result = result.with_evidence(hint=Hint("sizes", str(self.generator.path)))
            raise ProgramFailed(result, played.seed) from None
        return played._replace(expected=expected)

    def answer_and_judge(self, worker: Worker, played: Round) -> Round:
        return self.judge_solution(worker, self.answer(worker, played))

    def judge_solution(self, worker: Worker, played: Round) -> Round:
        submission = self.submission
        if not (self.brute or submission.checker_alone):
            submission = submission._replace(checker=None)
        result = grade(worker, submission, played.stdin, played.expected)
        if result.verdict == "JE":
            raise ProgramFailed(result, played.seed)
        hash_seed = worker.hash_seed if self.submission.solution.warm else 0
        return played._replace(result=result, hash_seed=hash_seed)

    def confirm(self, worker: Worker, failure: Round) -> Round:
        """Repeat a failure in fresh processes, the first with the hash seed that it had."""
        hash_seeds = [failure.hash_seed, *[0] * (REPEATS - 1)]  # 0 is a new one each time
        repeats = [
            self.fresh(hash_seed).judge_solution(worker, failure)
            for hash_seed in for_seconds(REPEAT_SECONDS, hash_seeds)
        ]
        if failed := [each.result for each in repeats if each.failed]:
            varies = len(failed) < len(repeats)
            return failure._replace(result=failed[0], failed_fresh=True, comes_and_goes=varies)
        if failure.ran_warm and all(self.judge_solution(worker, failure).failed for _ in repeats):
            return failure._replace(only_when_warm=True)
        return failure._replace(comes_and_goes=True)
