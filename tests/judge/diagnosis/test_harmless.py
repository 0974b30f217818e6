"""A failure to explain never changes a verdict."""

import pytest

from helpers import ADD, IN_THREAD, SPIN, needs_compiler

EXACTLY_3 = "import sys; open(sys.argv[2]).read() == '3\\n' or sys.exit('why')"
PROBLEMS = {  # name: (solution, other files, verdict)
    "a": (ADD + "import sys; print('debug', file=sys.stderr)", {}, "AC"),
    "b": ("print(0)", {"cases": [("2\n" + "1" * 3000 + "\n2", "1\n2")]}, "WA"),
    "c": ("1 / 0", {}, "RE"),
    "d": (SPIN, {"toml": "time_limit = 0.2"}, "TLE"),
    "e": (IN_THREAD.format("1 / 0"), {}, "WA"),
    "f": ("print(0)", {"checker": EXACTLY_3}, "WA"),
    "g": (ADD, {"checker": EXACTLY_3}, "AC"),
    "h": ("print(0)", {"interactor": "input(); exit('why')"}, "WA"),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "part",
    [
        "difference.place",
        "excerpts.decoded",
        "excerpts.position",
        "hints.for_outputs",
        "hints.for_solution",
        "sanitizer.findings_in",
        "tracebacks.raised_in",
        "tracebacks.position_in_stacks",
    ],
)
def test_wherever_it_happens(project, part):
    for name, (solution, others, _) in PROBLEMS.items():
        project.problem(solution, name=name, **others)
    project.patches[f"judge.diagnosis.{part}"] = None
    done = project.judge("-j4", may_fail_to_explain=True)
    summaries = [line.split()[0] for line in done.stdout.splitlines() if " passed  " in line]
    assert summaries == [verdict for _, _, verdict in PROBLEMS.values()]
    assert "hint: the judge could not look further into this: " in done.stdout
    assert done.returncode == 1


@pytest.mark.parametrize(
    "save", ["os.rename(path, path + '~')", "open(path, 'w').write('new\\n' * 9)"]
)
@pytest.mark.parametrize("toml", ["", "input_file = 'a.in'"])
def test_a_file_that_is_saved_while_it_runs_keeps_its_line(project, mode, save, toml):
    path = project.root / "problems/sum/solution.py"
    project.problem(f"import os; path = {str(path)!r}\n{save}\nos.abort()", toml=toml)
    out = project.judge(*mode).stdout
    assert out.startswith("RE")
    assert "\nline 3: os.abort()\n" in out
    assert "could not look" not in out


@needs_compiler
def test_a_cpp_file_that_is_renamed_while_it_runs(project):
    path = project.problem(None) / "solution.cpp"
    path.write_text(f'#include <stdio.h>\nint main() {{ return !rename("{path}", "{path}~"); }}')
    done = project.judge(may_fail_to_explain=True)
    assert (done.returncode, done.stdout[:2]) == (1, "RE")


@pytest.mark.parametrize("args", [[], ["--json"]], ids=str)
def test_any_test_fails_on_a_bug_in_a_harmless_step(project, args):
    project.problem("print(0)")
    project.patches["judge.diagnosis.hints.for_solution"] = None
    with pytest.raises(AssertionError, match="'NoneType' object is not callable"):
        project.judge(*args)
