"""A problem's source files -> programs."""

import os
from typing import Any, NamedTuple

from judge.errors import Announce, JudgeError
from judge.execution import python
from judge.execution.program import Program, Resources, limits
from judge.grading.run_failures import compile_failure, helper_error
from judge.grading.trust import Trust
from judge.problem.loading import Problem
from judge.problem.sources import CPP, Helper, Role
from judge.problem.text import SIZE_LIMIT_MB
from judge.result import ProgramFailed, Show

# A binary's peak starts from its launcher's. Worker.with_fair_limit raises this if it has to.
SMALLEST_MEASURABLE_MB = 10
HELPER_TIME_FACTOR = 5
LEAST_HELPER_SECONDS = 1
LEAST_HELPER_MB = 2048


class Submission(NamedTuple):
    """A solution, with all that is needed to judge its output."""

    problem: Problem
    solution: Program
    checker: Program | None = None
    interactor: Program | None = None
    keeps_all_output: bool = False
    show: Show = None  # decides how much of a compiler's text is kept
    checker_alone: bool = False  # stress has no brute force, and asks the checker all the same
    checks_answers: bool = True  # false where we look only for crashes and broken limits
    trust: Trust = Trust()

    def with_trust(self, **found: Any) -> "Submission":
        return self._replace(trust=self.trust._replace(**found))


def limits_for(problem: Problem, role: Role) -> Resources:
    settings = problem.settings
    if role != "solution":
        seconds = max(HELPER_TIME_FACTOR * settings.time_limit, LEAST_HELPER_SECONDS)
        if problem.validator and problem.validator.path == problem.sources[role]:
            seconds = problem.validator.seconds
        return limits(
            seconds=seconds,
            memory_mb=max(settings.memory_limit, LEAST_HELPER_MB),
            output_mb=SIZE_LIMIT_MB,
        )
    memory_mb = settings.memory_limit
    if problem.sources[role].suffix.lower() != ".py":
        memory_mb = max(memory_mb, SMALLEST_MEASURABLE_MB)
    return limits(seconds=settings.time_limit, memory_mb=memory_mb, output_mb=settings.output_limit)


def program_for(problem: Problem, role: Role, announce: Announce, warm: bool = False) -> Program:
    path, settings = problem.sources[role], problem.settings
    allowed = limits_for(problem, role)
    is_python = path.suffix.lower() == ".py"
    if not path.is_file():
        raise JudgeError(f"{path}: no such {role} file")
    if is_python and role == "solution":
        return python.solution(path, allowed, settings.python, warm)
    if is_python:
        return python.helper(path, allowed, settings.python, seeds_random=role == "gen")
    if path.suffix.lower() in CPP:
        from judge.execution import cpp

        # These two are built once, run in every round of stress, and get no second look.
        return cpp.compiled(path, allowed, announce, static=role in ("gen", "brute"))
    if not os.access(path, os.X_OK):
        raise JudgeError(f"{path}: neither a .py file nor an executable, nor C++ (.cpp or .cc)")
    return Program(path, os.path.abspath(path), allowed)


def helper_for(problem: Problem, role: Helper, announce: Announce, show: Show = None) -> Program:
    program = program_for(problem, role, announce)
    if failure := compile_failure(program, show):
        raise ProgramFailed(helper_error(program, failure))
    return program


def prepare(
    problem: Problem, announce: Announce, warm: bool = False, show: Show = None
) -> Submission:
    solution = program_for(problem, "solution", announce, warm)
    checker = interactor = None
    if problem.settings.interactive:
        if "interactor" not in problem.sources:
            raise JudgeError(
                f"{problem.name} is interactive: write {problem.folder}/interactor.py (or .cpp). "
                "It reads the case from the file sys.argv[1], talks to the solution through "
                "stdin and stdout, and exits with 0 for AC or 1 for WA"
            )
        interactor = helper_for(problem, "interactor", announce, show)
    if "checker" in problem.sources:
        checker = helper_for(problem, "checker", announce, show)
    return Submission(
        problem,
        solution,
        checker,
        interactor,
        keeps_all_output=bool(show),
        show=show,
        # With no interactor, only stress lacks an answer, and stress/trust.py sees to that.
        trust=Trust(doubts_pass_without_answer=bool(interactor)),
    )
