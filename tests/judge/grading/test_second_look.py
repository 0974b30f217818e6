"""A C++ solution that fails is built again with the sanitizers. The input is always `1 2`."""

import re
import resource
import shutil
import signal
import subprocess

import pytest

from helpers import (
    ADD,
    CLANG,
    CLANG_WITH_LIBCXX,
    installed,
    linux_only,
    needs_compiler,
    samples_in,
    serve_with,
    wait_until,
)

pytestmark = needs_compiler

START = 'extern "C" int scanf(const char*, ...), printf(const char*, ...);\n'
MAIN = 'int main() { int n; scanf("%d", &n);\n'
OVERFLOW = 'printf("%d", n + 2147483647);'
ENDLESS = "for (volatile int k = n; k;) {}"
BURN = "while (clock() < 1.2 * CLOCKS_PER_SEC) {}"
# name: (header, statement, verdict, what the checked build says of its line)
BUGS = {
    "array": ("", 'static int a[5]; printf("%d", a[n + 5]);', "WA", "index 6 out of bounds"),
    "heap": ("", 'int* a = new int[2](); printf("%d", 0 * a[n] + a[n + 1] / 99);', "WA", "heap-"),
    "overflow": ("", OVERFLOW, "WA", "signed integer overflow"),
    "modulo": ("", 'printf("%d", 7 % (n - 1));', "RE|WA", "division by zero"),
    "vector": ("vector", "std::vector<int> a; return a[n];", "RE", "bounds index 1|null pointer"),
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
    "abort": ("", "__builtin_abort();", "RE", "$"),
    "large": (
        "vector",
        'std::vector<char> a(n * 150 << 20, 1); scanf("%c", &a[n]);',
        "MLE",
        "its memory limit",
    ),
    "trap": ("", "__builtin_trap();", "RE", "illegal instruction"),
    "loop": ("", ENDLESS, "TLE", "reached its time limit"),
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
@pytest.mark.parametrize("compiler", ["g++", CLANG_WITH_LIBCXX])
@pytest.mark.parametrize("name", BUGS)
def test_an_everyday_bug_has_its_line(project, compiler, name):
    installed(compiler)
    header, statement, verdict, words = BUGS[name]
    problem(project, statement, header, toml="memory_limit = 64\noutput_limit = 1")
    # LLVM's unwinder, which comes with libc++, now and then loses a stack stopped inside libc.
    project.env["CXX"] = compiler.split()[0] if verdict in ("MLE", "OLE") else compiler
    done = project.judge("--time-limit", 0.2 if "TLE" in verdict else 5)
    found = looks(done)
    assert re.search(f"at line 4\\b.*({words})", found[0])
    assert len(set(found)) == len(found) <= 2  # undefined behaviour, and then the crash
    together = re.escape("\n".join(found))
    assert re.search(f"{together}\n    .+\n\n({verdict}) +sum .*\n$", done.stdout)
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
    problem(project, f"{BURN}\n{ENDLESS}", "ctime")
    [look] = looks(project.judge("--time-limit", 0.8))
    assert "at line 5" in look


@linux_only
def test_an_overflow_does_not_hide_a_later_crash(project):
    problem(project, OVERFLOW + "\n*(volatile int*)(8L * n) = 0;")
    first, second = looks(project.judge())
    assert "line 4: signed integer overflow" in first
    assert "line 5: access to an invalid address" in second


SLOW_UNLESS_CHECKED = f"#ifndef _GLIBCXX_ASSERTIONS\n{ENDLESS}\n#endif"
HUGE = "volatile char all[1L << 30]; all[n] = 0;"
SILENCE = "the sanitizers reported nothing (they cannot see an unset variable, or narrowing to int)"
NO_FAULT = f"ran, and {SILENCE}"


def when_checked(statement):
    return f"#ifdef _GLIBCXX_ASSERTIONS\n{statement}\n#endif"


@linux_only
@pytest.mark.parametrize(
    ("statement", "seen"),
    [
        ("", f"{re.escape(NO_FAULT)}$"),
        (SLOW_UNLESS_CHECKED, f"ran to its end, and {re.escape(SILENCE)}$"),
        (when_checked(ENDLESS), "found nothing before it reached its own time limit"),
        (when_checked(HUGE), "found nothing before it reached its own memory limit"),
        (HUGE, "found, at line [34]: stack-overflow"),
        ("return 7;", "names no line, but failed too: exit code 7"),
        ("__builtin_abort();", "stopped at line 4"),
        (when_checked('printf("%d", n + 2147483647); ' + ENDLESS), "found, at line 5: signed"),
    ],
    ids=[
        "plain",
        "finishes",
        "slower",
        "more stack",
        "stack",
        "exit code",
        "abort",
        "then slower",
    ],
)
def test_it_always_says_what_it_saw(project, statement, seen):
    problem(project, statement)
    done = project.judge("--time-limit", 0.2)
    [look] = looks(done)
    assert re.match(f"a checked build {seen}", look)
    assert (done.returncode, done.stderr) == (1, "")


@linux_only
@pytest.mark.parametrize("ending", [ENDLESS, "__builtin_trap();"], ids=["TLE", "RE"])
def test_a_deep_recursion_that_fits_is_not_blamed(project, ending):
    """Only the checked build's frames are too large."""
    frame = "\n#ifdef _GLIBCXX_ASSERTIONS\n#define PAD 999\n#else\n#define PAD 9\n#endif\n"
    source = START + frame + DEEP.replace("STEP", "-1").replace("99", "PAD")
    source += MAIN + f"n += f(n * 300000); {ending} }}"
    project.write({"solution.cpp": source}, project.problem(None, toml="memory_limit = 40"))
    done = project.judge("--time-limit", 1)
    assert looks(done) == ["a checked build found nothing before it reached its own memory limit"]


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
def test_the_reason_of_the_librarys_debug_mode(project, compiler):
    project.env["CXX"] = installed(compiler)
    source = "#define _GLIBCXX_DEBUG\n#include <vector>\n"
    source += "int main() {\nreturn std::vector<int>(3)[6]; }"
    project.write({"solution.cpp": source}, project.problem(None))
    [look] = looks(project.judge())
    assert "at line 4: attempt to subscript container with out-of-bounds index 6, but cont" in look
    assert look.endswith("only holds 3 elements")


@linux_only
@pytest.mark.parametrize("directive", ['#line 1 "solution.cpp"', '# 1 "solution.cpp"'])
def test_no_innocent_line_is_quoted_from_a_bundle(project, directive):
    problem(project, f"{directive}\n{OVERFLOW}")
    done = project.judge()
    [look] = looks(done)
    assert "at an unknown line: signed integer overflow" in look
    assert f"{look}\nWA  sum" in done.stdout


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
@pytest.mark.parametrize(
    ("flags", "statement", "why"),
    [
        ("", when_checked("n = M::BIG;"), "undefined reference to `M::BIG'"),
        ("-static", "", "cannot specify -static|undefined reference to `_DYNAMIC'"),
    ],
)
def test_it_says_why_it_cannot_be_built(project, compiler, flags, statement, why):
    project.env |= {"CXX": installed(compiler), "CXXFLAGS": flags}
    source = "struct M { static int BIG; };\n"
    project.write({"solution.cpp": f"{source}{START}{MAIN}{statement}\n}}"}, project.problem(None))
    done = project.judge()
    assert re.search(
        f"\na checked build could not be made or run: .*({why}).*\nWA  sum", done.stdout
    )
    assert done.returncode == 1


@linux_only
def test_a_failure_of_the_look_itself_changes_no_status(project):
    problem(project, OVERFLOW)
    project.patches["judge.diagnosis.sanitizer.own_position"] = None
    done = project.judge(may_fail_to_explain=True)
    assert (done.returncode, len(looks(done))) == (1, 1)
    with pytest.raises(AssertionError, match="'NoneType' object is not callable"):
        project.judge()  # as would any other test


@linux_only
@pytest.mark.parametrize(
    ("inputs", "seen"),
    [("1 1 0 0 1", [NO_FAULT, "line 4"]), ("0 1 0", ["line 4"]), ("1 1", [NO_FAULT])],
)
def test_the_first_failure_gets_one_and_so_does_the_first_crash(project, inputs, seen):
    problem(project, "if (!n) __builtin_trap();", cases=[(n, "3") for n in inputs.split()])
    for look, words in zip(looks(project.judge()), seen, strict=True):
        assert words in look


@linux_only
def test_it_gets_no_servers_to_ask_for_symbols(project):
    project.env["DEBUGINFOD_URLS"] = "http://127.0.0.1:1"
    problem(project, when_checked('if (getenv("DEBUGINFOD_URLS")) __builtin_trap();'), "cstdlib")
    assert looks(project.judge()) == [f"a checked build {NO_FAULT}"]


@linux_only
def test_a_checked_build_may_need_more_memory(project):
    hoard = "for (int k = 0; k < 999999; k++) { char* volatile p = new char[17](); } "
    problem(project, hoard + OVERFLOW, toml="memory_limit = 45")
    [look] = looks(project.judge())
    assert "signed integer overflow" in look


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
    interactor = "import sys; print(open(sys.argv[3]).read()); exit(input() != '3')"
    problem(project, f"if (n == 3) {OVERFLOW}", interactor=interactor)
    [look] = looks(project.judge())
    assert "line 4: signed integer overflow" in look


def with_compiler(project, on_sanitizers):
    """Returns a function that counts the calls that asked for the sanitizers."""
    script = f'#!/bin/sh\ncase "$*" in *=address*) echo >> log; {on_sanitizers};; esac\n'
    (project.write({"cxx": script + 'exec g++ "$@"', "log": ""}) / "cxx").chmod(0o755)
    project.env["CXX"] = "./cxx"
    return lambda: (project.root / "log").read_text().count("\n")


@pytest.mark.parametrize(
    ("failure", "builds"), [("exit 1", 2), ("echo No space left on device >&2; exit 1", 1)]
)
def test_without_sanitizers_the_result_stands_and_one_look_is_enough(project, failure, builds):
    calls = with_compiler(project, failure)
    for name in "ab":
        problem(project, OVERFLOW, name=name, cases=[("1 2", "3")] * 2)
    done = project.judge()
    [look] = looks(done)
    assert look.startswith("a checked build could not be made or run: the compiler ")
    assert (done.returncode, done.stderr, calls()) == (1, "", builds)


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


@linux_only
def test_it_adds_its_checks_to_a_sanitizer_of_the_users(project):
    project.env["CXXFLAGS"] = "-fsanitize=address"
    problem(project, OVERFLOW)
    [look] = looks(project.judge())
    assert "line 4: signed integer overflow" in look


@linux_only
def test_a_finding_stands_though_the_checked_build_then_breaks_a_limit_unasked(project):
    problem(project, OVERFLOW + "\n" + when_checked('printf("%2000000d", n); raise(9);'), "csignal")
    project.patches["judge.execution.connection.SERVE"] = serve_with("watch.CHECK_SECONDS = 99")
    [look] = looks(project.judge("--output-limit", 1))
    assert "line 4: signed integer overflow" in look


@linux_only
def test_an_interactor_that_fails_beside_the_checked_build_is_no_clean_bill(project):
    problem(
        project,
        when_checked('printf("x");') + '\nprintf("7");',
        interactor="print(1); exit(int(input()) != 3)",
    )
    [look] = looks(project.judge())
    assert "names no line, but failed too: problems/sum/interactor.py failed" in look


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
def test_it_says_so_if_the_sanitizers_cannot_start(project, compiler):
    def limit_address_space():
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    project.env["CXX"] = installed(compiler)
    problem(project, OVERFLOW)
    done = project.judge(preexec_fn=limit_address_space)
    [look] = looks(done)
    assert re.search("the sanitizers could not start: .*ulimit -v", look)
    assert done.returncode == 1


LIBRARY = """#include <bits/stdc++.h>
using namespace std;
int main() { int n; cin >> n; vector<int> a{1, 2, 3}, none; set<int> s{1};
"""
AT_END = "attempt to dereference a past-the-end iterator"
BAD_INDEX = "attempt to subscript container with out-of-bounds index 5, but container only holds 5"
TOO_LARGE = "1e+12 is outside the range of representable values of type 'int'"
SLIPS = {  # n is 5
    "cout << *s.lower_bound(n);": AT_END,
    "cout << *lower_bound(a.begin(), a.end(), n);": AT_END,
    "map<int, int> m; cout << m.find(n)->second;": AT_END,
    "s.clear(); cout << *s.begin();": AT_END,
    "cout << *max_element(none.begin(), none.end());": AT_END,
    "vector<bool> b(n); cout << b[n];": BAD_INDEX,
    "bitset<5> b; cout << b[n];": BAD_INDEX,
    "sort(a.begin(), a.end(), [](int x, int y) { return x <= y; });": "comparison doesn't meet",
    "a[0] = 9; cout << *lower_bound(a.begin(), a.end(), n);": "elements in iterator range",
    "auto it = a.begin(); a.erase(it); ++it;": "attempt to increment a singular iterator",
    "int r = pow(10, n + 7); cout << r;": TOO_LARGE,
}


def with_library(project, statement, stdin="5", top=""):
    """The statement is on line 4, unless there is something on top."""
    source = f"{top}{LIBRARY}{statement}\n}}\n"
    project.write({"solution.cpp": source}, project.problem(None, [(stdin, "never")]))
    return project.judge()


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_with_the_library_has_its_line(project, compiler, slip):
    project.env["CXX"] = installed(compiler)
    done = with_library(project, slip)
    [look] = looks(done)
    assert look.startswith(f"a checked build found, at line 4: {SLIPS[slip]}")
    assert f"{look}\n    {slip}\n" in done.stdout


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG, CLANG_WITH_LIBCXX])
def test_a_constant_power_that_is_too_large_is_named(project, compiler):
    """GCC works it out as it compiles, so there it is a warning."""
    project.env["CXX"] = installed(compiler)
    out = with_library(project, "int r = pow(10, 12); cout << r;").stdout
    assert f"at line 4: {TOO_LARGE}" in out or re.search(r":4:\d+: warning: overflow in conv", out)


@linux_only
@pytest.mark.parametrize(("size", "seen"), [(2048, AT_END), (2049, NO_FAULT)])
def test_only_a_small_input_gets_the_librarys_debug_mode(project, size, seen):
    [look] = looks(with_library(project, "cout << *s.lower_bound(n);", "5".ljust(size - 1) + "\n"))
    assert look.endswith(seen)


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG_WITH_LIBCXX])
def test_a_large_input_still_gets_the_sanitizers(project, compiler):
    project.env["CXX"] = installed(compiler)
    pushes = "priority_queue<int> q; for (int k = 0; k < 99999; k++) q.push(k);"
    [look] = looks(with_library(project, f"{pushes} cout << n + INT_MAX;", "5 " * 9999))
    assert "at line 4: signed integer overflow" in look


@linux_only
def test_after_a_broken_limit_the_library_is_not_slowed(project):
    pushes = "std::priority_queue<int> q; for (int k = 0; k < 99999; k++) q.push(k);"
    problem(project, f"{pushes}\n{ENDLESS}", "queue")
    [look] = looks(project.judge("--time-limit", 0.3))
    assert "at line 5" in look


@linux_only
@pytest.mark.parametrize("through_header", [False, True])
def test_a_tree_with_less_equal_draws_no_false_alarm(project, through_header):
    top = "#include <ext/pb_ds/assoc_container.hpp>\n"
    if through_header:
        project.write({"mine.h": top}, "problems/sum")
        top = '#include "mine.h"\n'
    tree = "using namespace __gnu_pbds; tree<int, null_type, less_equal<int>> t;"
    done = with_library(project, f"{tree} t.insert(n); t.insert(n);", top=top)
    assert looks(done) == [f"a checked build {NO_FAULT}"]


@linux_only
def test_a_floats_cast_hides_no_overflow(project):
    casts = "int lg = log2(n - 5);\nlg = log2(n - 5);\n"
    first, second = looks(with_library(project, f"{casts}n += INT_MAX;\ncout << n * 99;"))
    assert "at line 4: -inf is outside the range" in first
    assert "at line 6: signed integer overflow" in second


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
def test_a_program_that_the_debug_mode_cannot_build_gets_the_other_build(project, compiler):
    project.env["CXX"] = installed(compiler)
    size = "constexpr int f() { std::vector<int> a{1, 2}; return a[1]; }\nconstexpr int K = f();\n"
    source = f"#include <vector>\n{size}{START}{MAIN}{OVERFLOW} }}"
    project.write({"solution.cpp": source}, project.problem(None))
    [look] = looks(project.judge())
    assert "at line 6: signed integer overflow" in look


@linux_only
def test_a_precompiled_header_of_the_users_does_not_hide_pb_ds(project):
    folder = project.write({"mine.h": "#include <ext/pb_ds/assoc_container.hpp>"}, "problems/sum")
    project.env["CXXFLAGS"] = "-std=gnu++17"
    precompile = "g++ -std=gnu++17 -O2 -DONLINE_JUDGE -x c++-header mine.h"
    subprocess.run(precompile.split(), cwd=folder, check=True)
    tree = "using namespace __gnu_pbds; tree<int, null_type, less_equal<int>> t;"
    done = with_library(project, f"{tree} t.insert(n); t.insert(n);", top='#include "mine.h"\n')
    assert looks(done) == [f"a checked build {NO_FAULT}"]


@linux_only
def test_the_debug_mode_is_left_out_if_a_comment_names_pb_ds(project):
    done = with_library(project, "cout << *s.lower_bound(n); // pb_ds")
    assert looks(done) == [f"a checked build {NO_FAULT}"]


@linux_only
def test_a_program_that_names_an_iterators_own_type_gets_the_other_build(project):
    iterator = "__gnu_cxx::__normal_iterator<int*, vector<int>> it = a.begin();"
    [look] = looks(with_library(project, f"{iterator} cout << *it + INT_MAX;"))
    assert "at line 4: signed integer overflow" in look


OUTLASTS_DEBUG_MODE = "while (clock() < 1.8 * CLOCKS_PER_SEC) {}"
DETOURS = {
    "searches": "a.resize(99999); for (int k = 0; k < 99999; k++) "
    "n += binary_search(a.begin() + 3, a.end(), k) - !k;",
    "pushes": "priority_queue<int> q; for (int k = 0; k < 99999; k++) q.push(k);",
    "sieve": "vector<bool> p(10'000'000); for (int i = 2; i < 10'000'000; i++) "
    "if (!p[i]) for (int j = i; j < 10'000'000; j += i) p[j] = 1;",
    "nothing below": "cout << upper_bound(a.begin(), a.end(), 0) - 1 - a.begin();",
    "before the first": "auto it = a.begin() - 1;",
    "past the end": "auto it = a.end() + 1;",
}


@linux_only
@pytest.mark.parametrize("detour", DETOURS)
def test_the_debug_mode_hides_no_overflow(project, detour):
    *steps, look = looks(with_library(project, f"{DETOURS[detour]}\ncout << n + INT_MAX;"))
    is_slow = detour in ("searches", "pushes", "sieve")
    assert ["at line 4: attempt to " in step for step in steps] == ([] if is_slow else [True])
    assert "at line 5: signed integer overflow" in look


@linux_only
def test_the_debug_mode_gets_little_time(project):
    slow = f"#ifdef _GLIBCXX_DEBUG\n{OUTLASTS_DEBUG_MODE} cout << *s.end();\n#endif"
    assert looks(with_library(project, slow)) == [
        "a checked build ran, and the sanitizers reported nothing "
        "(but the library's debug mode, which checks iterators, ran out of time)"
    ]


@linux_only
@pytest.mark.parametrize(
    ("statement", "seen"),
    [
        ("auto it = a.begin() - 1;", "at line 4: attempt to retreat"),
        (f"#ifdef _GLIBCXX_DEBUG\nn += INT_MAX; {ENDLESS}\n#endif", "at line 5: signed integer"),
    ],
    ids=["a step", "before its limit"],
)
def test_what_only_the_debug_mode_finds_is_kept(project, statement, seen):
    [look] = looks(with_library(project, statement))
    assert seen in look


@linux_only
@pytest.mark.parametrize(
    ("statement", "seen"), [("", NO_FAULT), ("cout << *s.end();", AT_END)], ids=["none", "one"]
)
def test_a_debug_build_that_gets_through_is_the_only_build(project, statement, seen):
    project.patches["judge.execution.cpp.OPTIMIZED"] = ["-fno-such-flag"]
    note = 'ofstream(getenv("LOG"), ios::app) << "run ";'
    project.env["LOG"] = str(log := project.root / "log")
    [look] = looks(with_library(project, note + statement))
    assert look.endswith(seen)
    assert log.read_text() == "run run "  # the verdict's, and the look's


@linux_only
def test_whatever_keeps_the_debug_mode_from_building_the_other_build_is_tried(project):
    problem(project, f"#ifdef _GLIBCXX_DEBUG\n#error no\n#endif\n{OVERFLOW}")
    [look] = looks(project.judge())
    assert "at line 7: signed integer overflow" in look


@linux_only
def test_a_comparison_that_ends_within_a_short_string_is_no_overflow(project):
    """GCC 15's library makes one as it prints the debug mode's errors."""
    done = with_library(project, 'static char x[] = "a", y[] = "b"; cout << memcmp(x, y, n);')
    assert looks(done) == [f"a checked build {NO_FAULT}"]


@linux_only
@pytest.mark.parametrize(
    ("statement", "seen"),
    [
        ("auto it = a.begin(); --it;", "decrement a dereferenceable (start-of-sequence)"),
        ("auto it = s.end(); ++it;", "increment a past-the-end"),
        ("auto it = a.begin(); a.erase(it); ++it;", "increment a singular"),
    ],
)
def test_a_single_step_may_be_the_bug_so_it_stays_beside_a_later_finding(project, statement, seen):
    first, second = looks(with_library(project, f"{statement}\ncout << n + INT_MAX;"))
    assert f"at line 4: attempt to {seen} iterator" in first
    assert "at line 5: signed integer overflow" in second


@linux_only
def test_a_report_that_the_debug_modes_limit_cuts_still_has_its_line(project):
    """The hook makes the report slow, once its first line is out."""
    hook = f"""#include <cstring>
#include <ctime>
extern "C" void __sanitizer_on_print(const char* s) {{
  if (strstr(s, "ERROR")) {OUTLASTS_DEBUG_MODE} }}
"""
    [look] = looks(with_library(project, "cout << *s.end();", top=hook))
    assert look.endswith(f"at line 8: {AT_END}")


@linux_only
def test_a_finding_that_is_not_fatal_earns_the_debug_mode_no_more_time(project):
    slow = f"n += INT_MAX;\n#ifdef _GLIBCXX_DEBUG\n{OUTLASTS_DEBUG_MODE} cout << *s.end();\n#endif"
    [look] = looks(with_library(project, slow))
    assert "at line 4: signed integer overflow" in look


@linux_only
def test_a_step_hides_no_overflow_on_its_own_line(project):
    _, second = looks(with_library(project, "auto it = a.begin(); --it; cout << n + INT_MAX;"))
    assert "at line 4: signed integer overflow" in second


TOO_FAR = "auto it = a.end() + 1;"
AROUND_A_STEP = {
    "a hash": (
        "auto it = a.begin() + n + 1;\nint h = n * 1000000007; cout << h;",
        ["4: attempt to advance", "5: signed integer"],
    ),
    "a cast": (f"int k = log2(n - 5);\n{TOO_FAR}", ["4: -inf is outside", "5: attempt to advance"]),
    "other values in each run": (
        f"n = INT_MAX; n += getpid();\n{TOO_FAR}",
        ["4: signed integer", "5: attempt to advance"],
    ),
    "assert": (f"{TOO_FAR}\nassert(!n);", ["4: attempt to advance", "5: Assertion `!n' failed"]),
    "abort": (f"{TOO_FAR}\nabort();", ["4: attempt to advance", "5"]),
    "a crash": (
        f"{TOO_FAR}\ncout << a[n + 9];",
        ["4: attempt to advance", "5: index out of range"],
    ),
    "that fault on another line": (
        f"#ifdef _GLIBCXX_DEBUG\nn += INT_MAX;\n#endif\n{TOO_FAR}\nn += INT_MAX;",
        ["5: signed integer", "7: attempt to advance", "8: signed integer"],
    ),
}


@linux_only
@pytest.mark.parametrize("name", AROUND_A_STEP)
def test_what_either_build_finds_is_shown_and_the_same_fault_once(project, name):
    statements, seen = AROUND_A_STEP[name]
    found = looks(with_library(project, statements))
    assert len(found) == len(seen), found
    for look, words in zip(found, seen, strict=True):
        assert f"at line {words}" in look


@linux_only
def test_a_line_where_both_builds_stop_is_quoted_once(project):
    statement = "auto it = a.begin(); --it; cout << *it;"
    done = with_library(project, statement)
    first, second = looks(done)
    assert "at line 4: attempt to decrement" in first
    assert "at line 4: heap-buffer-overflow" in second
    assert f"{first}\n{second}\n    {statement}\n\n" in done.stdout
    assert done.stdout.count(statement) == 1


HASH = "int h = n * 1000000007; cout << h;"
NO_SUCH_ROW = "vector<vector<int>> g; g[n].push_back(1);"


@linux_only
@pytest.mark.parametrize(
    ("statements", "where"),
    [(f"#line 1\n{HASH}\n{NO_SUCH_ROW}", "an unknown line"), (f"{HASH} {NO_SUCH_ROW}", "line 4")],
    ids=["bundle", "one line"],
)
def test_an_overflow_hides_no_crash_in_the_same_place(project, statements, where):
    first, second = looks(with_library(project, statements))
    assert f"at {where}: signed integer overflow" in first
    assert f"at {where}: attempt to subscript" in second


@linux_only
def test_at_unknown_lines_only_the_very_same_words_are_one_fault(project):
    differs = "#ifdef _GLIBCXX_DEBUG\nn++;\n#endif\n"
    for start, overflows in (("", 1), (differs, 2)):
        found = looks(with_library(project, f"#line 1\n{start}{HASH}\n{TOO_FAR}"))
        assert sum("signed integer overflow" in look for look in found) == overflows


@linux_only
@pytest.mark.parametrize("compiler", ["g++", CLANG])
@pytest.mark.parametrize(
    ("fault", "seen"), [(HASH, "signed integer overflow"), ("cout << *s.end();", AT_END)], ids=len
)
def test_a_long_line_of_debug_text_hides_no_report(project, compiler, fault, seen):
    project.env["CXX"] = installed(compiler)
    debug = 'for (int k = 0; k < 1500; k++) cerr << 1000 + k << " ";'
    [look] = looks(with_library(project, f"{debug}\n{fault}"))
    assert f"at line 5: {seen}" in look


@linux_only
def test_a_doubt_about_the_interactor_is_no_failure_of_the_checked_build(project):
    interactor = "print(1, flush=True)\nfor line in open(0): exit(line != '3')"
    problem(project, when_checked('return !printf("3");') + '\nprintf("7");', interactor=interactor)
    assert looks(project.judge()) == [f"a checked build {NO_FAULT}"]


def test_a_fatal_report_may_start_in_the_middle_of_a_long_line(project):
    project.problem()
    report = "1234 " * 1500 + "==7==WARNING: MemorySanitizer: use-of-uninitialized-value"
    (project.write({"run": f"#!/bin/sh\necho {report} >&2; exit 3"}) / "run").chmod(0o755)
    [row] = project.rows("--solution", "run")
    assert row["message"] == "sanitizer: use-of-uninitialized-value"
