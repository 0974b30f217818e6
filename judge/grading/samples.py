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

SAMPLES_SECONDS = 5  # for each core, as is the next
BRUTE_SECONDS = 1  # also for one run, since a sample may well be too large for it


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
        shows_fault: Callable[[Worker, Case], bool],
        seconds_per_worker: float = SAMPLES_SECONDS,
    ) -> Case | None:
        """Return the smallest sample that shows the program's fault, of those there is time for.

        That is the programs' own time, so a busy machine tries the same samples.
        """

        def attempt(worker: Worker, case: Case) -> tuple[bool, float]:
            start = worker.clock_seconds
            return shows_fault(worker, case), worker.clock_seconds - start

        seconds_left = seconds_per_worker * len(self.pool.workers)
        untried = len(self.cases)
        attempts = self.pool.map(attempt, self.cases)
        for case, (has_fault, seconds) in zip(self.cases, attempts, strict=True):
            if has_fault:
                return case
            seconds_left -= seconds
            untried -= 1
            if untried and seconds_left < 0:
                share = f"{untried} of the {len(self.cases)} samples"
                self.warn(f"there was no time to try {program.path} on the largest {share}")
                break
        return None

    def failed_by_solution(self, submission: Submission) -> Case | None:
        def fails(worker: Worker, case: Case) -> bool:
            return grade_case(worker, submission, case).exit_status == 1

        return self.first_fault(submission.solution, fails)

    def failed_by_brute(self, submission: Submission, brute: Program | None) -> Case | None:
        if not brute or submission.interactor:  # then a sample's answer may be a dialogue
            return None
        settings = submission.problem.settings

        def is_wrong(worker: Worker, case: Case) -> bool:
            if not (case.input and case.expected):
                return False
            with suppress(JudgeError, OSError):  # a sample that is too large for it, or is damaged
                stdin, answer = case.read()
                output = answer_of(worker, brute.hurried(BRUTE_SECONDS), stdin, settings)
                if compare(worker, submission, stdin, answer, output).verdict == "WA":
                    # An answer that an earlier brute force gave needs the solution to vouch for it.
                    return (
                        not case.is_from_stress
                        or grade_case(worker, submission, case).verdict == "AC"
                    )
            return False

        return self.first_fault(brute, is_wrong, BRUTE_SECONDS)
