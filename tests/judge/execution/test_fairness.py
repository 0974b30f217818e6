"""Right code that an online judge passes must pass here too."""

import os
import resource
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest

from helpers import BURN, interpreter, linux_only

pytestmark = pytest.mark.slow

DEEP = "import sys; sys.setrecursionlimit(10**6)\n"
MEMO = "from functools import lru_cache\n@lru_cache(None)\n"
RECURSE = "def f(n): return n and f(n - 1) + 1\nprint(f(100000))"
# These two count calls through C against a fixed limit, on an online judge as well.
deep_c_calls = pytest.mark.skipif(
    sys.version_info[:2] in [(3, 12), (3, 13)], reason="C depth limit"
)


def limit_stack(soft_mb, hard_mb=None):
    hard = hard_mb << 20 if hard_mb else resource.getrlimit(resource.RLIMIT_STACK)[1]
    return partial(resource.setrlimit, resource.RLIMIT_STACK, (soft_mb << 20, hard))


@linux_only
@deep_c_calls
def test_the_stack_may_grow_to_the_memory_limit(project, mode):
    project.problem(DEEP + MEMO + RECURSE, [("", "100000")], name="deep")
    project.problem(
        DEEP + MEMO + RECURSE.replace("n and ", ""), name="endless", toml="memory_limit = 64"
    )
    deep, endless = project.verdicts(*mode, preexec_fn=limit_stack(8))
    assert deep == "AC"
    assert endless in ("MLE", "RE")


@linux_only
@pytest.mark.parametrize("name", ["python3.8", "pypy3"])
def test_plain_recursion_on_other_interpreters(project, name):
    project.problem(DEEP + RECURSE, [("", "100000")], toml="memory_limit = 512\ntime_limit = 10")
    assert project.verdicts("--python", interpreter(name), preexec_fn=limit_stack(8)) == ["AC"]


@linux_only
def test_a_warm_run_on_3_14_knows_its_stack_and_is_as_bare_as_a_fresh_one(project):
    project.problem(
        DEEP
        + MEMO
        + RECURSE
        + "\nprint('__annotations__' in globals() or 'threading' in sys.modules)",
        [("", "100000 False")],
    )
    command = [interpreter("python3.14"), "-m", "judge", "--warm"]
    options = {"cwd": project.root, "env": project.env, "preexec_fn": limit_stack(8)}
    assert subprocess.check_output(command, **options).startswith(b"AC")


def test_a_stack_that_the_system_caps_is_as_large_as_it_may_be(project):
    project.problem("from resource import *; print(getrlimit(RLIMIT_STACK)[0] >> 20)", [("", "16")])
    assert project.verdicts(preexec_fn=limit_stack(8, 16)) == ["AC"]


def test_the_environment(project, mode):
    names = "ONLINE_JUDGE OPENBLAS_NUM_THREADS OMP_NUM_THREADS MKL_NUM_THREADS PYTHONHASHSEED"
    project.problem(f"import os; print(*map(os.getenv, {names.split()}))", [("", "1 1 1 3 None")])
    project.env["MKL_NUM_THREADS"] = "3"
    assert project.verdicts(*mode) == ["AC"]
    project.env["OMP_NUM_THREADS"] = "2"
    project.write({"problems/sum/samples/01.out": "1 2 2 3 None"})
    assert project.verdicts(*mode) == ["AC"]


def test_text_is_utf8_on_python_3_6_in_any_locale(project):
    project.problem("print('éñ', flush=True); open(1, 'w').write('é')", [("", "éñ é")])
    project.env["LC_ALL"] = "C"
    assert project.verdicts("--python", interpreter("python3.6")) == ["AC"]


@linux_only
def test_waiting_for_a_core_is_not_sleeping(project):
    core = [min(os.sched_getaffinity(0))]
    in_thread = f"threading.Thread(target=exec, args=[{BURN.format(0.16)!r}]).start()"
    source = f"import os, threading; os.sched_setaffinity(0, {core}); {in_thread}"
    project.problem(source, [("", "")], toml="time_limit = 0.25")
    with ExitStack() as stack:
        for _ in range(12):  # each in its own session, like the solution, so shares are equal
            loop = subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
            stack.enter_context(loop)
            stack.callback(loop.kill)
            os.sched_setaffinity(loop.pid, core)
        [row] = project.rows()
    assert row["verdict"] == "AC"
    assert row["wall_seconds"] > 1.5


@pytest.mark.parametrize(
    "rest",
    ["typing = 1", "def unused(): import typing", "import typing"],
    ids=["name", "unused", "later"],
)
def test_warm_runs_do_not_see_modules_that_were_never_imported(project, rest):
    probe = "import collections; print(hasattr(collections, 'abc'))\n"
    project.problem("import typing; print(3)", name="a")  # the same worker runs this first
    project.problem(probe + rest, name="b")
    fresh, warm = (project.rows("-j1", *mode)[1]["message"] for mode in ([], ["--warm"]))
    assert warm == fresh


def test_warm_runs_preload_what_the_script_imports_first(project):
    project.problem("import sys; print('heapq' in sys.modules)\nimport heapq", [("", "True")])
    assert project.verdicts("--warm") == ["AC"]


def test_a_solution_cannot_pretend_that_it_did_not_start(project):
    project.problem(r"import os; os.write(2, b'\0cannot start: x'); os._exit(127)")
    assert project.verdicts() == ["RE"]


@pytest.mark.parametrize(
    "damage", ["open(__file__, 'r+').write('#')", "os.chmod('.', 0o500)", "os.remove(__file__)"]
)
def test_a_changed_folder_is_not_used_again(project, mode, damage):
    project.problem(f"import os; print(os.stat('.').st_mode & 0o200); {damage}", [("", "128")] * 3)
    assert project.verdicts(*mode, "-j1") == ["AC"] * 3
