"""Runs a program whose output we go on to use, such as a generator or a brute force."""

from judge.diagnosis.evidence import with_text
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker
from judge.grading.grade import solving_job
from judge.grading.run_failures import compile_failure, helper_error, run_failure, thread_failure
from judge.problem.settings import Settings
from judge.problem.text import plain_text
from judge.result import ProgramFailed


def successful_run(worker: Worker, job: Job, stdin: bytes = b"") -> Run:
    """Run a program that has to succeed, such as gen.py. `stdin` is shown if it does not."""
    failure = compile_failure(job.program)
    if not failure:
        run = worker.run(job)
        failure = run_failure(run) or thread_failure(run)
    if failure:
        error = helper_error(job.program, failure)
        raise ProgramFailed(with_text(error, "input", stdin) if stdin else error)
    return run


def answer_of(worker: Worker, brute: Program, stdin: bytes, settings: Settings) -> bytes:
    """Return a brute force's answer. It may use the problem's files, or stdin and stdout."""
    job = solving_job(brute, stdin, settings)._replace(stdin=stdin)
    run = successful_run(worker, job, stdin)
    output = run.stdout if run.written is None else run.written
    return plain_text(output, brute.path)
