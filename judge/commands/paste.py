"""judge paste: checks the solution, then hands it over."""

import ast
import subprocess
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path

from judge import report
from judge.commands.run import cases_to_judge, judge_batches
from judge.problem import find_problem
from judge.verdict import prepare

SIZE_LIMIT = 64_000
CLIPBOARDS = ("pbcopy", "wl-copy", "xclip -selection clipboard", "xsel -ib", "clip.exe")


def imports(source: bytes) -> Iterator[tuple[int, str]]:
    """Each import's line and top-level name; a relative one starts with a dot."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.lineno, "." * node.level + (node.module or "").partition(".")[0]


def stands_alone(path: Path, source: bytes) -> bool:
    """Reports every objection. The cases catch only the imports that they reach."""
    objections = []
    if len(source) >= SIZE_LIMIT:
        objections.append(f"{path} has {len(source):,} bytes; it must stay under {SIZE_LIMIT:,}")
    try:
        for line, name in imports(source):
            beside = path.parent / name
            if name[0] == "." or beside.with_suffix(".py").exists() or any(beside.glob("*.py")):
                objections.append(f"{path}:{line} imports {name}, a file that will not be there")
            elif name not in sys.stdlib_module_names:
                report.warn(f"{path}:{line} imports {name}, which the online judge may not have")
    except (SyntaxError, ValueError) as error:
        objections.append(f"{path} is not valid Python: {error}")
    for objection in objections:
        report.warn(objection, kind="error")
    return not objections


def copy(text: str) -> bool:
    for command in CLIPBOARDS:
        wide = command == "clip.exe" and not text.isascii()  # it would assume a legacy code page
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                command.split(),
                input=text.encode("utf-16" if wide else "utf-8"),
                stdout=subprocess.DEVNULL,  # xclip stays behind, and would hold a pipe open
                stderr=subprocess.DEVNULL,
                timeout=3,
                check=True,
            )
            return True
    return False


def main(args: Namespace) -> int:
    problem = find_problem(args.problem)
    submission = prepare(problem)
    path, source = submission.solution.path, submission.solution.source or b""
    out = report.Report()
    with redirect_stdout(sys.stderr):
        judge_batches([(submission, cases_to_judge(problem.folder))], out)
        if not stands_alone(path, source) or out.exit_status:
            report.say("not fit to submit: nothing handed over")
            return out.exit_status or 1

    text = source.decode("utf-8-sig", "replace")
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(source)
        sys.stdout.flush()
    elif copy(text):
        report.say(f"copied {path} to the clipboard")
    else:
        report.say(f"no clipboard tool worked, so here is {path}:", text.replace("\r\n", "\n"))
    if problem.settings.url:
        with redirect_stdout(sys.stderr):
            report.say(f"submit at {problem.settings.url}")
    return 0
