"""A Result -> its one-line message, and the details below it. Pure."""

import signal

from judge.errors import JudgeError, cause
from judge.report import difference
from judge.report.escaping import clip, safe
from judge.result import (
    AboutFile,
    Complaint,
    Crash,
    Difference,
    Error,
    Excerpt,
    HelperFailure,
    HintKind,
    PassesWrong,
    ProgramFailed,
    Rejection,
    Result,
    Text,
    Unclear,
    Undecided,
    Unsure,
)

MESSAGES = {
    "wrong output": "the output is not the expected one",
    "output": "printed more than {limits.output_mb:g} MB",
    "memory": "used more than {limits.memory_mb:g} MB of memory",
    "cpu": "used more than {limits.cpu_seconds:g} s of CPU time",
    "clock": "still running after {limits.clock_seconds:g} s on the clock",
    "compile": "does not compile",
    "no output file": "did not write its output file, {file}",
    "no input": "no input: put a .in file beside it",
    "no expected": "no expected output: put a .out or .ans file beside it",
    "needs brute force": "{file} needs the expected answer: write a brute.py to give it",
    "needs answer file": "{file} needs the expected answer: put a .out file beside the input",
    "passes empty": "{file} passes an empty output, so it cannot be trusted: "
    "see that it runs, and make it check the length and reject with exit code 1",
    "passes junk": "{file} passes both an empty output and junk, so it cannot be trusted: "
    "see that it runs, and rejects with an exit code",  # which differs for a Kattis validator
    "idle interactor": "{file} passes a solution that ends without a word, so it cannot be "
    "trusted: make it exit with 1 if its input ends early",
    "unread tout": "{file} writes to its output file (tout), which nothing checks: add a checker "
    "or the expected answer (a .out file, or a brute.py for stress), or write nothing there",
    "wrong brute": "the two disagree, but the brute force does not pass {file}",
    "unused part": "the solution failed, but {file} is not used, and could change that",
}
CURES = "exit with 1 to reject, or start the line with `ok`"
TITLES = {
    "output": "actual",
    "dialogue": "dialogue, > from the solution and < to it",
    "warnings": "the compiler's warnings",
}
HINTS: dict[HintKind, str] = {
    "letter case": "only letter case differs: if the task allows any case, "
    "set ignore_case in problem.toml",
    "spacing": "only spacing or line breaks differ",
    "rounding": "the numbers are close: if the task allows an error, "
    "set float_tolerance in problem.toml to what the task allows",
    "digits": "your number is the expected one, rounded: print more digits",
    "32 bits": "your {} is the expected number cut to 32 bits",
    "flush": "if it was waiting for a reply, check that both it and the interactor flush their "
    "output before they read",
    "recursion": "if the recursion is meant to be deep, raise its limit with sys.setrecursionlimit",
    "sizes": "if the brute force is only slow, lower the sizes in {}",
    "input file": "if it reads stdin, which is empty here, it has to read the file {} instead",
    "read nothing": "it read nothing from stdin; unless it uses mmap or a file, check that the "
    "function that reads is called",
    "own file": "it read nothing from stdin; if it opens a file instead, take that out, "
    "or set input_file and output_file in problem.toml where the task has files",
    "assert": 'a failed assert is a crash: to reject an answer, use sys.exit("why")',
    "module": "it was run by {}; see --python. If the module is your own, copy its code into "
    "the solution, which runs alone",
    "helper's module": "it was run by {}; see --python",
    "unexplained": "the judge could not look further into this: {}",
}


def finding(result: Result) -> str:
    """Return, say, "heap-buffer-overflow at a.cpp:7: cout << a[n];"."""
    assert result.run and result.evidence.finding
    what, at, _ = result.evidence.finding
    return f"{what} at {result.run.program.path}:{at.line}: {at.text}" if at else what


def crash(result: Result, reason: Crash) -> str:
    assert result.run
    if result.evidence.finding and result.evidence.finding.is_fatal:
        return f"sanitizer: {safe(finding(result))}"
    status, program = result.run.status, result.run.program
    if status < 0:
        names = {each.value: each.name for each in signal.Signals}
        return f"killed by {names.get(-status, f'signal {-status}')}"
    text = clip(reason.exception or reason.last_line, 200)
    is_own_status = status and not program.is_helper  # a helper's exception gives it one of ours
    if is_own_status or not reason.exception:
        text = f"exit code {status}: {text}" if text else f"exit code {status}"
    return text


def message(result: Result) -> str:
    text = what_happened(result)
    if at := result.evidence.position:
        text += f", at line {at.line}"
        if at.function.isidentifier():  # and not <module> or <lambda>
            text += f" in {at.function}"
    if in_thread := result.evidence.thread_failure:
        text += f"; a thread raised {message(in_thread)}"
    return text


def what_happened(result: Result) -> str:
    match reason := result.reason:
        case "passed" | "unchecked" | Undecided():
            return ""
        case Crash():
            return crash(result, reason)
        case Difference():
            return difference.summary(reason)
        case Rejection(by, words):
            return f"{by}: {safe(words) or 'no message'}"
        case Complaint(by, words):
            return f"the {by} said '{words}', but exited with 0: {CURES}"
        case Unclear(""):
            cures = "exit with 1 to reject, or print `ok` for a pass"
            return f"the checker said nothing, and exits with 0 even for an empty output: {cures}"
        case Unclear(words):
            why = "it was not seen to reject with 1, so its words must show a pass"
            return f"the checker said '{words}', but exited with 0: {CURES} ({why})"
        case PassesWrong(by, line):
            seen = f"the {by} exits with 0 even if the solution's last line is '{clip(line, 80)}'"
            return f"{seen}: exit with 1 to reject, or print `ok` on stderr for a pass"
        case HelperFailure(path, failure, rejects_with):
            advice = f"; to reject an answer, exit with {rejects_with}" if rejects_with else ""
            return f"{path} failed: {message(failure)}{advice}"
        case AboutFile(kind, file) | Unsure(kind, file, "unchecked" | Difference() | Rejection()):
            return MESSAGES[kind].format(file=file)
        case Unsure(why, file, found):
            seen = what_happened(result._replace(reason=found))
            return f"{MESSAGES[why].format(file=file)}; what was seen: {seen}"
        case Error(text):
            return text
        case _:
            return MESSAGES[reason].format(limits=result.run and result.run.program.limits)


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def figures(result: Result) -> str:
    return f"{result.used.cpu_seconds:.2f} s, {result.used.memory_mb:.0f} MB"


def section(title: str, excerpt: Excerpt) -> str:
    """Show a text below its title. It is not indented, so that it can be pasted."""
    if not excerpt.size:
        return f"{title}: (empty)"
    text = excerpt.text.removesuffix("\n")
    if excerpt.part == "end":
        return f"{title} (the end):\n{text}"
    if excerpt.part == "digest":
        advice = f"see {excerpt.saved_in}" if excerpt.saved_in else "run with --show"
        return f"{title}:\n{text}\n... (more is left out: {advice} for all of it)"
    if excerpt.part == "beginning":
        return f"{title}:\n{text}\n... (cut: {excerpt.size:,} bytes in all)"
    return f"{title}:\n{text}"


def details(result: Result, owner: str = "") -> str:
    """Return the evidence that goes below the message. `owner` starts each title."""
    evidence = result.evidence
    reason = result.reason.found if isinstance(result.reason, Unsure) else result.reason

    def shown(*names: Text, even_if_empty: bool = False) -> list[str]:
        return [
            section(owner + TITLES.get(name, name), text)
            for name in names
            if (text := evidence.texts.get(name)) and (text.size or even_if_empty)
        ]

    parts = []
    if (at := evidence.position) and not result.exception:  # whose traceback has the line
        parts.append(f"{owner}line {at.line}: {at.text}")
    parts += shown("input", "expected", even_if_empty=True)
    if isinstance(reason, Difference):
        parts.append(difference.side_by_side(reason))
    parts += shown("output", "dialogue", even_if_empty=True)
    if isinstance(reason, HelperFailure):
        parts.append(details(reason.result, owner=f"{reason.path.stem}'s "))
    if evidence.finding and not (evidence.finding.is_fatal and isinstance(reason, Crash)):
        parts.append(f"hint: a sanitizer found {finding(result)}")
    if hint := evidence.hint:
        parts.append(f"hint: {HINTS[hint.kind].format(hint.subject)}")
    parts += shown("stdout", "stderr", "compiler", "warnings")
    return "\n".join(filter(None, parts))


def doubt(where: object, result: Result) -> str:
    return f"{where} passed, but a sanitizer found {finding(result)}"


def explain(error: JudgeError | OSError) -> tuple[str, str]:
    """Return an error's message and details."""
    if isinstance(error, ProgramFailed):
        where = "" if error.seed is None else f"seed {error.seed}: "
        return where + message(error.result), details(error.result)
    return cause(error), getattr(error, "details", "")
