"""A C++ solution that fails is built again with the sanitizers. The input is always `1 2`."""

import re
import shutil
import signal

import pytest

from helpers import ADD, linux_only, needs_compiler, samples_in, wait_until

pytestmark = needs_compiler

START = 'extern "C" int scanf(const char*, ...), printf(const char*, ...);\n'
MAIN = 'int main() { int n; scanf("%d", &n);\n'
OVERFLOW = 'printf("%d", n + 2147483647);'
BURN = "while (clock() < 1.2 * CLOCKS_PER_SEC) {}"
# name: (header, statement, verdict, what the checked build says of its line)
BUGS = {
    "array": ("", 'static int a[5]; printf("%d", a[n + 5]);', "WA", "index 6 out of bounds"),
    "heap": ("", 'int* a = new int[2](); printf("%d", 0 * a[n] + a[n + 1] / 99);', "WA", "heap-"),
    "overflow": ("", OVERFLOW, "WA", "signed integer overflow"),
    "modulo": ("", 'printf("%d", 7 % (n - 1));', "RE|WA", "division by zero"),
    "vector": ("vector", "std::vector<int> a; return a[n];", "RE", "out of range|null pointer"),
    "at": ("map", "std::map<int, int> a; a.at(n);", "RE", "map::at"),
    "top": ("queue", "std::priority_queue<int> a; return a.top();", "RE", "empty|null pointer"),
    "erased": ("set", "std::set<int> a{1, 2, 3}; for (int x : a) a.erase(x);", "RE|WA|TLE", ""),
    "in a header": (
        "numeric",
        'int a[] = {n, 2147483647}; printf("%d", std::accumulate(a, a + 2, 0));',
        "WA",
        "signed integer overflow",
    ),
    "assert": ("cassert", "assert(n == 2);", "RE", "n == 2"),
    "abort": ("", "__builtin_abort();", "RE", "abort"),
    "large": (
        "vector",
        'std::vector<char> a(n * 150 << 20, 1); scanf("%c", &a[n]);',
        "MLE",
        "its memory limit",
    ),
    "trap": ("", "__builtin_trap();", "RE", "illegal instruction"),
    "loop": ("", "for (volatile int k = n; k;) {}", "TLE", "reached its time limit"),
    "hoard": ("", "while (n) { char* volatile p = new char[9999](); }", "MLE", "its memory limit"),
    "flood": ("", 'while (n) printf("%999d", n);', "OLE", "its output limit"),
}


def problem(project, statement, header="", name="sum", **more):
    """The statement is on line 4."""
    source = (f"#include <{header}>\n" if header else "\n") + START + MAIN + statement + "\n}\n"
    return project.write({"solution.cpp": source}, project.problem(None, name=name, **more))


def looks(done):
    return re.findall("a checked build .*", done.stdout + done.stderr)


@linux_only
@pytest.mark.parametrize("compiler", ["g++", "clang++-16 -stdlib=libc++"])
@pytest.mark.parametrize("name", BUGS)
def test_an_everyday_bug_has_its_line(project, compiler, name):
    if not shutil.which(compiler.split()[0]):
        pytest.skip(f"needs {compiler}")
    header, statement, verdict, words = BUGS[name]
    problem(project, statement, header, toml="memory_limit = 64\noutput_limit = 1")
    # LLVM's unwinder, which comes with libc++, now and then loses a stack stopped inside libc.
    project.env["CXX"] = compiler.split()[0] if verdict in ("MLE", "OLE") else compiler
    done = project.judge("--time-limit", 0.2 if "TLE" in verdict else 5)
    [look] = looks(done)
    assert re.search(f"at line 4\\b.*({words})", look)
    assert re.search(f"{re.escape(look)}\n    .+\n\n({verdict}) +sum .*\n$", done.stdout)
    assert (done.returncode, done.stderr) == (1, "")


DEEP = "int f(int n) { volatile char pad[99] = {}; return n ? f(n + STEP) + pad[1] : 0; }\n"


@linux_only
def test_an_endless_recursion(project):
    source = START + DEEP.replace("STEP", "1") + MAIN + "return f(n); }"
    project.write({"solution.cpp": source}, project.problem(None, toml="memory_limit = 64"))
    [look] = looks(project.judge())
    assert "at line 2" in look


@linux_only
def test_a_slow_set_up_is_not_taken_for_the_loop(project):
    problem(project, f"{BURN}\nfor (volatile int k = n; k;) {{}}", "ctime")
    [look] = looks(project.judge("--time-limit", 0.8))
    assert "at line 5" in look


@linux_only
def test_an_overflow_does_not_hide_a_later_crash(project):
    problem(project, OVERFLOW + "\n*(volatile int*)(8L * n) = 0;")
    first, second = looks(project.judge())
    assert "line 4: signed integer overflow" in first
    assert "line 5: access to an invalid address" in second


@linux_only
@pytest.mark.parametrize(
    "only_when_checked",
    [
        "",
        "for (volatile int k = n; k;) {}",
        "volatile char all[1L << 30]; all[n] = 0;",
    ],
    ids=["plain", "slower", "more stack"],
)
def test_a_wrong_answer_with_no_fault_gets_no_line(project, only_when_checked):
    problem(project, f"#ifdef _GLIBCXX_ASSERTIONS\n{only_when_checked}\n#endif")
    done = project.judge("--time-limit", 0.2)
    assert (done.returncode, looks(done), done.stderr) == (1, [], "")


@linux_only
def test_a_checked_build_may_need_more_memory(project):
    hoard = "for (int k = 0; k < 999999; k++) { char* volatile p = new char[17](); } "
    problem(project, hoard + OVERFLOW, toml="memory_limit = 45")
    assert len(looks(project.judge())) == 1


@linux_only
@pytest.mark.parametrize(
    "command", [["add"], ["paste"], ["run", "--input", "-"], ["stress"], ["stress", "--no-brute"]]
)
def test_every_command_takes_one(project, command):
    cases = [("1 2", "3")] * 2
    problem(project, "*(volatile int*)(8L * n) = 0;", cases=cases, gen="print(2, 2)", brute=ADD)
    done = project.judge(*command, "sum", stdin="4 5")
    assert (done.returncode, len(looks(done))) == (1, 1)
    assert "killed by SIGSEGV" in done.stdout + done.stderr
    assert done.stdout == "" or command[0] in ("add", "stress")


@linux_only
def test_in_a_dialogue(project):
    problem(project, OVERFLOW, interactor="print(1); exit(input() != '3')")
    assert len(looks(project.judge())) == 1


def with_compiler(project, on_sanitizers):
    """Returns a function that counts the calls that asked for the sanitizers."""
    script = f'#!/bin/sh\ncase "$*" in *=address*) echo >> log; {on_sanitizers};; esac\n'
    (project.write({"cxx": script + 'exec g++ "$@"', "log": ""}) / "cxx").chmod(0o755)
    project.env["CXX"] = "./cxx"
    return lambda: (project.root / "log").read_text().count("\n")


@pytest.mark.parametrize("failure", ["exit 1", "echo No space left on device >&2; exit 1"])
def test_without_sanitizers_the_first_result_stands_and_one_try_is_enough(project, failure):
    calls = with_compiler(project, failure)
    for name in "ab":
        problem(project, OVERFLOW, name=name, cases=[("1 2", "3")] * 2)
    done = project.judge()
    assert (done.returncode, looks(done), done.stderr, calls()) == (1, [], "", 1)


def test_when_there_is_no_second_look(project):
    calls = with_compiler(project, "exit 1")
    problem(project, 'printf("3");', name="passes")
    problem(project, "oops", name="does not compile")
    problem(project, "", name="no answer", cases=[("1 2", None)])
    project.problem("print(0)", name="python")
    shutil.copytree(problem(project, "", name="untouched"), project.root / "problems/.template")
    project.judge()
    problem(project, OVERFLOW)
    assert project.verdicts("sum") == ["WA"]  # with --json
    project.env["CXXFLAGS"] = "-fsanitize=shift -fsanitize-undefined-trap-on-error"
    assert project.judge("sum").returncode == 1
    assert calls() == 0


def test_a_terminal_shows_that_it_is_under_way(project):
    with_compiler(project, 'case "$*" in *" -o "*) exit 1;; esac')
    problem(project, OVERFLOW)
    _, screen = project.on_terminal()
    assert screen.index("rerun: ") < screen.index("looking for the line: compiling")


def test_ctrl_c_ends_it_and_loses_nothing(project):
    calls = with_compiler(project, "sleep 999")
    folder = problem(project, OVERFLOW, cases=(), gen="print(1, 2)", brute=ADD)
    with project.start("stress", "sum") as judge:
        wait_until(calls)
        judge.send_signal(signal.SIGINT)
        out, err = judge.communicate()
    assert (judge.returncode, out[:2], err) == (130, b"WA", b"")
    assert len(samples_in(folder)) == 2
    assert not list(project.tmp.iterdir())


def test_there_is_none_after_ctrl_c_has_cut_the_shrinking_short(project):
    calls = with_compiler(project, "exit 1")
    mark = project.root / "shrinking"
    gen = f"import os, time\nif os.listdir(): os.mkdir({str(mark)!r}); time.sleep(3)\nprint(1, 2)"
    problem(project, OVERFLOW, cases=(), gen=gen, brute=ADD, toml="time_limit = 99")
    with project.start("stress", "sum") as judge:
        wait_until(mark.exists)
        judge.send_signal(signal.SIGINT)
        judge.communicate()
    assert (judge.returncode, calls()) == (130, 0)
