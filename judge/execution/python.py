"""A Python file -> a Program."""

import marshal
import os
import sys
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.connection import program_environment
from judge.execution.launcher import MB
from judge.execution.program import Program, Resources, WarmStart

PRELOADABLE = set(
    "bisect collections decimal fractions functools heapq math random re string typing".split()
)
GUARD = os.path.join(os.path.dirname(__file__), "launcher", "guard.py")
WITH_OUR_SITECUSTOMIZE = {"PYTHONPATH": os.path.abspath(f"{GUARD}/../startup")}


@cache
def find_interpreter(command: str) -> str:
    """Ask once for the binary itself, since a version manager's shim slows every launch."""
    if not command:
        return sys.executable
    import subprocess  # slow to import, and only another interpreter needs it

    probe = [command, "-E", "-c", "import sys; print(sys.executable)"]
    env = program_environment()
    origin = f"{command} (from --python or the python key)"
    try:
        done = subprocess.run(probe, input=b"", capture_output=True, timeout=10, env=env)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise JudgeError(f"{origin}: {getattr(error, 'strerror', 'no answer')}") from None
    binary = os.fsdecode(done.stdout).strip()
    if done.returncode or not os.path.isfile(binary):
        raise JudgeError(f"{origin}: not a working Python", os.fsdecode(done.stderr))
    return os.path.abspath(binary)


def warm_start(path: Path, source: bytes) -> WarmStart:
    """Compile a script, and list the common modules that it imports before it uses any."""
    import ast  # fresh runs do not need it

    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, os.path.abspath(path), "exec", dont_inherit=True, optimize=0)
            statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise JudgeError(f"{path} is not valid Python: {error}") from None
    modules: set[str] = set()
    names: set[str] = set()  # of those modules in the script
    for statement in statements:
        if isinstance(statement, ast.Import):
            wanted = [alias for alias in statement.names if alias.name in PRELOADABLE]
            modules.update(alias.name for alias in wanted)
            names.update(alias.asname or alias.name for alias in wanted)
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            if statement.module in PRELOADABLE:
                modules.add(statement.module)
        elif any(isinstance(node, ast.Name) and node.id in names for node in ast.walk(statement)):
            break  # from here on, the script could notice a module that came early
    unshadowed = (name for name in modules if not path.with_name(f"{name}.py").exists())
    return WarmStart(marshal.dumps(code), tuple(sorted(unshadowed)))


def solution(path: Path, limits: Resources, python: str, warm: bool) -> Program:
    source = path.read_bytes()
    python = find_interpreter(python)
    program = Program(
        path,
        os.path.abspath(path),
        limits,
        (python,),
        source,
        environment=WITH_OUR_SITECUSTOMIZE,
    )
    if warm and python == sys.executable and len(source) < MB:
        with suppress(JudgeError, UnicodeDecodeError):  # a fresh run lets Python word the error
            source.decode()  # compile() takes bytes that the interpreter refuses in a file
            return program._replace(warm=warm_start(path, source))
    return program


def helper(path: Path, limits: Resources, python: str, seeds_random: bool = False) -> Program:
    """Make a program that runs in place, and warm if the judge's interpreter can run it."""
    python = find_interpreter(python)
    guarded = (python, GUARD, "--seeded") if seeds_random else (python, GUARD)
    other = guarded if python != sys.executable else ()
    program = Program(
        path,
        os.path.abspath(path),
        limits,
        other,
        environment=WITH_OUR_SITECUSTOMIZE,
        is_helper=True,
        seeds_random=seeds_random,
    )
    try:
        warm = warm_start(path, path.read_bytes())
    except JudgeError:
        if other:  # it may be a newer Python
            return program
        raise
    return program._replace(interpreter=(sys.executable,), warm=warm, fallback=other)
