"""Graded cases -> a line per problem below its failures."""

from collections.abc import Sequence

from judge.errors import JudgeError
from judge.grading.batch import Graded, Summary
from judge.problem.loading import Problem
from judge.problem.template import is_untouched
from judge.report import wording
from judge.report.suggestions import rerun
from judge.report.terminal import Terminal
from judge.result import Result

FAILURES_IN_FULL = 3  # per problem; later ones get one line
FROM_STRESS = (
    "stress made this case: delete it if the input breaks the task's rules, "
    "or if it is out of date because the brute force was wrong"
)


def is_not_started(graded: Graded) -> bool:
    submission = graded.batch.submission
    is_quiet_failure = graded.summary.failed > 0 and not submission.keeps_all_output
    return is_quiet_failure and is_untouched(submission.solution.path)


class TextReport:
    """Prints results as they come. `options` are those of the user's that a rerun needs too."""

    def __init__(self, terminal: Terminal, options: Sequence[str], verbose: bool = False) -> None:
        self.terminal, self.options = terminal, options
        self.name_width, self.verbose = 0, verbose
        self.crashes: set[str] = set()  # the messages of this problem's RE cases
        self.has_shown_warnings = False  # the compiler's, for this problem

    def not_started(self, name: str) -> None:
        self.terminal.say(f"--  {name:{self.name_width}}  not started")

    def broken(self, name: str, error: JudgeError | OSError, problem: Problem | None) -> None:
        if problem and is_untouched(problem.sources["solution"]):
            self.not_started(name)
        else:
            self.terminal.complain(error)

    def details(self, result: Result) -> str:
        texts = dict(result.evidence.texts)
        if self.has_shown_warnings:
            texts.pop("warnings", None)
        if "warnings" in texts:
            self.has_shown_warnings = True
        return wording.details(result.with_evidence(texts=texts))

    def case(self, graded: Graded) -> None:
        batch, case, result = graded.batch, graded.case, graded.result
        showing = batch.submission.keeps_all_output
        failed = result.verdict != "AC"
        is_early = graded.summary.failed <= FAILURES_IN_FULL
        message = wording.message(result)
        in_full = showing or (failed and is_early and message not in self.crashes)
        if result.verdict == "RE":
            self.crashes.add(message)
        details = [self.details(result)] if in_full else []
        if failed and case.is_from_stress:
            details.append(FROM_STRESS)
        if in_full and not showing and result.run:
            details.append(rerun(batch.submission.problem, case, batch.all_cases, self.options))
        path = case.input or case.expected or batch.submission.solution.path
        line = f"{path}: {message or wording.figures(result)}"
        self.terminal.say(line, "\n".join(filter(None, details)), label=result)

    def only_case(self, graded: Graded) -> None:
        """Show a case that no summary follows."""
        if is_not_started(graded):
            self.not_started(graded.batch.submission.problem.name)
        else:
            self.case(graded)

    def add(self, graded: Graded) -> None:
        is_wanted = self.verbose or graded.batch.submission.keeps_all_output
        if (is_wanted or graded.result.verdict != "AC") and not is_not_started(graded):
            self.case(graded)

    def conclude(self, last: Graded) -> None:
        problem = last.batch.submission.problem
        if is_not_started(last):
            self.not_started(problem.name)
            return
        self.crashes.clear()
        self.has_shown_warnings = False
        self.summary(problem, last.summary)

    def summary(self, problem: Problem, summary: Summary) -> None:
        if "compiler" in summary.worst.evidence.texts:
            outcome = wording.message(summary.worst)
        else:
            score = f"{summary.cases - summary.failed}/{summary.cases}"
            slowest = f"{summary.slowest_seconds:.2f} s of {problem.settings.time_limit:g} s"
            outcome = f"{score:>5} passed  slowest {slowest}  peak {summary.peak_mb:.0f} MB"
        self.terminal.say(f"{problem.name:{self.name_width}}  {outcome}", label=summary.worst)

    def finish(self) -> None:
        """Do nothing: all has been printed already."""


def remind_of_time_limit(terminal: Terminal, problem: Problem) -> None:
    """Say, after a TLE, if the limit was only our default."""
    if problem.time_limit_is_a_guess:
        advice = "give --time-limit to `judge run`, or set time_limit in problem.toml"
        terminal.warn(f"{problem.name} states no time limit: {advice}")


def show_try(terminal: Terminal, result: Result) -> None:
    """Print what the solution wrote to stdout, and all else to the terminal's own stream."""
    texts = dict(result.evidence.texts)
    for name in ("stdout", "output"):
        if written := texts.pop(name, None):
            terminal.emit(written.text.encode(errors="surrogateescape"))
    texts.pop("input", None)
    if details := wording.details(result.with_evidence(texts=texts)):
        terminal.say(*details.split("\n", 1))
    if result.verdict == "AC":  # nothing was compared, so there is no verdict to show
        terminal.say(wording.figures(result))
    else:
        terminal.say(f"{wording.message(result)} ({wording.figures(result)})", label=result)
