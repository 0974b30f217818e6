"""Files in place of stdin and stdout."""

import pytest

from helpers import ADD, samples_in

IN, OUT = "input_file = 'a b.in'\n", "output_file = 'a.out'\n"
FROM_FILE = "import sys; sys.stdin = open('a b.in')\n"
TO_FILE = "import sys; sys.stdout = open('a.out', 'w')\n"


def test_any_mix(project, mode):
    table = {
        "both": (IN + OUT, FROM_FILE + TO_FILE + ADD, "AC"),
        "flood": (OUT + "output_limit = 1", TO_FILE + "while True: print('x' * 9999)", "OLE"),
        "folder": (OUT, "import os; os.mkdir('a.out')", "WA"),
        "in": (IN, FROM_FILE + ADD, "AC"),
        "out": (OUT, "print('debug')\n" + TO_FILE + ADD, "AC"),
        "reads stdin": (IN, ADD, "RE"),
        "writes stdout": (OUT, ADD, "WA"),
    }
    for name, (toml, source, _) in table.items():
        project.problem(source, name=name, toml=toml)
    rows = project.rows(*mode)
    assert [row["verdict"] for row in rows] == [verdict for _, _, verdict in table.values()]
    assert rows[-1]["message"] == "did not write its output file, a.out"


def test_one_cases_file_is_not_the_next_ones(project):
    project.problem(
        f"if input(): exec({TO_FILE + 'print(3)'!r})", [("x", "3"), ("\n", "3")], toml=OUT
    )
    assert project.verdicts("-j1") == ["AC", "WA"]


@pytest.mark.parametrize("brute", [ADD, FROM_FILE + TO_FILE + ADD])
def test_a_brute_force_may_read_either_way(project, brute):
    folder = project.problem(FROM_FILE + TO_FILE + ADD, (), toml=IN + OUT, brute=brute)
    assert project.judge("add", "sum", stdin="4 5").returncode == 0
    assert samples_in(folder)["01.out"] == b"9\n"
    assert project.judge("run", "sum", "--input", "-", stdin="2 2").stdout == "4\n"


COW = "import sys; sys.stdin, sys.stdout = open('cow.in'), open('cow.out', 'w')\n" + ADD


def test_a_pair_under_the_problems_own_file_names_has_to_be_copied_to_samples(project):
    folder = project.problem(COW, (), toml="input_file = 'cow.in'\noutput_file = 'cow.out'")
    assert "no cases: put 01.in" in project.judge().stderr
    project.write({"cow.in": "1 2", "cow.out": "3"}, folder)
    assert "no cases: put 01.in and 01.out in problems/sum/samples" in project.judge().stderr
    project.write({"samples/01.in": "1 2", "samples/01.out": "3"}, folder)
    assert project.verdicts() == ["AC"]
