"""Checks that the generator, the brute force and the checker are fit to test with."""

from contextlib import suppress

from judge.errors import JudgeError
from judge.execution.pool import Pool
from judge.execution.program import Program
from judge.execution.worker import Worker
from judge.grading.answers import answer_of
from judge.grading.protocols import ask_checker
from judge.grading.result import ProgramFailed, Result
from judge.problem.cases import Case, find_cases
from judge.problem.text import read_clean
from judge.stress.budget import for_seconds
from judge.stress.rounds import Round, Stress
from judge.stress.search import Search, Task, has_an_answer, play_round

# A helper may be right to print nothing now and then. It is blamed only after this many more tries.
MORE_SEEDS = 500
MORE_SEEDS_SECONDS = 2
MOST_SAMPLES_TRIED = 20
SPOILED = bytes.maketrans(b"0123456789aeiouAEIOU", b"1234567891eiouaEIOUA")


def first_input(stress: Stress, pool: Pool, seed: int) -> Round:
    """Return the first round whose input is not blank."""
    first = pool.call(stress.generate, seed)
    if first.stdin.strip():
        return first
    more = pool.map(stress.generate, range(seed + 1, seed + 1 + MORE_SEEDS))
    for generated in for_seconds(MORE_SEEDS_SECONDS, more):
        if generated.stdin.strip():
            return generated
    raise JudgeError(
        f"{stress.generator.path} printed nothing for any seed: "
        "it has to print the input to stdout, and not write a file"
    )


def check_brute(search: Search) -> None:
    stress = search.stress
    if not stress.brute or search.saw_an_answer:
        return
    start = search.first_seed + search.rounds_done
    tasks = (Task(stress, seed) for seed in range(start, start + MORE_SEEDS))
    more = for_seconds(MORE_SEEDS_SECONDS, search.pool.map(play_round, tasks))
    if not any(has_an_answer(stress, played) for played in more):
        raise JudgeError(
            f"{stress.brute.path} printed nothing for any input "
            "(is its main() called?); nothing stored"
        )


def check_checker(stress: Stress, checker: Program, pool: Pool, first: Round) -> None:
    """Refuse a checker that needs the answer, as the samples or the first input may show."""
    problem = stress.submission.problem

    def verdict(worker: Worker, stdin: bytes, answer: bytes, output: bytes) -> str:
        return ask_checker(worker, problem, checker, stdin, answer, output).verdict

    def goes_by_answer(worker: Worker, stdin: bytes, answer: bytes) -> bool:
        return any(
            verdict(worker, stdin, answer, output) != verdict(worker, stdin, b"", output)
            for output in (answer, answer.translate(SPOILED))
        )

    def shown_by_sample(worker: Worker, case: Case) -> bool:
        if not (case.input and case.expected):
            return False
        stdin, answer = read_clean(case.input), read_clean(case.expected)
        if not answer.strip():
            return False
        rejects_it = verdict(worker, stdin, b"", answer) != "AC"
        return rejects_it or goes_by_answer(worker, stdin, answer)

    def shown_by_solution(worker: Worker, stdin: bytes) -> bool:
        with suppress(ProgramFailed):  # the rounds will report that
            output = answer_of(worker, stress.submission.solution, stdin, problem.settings)
            return goes_by_answer(worker, stdin, output)
        return False

    samples = find_cases(problem.folder, problem.settings)[:MOST_SAMPLES_TRIED]
    if any(pool.map(shown_by_sample, samples)) or pool.call(shown_by_solution, first.stdin):
        raise ProgramFailed(Result("JE", "needs answer", str(checker.path)))
