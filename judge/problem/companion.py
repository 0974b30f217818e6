"""A message from Competitive Companion -> a problem folder, and the samples to put in it."""

import json
import os
import re
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from judge.errors import JudgeError, Warn
from judge.problem.creating import create_problem
from judge.problem.folders import PROBLEMS
from judge.problem.layout import problems_at
from judge.problem.settings import checked, read_toml
from judge.problem.store import slug
from judge.problem.text import clean

DISPLAY_PARAMETERS = ("locale", "lang", "mobile", "tab")
CODEFORCES = re.compile(
    r"https?://(?:\w+\.)?(?:codeforces\.\w+|codeforc\.es)/"
    r"(?:(?:contest|gym)/(\d+)/problem|problemset/(?:problem|gymProblem)/(\d+))/(\w+)/?(?:[?#].*)?"
)


class Message(NamedTuple):
    values: dict[str, Any]  # for problem.toml
    tests: list[tuple[bytes, bytes]]
    unsupported: list[str]  # the sides whose file has no name that we can use


def field(record: Any, key: str, kind: Any, default: Any = None) -> Any:
    """Return a field of a JSON object. One with no default is required."""
    if not isinstance(record, dict):
        raise ValueError(f"expected an object with {key!r}")
    value = default if record.get(key) is None else record[key]
    if not isinstance(value, kind):
        raise ValueError(f"{key!r} is missing or of the wrong type")
    if isinstance(value, str):
        value.encode()  # JSON allows half a character, which no file can hold
    return value


def parse(body: bytes) -> Message:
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
        if message.get("interactive"):
            values["interactive"] = True
        unsupported = []
        for side, usual in (("input", "stdin"), ("output", "stdout")):
            stream = field(message, side, dict, {})
            kind = field(stream, "type", str, usual)
            file_name = field(stream, "fileName", str, "")
            if kind == "file" and file_name:
                values[f"{side}_file"] = file_name
            elif kind != usual:
                unsupported.append(side)
        if "input" in unsupported:  # as at Meta Hacker Cup, where people redirect both streams
            values.pop("output_file", None)
    except (ValueError, OverflowError, RecursionError) as error:
        raise JudgeError(f"malformed request: {error}") from None
    return Message(checked(values, "malformed request"), tests, unsupported)


def address(url: str) -> tuple[object, ...]:
    """Return the parts of a url that name the problem, and not how the page is shown."""
    if found := CODEFORCES.fullmatch(url):
        return found[1] or found[2], found[3].upper()
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    naming = sorted((key, value) for key, value in query if key not in DISPLAY_PARAMETERS)
    host = parts.netloc.lower().removeprefix("www.")
    return host, parts.path.rstrip("/"), naming, parts.fragment


def is_same_problem(stored: dict[str, Any], received: dict[str, Any]) -> bool:
    if not stored.get("url") or address(stored["url"]) != address(received["url"]):
        return False
    if CODEFORCES.fullmatch(received["url"]):  # it translates names
        return True
    return stored.get("name", "") in ("", received["name"])  # one page may hold a whole contest


def existing_problem(message: Message, warn: Warn) -> Path | None:
    """Return the folder that holds this problem already. One with the same name comes first."""
    found = None
    for folder in problems_at(PROBLEMS):
        try:
            stored = read_toml(folder / "problem.toml")
            if is_same_problem(stored, message.values):
                if stored.get("name") == message.values["name"]:
                    return folder
                found = found or folder
        except (JudgeError, OSError, ValueError):
            warn(f"skipped {folder}: cannot read a url from its problem.toml")
    return found


def new_problem(message: Message, contest: Path) -> Path:
    stem = slug(message.values["name"], "_") or "problem"
    folders = (contest / (stem if number == 1 else f"{stem}_{number}") for number in count(1))
    folder = next(path for path in folders if not os.path.lexists(path))
    create_problem(folder, message.values)
    return folder
