"""Tries a program on a problem's samples, which are what we know to be right."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from judge.errors import JudgeError, Warn, cause
from judge.execution.pool import Pool
from judge.execution.program import Program
from judge.execution.worker import Worker
from judge.grading.answers import answer_of
from judge.grading.grade import compare, grade_case
from judge.grading.submission import Submission
from judge.problem.cases import Case, find_cases
from judge.problem.loading import Problem
from judge.result import Result

SAMPLES_SECONDS = 5  # for each core, as is the next
BRUTE_SECONDS = 1  # also for one run, since a sample may well be too large for it


class Fault(NamedTuple):
    """A sample that a program does not pass, and what was seen."""

    case: Case
    result: Result


def samples_of(problem: Problem, warn: Warn) -> list[Case]:
    """Return the cases, the smallest first."""
    try:
        cases = find_cases(problem.folder, problem.settings)
        return sorted(cases, key=lambda case: os.path.getsize(case.input) if case.input else 0)
    except (JudgeError, OSError) as error:
        warn(f"could not try the samples: {cause(error)}")
        return []


class SampleCheck(NamedTuple):
    pool: Pool
    cases: list[Case]
    warn: Warn

    def first_fault(
        self,
        program: Program,
        failure_on: Callable[[Worker, Case], Result | None],
        seconds_per_worker: float = SAMPLES_SECONDS,
    ) -> Fault | None:
        """Return the smallest sample that shows the program's fault, of those there is time for.

        That is the programs' own time, so a busy machine tries the same samples.
        """

        def attempt(worker: Worker, case: Case) -> tuple[Result | None, float]:
            start = worker.clock_seconds
            return failure_on(worker, case), worker.clock_seconds - start

        seconds_left = seconds_per_worker * len(self.pool.workers)
        untried = len(self.cases)
        attempts = self.pool.map(attempt, self.cases)
        for case, (failure, seconds) in zip(self.cases, attempts, strict=True):
            if failure:
                return Fault(case, failure)
            seconds_left -= seconds
            untried -= 1
            if untried and seconds_left < 0:
                share = f"{untried} of the {len(self.cases)} samples"
                self.warn(f"there was no time to try {program.path} on the largest {share}")
                break
        return None

    def failed_by_solution(self, submission: Submission) -> Fault | None:
        def failure_on(worker: Worker, case: Case) -> Result | None:
            result = grade_case(worker, submission, case)
            return result if result.exit_status == 1 else None

        return self.first_fault(submission.solution, failure_on)

    def failed_by_brute(self, submission: Submission, brute: Program | None) -> Fault | None:
        if not brute or submission.interactor:  # then a sample's answer may be a dialogue
            return None
        settings = submission.problem.settings

        def is_vouched_for(worker: Worker, case: Case) -> bool:
            """An answer that an earlier brute force gave needs the solution to vouch for it."""
            return not case.is_from_stress or grade_case(worker, submission, case).verdict == "AC"

        def failure_on(worker: Worker, case: Case) -> Result | None:
            if not (case.input and case.expected):
                return None
            with suppress(JudgeError, OSError):  # a sample that is too large for it, or is damaged
                stdin, answer = case.read()
                output = answer_of(worker, brute.hurried(BRUTE_SECONDS), stdin, settings)
                result = compare(worker, submission, stdin, answer, output)
                if result.verdict == "WA" and is_vouched_for(worker, case):
                    return result
            return None

        return self.first_fault(brute, failure_on, BRUTE_SECONDS)
