"""An input -> a Result. Every command judges through `grade`."""

from judge.errors import JudgeError, cause
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker
from judge.grading import evidence
from judge.grading.evidence import Excerpt
from judge.grading.protocols import ask_checker, decision, judging_job
from judge.grading.result import (
    ProgramFailed,
    Result,
    Text,
    compile_failure,
    helper_error,
    run_failure,
    without_streams,
)
from judge.grading.submission import Submission
from judge.problem.cases import Case
from judge.problem.settings import Settings
from judge.problem.text import clean, read_clean, unify_newlines


def solving_job(program: Program, stdin: bytes, settings: Settings) -> Job:
    if settings.input_file:
        return Job(program, files={settings.input_file: stdin}, output_file=settings.output_file)
    return Job(program, stdin, output_file=settings.output_file)


def output_of(worker: Worker, job: Job, stdin: bytes = b"") -> bytes:
    """What a program that has to succeed, such as gen.py, writes."""
    if not (failure := compile_failure(job.program)):
        run = worker.run(job)
        if not (failure := run_failure(run)):
            return clean(run.written or run.stdout, job.program.path)
    texts: dict[Text, Excerpt] = {"input": evidence.beginning(stdin)} if stdin else {}
    raise ProgramFailed(helper_error(failure)._replace(texts=texts))


def answer_of(worker: Worker, program: Program, stdin: bytes, settings: Settings) -> bytes:
    """A brute force may use the problem's files, or stdin and stdout."""
    return output_of(worker, solving_job(program, stdin, settings)._replace(stdin=stdin), stdin)


def compare(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes, actual: bytes
) -> Result:
    problem, actual = submission.problem, unify_newlines(actual)
    if submission.checker:
        return ask_checker(worker, problem, submission.checker, stdin, expected, actual)
    if difference := evidence.find_difference(expected, actual, problem.settings):
        return Result("WA", "difference", difference=difference)
    return Result("AC")


def run_alone(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None
) -> tuple[Run, Result]:
    settings = submission.problem.settings
    run = worker.run(solving_job(submission.solution, stdin, settings))
    actual = run.written if settings.output_file else run.stdout
    if failure := run_failure(run):
        return run, failure
    if expected is None:
        return run, Result("AC", texts={"output": evidence.beginning(actual or b"")})
    if actual is None:
        return run, Result("WA", "no output file", settings.output_file)
    return run, compare(worker, submission, stdin, expected, actual)


def run_with(
    interactor: Program,
    worker: Worker,
    submission: Submission,
    stdin: bytes,
    expected: bytes | None,
) -> tuple[Run, Result]:
    problem = submission.problem
    job = judging_job(problem, interactor, stdin, expected or b"", actual=None)
    run, theirs, interactor_first, dialogue = worker.interact(Job(submission.solution), job)
    result = decision(problem, theirs, "interactor") if theirs else Result("AC")
    if not (result.verdict == "JE" or (result.verdict == "WA" and interactor_first)):
        result = run_failure(run) or result
    if result.verdict == "AC" and theirs and problem.validator_flags is None:
        output = theirs.written or b""  # testlib's tout
        if submission.checker or (output.strip() and expected is not None):
            result = compare(worker, submission, stdin, expected or b"", output)
    cut = evidence.whole if submission.keeps_all_output else evidence.end
    return run, result._replace(texts={**result.texts, "dialogue": cut(dialogue)})


def idle_interpreter(worker: Worker, solution: Program) -> Result | None:
    """MLE, if an empty script breaks the limit too. Its run has the whole figure."""
    roomy = solution.limits._replace(memory_mb=max(1024, solution.limits.memory_mb))
    run = worker.run(Job(solution._replace(source=b"", warm=None, limits=roomy)))
    return Result("MLE", run=run) if run.used.memory_mb > solution.limits.memory_mb else None


def grade(worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None) -> Result:
    """With nothing expected, only a crash, a broken limit or an interactor can fail it."""
    solution = submission.solution
    if failure := compile_failure(solution):
        return failure
    if submission.interactor:
        run, result = run_with(submission.interactor, worker, submission, stdin, expected)
    else:
        run, result = run_alone(worker, submission, stdin, expected)
    if result.verdict == "MLE" and solution.source is not None:
        result = result._replace(cause=idle_interpreter(worker, solution))

    texts: dict[Text, Excerpt] = dict(result.texts)
    if result.verdict != "AC" or "output" in texts:
        texts |= {"input": evidence.beginning(stdin), "stderr": evidence.end(run.stderr)}
    if result.verdict in ("RE", "TLE", "MLE") or result.reason == "no output file":
        texts["stdout"] = evidence.end(run.stdout)
    if submission.keeps_all_output:
        texts |= {"stdout": evidence.whole(run.stdout), "stderr": evidence.whole(run.stderr)}
        if expected is None:
            texts.pop("output", None)
        if run.written is not None:
            texts["output"] = evidence.whole(run.written)
    return result._replace(run=without_streams(run), texts=texts)


def grade_case(worker: Worker, submission: Submission, case: Case) -> Result:
    if failure := compile_failure(submission.solution):
        return failure
    if case.input is None:
        return Result("JE", "no input")
    try:
        stdin = read_clean(case.input)
        expected = read_clean(case.expected) if case.expected else None
        result = grade(worker, submission, stdin, expected)
    except (JudgeError, OSError) as error:
        return Result("JE", "error", cause(error))
    if expected is None and not submission.interactor:
        return result._replace(verdict="JE", reason="no expected")
    return result
