import json
import re
import signal
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from helpers import samples_in

MESSAGE = {
    "name": "A. Sum",
    "group": "ignored",
    "url": "https://example.com/p?id=1",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [{"input": "1 2\r\n", "output": "3"}, {"input": "0 0\n", "output": ""}],
}


class Listener:
    def __init__(self, project, process):
        self.problems, self.process = project.root / "problems", process
        self.port = int(re.search(rb"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])

    def post(self, body=None, headers=(), **changes):
        body = json.dumps(MESSAGE | changes) if body is None else body
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(
                "POST", "/", body, {"Content-Type": "application/json", **dict(headers)}
            )
            return connection.getresponse().status

    def folders(self):
        return sorted(path.name for path in self.problems.glob("*"))

    def settings(self, name):
        return tomllib.loads((self.problems / name / "problem.toml").read_text())

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        printed = b"".join(self.process.communicate()).decode()
        assert self.process.returncode == 130
        assert "Traceback" not in printed
        return printed


@pytest.fixture
def listener(project):
    with project.start("listen", "--port", 0) as process:
        yield Listener(project, process)


def test_a_problem_arrives(listener):
    assert listener.post(headers={"Origin": "moz-extension://abc"}) == 200
    assert listener.settings("a_sum") == {
        "name": "A. Sum",
        "url": MESSAGE["url"],
        "time_limit": 1.5,
        "memory_limit": 64,
    }
    files = {"01.in": b"1 2\n", "01.out": b"3\n", "02.in": b"0 0\n", "02.out": b""}
    assert samples_in(listener.problems / "a_sum") == files
    assert listener.stop() == "made problems/a_sum: 2 new samples (A. Sum)\n"


def test_a_known_problem_only_gains_samples(project, listener):
    folder = project.problem(cases=[("1 2", "4")], toml=f"url = '{MESSAGE['url']}'")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    assert listener.post(url=MESSAGE["url"] + "&locale=ru") == listener.post() == 200
    assert (listener.folders(), len(samples_in(folder))) == (["sum"], 4)
    assert {path: path.read_bytes() for path in before} == before
    assert "01.in has the same input but another expected output" in listener.stop()


def test_a_problem_with_no_url_is_another_problem(project, listener):
    project.problem(name="a_sum")
    assert listener.post() == 200
    assert listener.folders() == ["a_sum", "a_sum_2"]


def test_the_query_and_the_name_tell_problems_apart(listener):
    for changes in ({}, {"url": "https://example.com/p?id=2"}, {"name": "B"}, {}):
        assert listener.post(**changes) == 200
    assert listener.folders() == ["a_sum", "a_sum_2", "b"]


def test_any_name_gives_a_safe_folder_and_survives_in_the_toml(listener):
    names = {
        '../../"x"\\\n\x1b\x7f$(y)': "x_y",
        "Задача 1": "задача_1",
        "हिन्दी": "हिन्दी",
        "🙂": "problem",
        "長" * 300: "長" * 50,
    }
    for name, folder in names.items():
        assert listener.post(name=name, tests=[], timeLimit=None, memoryLimit=None) == 200
        assert listener.settings(folder) == {
            "name": name,
            "url": MESSAGE["url"],
            "time_limit": 2,
            "memory_limit": 256,
        }
    assert "\x1b" not in listener.stop()


def test_a_contest_arrives_at_once_past_a_stalled_client(listener):
    with (
        socket.create_connection(("127.0.0.1", listener.port)) as stalled,
        ThreadPoolExecutor(12) as pool,
    ):
        stalled.sendall(b"POST / HTTP/1.1\r\n")
        statuses = set(pool.map(lambda number: listener.post(name=f"P{number % 6}"), range(12)))
    assert (statuses, listener.folders()) == ({200}, [f"p{number}" for number in range(6)])
    assert len(list(listener.problems.glob("*/samples/*"))) == 6 * 4


def test_files_and_interaction_are_recorded(listener):
    files = {side: {"type": "file", "fileName": f"a.{side}"} for side in ("input", "output")}
    listener.post(name="files", **files)
    listener.post(name="half", output=files["output"], input={"type": "stdin", "fileName": "x"})
    listener.post(name="nameless", input={"type": "file"})
    listener.post(name="talk", interactive=True)
    listener.post(name="regex", input={"type": "regex", "pattern": ".*"}, output=files["output"])
    listener.post(name="unnamed", input=files["input"], output={"type": "file"})
    usual = {"name", "url", "time_limit", "memory_limit"}
    recorded = {
        name: {key: value for key, value in listener.settings(name).items() if key not in usual}
        for name in listener.folders()
    }
    assert recorded == {
        "files": {"input_file": "a.input", "output_file": "a.output"},
        "half": {"output_file": "a.output"},
        "nameless": {},
        "regex": {},
        "talk": {"interactive": True},
        "unnamed": {"input_file": "a.input"},
    }
    assert listener.settings("talk")["interactive"] is True  # and not 1, which is equal
    printed = listener.stop()
    assert "regex: its input file has no fixed name, so neither input_file nor output_" in printed
    assert "unnamed: its output file has no fixed name, so no output_file was" in printed


def test_one_problem_under_several_addresses(listener):
    pages = [
        "contest/118/problem/A",
        "problemset/problem/118/A",
        "contest/118/problem/A?mobile=false",
    ]
    for page in pages:
        listener.post(url=f"https://codeforces.com/{page}")
    listener.post(url=f"https://m1.codeforces.com/{pages[1]}?locale=ru", name="Сумма")
    assert listener.folders() == ["a_sum"]
    listener.post(url="https://codeforces.com/contest/119/problem/A")
    listener.post(url="https://codeforces.com/problemset/problem/120/A")
    listener.post(url=f"https://codeforc.es/{pages[0]}")
    listener.post(url="http://www.AtCoder.jp/contests/abc341/tasks/abc341_b", name="B")
    for query in ("", "?lang=en", "?mobile=true", "/", "?tab=metadata"):
        listener.post(url=f"https://atcoder.jp/contests/abc341/tasks/abc341_b{query}", name="B")
    assert listener.folders() == ["a_sum", "a_sum_2", "a_sum_3", "b"]


def test_a_contest_with_the_users_template(project):
    own = "time_limit = 9\npython = 'pypy3'  # mine\n"
    project.write({"main.py": "pass", "problem.toml": own}, "problems/.template")
    project.write({"problems/judge.toml": "memory_limit = 99"})
    with project.start("listen", "abc341", "--port", 0) as process:
        listener = Listener(project, process)
        assert listener.post(memoryLimit=None) == listener.post() == 200
    folder = listener.problems / "abc341/a_sum"
    assert sorted(path.name for path in folder.parent.glob("*/*")) == [
        "main.py",
        "problem.toml",
        "samples",
    ]
    wanted = {"time_limit": 1.5, "memory_limit": 99, "python": "pypy3"}
    assert listener.settings("abc341/a_sum").items() >= wanted.items()


def test_refusals_write_nothing(listener):
    refusals = [
        (403, {"headers": {"Origin": "https://example.com"}}),
        (403, {"headers": {"Origin": "null"}}),
        (415, {"headers": {"Content-Type": "text/plain"}}),
        *((411, {"headers": {"Content-Length": length}}) for length in ("-1", "9" * 5000)),
        (413, {"body": b" " * ((32 << 20) + 1)}),
        *((400, {"body": body}) for body in (b"{", b"[]", b"\xff", b"{}", b"[" * 100_000)),
        (400, {"name": "\ud800"}),
        (400, {"url": "http://["}),
        *((400, {"input": {"type": "file", "fileName": n}}) for n in ("../x", "..", "a\\b", "\0")),
        (400, {"timeLimit": "1"}),
        (400, {"timeLimit": -1}),
        (400, {"tests": [*MESSAGE["tests"], {"input": 1}]}),
    ]
    assert [listener.post(**request) for _, request in refusals] == [code for code, _ in refusals]
    assert listener.folders() == []
    assert listener.stop().count("refused a request") == len(refusals)


def test_a_problem_cannot_be_the_contest(project, listener):
    project.problem()
    done = project.judge("listen", "sum", "--port", listener.port)  # busy, so that it ends anyway
    assert done.returncode == 2
    assert "problems/sum already exists, and is not a contest's folder" in done.stderr


def test_a_busy_port(project, listener):
    done = project.judge("listen", "--port", listener.port)
    assert done.returncode == 2
    assert f"cannot listen on port {listener.port}" in done.stderr


@pytest.mark.parametrize(
    ("checker", "answer"), [("exit(1)", b"3\n"), ("# to do", b""), (None, b"")]
)
def test_a_sample_replaces_an_empty_answer_only_beside_a_checker(
    project, listener, checker, answer
):
    folder = project.problem(cases=(), toml=f"url = '{MESSAGE['url']}'", checker=checker)
    project.write({"01-seed-1.in": "1 2", "01-seed-1.out": ""}, folder / "samples")
    listener.post()
    assert samples_in(folder)["01-seed-1.out"] == answer


@pytest.mark.parametrize(("case", "answer"), [("01", ""), ("01-seed-1", "4\n")])
def test_listen_replaces_no_answer_that_the_user_or_a_brute_force_gave(
    project, listener, case, answer
):
    folder = project.problem(cases=(), toml=f"url = '{MESSAGE['url']}'", checker="exit(1)")
    project.write({f"{case}.in": "1 2", f"{case}.out": answer}, folder / "samples")
    listener.post()
    assert samples_in(folder)[f"{case}.out"] == answer.encode()


@pytest.mark.parametrize(("name", "found"), [("A. Sum", "b"), ("B. Other", "a")])
def test_of_two_folders_with_one_url_the_same_name_comes_first(project, listener, name, found):
    url = f"url = '{MESSAGE['url']}'\n"
    for folder, toml in (("a", url), ("b", url + "name = 'A. Sum'"), ("c", url)):
        project.problem(name=folder, toml=toml)
    listener.post(name=name)
    assert listener.stop().startswith(f"found problems/{found}: ")


def test_a_known_problem_is_told_of_the_file_that_it_lacks(project, listener):
    project.problem(toml=f"url = '{MESSAGE['url']}'\noutput_file = 'a.out'")
    listener.post(
        **{side + "put": {"type": "file", "fileName": f"a.{side}"} for side in ("in", "out")}
    )
    assert re.findall("problem.toml needs the line: (.*)", listener.stop()) == [
        'input_file = "a.in"'
    ]
