"""Runs the judge and the solutions as a user does: as real processes."""

import fcntl
import importlib.util
import json
import os
import pty
import select
import shutil
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import pytest

import forked
from judge.execution.connection import SERVE

ROOT = Path(__file__).resolve().parent.parent
HAS_PROC = os.path.exists("/proc/self")
JUDGE = [sys.executable, "-m", "judge"]
ADD = "print(sum(map(int, input().split())))\n"
LENIENT = "import sys; sys.exit(len(open(sys.argv[2]).read().split()) != 1)\n"  # a checker
IN_THREAD = "import sys, threading\ndef main():\n {}\nthreading.Thread(target=main).start()\n"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
SPIN = "while True: pass"
BURN = "import time\nwhile time.process_time() < {}: pass\n"
# What is said of a program that computes for too long, as a pattern. Without /proc the clock is
# wall time, so on a busy machine it runs out first.
TOO_SLOW = r"used more than \S+ s of CPU time"
if not HAS_PROC:
    TOO_SLOW = rf"({TOO_SLOW}|still running after \S+ s on the clock)"
# For a program that has imported os. Its parent is the launcher, whose parent is the judge.
PRESS_CTRL_C = "os.kill(int(open(f'/proc/{os.getppid()}/stat').read().split()[3]), 2)"

# The version that CI has, or else whichever is there.
CLANGS = ["clang++-16", "clang++", *(f"clang++-{version}" for version in range(14, 30))]
CLANG = next(filter(shutil.which, CLANGS), "clang++")
CLANG_WITH_LIBCXX = f"{CLANG} -stdlib=libc++"

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
linux_only = pytest.mark.skipif(not HAS_PROC, reason="needs /proc")


class Project:
    """A user's folder, with a temporary folder of its own so that leftovers show."""

    def __init__(self, base):
        self.root, self.tmp = base / "projé ct", base / "tmp"
        self.root.mkdir()
        self.tmp.mkdir()
        # A dotted name in the judge -> its value, for `judge`.
        self.patches = {  # these only save time
            "judge.stress.search.SHORTER_SEED_SECONDS": 0.2,
            "judge.stress.search.FIRST_FRESH": 4,
            "judge.stress.rounds.REPEATS": 3,
            "judge.commands.stress.cores": partial(int, 1),
        }
        if not HAS_PROC:  # the clock is then wall time, of which a busy machine takes much
            self.patches["judge.grading.interactor.SPARE_SECONDS"] = 3
        unwanted = (
            "MAKE",
            "MFLAGS",
            "NO_COLOR",
            "PYTHON",
            "ARGS",
            "CXX",
            "ASAN",
            "UBSAN",
            "OPENBLAS_NUM",
            "OMP_",
            "MKL_",
        )
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(unwanted)}
        self.env |= {"PYTHONPATH": str(ROOT), "TMPDIR": str(self.tmp), "TERM": "xterm", "P": ""}
        self.env["XDG_CACHE_HOME"] = str(base.parent / "cache")  # shared, to compile less

    def write(self, files, below=""):
        for name, content in files.items():
            path = self.root / below / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.root / below

    def problem(self, solution=ADD, cases=(("1 2\n", "3\n"),), name="sum", toml=None, **scripts):
        files = {
            f"{k}.py": v for k, v in (scripts | {"solution": solution}).items() if v is not None
        }
        for number, (stdin, expected) in enumerate(cases, 1):
            files[f"samples/{number:02}.in"] = stdin
            if expected is not None:
                files[f"samples/{number:02}.out"] = expected
        return self.write(files | ({"problem.toml": toml} if toml else {}), f"problems/{name}")

    @contextmanager
    def start(self, *args, **options):
        """The judge is killed on the way out, so that a test's timeout never waits for it."""
        options = {"cwd": self.root, "env": self.env, "stdin": subprocess.DEVNULL} | options
        with subprocess.Popen([*JUDGE, *map(str, args)], **(PIPES | options)) as process:
            try:
                yield process
            finally:
                process.kill()

    def judge(self, *args, stdin="", may_fail_to_explain=False, **options):
        if "preexec_fn" in options:
            with self.start(*args, stdin=subprocess.PIPE, **options) as process:
                out, err = process.communicate(stdin.encode())
            status, swallowed = process.returncode, b""
        else:
            where = options.get("cwd", self.root), self.env
            status, out, err, swallowed = forked.judge(
                list(map(str, args)), *where, stdin.encode(), self.tmp.parent, self.patches
            )
        assert f'File "{ROOT}/judge' not in err.decode(), err.decode()
        if not may_fail_to_explain:
            assert not swallowed, swallowed.decode()
            assert b"could not look further" not in out + err, (out + err).decode()
        assert not list(self.tmp.iterdir()), "scratch files were left"
        return subprocess.CompletedProcess(args, status, out.decode(), err.decode())

    def rows(self, *args, **options):
        return json.loads(self.judge("run", "--json", *args, **options).stdout)["cases"]

    def verdicts(self, *args, **options):
        return [row["verdict"] for row in self.rows(*args, **options)]

    def on_terminal(self, *args, typed=(), closes_at=None):
        """Types each text once another prompt has appeared. Returns the status and the screen."""
        ours, theirs = pty.openpty()
        screen, answered = b"", 0
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        take_terminal = partial(fcntl.ioctl, 0, termios.TIOCSCTTY)
        with self.start(
            *args, **streams, start_new_session=True, preexec_fn=take_terminal
        ) as process:
            os.close(theirs)
            with suppress(OSError):  # how Linux reports the other end's closing
                while select.select([ours], [], [], 300)[0] and (piece := os.read(ours, 65536)):
                    screen += piece
                    if closes_at and closes_at.encode() in screen:
                        break
                    if answered < min(len(typed), screen.count(b"Ctrl-D")):
                        os.write(ours, typed[answered].encode())
                        answered += 1
            os.close(ours)
            process.wait()
        return process.returncode, screen.decode().replace("\r\n", "\n")


@cache
def interpreter(name):
    """The path of a Python from pyenv or the PATH. The test is skipped if there is none."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in filter(None, [*pyenv.glob(f"versions/*/bin/{name}"), shutil.which(name)]):
        if subprocess.run([path, "-c", "pass"], **PIPES).returncode == 0:  # a shim may not work
            return str(path)
    pytest.skip(f"{name} is not installed")


def serve_with(*statements):
    """The launcher's program, for `patches`. It runs these statements first."""
    return SERVE.replace("; main()", f", warm, watch; {'; '.join(statements)}; main()")


@cache
def installed(compiler):
    """The compiler's command. The test is skipped if it, or the library it names, is missing."""
    words = compiler.split()
    if not shutil.which(words[0]):
        pytest.skip(f"needs {compiler}")
    probe = [*words, "-E", "-x", "c++", "-"]
    if subprocess.run(probe, input=b"#include <cstddef>", **PIPES).returncode:
        pytest.skip(f"needs the library for {compiler}")
    return compiler


def doc_example(page):
    """The first Python example on a page of the docs."""
    return (ROOT / f"docs/{page}.md").read_text().split("```python\n")[1].split("```")[0]


def samples_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("samples/*"))}


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def load(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def solve(folder, stdin):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([sys.executable, folder / "solution.py"], input=data, **PIPES)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def assert_reads_ordinary_forms(folder, sample):
    """A poker solution gives one answer however its cards are typed or saved."""
    [path] = folder.glob(f"samples/{sample}-*.in")
    text, expected = path.read_text(), path.with_suffix(".out").read_text()
    forms = [
        text.replace("\n", "\r\n"),
        text.encode("utf-8-sig"),
        "\n \n" + text.replace("\n", "\n\n"),
        text.replace(" ", "\t"),
        " " + text.replace(" ", "   ").replace("\n", " \n"),
        text.rstrip(),
        text.upper(),
        text.lower(),
        text.replace("T", "10"),
        text.replace(" ", ","),
    ]
    for form in forms:
        assert solve(folder, form) == (0, expected, ""), form
    for form in (text.encode("utf-16"), text.replace(" ", "\xa0").encode("latin-1")):
        assert "the input is not UTF-8" in refusal(folder, form)


def refusal(folder, stdin):
    """The one line with which a solution refuses invalid input."""
    status, out, err = solve(folder, stdin)
    assert (status, out, err.count("\n")) == (1, "", 1)
    return err


def mutated(folder, right, wrong):
    source = (folder / "solution.py").read_text()
    assert source.count(right) == 1, "the solution has changed: update this planted bug"
    return source.replace(right, wrong)


def samples_catch(project, folder, right, wrong):
    project.write({"wrong.py": mutated(folder, right, wrong)})
    verdicts = set(project.verdicts(folder, "--solution", "wrong.py", "--warm"))
    return verdicts - {"AC"} == {"WA"}


def stress_finds(project, folder, right, wrong, seed=1):
    """The tokens of the input that stress stores for a planted bug."""
    scripts = {name: (folder / f"{name}.py").read_text() for name in ("gen", "brute")}
    copy = project.problem(mutated(folder, right, wrong), cases=(), **scripts)
    done = project.judge("stress", copy, "--rounds", 500, "--seed", seed)
    [stored] = copy.glob("samples/*.in")
    assert (done.returncode, project.verdicts(copy)) == (1, ["WA"])
    return stored.read_text().split()
