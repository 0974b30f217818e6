"""A failure to explain never changes a verdict."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from judge.errors import cause
from judge.result import Hint, Result

Others = ParamSpec("Others")
Step = Callable[Concatenate[Result, Others], Result]


def harmless(explain: Step[Others]) -> Step[Others]:
    """Make a step that adds to a Result say so if it fails, and leave the rest as it was."""

    def attempt(result: Result, /, *args: Others.args, **options: Others.kwargs) -> Result:
        try:
            return explain(result, *args, **options)
        except Exception as error:
            return result.with_evidence(hint=Hint("unexplained", cause(error)))

    return attempt
