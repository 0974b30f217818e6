import os
import re
import shlex
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from helpers import (
    ADD,
    CLANG,
    CLANG_WITH_LIBCXX,
    PIPES,
    installed,
    linux_only,
    needs_compiler,
    samples_in,
)
from judge.execution import cache, cpp
from judge.execution.worker import Worker

pytestmark = pytest.mark.slow

# No library headers, so that each compiles in a moment.
IO = 'extern "C" int scanf(const char*, ...), printf(const char*, ...);\n'
SUM = IO + 'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + EXTRA); }\n'
RIGHT = SUM.replace("EXTRA", "0")


def cpp_problem(project, source=RIGHT, **files):
    return project.write({"solution.cpp": source} | files, project.problem(None))


def logging_compiler(project):
    """Returns a function that lists the calls that built something."""
    script = project.write({"cxx": '#!/bin/sh\necho "$@" >> "$0.log"; exec g++ "$@"'}) / "cxx"
    script.chmod(0o755)
    project.env["CXX"] = "./cxx"
    log = project.root / "cxx.log"
    return lambda: [line for line in log.read_text().splitlines() if " -o " in line]


@needs_compiler
def test_a_binary_is_reused_until_anything_in_it_changes(project):
    builds = logging_compiler(project)
    folder = cpp_problem(project, '#include "a.h"\n' + SUM, **{"a.h": '#include "b.h"'})
    project.write({"b.h": "#ifndef EXTRA\n#define EXTRA 0\n#endif"}, folder)
    assert project.verdicts() == project.verdicts("--memory-limit", 4) == ["AC"]
    [build] = builds()
    assert "-std=gnu++2b -O2 -DONLINE_JUDGE" in build
    project.env["CXXFLAGS"] = "-O1"
    assert project.verdicts() == ["AC"]
    assert "-DONLINE_JUDGE -O1" in builds()[1]
    project.write({"b.h": "#define EXTRA 1"}, folder)
    assert (project.verdicts(), len(builds())) == (["WA"], 3)


@needs_compiler
def test_a_file_saved_during_the_build_is_not_cached_under_its_old_text(project):
    folder = cpp_problem(project)
    project.write({"next.cpp": SUM.replace("EXTRA", "1")})
    edit = 'case "$*" in *" -o "*) mv next.cpp problems/sum/solution.cpp;; esac'
    (project.write({"cxx": f'#!/bin/sh\n{edit}\nexec g++ "$@"'}) / "cxx").chmod(0o755)
    project.env["CXX"] = "./cxx"
    assert "changed while it was compiled" in project.judge().stderr
    project.write({"solution.cpp": RIGHT}, folder)
    assert project.verdicts() == ["AC"]


@needs_compiler
def test_the_standard_is_cpp23(project):
    cpp_problem(project, SUM.replace("EXTRA", "int(0uz) + (__cplusplus <= 202002L)"))
    assert project.verdicts() == ["AC"]


@needs_compiler
@pytest.mark.parametrize(
    "setting", [{"CXXFLAGS": "-std=c++17"}, {"CXX": "g++ -std=c++17"}, {"CXX": "g++ --std=c++17"}]
)
def test_the_users_standard_wins(project, setting):
    project.env |= setting
    cpp_problem(project, SUM.replace("EXTRA", "(__cplusplus != 201703L)"))
    assert project.verdicts() == ["AC"]


GCC_10 = """#!/bin/sh
case "$*" in *-std=gnu++2b*)
    echo "g++: error: unrecognized command-line option '-std=gnu++2b'" >&2
    case "$*" in *--version*) ;; *) exit 1;; esac
esac
exec g++ "$@"
"""


@needs_compiler
def test_a_compiler_without_cpp23_gets_cpp20(project):
    (project.write({"cxx": GCC_10}) / "cxx").chmod(0o755)
    project.env["CXX"] = "./cxx"
    cpp_problem(project, SUM.replace("EXTRA", "(__cplusplus != 202002L)"))
    assert project.verdicts() == ["AC"]


COMPARES_AT_RUN_TIME = """#include <string>
#include <cstdio>
static_assert(__cplusplus > 202002L);
int main() { std::puts(std::__is_constant_evaluated() ? "the slow way" : "3"); }
"""


def test_clang_14_does_not_run_the_librarys_compile_time_code(project):
    project.env |= {"CXX": installed("clang++-14"), "CXXFLAGS": "-Werror"}
    cpp_problem(project, COMPARES_AT_RUN_TIME)
    assert project.verdicts() == ["AC"]


@needs_compiler
def test_two_judges_at_once(project):
    cpp_problem(project)
    project.env["XDG_CACHE_HOME"] = str(project.root / "cache")
    with project.start() as one, project.start() as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert len(list(project.root.glob("cache/judge/*"))) == 1


@needs_compiler
def test_deep_recursion_with_the_precompiled_header(project):
    builds = logging_compiler(project)
    dfs = "int dfs(int n) { volatile char pad[200] = {}; return n ? dfs(n - 1) + 1 + pad[9] : 0; }"
    source = f"// by me\n#include <bits/stdc++.h>\n{dfs}\n"
    source += "int main() { std::cout << dfs(200000) - 199997; }"
    project.env["CXXFLAGS"] = "-H"  # lists the headers read, with ! before a precompiled one
    cpp_problem(project, source)
    assert project.verdicts() == ["AC"]
    cpp_problem(project, source + " oops")
    out = project.judge().stdout
    if "clang" not in subprocess.check_output(["g++", "--version"], text=True):
        assert "\n! " in out
        assert sum("c++-header" in build for build in builds()) == 1


@needs_compiler
def test_no_precompiled_header_after_a_pragma():
    source = b"#pragma GCC optimize(3)\n#include <bits/stdc++.h>"
    with Worker() as worker:
        assert cpp.Compiler(worker).precompiled_header(source, pytest.fail) == []


@needs_compiler
@pytest.mark.parametrize(
    "setting",
    [
        {"CXXFLAGS": "-Iown"},
        {"CXXFLAGS": "-isystem own"},
        {"CPATH": "own"},
        {"CPLUS_INCLUDE_PATH": "own"},
    ],
    ids=str,
)
def test_a_change_to_the_users_own_bits_header_is_seen(project, setting):
    project.env |= setting
    cpp_problem(project, "#include <bits/stdc++.h>\n" + SUM)
    for extra, verdict in enumerate(["AC", "WA"]):
        project.write({"own/bits/stdc++.h": f"const int EXTRA = {extra};"})
        assert project.verdicts() == [verdict]


@needs_compiler
@pytest.mark.parametrize(
    "setting",
    [
        {"CXXFLAGS": "-Iown"},
        {"CXXFLAGS": "-I own"},
        {"CXXFLAGS": "-isystemown"},
        {"CXX": "g++ --include-directory=own"},
        {"CPATH": "own"},
    ],
    ids=str,
)
def test_the_users_own_bits_header_is_not_precompiled(project, setting):
    """Or it would stand in for the system's, once it is deleted."""
    project.env |= setting | {"XDG_CACHE_HOME": str(project.root / "cache")}
    project.write({"own/bits/stdc++.h": "const int EXTRA = 0;"})
    cpp_problem(project, "#include <bits/stdc++.h>\n" + SUM)
    assert project.verdicts() == ["AC"]
    assert not list(project.root.glob("cache/**/*.gch"))


@needs_compiler
def test_once_the_users_own_bits_header_is_deleted_the_systems_serves(project):
    project.env["CXXFLAGS"] = "-Iown"
    project.write({"own/bits/stdc++.h": ""})
    cpp_problem(project, "#include <bits/stdc++.h>\n" + RIGHT)
    assert project.verdicts() == ["AC"]
    (project.root / "own/bits/stdc++.h").unlink()
    source = "#include <bits/stdc++.h>\nint main() { std::cout << std::map<int, int>()[1] + 3; }"
    cpp_problem(project, source)
    assert project.verdicts() == ["AC"]


@needs_compiler
@pytest.mark.parametrize("name", ["bits/stdc++.h", "mine.h"])
def test_a_header_that_the_user_precompiles_counts_as_it_does_for_the_compiler(project, name):
    if "clang" in subprocess.check_output(["g++", "--version"], text=True):
        pytest.skip("clang does not look for a .gch")
    project.env["CXXFLAGS"] = "-Iown -std=gnu++17"
    cpp_problem(project, f"#include <{name}>\n" + SUM)
    precompile = ["g++", "-std=gnu++17", *cpp.FLAGS, "-x", "c++-header", f"own/{name}"]
    project.write({f"own/{name}": "const int EXTRA = 0;"})
    subprocess.run(precompile, cwd=project.root, check=True)
    assert project.verdicts() == ["AC"]
    project.write({f"own/{name}": "const int EXTRA = 1;"})
    assert project.verdicts() == ["AC"]  # GCC still reads the old .gch
    subprocess.run(precompile, cwd=project.root, check=True)
    assert project.verdicts() == ["WA"]


def test_the_compiler_has_a_time_limit(project, monkeypatch):
    script = project.write({"cxx": "#!/bin/sh\nwhile :; do :; done"}) / "cxx"
    script.chmod(0o755)
    monkeypatch.setenv("CXX", shlex.quote(str(script)))
    monkeypatch.setattr(cpp, "LIMITS", cpp.LIMITS._replace(cpu_seconds=0.1))
    assert b"needed more than 0.1 s" in cpp.compiled(script, cpp.LIMITS, print).compile_errors


@needs_compiler
def test_a_solution_that_does_not_compile(project):
    folder = cpp_problem(project, "int main() { return oops; }", **{"gen.py": "", "brute.py": ADD})
    project.write({"samples/02.in": "2 2", "samples/02.out": "4"}, folder)
    assert [(row["case"], row["verdict"]) for row in project.rows()] == [("", "CE")]
    for command in ("run", "add", "stress", "paste"):
        done = project.judge(command, "sum", stdin="4 5")
        assert done.returncode == 1
        assert "CE  " in done.stdout + done.stderr
        assert "solution.cpp:1:21: error" in done.stdout + done.stderr
    assert samples_in(folder)["03.out"] == b"9\n"


@needs_compiler
def test_helpers_in_cpp(project):
    gen = IO + 'int main(int, char** v) { printf("%s 1", v[1]); }'
    folder = project.problem("print(2)", cases=())
    project.write({"gen.cc": gen, "brute.cpp": RIGHT}, folder)
    assert project.judge("stress", "sum").returncode == 1
    assert samples_in(folder) == {"01-seed-2.in": b"2 1\n", "01-seed-2.out": b"3\n"}
    project.write({"checker.cpp": "int main() { return 1; }"}, folder)
    assert project.rows()[0]["message"] == "checker: no message"
    project.write({"checker.cpp": "oops"}, folder)
    done = project.judge()
    assert done.returncode == 2
    assert "checker.cpp failed: does not compile" in done.stderr
    assert "checker.cpp:1:1: error" in done.stderr


@needs_compiler
def test_paste_objects_to_a_local_header_that_is_used(project):
    unused = '#ifdef LOCAL\n#include "debug.h"\n#endif\n#include "stddef.h"\n' + RIGHT
    cpp_problem(project, unused, **{"debug.h": ""})
    assert project.judge("paste", "sum").stdout == unused
    cpp_problem(project, RIGHT + '#include "debug.h"')
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (1, "")
    assert "solution.cpp:3 includes debug.h" in done.stderr


def test_python_wins_and_a_line_says_so(project):
    project.write({"solution.cpp": "oops"}, project.problem())
    done = project.judge()
    assert done.returncode == 0
    assert done.stderr == "judge: warning: using problems/sum/solution.py, not solution.cpp\n"


def test_a_missing_compiler_is_one_line(project):
    cpp_problem(project)
    project.env["CXX"] = "no-such-g++"
    done = project.judge()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no C++ compiler: no-such-g++" in done.stderr


def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "SIZE_LIMIT_MB", 2.5)

    def build(name, hours_ago):
        with cache.building(cache.entry_for(name)) as draft:
            (draft / "binary").write_bytes(bytes(1 << 20))
        os.utime(cache.entry_for(name), (time.time() - 3600 * hours_ago,) * 2)

    build("used again", 3)
    build("old", 2)
    assert cache.is_built(cache.entry_for("used again"))
    build("new", 0)
    build("over the limit, but in use", 0)
    with pytest.raises(KeyboardInterrupt), cache.building(cache.entry_for("half")):
        raise KeyboardInterrupt
    kept = ["used again", "new", "over the limit, but in use"]
    assert set(tmp_path.glob("judge/*")) == set(map(cache.entry_for, kept))


@needs_compiler
@pytest.mark.parametrize("flags", ["-DLOCAL", "-D LOCAL", "-UONLINE_JUDGE"])
def test_paste_asks_without_the_users_macros(project, flags):
    project.env["CXXFLAGS"] = flags
    here = "defined(LOCAL) || !defined(ONLINE_JUDGE)"
    cpp_problem(project, f'#if {here}\n#include "debug.h"\n#endif\n{RIGHT}', **{"debug.h": ""})
    assert project.judge("paste", "sum").returncode == 0
    for header, obstacle in (("debug.h", "includes debug.h"), ("gone.h", "without your -D flags")):
        cpp_problem(project, f'#if !({here})\n#include "{header}"\n#endif\n{RIGHT}')
        done = project.judge("paste", "sum")
        assert done.returncode == 1
        assert obstacle in done.stderr


GCCS_OWN = """#include <numeric>
#include "bits/stdc++.h"
using namespace std;
static_assert(__gcd(12, 18) == 6 && std::__gcd(0LL, 5LL) == 5 && __gcd(4, -6) == -2);
static_assert(__lg(1) == 0 && __lg(1023u) == 9 && std::__lg(1LL << 40) == 40);
static_assert(popcount(7u) == 3);
int main() {
  vector<int> a(50), none;
  iota(a.begin(), a.end(), 0);
  auto b = a, c = a;
  random_shuffle(none.begin(), none.end());
  random_shuffle(b.begin(), b.end());
  std::random_shuffle(c.begin(), c.end(), [](int) { return 0; });
  cout << (a != b) + is_permutation(a.begin(), a.end(), b.begin()) + (c[0] == 49 && c[1] == 0);
}
"""


@pytest.mark.parametrize(
    ("compiler", "flags"), [("g++", ""), (CLANG_WITH_LIBCXX, "-Wall -Werror -lm")]
)
def test_what_contest_code_takes_from_gccs_library(project, compiler, flags):
    project.env |= {"CXX": installed(compiler), "CXXFLAGS": flags}
    cpp_problem(project, GCCS_OWN)
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (0, GCCS_OWN)


def test_with_libcxx_the_users_own_functions_win(project):
    project.env["CXX"] = installed(CLANG_WITH_LIBCXX)
    source = """#include <bits/stdc++.h>
using namespace std;
template <typename I> I __lg(I) { return 1; }
template <typename I> I __gcd(I, I) { return 2; }
int main() { cout << __lg(1024) + __gcd(35LL, 49LL); }
"""
    cpp_problem(project, source)
    assert project.verdicts() == ["AC"]


@needs_compiler
def test_a_failure_shows_the_warnings_even_from_a_cached_build(project):
    cpp_problem(project, "int answer() {}\nint main() {}")
    for _ in range(2):
        assert re.search(r"warnings:\n(?s:.*)solution.cpp:1:.*return", project.judge().stdout)
    cpp_problem(project, "int unused() {}\n" + RIGHT)
    assert "warning" not in project.judge("--show").stdout


@needs_compiler
@pytest.mark.parametrize("file", ["binary", "warnings"])
def test_what_a_cleaner_took_from_the_cache_is_built_again(project, file):
    cpp_problem(project)
    project.env["XDG_CACHE_HOME"] = str(project.root / "cache")
    project.judge()
    [path] = project.root.glob(f"cache/judge/*/{file}")
    path.unlink()
    assert project.verdicts() == ["AC"]


FAKE_COMPILER = """#!/bin/sh
case "$*" in *" -o "*)
    [ -e full ] && echo "fatal error: cannot write: No space left on device" >&2 && exit 1
    for out; do :; done; printf '#!/bin/sh\\necho 3' > "$out"; chmod +x "$out";;
esac
"""


@pytest.mark.parametrize("source", ["", "#include <bits/stdc++.h>"])
def test_a_full_disk_is_no_compile_error_and_leaves_no_damage(project, source):
    cpp_problem(project, source)
    (project.write({"cxx": FAKE_COMPILER, "full": ""}) / "cxx").chmod(0o755)
    project.env |= {"CXX": "./cxx", "XDG_CACHE_HOME": str(project.root / "cache")}
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert "No space left on device" in row["message"]
    (project.root / "full").unlink()
    for _ in range(2):  # the second time, after a cleaner took the precompiled header
        assert project.verdicts() == ["AC"]
        headers = list(project.root.glob("cache/judge/*/bits/*.gch"))
        assert len(headers) == (1 if source else 0)
        list(map(os.unlink, headers))


def test_with_no_room_for_the_precompiled_header_the_plain_one_serves(project):
    cpp_problem(project, "#include <bits/stdc++.h>")
    compiler = FAKE_COMPILER.replace("[ -e full ]", 'echo "$*" | grep c++-header >> tries')
    (project.write({"cxx": compiler}) / "cxx").chmod(0o755)
    project.env |= {"CXX": "./cxx", "XDG_CACHE_HOME": str(project.root / "cache")}
    assert project.verdicts() == ["AC"]
    assert (project.root / "tries").read_text().count("\n") == 1
    assert len(list(project.root.glob("cache/judge/*"))) == 1  # the binary


SANITIZED = "-g -fsanitize=address,undefined"
OVERFLOW = IO + 'int main(int n, char**) {\n  int* a = new int[3]();\n  printf("%d", a[n + 5]);\n}'


@needs_compiler
@linux_only
def test_a_sanitizers_error_is_shown_and_the_rerun_line_repeats_it(project):
    cpp_problem(project, OVERFLOW)
    plain = dict(project.env, PATH=f"{os.path.dirname(sys.executable)}:{project.env['PATH']}")
    project.env |= {"CXX": "g++ -w", "CXXFLAGS": "-g -fsanitize=address"}
    out = project.judge().stdout
    cause = 'heap-buffer-overflow at problems/sum/solution.cpp:4: printf("%d", a[n + 5]);'
    assert out.startswith(f"RE  problems/sum/samples/01.in: sanitizer: {cause}\n")
    assert "READ of size 4" in out
    assert "Shadow" not in out
    [rerun] = re.findall("rerun: (CXX=.*)", out)
    again = subprocess.run(rerun, shell=True, cwd=project.root, env=plain, text=True, **PIPES)
    assert cause in again.stdout


@needs_compiler
@linux_only
def test_a_sanitizers_finding_in_a_passing_case_is_one_warning(project):
    leak = "int* volatile p = new int; p = 0;"
    source = (
        IO + f'int main(int n, char**) {{ {leak}\nvolatile int x = n + 2147483647;\nprintf("3"); }}'
    )
    project.problem(None, [("1 2", "3")] * 2, gen="print(1, 2)", brute=ADD)
    cpp_problem(project, source)
    project.env["CXXFLAGS"] = SANITIZED
    for command in (["run"], ["stress", "--rounds", 1]):
        done = project.judge(*command, "sum")
        assert (done.returncode, done.stderr.count("\n")) == (0, 1)
        assert re.search("passed, but .* signed integer overflow.*solution.cpp:3: ", done.stderr)


@needs_compiler
@linux_only
def test_a_sanitizers_error_in_a_checker_is_no_wrong_answer(project):
    project.write({"checker.cpp": OVERFLOW.replace("n + 5", "n")}, project.problem())
    project.env["CXXFLAGS"] = SANITIZED
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert "failed: sanitizer: heap-buffer" in row["message"]


@needs_compiler
@linux_only
def test_what_a_sanitized_program_has_freed_is_not_held_against_it(project):
    loop = "for (int n = 0; n < 4000; n++) { char* volatile p = new char[99999](); delete[] p; }"
    cpp_problem(project, IO + f'int main() {{ {loop} printf("3"); }}')
    project.env["CXXFLAGS"] = SANITIZED
    assert project.verdicts("--time-limit", 9) == ["AC"]


@needs_compiler
@linux_only
def test_a_finding_that_the_program_survived_is_not_called_its_crash(project):
    cpp_problem(project, "int main(int n, char**) { volatile int x = n + 2147483647; return 7; }")
    project.env["CXXFLAGS"] = SANITIZED
    out = project.judge().stdout
    assert out.startswith("RE  problems/sum/samples/01.in: exit code 7")
    assert "hint: a sanitizer found signed integer overflow" in out


@needs_compiler
@linux_only
@pytest.mark.parametrize("setting", [{}, {"UBSAN_OPTIONS": "print_stacktrace=1"}], ids=str)
def test_an_overflow_that_ends_a_checker_is_no_wrong_answer(project, setting):
    checker = "int main(int n, char**) { volatile int x = n + 2147483647; }"
    project.write({"checker.cpp": checker}, project.problem())
    project.env |= {"CXXFLAGS": "-fsanitize=undefined -fno-sanitize-recover=all"} | setting
    done = project.judge()
    assert (done.returncode, done.stdout[:2]) == (2, "JE")
    assert "signed integer overflow" in done.stdout
    assert ("#0 " in done.stdout) == bool(setting)


@needs_compiler
def test_an_ordinary_compile_error_costs_one_build(project):
    builds = logging_compiler(project)
    cpp_problem(project, "oops")
    assert (project.verdicts(), len(builds())) == (["CE"], 1)


PRINTS = IO + 'int main() {{ printf("{}"); }}'
HELPERS = {"gen.cpp": PRINTS.format("1 2"), "brute.cpp": RIGHT}


def stress_passes(project):
    done = project.judge("stress", "sum", "--rounds", 2)
    assert (done.returncode, done.stderr) == (0, "")


def linked_statically(builds):
    return {re.search(r"(\w+)\.cpp", build)[1] for build in builds() if " -static " in build}


@needs_compiler
@pytest.mark.parametrize(("platform", "static"), [("linux", {"gen", "brute"}), ("darwin", set())])
def test_on_linux_the_generator_and_the_brute_force_are_static(project, platform, static):
    project.patches["judge.execution.cpp.sys"] = SimpleNamespace(platform=platform)
    builds = logging_compiler(project)
    cpp_problem(project, **HELPERS, **{"checker.cpp": PRINTS.format("wrong")})
    project.judge("stress", "sum", "--rounds", 1)
    assert linked_statically(builds) == static
    before = len(builds())
    project.judge("sum", "--solution", "brute.cpp")  # as a solution, it is built anew
    [build] = builds()[before:]
    assert " -static " not in build


@needs_compiler
def test_static_helpers_share_the_solutions_precompiled_header(project):
    builds = logging_compiler(project)
    bits = "#include <bits/stdc++.h>\n"
    cpp_problem(project, bits + RIGHT, **{name: bits + text for name, text in HELPERS.items()})
    stress_passes(project)
    assert sum("c++-header" in build for build in builds()) <= 1  # clang gets none


@needs_compiler
def test_a_compiler_that_refuses_static_is_asked_only_once(project):
    builds = logging_compiler(project)
    script = project.root / "cxx"
    refusal = 'case "$*" in *" -static "*) echo "cannot find -lc" >&2; exit 1;; esac; exec'
    script.write_text(script.read_text().replace("exec", refusal))
    cpp_problem(project, **HELPERS)
    stress_passes(project)
    first = builds()
    stress_passes(project)
    assert builds() == first


@linux_only  # the sanitizers read /proc
@pytest.mark.parametrize("compiler", ["g++", CLANG])
@pytest.mark.parametrize("checks", ["address,undefined", "undefined", "leak"])
def test_stress_with_a_sanitizer(project, compiler, checks):
    project.env |= {"CXX": installed(compiler), "CXXFLAGS": f"-fsanitize={checks}"}
    cpp_problem(project, **HELPERS)
    stress_passes(project)


@needs_compiler
@pytest.mark.parametrize(("option", "flags"), [("-pthread", ""), ("", "-lpthread")])
def test_helpers_with_threads_are_not_static(project, option, flags):
    builds = logging_compiler(project)
    project.env |= {"CXX": f"./cxx {option}", "CXXFLAGS": flags}
    cpp_problem(project, **HELPERS)
    stress_passes(project)
    assert linked_statically(builds) == set()


@needs_compiler
def test_a_helper_that_does_not_link_shows_the_errors_of_a_plain_build(project):
    logging_compiler(project)
    script = project.root / "cxx"
    script.write_text(script.read_text().replace("exec", 'echo "error: $*" >&2; exec'))
    cpp_problem(project, **HELPERS | {"brute.cpp": "int lost(); int main() { return lost(); }"})
    done = project.judge("stress", "sum")
    assert done.returncode == 2
    assert "lost()" in done.stderr
    assert " -static " not in done.stderr
