"""A solution's dialogue with an interactor -> a Result."""

from collections.abc import Callable

from judge.diagnosis import excerpts
from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job, last_line_of, sounds_right, sounds_wrong
from judge.grading.run_failures import run_failure, thread_failure
from judge.grading.submission import Submission
from judge.grading.trust import Trust
from judge.grading.wrong_answer import wrong_answer
from judge.problem.loading import Problem
from judge.result import AboutFile, Complaint, PassesWrong, Result, Undecided

# The wrong answer gets twice the interactor's own time, and this. One that spins uses it all.
SPARE_SECONDS = 0.1


def final_reply(dialogue: bytes) -> str:
    """Return the dialogue's last line, if that is the interactor's."""
    marked = last_line_of(dialogue.rstrip(b"<> \r\n"))  # a blank line has its mark too
    return marked.removeprefix("<").strip() if marked.startswith("<") else ""


def interactors_verdict(problem: Problem, run: Run, last_words: list[str]) -> Result:
    """Apply rule 2 of vetting.py to its last words. Earlier ones may be a log, or replies."""
    said = decision(problem, run, "interactor")
    complaint = next(filter(sounds_wrong, last_words), None)
    if said.verdict == "AC" and not problem.validator and complaint:
        return Result("JE", Complaint("interactor", complaint[:LONGEST_NOTE]))
    return said


def needs_second_run(submission: Submission, last_words: list[str]) -> bool:
    """A good word settles a pass, and so does a fault that vetting has found already."""
    is_settled = any(map(sounds_right, last_words)) or submission.trust.instead_of_pass
    return submission.checks_answers and not is_settled


def pass_if_it_judges(
    worker: Worker, trust: Trust, job: Job, first: Run, said: bytes, reply: str
) -> Result:
    """Apply rule 3 of vetting.py: run it alone on what the solution said, with a wrong end."""
    wrong = wrong_answer(said)
    undecided = Undecided(reply, lines=said.count(b"\n"))
    if not wrong or (trust.undecided and trust.undecided.covers(undecided)):
        return Result("AC")
    seconds = 2 * first.used.clock_seconds + SPARE_SECONDS
    second = worker.run(job._replace(program=first.program.hurried(seconds), stdin=wrong))
    if second.status == 0:
        return Result("JE", PassesWrong("interactor", last_line_of(wrong)[:LONGEST_NOTE]))
    return Result("AC", undecided if second.used.clock_seconds > seconds else "passed")


def run_with(
    interactor: Program,
    worker: Worker,
    submission: Submission,
    stdin: bytes,
    expected: bytes | None,
    compare: Callable[[bytes], Result],
) -> tuple[Run, Result]:
    """Run the solution against the interactor. The rules are those in docs/interactive.md."""
    problem = submission.problem
    job = judging_job(problem, interactor, stdin, expected or b"", actual=None)
    run, theirs, interactor_first, dialogue = worker.interact(Job(submission.solution), job)
    reply = final_reply(dialogue)
    last_words = [last_line_of(theirs.stderr), reply] if theirs else []
    said = interactors_verdict(problem, theirs, last_words) if theirs else Result("AC")
    is_testlib = problem.validator is None
    tout = (theirs.written or b"") if theirs else b""
    failure = run_failure(run)

    if said.verdict == "JE":  # 1. The interactor failed, unless a crash had left it with no input.
        crash = failure or thread_failure(run)
        result = crash if crash and crash.verdict == "RE" and not interactor_first else said
    elif said.verdict == "WA" and interactor_first:  # 2. It said WA before the solution ended.
        result = said
    elif failure:  # 3. The solution broke a limit, or 4. it crashed.
        result = failure
    elif said.verdict == "WA" or not is_testlib:  # 5. The interactor's verdict stands,
        result = said
    elif submission.checker or (tout.strip() and expected is not None):  # unless tout is judged.
        result = compare(tout)
    elif tout.strip() and submission.checks_answers:  # What is left is a pass, if it is believable.
        result = thread_failure(run) or Result("JE", AboutFile("unread tout", str(interactor.path)))
    elif tout.strip():
        result = thread_failure(run) or Result("AC", "unchecked")
    elif theirs and needs_second_run(submission, last_words):
        result = pass_if_it_judges(worker, submission.trust, job, theirs, run.stdout, reply)
    else:
        result = said

    cut = excerpts.whole if submission.keeps_all_output else excerpts.end
    return run, with_text(submission.trust.if_trusted(result), "dialogue", dialogue, cut)
