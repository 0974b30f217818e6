import subprocess
import sys

import pytest

from helpers import ADD, PIPES, needs_compiler
from judge.grading.submission import limits_for
from judge.problem.loading import load_problem
from judge.problem.sources import solution_candidates
from stressing import logging

NO_YAML = "Kattis packages need PyYAML, which is not installed"
NEW = "problem_format_version: 2025-09\n"
VALIDATOR = """
import sys
case, answer, feedback, *flags = sys.argv[1:]
assert (open(case).read(), open(answer).read()) == ("1 2\\n", "3\\n")
{ask}
said = input()
open(feedback + "judgemessage.txt", "w").write(" ".join([said, *flags]))
sys.exit(42 if said == "right" else 43)
"""
CHECKING, TALKING = VALIDATOR.format(ask=""), VALIDATOR.format(ask="print('ready')")


def package(project, *args, **options):
    """Writes one for the judge to read. The test is skipped if it could not."""
    pytest.importorskip("yaml", reason=NO_YAML)
    return write_package(project, *args, **options)


def write_package(project, config, files=(), answer="3"):
    cases = {
        f"data/{group}/1.{end}": text
        for group in ("sample", "secret/a")
        for end, text in (("in", "1 2"), ("ans", answer))
    }
    return project.write({"problem.yaml": config} | cases | dict(files), "pack")


def judged(project, source):
    project.write({"try.py": source})
    return project.rows("pack", "--solution", "try.py")


@pytest.mark.parametrize(
    ("flags", "answer", "printed", "verdict"),
    [
        ("", "Yes 1", "yES  1", "AC"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "a b", "a  b", "WA"),
        ("float_tolerance 1e-2", "0 1000", "0.01 1010", "AC"),
        ("float_absolute_tolerance 1e-2", "1000", "1001", "WA"),
        ("float_relative_tolerance 1e-2", "0", "0.001", "WA"),
        ("float_relative_tolerance 1e-2 float_absolute_tolerance 0.5", "0 1000", "0.5 1010", "AC"),
    ],
)
def test_the_default_validator(project, flags, answer, printed, verdict):
    package(project, f"validator_flags: {flags}", answer=answer)
    assert [row["verdict"] for row in judged(project, f"print({printed!r})")] == [verdict] * 2


GROUPS = {
    f"data/{group}/test_group.yaml": "output_validator_args: [x, 1]"
    for group in ("sample", "secret")
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "files"),
    [
        (
            "validation: custom\nvalidator_flags: x",
            {
                "output_validators/v/v.py": CHECKING,
                "data/testdata.yaml": "output_validator_flags: '1'",
            },
        ),
        (
            "validation: custom interactive\nvalidator_flags: x 1",
            {"output_validators/v.py": TALKING},
        ),
        (NEW, GROUPS | {"output_validator/v.py": CHECKING}),
        (NEW, GROUPS | {"output_validators/v/v.py": CHECKING}),
        (NEW, GROUPS | {"output_validator/v.py": CHECKING, "output_validators/old.py": ""}),
        (NEW, GROUPS | {"output_validator/main.py": CHECKING, "output_validator/lib.py": ""}),
        (NEW + "type: [pass-fail, interactive]", GROUPS | {"output_validator/v/v.py": TALKING}),
    ],
)
def test_custom_and_interactive_validators(project, config, files):
    package(project, config, files)
    wait = "assert input() == 'ready'; " * ("interactive" in config)
    assert [row["verdict"] for row in judged(project, wait + "print('right')")] == ["AC"] * 2
    [row, _] = judged(project, wait + "print(3)")
    assert row["verdict"] == "WA"
    assert row["message"].endswith(": 3 x 1")


def test_a_legacy_package_uses_its_validator_only_if_it_says_so(project):
    package(project, "", {"output_validators/v.py": CHECKING})
    assert [row["verdict"] for row in judged(project, ADD)] == ["AC"] * 2


@needs_compiler
def test_a_validator_that_exits_with_0_has_failed(project):
    package(
        project,
        NEW,
        {"output_validator/v.cpp": '#include "v.h"', "output_validator/v.h": "int main() {}"},
    )
    assert "v.cpp failed: exit code 0" in judged(project, ADD)[0]["message"]


def test_only_sample_and_secret_data_are_cases(project):
    others = [
        "invalid_input/1.in",
        "valid_output/1.in",
        "secret/a/1.files/x.in",
        "sample/2.interaction",
        "bad/1.in",
        "mine/1.in",
    ]
    package(project, NEW, {f"data/{name}": "" for name in others})
    project.write({"attachments/1.in": "", "attachments/1.ans": ""}, "pack")
    assert [row["case"] for row in judged(project, ADD)] == ["data/sample/1", "data/secret/a/1"]
    assert "not judged: data/mine/1.in;" in project.judge("pack", "--solution", "try.py").stderr


def test_a_package_with_neither_group_has_its_cases_anywhere_in_data(project):
    pytest.importorskip("yaml", reason=NO_YAML)
    project.write({"problem.yaml": "", "data/1.in": "1 2", "data/1.ans": "3"}, "pack")
    assert [row["case"] for row in judged(project, ADD)] == ["data/1"]


@pytest.mark.slow
def test_limits_and_their_place_among_the_settings(project):
    def allowed():
        project.write({"a.py": "x = b'x' * (300 << 20); print(3)"})
        out = project.judge("pack", "--solution", "a.py", "--case", "sample").stdout
        return out[:3].strip(), out.split(" s of ")[1].split()[0]

    project.write({"judge.toml": "time_limit = 9\nmemory_limit = 100"})
    package(project, "")
    assert allowed() == ("AC", "9")
    package(project, "", {"domjudge-problem.ini": "probid='A'\r\nTimeLimit = '5'\r\n"})
    assert allowed() == ("AC", "5")
    package(project, "limits: {memory: 200}", {".timelimit": "3.5\r\n"})
    assert allowed() == ("MLE", "3.5")
    package(
        project,
        NEW + "limits: {time_limit: 4, memory: 200}",
        {"problem.toml": "memory_limit = 400"},
    )
    assert allowed() == ("AC", "4")


@pytest.mark.parametrize(
    ("config", "files", "status", "message"),
    [
        (NEW + "type: multi-pass", {}, 2, "multi-pass problems are not supported"),
        (NEW, {"output_validator/V.java": ""}, 2, "found V.java"),
        (
            NEW,
            {"output_validator/build": "", "output_validator/v.py": ""},
            2,
            "no build or run script",
        ),
        ("validation: custom", {}, 2, "pack/output_validator: only a validator in one"),
        ("validation: custom", {}, 2, "found nothing"),
        (
            NEW,
            {"data/secret/test_group.yaml": "output_validator_args: [case_sensitive]"},
            2,
            "differ",
        ),
        (NEW, {"data/secret/a/1.yaml": "args: [1]"}, 2, "`args`"),
        ("validator_flags: odd", {}, 2, "flag 'odd' is not supported"),
        ("validator_flags: float_tolerance", {}, 2, "must be a number"),
        ("limits: {memory: lots}", {}, 2, "must be a number"),
        ("limits: 3", {}, 2, "limits must be"),
        ("a: [", {}, 2, "problem.yaml: not valid YAML"),
        ("- a", {}, 2, "key: value"),
        ("type: scoring", {}, 0, "judged pass or fail"),
        (NEW + "constants: {n: 1}", {}, 0, "`constants` in pack/problem.yaml is not supported"),
        ("", {"graders/g.py": ""}, 0, "its graders is not supported"),
        (NEW, {"include/python3/a.py": ""}, 0, "include/python3 is not supported"),
        (NEW, {"data/secret/a/1.files/x": ""}, 0, "1.files/x is not supported"),
    ],
)
def test_what_is_not_supported_is_named(project, config, files, status, message):
    package(project, config, files | {"solution.py": ADD})
    done = project.judge("pack")
    assert done.returncode == status
    assert message in done.stderr


def test_without_pyyaml(project):
    write_package(project, "validator_flags: float_tolerance 1", {"solution.py": ADD}, answer="3.1")
    command = [sys.executable, "-S", "-m", "judge", "pack"]
    done = subprocess.run(command, cwd=project.root, env=project.env, text=True, **PIPES)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "pack/problem.yaml cannot be read without PyYAML" in done.stderr
    assert "pip install pyyaml" in done.stderr


def test_a_validator_that_crashes_on_an_empty_output_is_shown_no_wrong_answer(project):
    validator, runs = logging(project, "validator", CHECKING)
    package(project, NEW, {"output_validator/v.py": validator})
    assert [row["verdict"] for row in judged(project, "print('right')")] == ["AC", "AC"]
    assert runs() == 1 + 2


def test_an_interactive_validator_gets_no_second_run(project):
    validator, runs = logging(project, "validator", "input(); exit(42)")
    package(project, NEW + "type: interactive", {"output_validator/v.py": validator})
    assert [row["verdict"] for row in judged(project, "print(3)")] == ["AC", "AC"]
    assert runs() == 2


def test_a_tle_says_when_the_limit_is_not_the_packages(project):
    package(project, "", {"solution.py": "import os; os.kill(os.getpid(), 24)"})  # a quick TLE
    assert "states no time limit" in project.judge("pack", "-x").stderr
    assert project.judge("pack", "-x", "--time-limit", 0.1).stderr == ""
    (project.root / "pack/problem.yaml").unlink()
    assert project.judge("pack", "-x").stderr == ""


@pytest.mark.parametrize(
    "command",
    [["run"], ["run", "--json"], ["run", "--input", "-"], ["paste"], ["add"], ["stress"]],
    ids=" ".join,
)
@pytest.mark.parametrize(("action", "reminders"), [("os.kill(os.getpid(), 24)", 1), ("1 / 0", 0)])
def test_the_reminder_comes_once_after_any_tle(project, command, action, reminders):
    files = {"solution.py": f"import os\nif input() == '5 5': {action}", "gen.py": "print(5, 5)"}
    files |= {"brute.py": ADD, "data/sample/2.in": "5 5", "data/sample/2.ans": "10"}
    package(project, "", files)  # the first case and the last are WA
    done = project.judge(*command, "pack", stdin="5 5")
    assert done.returncode == 1
    assert done.stderr.count("pack states no time limit: give --time-limit") == reminders


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_the_users_own_judge_replaces_a_validator_that_we_cannot_run(project, role):
    package(project, NEW, {"output_validator/V.java": "", f"{role}.py": "exit('mine')"})
    assert judged(project, "")[0]["message"] == f"{role}: mine"


def test_a_package_is_not_searched_for_problems(project):
    files = {"solution.py": "", "1.in": "", "1.ans": ""}
    project.write(files, package(project, "") / "attachments")
    assert [row["problem"] for row in judged(project, ADD)] == ["pack"] * 2


def test_the_packages_output_limit(project):
    package(project, "limits: {output: 1}")
    assert judged(project, "print(' ' * 2**20, 3)")[0]["message"] == "printed more than 1 MB"
    package(project, "")
    assert judged(project, "print(' ' * 2**23, 3)")[0]["message"] == "printed more than 8 MB"


@pytest.mark.parametrize(("config", "seconds"), [("", 60), ("limits: {validation_time: 7}", 7)])
def test_the_validators_time(project, config, seconds):
    folder = package(project, NEW + config, {"output_validator/v.py": ""})
    assert limits_for(load_problem(folder, "", {}, None, print), "checker").cpu_seconds == seconds


@pytest.mark.parametrize(
    ("language", "failure"), [("python3", "JE"), ("default", "JE"), ("cpp", "WA"), ("java", "WA")]
)
def test_a_failure_may_come_from_a_missing_include(project, language, failure):
    package(project, "", {f"include/{language}/driver": "", "include/pypy/.keep": ""})
    assert [judged(project, source)[0]["verdict"] for source in (ADD, "")] == ["AC", failure]


@needs_compiler
def test_a_compile_error_may_come_from_a_missing_include(project):
    package(project, "", {"include/cpp/a.h": "", "a.cpp": '#include "a.h"'})
    assert project.verdicts("pack") == ["JE"]


@pytest.mark.parametrize(
    ("config", "files", "part"),
    [
        (NEW + "constants: {n: 1}", {}, "`constants` in pack/problem.yaml"),
        (NEW, {"data/secret/a/1.files/x": ""}, "pack/data/secret/a/1.files/x"),
    ],
)
def test_a_failure_may_come_from_another_part_that_is_withheld(project, config, files, part):
    package(project, config, files)
    assert judged(project, ADD)[0]["verdict"] == "AC"
    for source in ("print(4)", "open('x')"):
        [row, _] = judged(project, source)
        assert row["verdict"] == "JE"
        assert f"but {part} is not used" in row["message"]


QUICK_TLE = "import os; os.kill(os.getpid(), 24)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "source", "verdict", "part"),
    [
        ({}, ADD, "AC", ""),
        ({}, "print(4)", "JE", "check.cpp"),
        ({}, "1 / 0", "RE", ""),  # no checker is asked about a crash
        ({}, QUICK_TLE, "JE", "problem.xml"),
        ({}, "b'x' * (300 << 20)", "JE", "problem.xml"),
        ({"problem.toml": "time_limit = 1"}, QUICK_TLE, "TLE", ""),
        ({"checker.py": "exit(1)"}, "print(4)", "WA", ""),
    ],
)
def test_a_failure_that_an_unread_polygon_file_could_undo(project, files, source, verdict, part):
    polygon = {"problem.xml": "", "check.cpp": "", "tests/01": "1 2", "tests/01.a": "3"}
    project.write(polygon | files, "pack")
    [row] = judged(project, source)
    assert row["verdict"] == verdict
    assert part in row["message"]


def test_a_polygon_package_is_told_what_to_write(project):
    files = {"problem.xml": "", "check.cpp": "", "a.py": ADD, "tests/01": "1 2", "tests/01.a": "3"}
    project.write(files, "pack")
    done = project.judge("pack")
    xml, check = done.stderr.splitlines()
    assert done.returncode == 0
    assert "problem.toml" in xml
    assert "to checker.cpp" in check
    checker = "import sys; sys.exit(not open(sys.argv[2]).read())"
    project.write(
        {"problem.toml": "time_limit = 1\nmemory_limit = 99", "checker.py": checker}, "pack"
    )
    assert project.judge("pack").stderr == ""


@pytest.mark.parametrize(("text", "found"), [('#include "testlib.h"', []), ("mine", ["check.cpp"])])
def test_only_a_testlib_check_cpp_is_not_the_solution(project, text, found):
    assert [path.name for path in solution_candidates(project.write({"check.cpp": text}))] == found


def test_a_solution_may_go_on_after_the_interactors_42(project):
    """It waits for the end of its input, which comes only once the interactor has exited."""
    package(project, "validation: custom interactive", {"output_validators/v.py": TALKING})
    source = "import sys; input(); print('right', flush=True); sys.stdin.read()"
    assert [row["verdict"] for row in judged(project, source)] == ["AC"] * 2


def test_a_validator_is_not_told_to_exit_as_a_checker_does(project):
    package(project, NEW, {"output_validator/v.py": "assert 0", "solution.py": ADD})
    out = project.judge("pack").stdout
    assert out.startswith("JE")
    assert "hint" not in out


@pytest.mark.parametrize(
    ("answer", "end", "toml", "verdict"),
    [
        ("3\n", "\n", "", "AC"),
        ("3\r\n", "\n", "", "AC"),
        ("3\n", "", "", "WA"),
        ("3", "", "", "AC"),
        ("3", "\n", "", "WA"),
        ("3\n", "", "exact = true", "AC"),
        ("3", "\n", "exact = true", "AC"),
    ],
)
def test_space_change_sensitive_counts_the_final_newline(project, answer, end, toml, verdict):
    package(project, "validator_flags: space_change_sensitive", {"problem.toml": toml}, answer)
    assert judged(project, f"print(3, end={end!r})")[0]["verdict"] == verdict


@pytest.mark.parametrize(
    "source", [[], ["--from-solution"], ["--output", "pack/data/sample/1.ans"]]
)
def test_where_the_final_newline_counts_a_new_answer_gains_none(project, source):
    files = dict.fromkeys(["solution.py", "brute.py"], "print(3, end='')")
    package(project, "validator_flags: space_change_sensitive", files)
    for stdin in ("2 1", "1 2"):  # a new input, and a known one
        assert project.judge("add", "pack", *source, stdin=stdin).returncode == 0


def test_a_brute_force_may_lack_the_final_newline_that_the_answer_lacks(project):
    script = "print(3 if input() == '1 2' else {}, end='')"
    files = {"solution.py": script.format(0), "brute.py": script.format(1), "gen.py": "print(7)"}
    package(project, "validator_flags: space_change_sensitive", files)
    done = project.judge("stress", "pack")
    assert (done.returncode, done.stderr) == (1, "")


def test_a_validators_42_stands_whatever_it_says(project):
    validator = "said = input(); print('wrong' * (said != '3')); exit(42)"
    package(project, NEW, {"output_validator/v.py": validator})
    assert judged(project, "print(4)")[0]["verdict"] == "AC"


@pytest.mark.parametrize(
    ("config", "validator", "verdict"),
    [
        ("validation: custom", "exit(43 if 'junk' in open(0).read() else 42)", "AC"),
        ("validation: custom", "exit(42)", "JE"),
        ("validation: custom interactive", "print('wrong', file=open(2, 'w')); exit(42)", "AC"),
    ],
)
def test_a_validator_may_pass_silence_as_it_does_online(project, config, validator, verdict):
    package(project, config, {"output_validators/v.py": validator})
    assert judged(project, "pass")[0]["verdict"] == verdict


def test_a_validator_with_another_exit_code_is_told_of_43(project):
    package(project, NEW, {"output_validator/v.py": "exit('too short')"})
    assert judged(project, ADD)[0]["message"].endswith("short; to reject an answer, exit with 43")


def test_an_idle_validator_is_not_told_to_exit_with_1(project):
    package(project, NEW, {"output_validator/v.py": "exit(42)"})
    message = judged(project, ADD)[0]["message"]
    assert message.endswith("cannot be trusted: see that it runs, and rejects with an exit code")
