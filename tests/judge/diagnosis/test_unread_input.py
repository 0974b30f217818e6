"""The offset of stdin tells whether a program has read anything."""

import os

import pytest

from helpers import ADD, IN_THREAD, SPIN, needs_compiler

NOTHING, FILE = "hint: it read nothing from stdin; unless", "hint: it read nothing from stdin; if"


def hint_of(project, *args):
    done = project.judge(*args)
    assert done.returncode == 1
    return next((start for start in (NOTHING, FILE) if start in done.stdout), None)


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (f"def main(): {ADD}", NOTHING),
        ("def main(): open(0).read()", NOTHING),
        ("import sys; sys.stdin = open('cow.in')", FILE),
        ("input(); open('cow.in')", None),
        ("input()", None),
        ("if 0: open('cow.in')", NOTHING),
        (IN_THREAD.format("open('cow.in')"), FILE),
        ("oops", None),  # these never got as far as reading
        ("exit(1)", None),
        ("if 0: open('cow.in')\ntable = [0] * 10**7", None),
        (SPIN, None),
        (IN_THREAD.format("oops"), None),
    ],
)
def test_python(project, mode, source, hint):
    project.problem(source, toml="time_limit = 0.5\nmemory_limit = 50")
    assert hint_of(project, *mode) == hint


@pytest.mark.skipif(not os.path.exists("/dev/stdin"), reason="needs /dev/stdin")
def test_reading_the_device_is_not_called_reading_nothing(project):
    project.problem("open('/dev/stdin').read()")
    assert hint_of(project) is None


def test_there_has_to_be_something_on_stdin(project):
    project.problem("pass", [("\n", "3")], name="empty")
    project.problem("pass", name="dialogue", interactor="exit(1)")
    project.problem("name = 'a.in'", name="file", toml="input_file = 'a.in'")
    assert hint_of(project) is None


FREOPEN = 'freopen("input.txt", "r", stdin);'


@needs_compiler
@pytest.mark.parametrize(
    ("body", "hint"),
    [
        (FREOPEN + "getchar();", FILE),
        (f"#ifndef ONLINE_JUDGE\n{FREOPEN}\n#endif", NOTHING),
        (FREOPEN + "return getchar();", FILE),
        ("getchar();", None),
        ("return 1;", None),
    ],
)
def test_cpp(project, body, hint):
    source = f"#include <stdio.h>\nint main() {{\n{body}\n}}"
    project.write({"solution.cpp": source}, project.problem(None))
    assert hint_of(project) == hint
