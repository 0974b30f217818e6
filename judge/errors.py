"""Why the judge could not do its job: always exit status 2."""

from collections.abc import Callable

INTERRUPTED = 130  # the exit status after Ctrl-C, SIGTERM or SIGHUP

Warn = Callable[[str], None]  # for what is worth saying, but no reason to stop
Announce = Callable[[str], None]  # says what slow thing is about to happen


class JudgeError(Exception):
    """A one-line message that names the cause, and any evidence to show below it."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


def cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
