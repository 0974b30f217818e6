"""Graded cases -> one JSON object."""

from judge.errors import JudgeError
from judge.grading.batch import Graded
from judge.problem.loading import Problem
from judge.report import wording
from judge.report.terminal import Terminal
from judge.result import Error, Result


class JsonReport:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.rows: list[dict[str, object]] = []

    def record(self, problem: str, case: str, result: Result) -> None:
        self.rows.append(
            {
                "problem": problem,
                "case": case,
                "verdict": result.verdict,
                "cpu_seconds": round(result.used.cpu_seconds, 4),
                "wall_seconds": round(result.run.wall_seconds if result.run else 0, 4),
                "memory_mb": round(result.used.memory_mb, 1),
                "message": wording.message(result),
            }
        )

    def broken(self, name: str, error: JudgeError | OSError, problem: Problem | None) -> None:
        self.terminal.complain(error)
        self.record(name, "", Result("JE", Error(wording.explain(error)[0])))

    def add(self, graded: Graded) -> None:
        self.record(graded.batch.submission.problem.name, graded.case.name, graded.result)

    def conclude(self, graded: Graded) -> None:
        """Do nothing: a problem has no row of its own."""

    def finish(self) -> None:
        import json  # only --json pays for the import

        self.terminal.write(self.terminal.out, json.dumps({"cases": self.rows}) + "\n")
