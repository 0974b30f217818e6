import os
import sys

import pytest

from helpers import ADD, needs_compiler, wait_until

SOURCE = "\ufeff# é\r\n" + ADD.rstrip()
URL = "url = 'https://example.com/1'"


def test_a_pipe_gets_the_file_byte_for_byte(project):
    project.problem(SOURCE, toml=URL)
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (0, SOURCE)
    assert "1/1 passed" in done.stderr
    assert "https://example.com/1" in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(4)", "WA"),
        (ADD + "def unused(): import brute", "solution.py:2 imports brute"),
        (ADD + "def unused(): from . import x", "imports ."),
        (ADD + "def unused(): from .dsu import x", "imports .dsu"),
        (ADD + "def unused(): from lib.tree import x", "imports lib"),
        (ADD.ljust(64_000, "#"), "64,000 bytes"),
        ("print(", "not valid Python"),
    ],
    ids=lambda value: value[-25:],
)
def test_an_unfit_file_is_not_copied(project, source, message):
    project.write({"lib/tree.py": ""}, project.problem(source, brute=ADD))
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_no_cases_no_paste(project):
    project.problem(cases=())
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (2, "")


def test_a_third_party_import_is_a_warning(project):
    project.problem(ADD + "def unused(): import numpy.linalg, os.path")
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stderr.count("warning")) == (0, 1)
    assert "imports numpy" in done.stderr


def test_a_terminal_gets_the_first_clipboard_that_works_or_else_the_text(project):
    project.problem(toml=URL)
    tools = project.write(
        {"pbcopy": "#!/bin/sh\nexit 1", "xsel": '#!/bin/sh\n/bin/cat > "$0.got"'}, "bin"
    )
    project.env["PATH"] = str(tools)
    (tools / "pbcopy").chmod(0o755)
    assert ADD in project.on_terminal("paste", "sum")[1]
    (tools / "xsel").chmod(0o755)
    status, screen = project.on_terminal("paste", "sum")
    assert (status, (tools / "xsel.got").read_text()) == (0, ADD)
    assert ADD not in screen
    assert "https://example.com/1" in screen


def with_pbcopy(project, script):
    project.problem()
    tools = project.write({"pbcopy": script}, "bin")
    (tools / "pbcopy").chmod(0o755)
    project.env["PATH"] = str(tools)


def test_a_clipboard_tool_may_write_to_the_terminal(project):
    with_pbcopy(project, "#!/bin/sh\necho 'for the terminal' > /dev/tty")
    _, screen = project.on_terminal("paste", "sum")
    assert "for the terminal\ncopied problems/sum/solution.py" in screen


STAYS_BEHIND = """import os, signal, time
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
if not os.fork():
    while not os.path.exists("closed"): time.sleep(0.01)
    os.mkdir("hung up" if signal.sigpending() else "left alone")
    os.remove("closed")
"""


def test_a_clipboard_tools_child_outlives_the_terminal(project):
    with_pbcopy(project, f"#!{sys.executable}\n{STAYS_BEHIND}")
    _, screen = project.on_terminal("paste", "sum")
    project.write({"closed": ""})
    assert "copied" in screen
    wait_until(lambda: not (project.root / "closed").exists())
    assert (project.root / "left alone").exists()


def test_a_python_2_branch_is_no_warning(project):
    project.problem(
        "if str is bytes:\n import __builtin__\n from future_builtins import map\n" + ADD
    )
    done = project.judge("paste", "sum")
    assert done.returncode == 0
    assert "warning" not in done.stderr


@pytest.mark.parametrize("source", ["print(4)", "print(3.0)", "1 / 0"])
def test_force(project, source):
    project.problem(source)
    refusal = project.judge("paste", "sum").stderr
    assert "paste sum --force" in refusal
    done = project.judge("paste", "sum", "--force")
    assert done.returncode == 0
    assert done.stdout == source
    assert "0/1 passed" in done.stderr


def test_clip_exe_gets_no_byte_order_mark(project):
    project.problem(SOURCE)
    tools = project.write({"clip.exe": '#!/bin/sh\n/bin/cat > "$0.got"'}, "bin")
    (tools / "clip.exe").chmod(0o755)
    project.env["PATH"] = str(tools)
    project.on_terminal("paste", "sum")
    assert (tools / "clip.exe.got").read_bytes() == SOURCE[1:].encode("utf-16-le")


@pytest.mark.parametrize(("encoding", "text"), [("latin-1", "é"), ("shift_jis", "答")])
def test_a_source_that_is_not_utf8(project, encoding, text):
    project.problem(f"# coding: {encoding}\nprint('{text}')".encode(encoding), [("", text)])
    project.env["PATH"] = ""  # no clipboard
    status, screen = project.on_terminal("paste", "sum")
    assert status == 0
    assert "solution.py is not UTF-8" in screen
    assert "save it as UTF-8" in screen


def with_rival(project, name, seconds_newer):
    folder = project.write({name: "int main() {}"}, project.problem())
    os.utime(folder / "solution.py", (1000, 1000))
    os.utime(folder / name, (1000, 1000 + seconds_newer))


@pytest.mark.parametrize("name", ["solution.cpp", "main.cc", "sum.cpp"])
def test_python_is_not_copied_in_place_of_newer_cpp(project, name):
    with_rival(project, name, seconds_newer=2.5)
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (2, "")
    for file in (name, "solution.py"):
        assert f"paste sum --solution=problems/sum/{file}\n" in done.stderr
    for flag in ("--force", "--solution=problems/sum/solution.py"):
        assert project.judge("paste", "sum", flag).stdout == ADD
    assert project.verdicts() == ["AC"]


@pytest.mark.parametrize(
    ("name", "seconds"),
    [*(("solution.cpp", n) for n in (-9, 0, 0.01, 2)), ("main.py", 9), ("gen.cpp", 9)],
)
def test_no_other_file_keeps_python_from_being_copied(project, name, seconds):
    with_rival(project, name, seconds)
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (0, ADD)


@needs_compiler
def test_cpp_is_copied_though_other_cpp_is_newer(project):
    source = '#include <cstdio>\nint main() { puts("3"); }'
    folder = project.write({"solution.cpp": source, "main.cpp": "oops"}, project.problem(None))
    os.utime(folder / "solution.cpp", (1000, 1000))
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (0, source)
