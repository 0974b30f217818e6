"""A message from Competitive Companion -> a problem folder with its samples."""

import json
import os
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from judge import report
from judge.errors import JudgeError, cause
from judge.problem import PROBLEMS, Problem, subfolders
from judge.settings import Settings, checked, read_settings
from judge.store import Samples, create_problem, locked, slug
from judge.text import clean


class Delivery(NamedTuple):
    settings: Settings
    tests: list[tuple[bytes, bytes]]
    plain_io: bool


def field(record: Any, key: str, kind: Any, default: Any = None) -> Any:
    """A field with no default is required."""
    if not isinstance(record, dict):
        raise ValueError(f"expected an object with {key!r}")
    value = default if record.get(key) is None else record[key]
    if not isinstance(value, kind):
        raise ValueError(f"{key!r} is missing or of the wrong type")
    if isinstance(value, str):
        value.encode()  # JSON allows half a character, which no file can hold
    return value


def parse(body: bytes) -> Delivery:
    try:
        message = json.loads(body)
        values = {key: field(message, key, str) for key in ("name", "url")}
        if milliseconds := field(message, "timeLimit", int | float, 0):
            values["time_limit"] = milliseconds / 1000
        if megabytes := field(message, "memoryLimit", int | float, 0):
            values["memory_limit"] = megabytes
        address(values["url"])  # refuse now a url that could never be matched
        tests = [
            (
                clean(field(test, "input", str).encode(), "input"),
                clean(field(test, "output", str, "").encode(), "output"),
            )
            for test in field(message, "tests", list, [])
        ]
        plain_io = not message.get("interactive") and all(
            field(field(message, side, dict, {}), "type", str, usual) == usual
            for side, usual in (("input", "stdin"), ("output", "stdout"))
        )
    except (ValueError, OverflowError, RecursionError) as error:
        raise JudgeError(f"malformed request: {error}") from None
    return Delivery(checked(values, "malformed request"), tests, plain_io)


def address(url: str) -> tuple[object, ...]:
    """The url without its language. The rest of the query may be all that names the problem."""
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "locale"]
    return parts._replace(query=""), sorted(query)


def existing_problem(wanted: Settings) -> Problem | None:
    matches = []
    for folder in subfolders(PROBLEMS):
        try:
            own = read_settings(folder)
            same_name = own.name == wanted.name if own.name else bool(own.url)
            if same_name and address(own.url) == address(wanted.url):
                matches.append(Problem(folder, own))
        except (JudgeError, OSError, ValueError):
            report.warn(f"passed over {folder}: cannot read a url from its problem.toml")
    return max(matches, key=lambda problem: bool(problem.settings.name), default=None)


def new_problem(settings: Settings) -> Problem:
    stem = slug(settings.name, "_") or "problem"
    folders = (PROBLEMS / (stem if number == 1 else f"{stem}_{number}") for number in count(1))
    return create_problem(next(path for path in folders if not os.path.lexists(path)), settings)


def store(delivery: Delivery) -> None:
    PROBLEMS.mkdir(exist_ok=True)
    with locked(PROBLEMS):
        known = existing_problem(delivery.settings)
        problem = known or new_problem(delivery.settings)
        with locked(problem.folder):
            samples, added = Samples(problem), 0
            for stdin, expected in delivery.tests:
                try:
                    added += samples.add(stdin, expected)[1]
                except JudgeError as conflict:
                    report.warn(cause(conflict))
        news = f"{added} new sample{'s' * (added != 1)}"
        report.say(
            f"{'found' if known else 'made'} {problem.folder}: {news} ({delivery.settings.name})"
        )
        if not delivery.plain_io:
            report.warn(
                f"{problem.folder} is interactive or uses files; "
                "the judge only does plain stdin and stdout"
            )
