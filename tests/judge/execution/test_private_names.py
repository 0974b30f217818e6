"""One test for each private name of CPython in docs/architecture.md, on every version here."""

import subprocess

import pytest

from helpers import PIPES, ROOT, interpreter, linux_only

WARM = "from judge.execution.launcher import warm\n"
RECORD = """
import marshal, random
from judge.execution.launcher import draws
open("draws", "wb").write(marshal.dumps(None))
save = draws.record("draws")
{}
save()
made, _ = marshal.loads(open("draws", "rb").read())
"""
# name: (a script that relies on it, what that prints)
USES = {
    "_signal": (
        "from judge.execution.launcher import server; import os, sys\n"
        "pipe = server.listen_for_signals(); os.kill(os.getpid(), 15)\n"
        "print(os.read(pipe, 1)[0], server.signal.__name__)",
        "15 _signal",
    ),
    "_thread._excepthook": (
        WARM + "import sys; sys.modules.pop('threading', None); warm.guard_threads()\n"
        "import threading; thread = threading.Thread(target=lambda: print('a') or sys.exit(1))\n"
        "thread.start(); thread.join(); print('went on')",
        "a",
    ),
    "_ctypes": (
        "from judge.execution.launcher import watch; import os\nwatch.adopt_orphans()\n"
        "os.system('sleep 0.1 &'); print(os.wait()[1])",
        "0",
    ),
    "random.Random._randbelow": (
        RECORD.format("random.choice('abc')") + "print([draw[2] for draw in made])",
        "[3]",
    ),
    "random._inst": (
        RECORD.format("random.seed(1); x = random.random()")
        + "print(len(made), x == random.Random(1).random())",
        "1 True",
    ),
    "sys._current_frames": (
        "from judge.execution.launcher.startup import sitecustomize as hook; import sys\n"
        "hook.LAST_WORDS = 1; hook.note_stacks(0, sys._getframe())",
        'Thread (most recent call first):\n  File "<string>", line 2 in <module>',
    ),
    "sys._getframe": (
        RECORD.format("for _ in range(99): random.random(), random.random()")
        + "print(len({draw[0] for draw in made}))",
        "2",
    ),
}
VERSIONS = [f"python3.{minor}" for minor in range(11, 16)]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=linux_only) if name == "_ctypes" else name for name in USES]
)
def test_a_private_name_works(project, version, name):
    script, printed = USES[name]
    command = [interpreter(version), "-S", "-c", script]
    done = subprocess.run(command, cwd=project.root, env=project.env, text=True, **PIPES)
    assert done.stdout.strip() == printed, done.stderr
    assert f"`{name}`" in (ROOT / "docs/architecture.md").read_text()


@pytest.mark.parametrize("version", VERSIONS)
def test_a_warm_main_module_has_the_names_of_a_fresh_one(project, version):
    fresh = subprocess.check_output(
        [interpreter(version), project.write({"a.py": "print(sorted(globals()))"}) / "a.py"]
    )
    script = WARM + "print(sorted(warm.new_main_module('a.py')))"
    assert subprocess.check_output([interpreter(version), "-c", script], env=project.env) == fresh
