"""A Result -> its one-line message, and the details below it. Pure."""

import signal

from judge.errors import JudgeError, cause
from judge.report import difference
from judge.report.escaping import clip, safe
from judge.result import (
    Difference,
    Excerpt,
    Fault,
    HintKind,
    ProgramFailed,
    Result,
    SingleTest,
    Text,
)

MESSAGES = {
    "output": "printed more than {limits.output_mb:g} MB",
    "memory": "used more than {limits.memory_mb:g} MB of memory",
    "cpu": "used more than {limits.cpu_seconds:g} s of CPU time",
    "clock": "still running after {limits.clock_seconds:g} s on the clock",
    "compile": "does not compile",
    "no output file": "did not write its output file, {note}",
    "no input": "no input: put a .in file beside it",
    "no expected": "no expected output: put a .out or .ans file beside it",
    "needs answer": "{note} needs the expected answer: write a brute.py to give it",
    "idle checker": "{note} passes both an empty output and junk, so it cannot be trusted: "
    "does it run, and reject with an exit code?",
    "rejects in words": "the checker said '{note}', but exited with 0: to reject, exit with 1",
    "wrong brute": "the two disagree, but the brute force is wrong on {note}",
    "unused part": "the solution failed, but {note} is not used, and could change that",
}
TITLES = {
    "output": "actual",
    "dialogue": "dialogue, > from the solution and < to it",
    "warnings": "the compiler's warnings",
}
HINTS: dict[HintKind, str] = {
    "letter case": "only letter case differs: if the task allows any case, set ignore_case",
    "spacing": "only spacing or line breaks differ",
    "order": "these are the same tokens in another order",
    "rounding": "the numbers are within 1e-4: if the task allows an error, set float_tolerance",
    "digits": "the numbers are within 1e-4, and yours has fewer digits: print more digits",
    "invisible": "the expected output has a {}: if it came from a web page, retype that place",
    "flush": "if it was waiting for a reply, check that it flushes, as in print(x, flush=True)",
    "recursion": "if the recursion is meant to be deep, raise its limit with sys.setrecursionlimit",
    "sanitizer": "a sanitizer found {}",
    "sizes": "if the brute force is only slow, lower the sizes in {}",
    "input file": "stdin is empty here: the solution has to read the file {}",
    "read nothing": "it read nothing from stdin; unless it uses mmap, check that the function "
    "that reads is called",
    "own file": "it read nothing from stdin; if it opens a file instead, take that out, "
    "or set input_file and output_file in problem.toml where the task has files",
    "assert": 'a failed assert is a crash: to reject an answer, use sys.exit("why")',
    "own module": "the solution runs alone, as it will online: copy the code of {} into it",
}


def crash(result: Result) -> str:
    assert result.run
    if result.finding:
        return f"sanitizer: {safe(result.finding)}"
    status, program = result.run.status, result.run.program
    if status >= 0:
        text = clip(result.note, 200)
        if result.reason == "crash":
            text = f"exit code {status}: {text}" if text else f"exit code {status}"
        if "ModuleNotFoundError" in result.note and program.interpreter and not result.hint:
            text += f" (run by {program.interpreter[0]}; see --python)"
        return text
    names = {each.value: each.name for each in signal.Signals}
    return f"killed by {names.get(-status, f'signal {-status}')}"


def message(result: Result) -> str:
    text = what_happened(result)
    if result.position:
        line, _, function = result.position
        text += f", at line {line}"
        if function.isidentifier():  # and not <module> or <lambda>
            text += f" in {function}"
    if result.thread_failure:
        text += f"; a thread raised {message(result.thread_failure)}"
    return text


def what_happened(result: Result) -> str:
    if result.reason in ("crash", "exception"):
        return crash(result)
    if result.reason == "difference" and result.difference:
        return difference.summary(result.difference)
    if result.reason in ("checker", "interactor"):
        return f"{result.reason}: {clip(result.note, 500) or 'no message'}"
    failure = result.helper_failure
    if result.reason == "helper" and failure and failure.run:
        return f"{failure.run.program.path} failed: {message(failure)}"
    limits = result.run.program.limits if result.run else None
    return MESSAGES.get(result.reason, "{note}").format(note=result.note, limits=limits)


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def figures(result: Result) -> str:
    return f"{result.used.cpu_seconds:.2f} s, {result.used.memory_mb:.0f} MB"


def section(title: str, excerpt: Excerpt) -> str:
    """Show a text below its title. It is not indented, so that it can be pasted."""
    if not excerpt.size:
        return f"{title}: (empty)"
    text = safe(excerpt.text.removesuffix("\n"), keep="\t\n")
    if excerpt.part == "end":
        return f"{title} (the end):\n{text}"
    if excerpt.part == "beginning":
        return f"{title}:\n{text}\n... (cut: {excerpt.size:,} bytes in all)"
    return f"{title}:\n{text}"


def single_test(test: SingleTest) -> str:
    lengths = f"{counted(test.input_lines, 'line')} of input and {test.output_lines} of output"
    return section(f"test {test.number} of {test.of}, if each has {lengths}", test.text)


def hint(source: Result | Difference) -> str:
    return HINTS[source.hint.kind].format(source.hint.subject) if source.hint else ""


def details(result: Result, owner: str = "") -> str:
    """Return the evidence that goes below the message. `owner` starts each title."""

    def shown(*names: Text, even_if_empty: bool = False) -> list[str]:
        return [
            section(owner + TITLES.get(name, name), result.texts[name])
            for name in names
            if name in result.texts and (result.texts[name].size or even_if_empty)
        ]

    parts = []
    has_traceback = result.verdict == "RE" and result.run and result.run.status >= 0
    if result.position and not has_traceback:
        parts.append(f"{owner}line {result.position.line}: {result.position.text}")
    parts += shown("input", "expected", even_if_empty=True)
    if result.single_test:
        parts.append(single_test(result.single_test))
    if result.difference:
        parts.append(difference.side_by_side(result.difference))
    parts += shown("output", "dialogue", even_if_empty=True)
    failure = result.helper_failure
    if result.reason == "helper" and failure and failure.run:
        parts.append(details(failure, owner=f"{failure.run.program.path.stem}'s "))
    if advice := hint(result):
        parts.append(f"hint: {advice}")
    parts += shown("stdout", "stderr", "compiler", "warnings")
    return "\n".join(filter(None, parts))


def fault(found: Fault) -> str:
    if not found.limit:
        return f"a checked build found, at line {found.position.line}: {found.what}"
    limit = {"TLE": "time", "MLE": "memory", "OLE": "output"}[found.limit]
    return f"a checked build was at line {found.position.line} when it reached its {limit} limit"


def doubt(where: object, result: Result) -> str:
    if result.complaint:
        said = clip(result.complaint, 200)
        return f"{where} passed, but the checker said '{said}'; only its exit code counts"
    if result.finding:
        return f"{where} passed, but a sanitizer found {result.finding}"
    return f"{where} passed, but with no checker or answer, the interactor's tout went unchecked"


def explain(error: JudgeError | OSError) -> tuple[str, str]:
    """Return an error's message and details."""
    if isinstance(error, ProgramFailed):
        where = "" if error.seed is None else f"seed {error.seed}: "
        return where + message(error.result), details(error.result)
    return cause(error), getattr(error, "details", "")
