"""What looks like a case and is not judged gets one warning."""

import re

import pytest

from helpers import ADD


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        ["samples/2.input", "samples/2.output"],
        ["samples/input.txt", "samples/output.txt"],
        ["samples/in2", "samples/out2"],
        ["samples/more/big.txt"],
        ["sample/2.in", "sample/2.out"],
        ["examples/hard/2.ans", "examples/hard/2.in"],
        ["test/2.expected", "test/2.input"],
        ["a.in", "samples/in7.txt", "tests/8.out"],
        ["tests/04"],
    ],
    ids=lambda files: files[0],
)
def test_one_warning_names_the_files_and_a_name_that_works(project, files):
    folder = project.write(dict.fromkeys(files, "1 1"), project.problem())
    advice = "a case is a pair such as problems/sum/samples/NAME.in and NAME.out"
    warning = f"judge: warning: problems/sum: not judged: {', '.join(files)}; {advice}\n"
    for command in (["run"], ["paste"], ["add", "--from-solution"]):
        done = project.judge(*command, "sum", stdin="1 2")
        assert (done.returncode, done.stderr.count(warning)) == (0, 1)
    project.write({"samples/02.in": "1 1", "samples/02.out": "1 1"}, folder)
    assert project.verdicts() == ["AC", "WA"]


def test_notes_and_scratch_files_draw_no_warning(project):
    notes = ["samples/README", "samples/notes.txt", "samples/why.md", "samples/.DS_Store"]
    scratch = ["input.txt", "output.txt", "MANIFEST", "lib/big.in", "tests/test_input.py"]
    foreign = ["env/pyvenv.cfg", "env/1.in", "env/1.out", "__x/1.in", "__x/1.out"]
    files = dict.fromkeys([*notes, *scratch, *foreign, "out1.txt"], "")
    files |= {"tests/input.md": "", "in1.txt": "1 2", "ans1.txt": "3"}
    project.write(files, project.problem())
    assert (project.judge().stderr, project.verdicts()) == ("", ["AC", "AC"])


@pytest.mark.parametrize(
    ("files", "unjudged"),
    [
        ({"a.out": "text"}, []),
        ({"a.in": "1 2", "a.out": b"\x7fELF\0\0\0\0"}, ["a.in"]),
    ],
)
def test_an_a_out_is_an_answer_only_as_text_beside_an_a_in(project, files, unjudged):
    project.write(files, project.problem())
    assert project.verdicts() == ["AC"]
    assert re.findall("not judged: (.*);", project.judge().stderr) == unjudged


def test_a_second_copy_of_an_input_beside_the_solution_is_named(project):
    project.write({"1.in": "1 2", "1.in.txt": "", "1.out": "3"}, project.problem(cases=()))
    assert project.verdicts() == ["AC"]
    assert "not judged: 1.in.txt;" in project.judge().stderr


def test_an_answer_in_samples_that_another_hides(project):
    project.write({"samples/01.ans": "3"}, project.problem())
    assert "not judged: samples/01.out;" in project.judge().stderr


def test_a_case_that_is_judged_through_a_link_draws_no_warning(project):
    folder = project.write({"all/1.in": "1 2", "all/1.out": "3"}, project.problem(cases=()))
    (folder / "samples").symlink_to("all")
    done = project.judge()
    assert (done.returncode, done.stderr) == (0, "")


def test_given_cases_are_checked_too(project):
    project.write({"s.py": ADD, "cs/1.in": "1 2", "cs/1.out": "3", "cs/2.input": ""})
    done = project.judge("--solution", "s.py", "--cases", "cs")
    assert "cs: not judged: 2.input; a case is a pair such as cs/NAME.in" in done.stderr


def test_numbered_files_beside_the_solution_are_named_and_scratch_files_are_not(project):
    project.write(dict.fromkeys(["in0", "out0", "in", "out.txt", "v2.txt"], ""), project.problem())
    assert "not judged: in0, out0; a case is" in project.judge().stderr
