"""What a program finds as it starts, on every Python that can run the judge."""

import json
import os
import subprocess

import pytest

from helpers import PIPES, interpreter, linux_only, needs_compiler, serve_with

pytestmark = pytest.mark.slow

every_python = pytest.mark.parametrize("version", [f"python3.{minor}" for minor in range(11, 16)])
TOUCHES = """extern "C" int scanf(const char*, ...), puts(const char*);
volatile char all[14 << 20];
int main() { int mb; scanf("%d", &mb);
for (int k = 0; k < mb << 20; k += 99) all[k] = 1; puts("3"); }
"""


def verdicts_on(version, project, *args):
    command = [interpreter(version), "-m", "judge", "--json", *map(str, args)]
    done = subprocess.run(command, cwd=project.root, env=project.env, **PIPES)
    return [row["verdict"] for row in json.loads(done.stdout)["cases"]]


@every_python
def test_it_leads_a_process_group_in_a_session_that_is_not_the_users(project, version, mode):
    source = "import os, signal\nprint(os.getpgrp() == os.getpid(), os.getsid(0) != int(input()))\n"
    source += "print(signal.pthread_sigmask(signal.SIG_BLOCK, []))"
    project.problem(source, [(str(os.getsid(0)), "True True set()")])
    assert verdicts_on(version, project, *mode) == ["AC"]


@needs_compiler
@every_python
def test_the_memory_floor_follows_the_launcher(project, version):
    project.write({"solution.cpp": TOUCHES}, project.problem(None, [("0", "3"), ("14", "3")]))
    for limit in (1, 12):
        assert verdicts_on(version, project, "--memory-limit", limit) == ["AC", "MLE"]


@needs_compiler
def test_a_large_launcher_is_not_the_solutions_fault(project):
    project.write({"solution.cpp": TOUCHES}, project.problem(None, [("0", "3")]))
    project.patches["judge.execution.connection.SERVE"] = serve_with("hoard = b'x' * (12 << 20)")
    assert project.verdicts("--memory-limit", 12) == ["AC"]


@needs_compiler
def test_a_long_line_in_one_dialogue_is_not_charged_to_the_next(project):
    source = TOUCHES.replace('puts("3");', 'printf("%*d\\n", mb ? 50000000 : 1, 3);')
    source = source.replace("puts(", "printf(").replace("char*);", "char*, ...);")
    interactor = "import sys; print(open(sys.argv[1]).read()); exit(input().strip() != '3')"
    folder = project.problem(None, [("1", None), ("0", None)], interactor=interactor)
    project.write({"solution.cpp": source}, folder)
    assert project.verdicts("-j1", "--memory-limit", 40, "--time-limit", 9) == ["AC", "AC"]


@linux_only
def test_an_executable_gets_only_the_three_streams(project):
    project.problem(cases=[("", "0 1 2")])
    script = "#!/bin/sh\nfor n in 0 1 2 3 4 5 6 7 8 9; do [ -e /proc/$$/fd/$n ] && echo $n; done; :"
    (project.write({"run": script}) / "run").chmod(0o755)
    assert project.verdicts("--solution", "run") == ["AC"]


@pytest.mark.parametrize("name", ["INT", "QUIT", "HUP", "TERM", "TSTP"])
def test_a_launcher_outlives_a_signal_that_comes_as_it_starts(project, name):
    project.problem()
    project.patches["judge.execution.connection.WITH_STACK"] = f'kill -{name} $$; exec "$@"'
    assert project.verdicts() == ["AC"]
