"""What is shown of a compiler's errors and warnings."""

import operator
import re
import subprocess
from pathlib import Path

import pytest

from helpers import CLANG, CLANG_WITH_LIBCXX, installed
from judge.diagnosis.compiler import warnings_to_show
from judge.execution.program import Program, Resources

pytestmark = pytest.mark.slow

COMPILERS = ["g++", CLANG, CLANG_WITH_LIBCXX]
HEAD = """#include <algorithm>
#include <iostream>
#include <set>
#include <unordered_map>
#include <vector>
using namespace std;
#define all(x) x.begin(), x.end()
struct P { int x; };
template <class T> void order(T& each) {
  stable_sort(each.begin(), each.end(), 7);
}
int main() { vector<int> a; vector<P> p; int count;
"""
# Each statement, and a word of its error. They start at line 13.
ERRORS = {
    "cout << a;": "operand",
    "cin >> cuont;": "cuont",
    "sort(p.begin(), p.end());": "operand",
    "set<P> s; s.insert(P{1});": "operand",
    "unordered_map<pair<int, int>, int> m;": "deleted",
    "count = max(count, 1LL);": "no matching function",
    "reverse(all(count));": "member",
    "retrun 0;": "retrun",
}
LEFT_OUT = "... (more is left out: run with --show for all of it)"


def judged(project, source, *args, compiler="g++", name="solution.cpp", **files):
    project.env["CXX"] = installed(compiler)
    project.write({name: source} | files, project.problem(None if "solution" in name else ""))
    done = project.judge(*args)
    return done.stdout + done.stderr


@pytest.mark.parametrize("compiler", COMPILERS)
def test_every_error_is_on_one_screen_with_its_line(project, compiler):
    out = judged(project, HEAD + "\n".join(ERRORS) + "\n}", compiler=compiler)
    for line, (statement, word) in enumerate(ERRORS.items(), 13):
        own = f"solution.cpp:{line}:\\d+: error: .*{word}.*\n.*{re.escape(statement)}\n.*\\^"
        library = f"error: .*{word}.*\n    from \\S*solution.cpp:{line}: {re.escape(statement)}\n"
        assert re.search(f"{own}|{library}", out)
    assert out.count("error: ") == len(ERRORS) + ("clang" not in compiler)  # GCC has two for all()
    assert not re.search("candidate|included from|note:", out)
    assert LEFT_OUT in out


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_deepest_line_of_the_users_is_named(project, compiler):
    out = judged(project, HEAD + "cout << a;\norder(a); }", compiler=compiler)
    assert set(re.findall(r"from \S*solution.cpp:(\d+)", out)) == {"10"}


@pytest.mark.parametrize("name", ["solution.cpp", "checker.cpp", "interactor.cpp"])
@pytest.mark.parametrize("trying", [[], ["--input", "-"]], ids=["run", "try"])
def test_show_prints_all_of_it(project, name, trying):
    if trying and name == "checker.cpp":
        name = "solution.cpp"  # a try has no checker
    source = HEAD + "cout << a; }"
    short, whole = (
        judged(project, source, "sum", *trying, *s, name=name) for s in ([], ["--show"])
    )
    assert LEFT_OUT in short
    assert "candidate" not in short
    assert LEFT_OUT not in whole
    assert whole.count("candidate") > 20


@pytest.mark.parametrize(
    ("command", "name"),
    [("stress", "solution"), ("stress", "gen"), ("stress", "checker"), ("paste", "solution")],
)
def test_a_command_that_has_no_show_names_a_file_with_all_of_it(project, command, name):
    installed("g++")
    folder = project.problem(gen="print(1, 2)", brute="print(3)")
    (folder / f"{name}.py").unlink(missing_ok=True)
    project.write({f"{name}.cpp": HEAD + "cout << a; }"}, folder)
    done = project.judge(command, "sum")
    assert "--show" not in done.stdout + done.stderr
    [path] = re.findall("more is left out: see (.*) for all of it", done.stdout + done.stderr)
    assert Path(path).read_text().count("candidate") > 20


MANY = "int main() {\n" + "".join(f"typo{n};\n" for n in range(15)) + "}"


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_a_screenful_is_ten_errors_and_no_warning(project, compiler):
    out = judged(project, "int none() {}\n" + MANY, compiler=compiler)
    assert (out.count("error: "), out.count("warning: ")) == (10, 0)
    assert len(out.splitlines()) < 40


@pytest.mark.parametrize("by_path", [False, True])
def test_an_error_in_the_users_header_is_the_users(project, by_path):
    where = project.root / "problems/sum" if by_path else "sum"
    out = judged(project, '#include "lib.h"', where, **{"lib.h": MANY})
    assert len(re.findall(r"lib.h:\d+:\d+: error: ", out)) == 10


def test_an_error_in_a_header_from_an_include_folder_is_the_users(project):
    project.write({"lib/lib.h": MANY})
    project.env["CXXFLAGS"] = "-Ilib"
    assert judged(project, '#include "lib.h"').count("error: ") == 10


def test_of_errors_with_no_line_of_the_users_the_first_is_shown(project):
    out = judged(project, "#define size 7\n#include <vector>")
    assert out.count("error: ") == 1
    assert LEFT_OUT in out


def test_a_very_long_message_is_cut(project):
    out = judged(project, f'static_assert(false, "{"x" * 5000}");')
    assert len(out) < 2000
    assert "xxx...\n" in out


def test_a_short_text_is_whole(project):
    out = judged(project, "int a;\nlong a;")
    assert "note: " in out
    assert LEFT_OUT not in out


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_a_linkers_errors_are_shown_as_they_come(project, compiler):
    names = [f"missing{n}" for n in range(12)]
    source = "".join(f"int {name}();" for name in names)
    out = judged(project, f"{source} int main() {{ {'(); '.join(names)}(); }}", compiler=compiler)
    assert out.count("undefined reference") == 12
    assert LEFT_OUT not in out


UNSET = """#include <iostream>
int main() {
  long long sum; int x;
  while (std::cin >> x) sum += x;
  std::cout << sum << " and more";
}
"""


@pytest.mark.parametrize("compiler", COMPILERS)
def test_an_unset_variable_is_named_beside_a_failure(project, compiler):
    out = judged(project, UNSET, compiler=compiler)
    assert re.search(r"warnings:\n(.*\n)?.*warning: .*sum.* uninitialized.*\n.*sum", out)
    assert len(out.splitlines()) < 25
    assert "note: " in judged(project, UNSET, "--show", compiler=compiler)


@pytest.mark.parametrize("compiler", COMPILERS[:2])
@pytest.mark.parametrize("flag", ["-Werror", "-Wno-uninitialized"])
def test_the_users_flags_decide_about_that_warning(project, compiler, flag):
    project.env["CXXFLAGS"] = flag
    out = judged(project, UNSET, compiler=compiler)
    assert out.startswith("WA")
    assert "uninitialized" not in out.partition("rerun:")[0]


def test_two_calls_on_one_line_each_get_their_error(project):
    out = judged(project, HEAD + "sort(all(p)); set<P> s; s.insert(P{1}); }")
    assert out.count("    from ./problems/sum/solution.cpp:13: ") == 2


SLIPS = {
    'printf("%d", big);': "format",
    "if (n = 2) n++;": "parentheses",
    "if (n & 1 == 0) n++;": "parentheses",
    "if (1 < n < 5) n++;": "parentheses|tautological",
    "if (n);": "empty-body",
    "for (unsigned i = n; i >= 0; i--) if (i < 1) break;": "type-limits|tautological",
    "if (n)\n  n++;\n  big++;": "misleading-indentation",
    "n = n++ + n++;": "sequence-point|unsequenced",
}


def with_main(statement):
    """It starts on line 3."""
    return f"#include <cstdio>\nint main(int n, char**) {{ long long big = n;\n{statement}\n}}\n"


def without_second_look(project):
    project.patches["judge.commands._judging.deserves_second_look"] = operator.is_


@pytest.mark.parametrize("compiler", COMPILERS[:2])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_draws_a_warning_beside_a_failure(project, compiler, slip):
    without_second_look(project)
    out = judged(project, with_main(slip), compiler=compiler)
    assert re.search(rf"solution.cpp:[35]:\d+: warning: .*\[-W({SLIPS[slip]})", out)


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_an_ordinary_program_draws_none(project, compiler):
    without_second_look(project)
    source = """#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)
int n;
int main() {
  vector<int> a(3); int n = 0;
  rep(i, a.size()) rep(j, i) n += a[j];
  for (int i = 0; i < a.size(); i++) if (a[i] >> 1 & 1) n++;
  while (n-- > 0);
  assert(n < 0);
  printf("%lld %zu", 1LL * n, a.size());
}"""
    out = judged(project, source, compiler=compiler)
    assert out.startswith("WA")
    assert "warning" not in out


@pytest.mark.parametrize(
    ("compiler", "flags", "top"),
    [
        ("g++", "-Werror", ""),
        ("g++", "-Werror -fno-diagnostics-show-option", ""),
        ("g++", "@flags", ""),
        ("g++", "-Wp,-Werror", ""),
        ("g++", "-Werror", "#include <bits/stdc++.h>"),
        ("g++ -Werror", "", ""),
        ("g++", "-pedantic-errors -Werror=return-type", ""),
        (CLANG, "-Werror", ""),
        (CLANG, "-Xclang -Werror", ""),
        (CLANG, "-Werror -Wfatal-errors", ""),
    ],
)
def test_no_werror_makes_an_error_of_a_warning_that_we_add(project, compiler, flags, top):
    project.write({"flags": "-Werror"})
    project.env["CXXFLAGS"] = flags
    source = top + "\n" + with_main('if (unsigned(n) >= 0) printf("3");')
    assert judged(project, source, compiler=compiler).startswith("AC")


@pytest.mark.parametrize("compiler", COMPILERS[:2])
@pytest.mark.parametrize(
    ("flags", "verdict"),
    [("-Wempty-body -Werror", "CE"), ("-Werror=empty-body", "CE"), ("-Werror=return-type", "WA")],
)
def test_the_users_own_errors_stand_and_hide_no_other_warning(project, compiler, flags, verdict):
    without_second_look(project)
    project.env["CXXFLAGS"] = flags
    out = judged(project, with_main("if (n);"), compiler=compiler)
    assert out.startswith(verdict)
    assert "empty-body" in out.partition("rerun:")[0]


@pytest.mark.parametrize("compiler", COMPILERS[:2])
@pytest.mark.parametrize("show", [[], ["--show"]], ids=str)
def test_a_misused_macro_hides_no_later_error(project, compiler, show):
    source = "#define rep(i, n) for (int i = 0; i < n; i++)\n" + with_main(
        "rep(i, 1, n) n++;\ntypo;"
    )
    out = judged(project, source, *show, compiler=compiler)
    assert re.search(r"solution.cpp:4:\d+: error: .*macro", out)
    assert re.search(r"solution.cpp:5:\d+: error: .*typo", out)


@pytest.mark.parametrize("compiler", [*COMPILERS[:2], "clang++-14"])
def test_a_linkers_error_comes_before_any_warning(project, compiler):
    source = "int missing();\n" + with_main("return missing();\n" + "if (n = 2) n++;\n" * 12)
    out = judged(project, source, compiler=compiler)
    assert re.search(r"\ncompiler:\n.*ld: .*\n.*undefined reference to `missing\(\)'\n", out)
    assert "warning: " in out
    assert LEFT_OUT in out


@pytest.mark.parametrize(
    ("compiler", "setting"),
    [
        ("g++", {"CXXFLAGS": "-fdiagnostics-color=always"}),
        (CLANG, {"CXXFLAGS": "-fdiagnostics-color=always"}),
        (CLANG, {"CXXFLAGS": "-fcolor-diagnostics"}),
        ("g++", {"LANGUAGE": "de"}),  # this needs GCC's translations, which .ci/run installs
    ],
    ids=str,
)
def test_colour_and_language_change_nothing(project, compiler, setting):
    plain = judged(project, HEAD + "cout << a; }", compiler=compiler)
    project.env |= setting
    assert judged(project, HEAD + "cout << a; }", compiler=compiler) == plain
    assert LEFT_OUT in plain


def test_a_short_text_with_a_linkers_error_is_whole(project):
    out = judged(project, "static int f();\nint main() { return f(); }")
    assert "warning: " in out
    assert LEFT_OUT not in out


def test_with_werror_a_macro_of_two_statements_is_still_an_error(project):
    if "clang" in subprocess.check_output([installed("g++"), "--version"], text=True):
        pytest.skip("only GCC has that warning")
    project.env["CXXFLAGS"] = "-Wall -Werror"
    source = "#define both(a, b) a++; b++\n" + with_main("if (n) both(n, big);")
    assert "multistatement-macros" in judged(project, source)


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_many_warnings_of_one_kind_hide_no_other(project, compiler):
    without_second_look(project)
    source = with_main("n = n + big >> 1;\n" * 12 + 'int sum; sum += n; printf("%d.", sum);')
    out = judged(project, source, compiler=compiler)
    assert re.search("warning: .*uninitialized", out)
    assert out.count("warning: ") == 2


SHIFT = "n = n + big >> 1;\n"


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_a_problem_shows_each_warning_once(project, compiler):
    without_second_look(project)
    project.env["CXX"] = installed(compiler)
    for name in "ab":
        folder = project.problem(None, [("1 2", "3")] * 3, name)
        project.write({"solution.cpp": with_main(SHIFT * 4 + "if (n = 2) n++;")}, folder)
    out = project.judge().stdout
    assert out.count("input:") == 6
    assert re.findall(r"(\w)/solution.cpp:(\d):\d+: warning: ", out) == [
        (name, line) for name in "ab" for line in "37"
    ]
    assert out.count("\n    also at lines 4, 5, 6\n") == 2
    assert project.judge("a", "--show").stdout.count("warning: ") == 5


def test_a_case_that_passes_does_not_use_up_the_warnings(project):
    without_second_look(project)
    project.problem(None, [("1", ""), ("2", "3")])
    project.write({"problems/sum/solution.cpp": with_main(SHIFT)})
    installed("g++")
    assert project.judge("--show").stdout.count("warning: ") == 1


@pytest.mark.parametrize("compiler", COMPILERS[:2])
def test_a_line_that_draws_one_warning_ten_times_is_quoted_once(project, compiler):
    without_second_look(project)
    names = ", ".join(f'"name {n}"' for n in range(10))
    out = judged(project, with_main(f"char* names[] = {{{names}}};"), compiler=compiler)
    assert out.count(names) == out.count("warning: ") == 1
    assert "also at" not in out
    assert LEFT_OUT not in out


def excerpt_of(*said):
    program = Program(Path("a.cpp"), "", Resources(0, 0, 0, 0))
    return warnings_to_show(program, "".join(said).encode(), saves_whole=False)


def warning(line, words="odd", file="./a.cpp"):
    return f"{file}:{line}:7: warning: {words} [-Wodd]\n    {line} | n++;\n      | ^\n"


HEADER = f"./a.cpp: In function 'int {'f' * 500}()':\n"
NOTE = "./a.cpp:1:5: note: declared here\n"


@pytest.mark.parametrize(
    ("said", "is_left_out"),
    [
        ([warning(1)], False),
        ([warning(1), warning(2)], False),
        ([warning(n, f"odd {n}") for n in range(10)], False),
        ([warning(n, f"odd {n}") for n in range(11)], True),
        ([warning(1), NOTE], True),
        ([warning(1), warning(2, "deep", "/usr/include/vector")], True),
        ([warning(1), "cc1plus: warning: of no line\n"], True),
    ],
    ids=["one", "twice", "ten", "eleven", "a note", "the library's", "no line"],
)
def test_more_is_left_out_only_if_a_message_or_a_note_is(said, is_left_out):
    excerpt = excerpt_of(HEADER, *said)
    assert "In function" not in excerpt.text
    assert excerpt.part == ("digest" if is_left_out else "whole")


def test_short_warnings_are_whole_unless_they_repeat():
    assert excerpt_of(warning(1), NOTE).text == warning(1) + NOTE
    assert excerpt_of(warning(1), warning(2), warning(2).replace(":7:", ":9:")).text == (
        warning(1) + "    also at line 2"
    )


def test_a_line_of_another_file_is_not_named_as_this_ones():
    said = warning(1), warning(2, file="./lib.h")
    assert excerpt_of(HEADER, *said).text == "".join(said).rstrip()


def test_a_long_text_with_no_warning_is_shown_from_its_beginning():
    assert excerpt_of(HEADER, NOTE).text == HEADER + NOTE


def test_a_warning_in_the_library_names_the_users_other_lines():
    deep = warning(700, file="/usr/include/vector")
    said = [f"./a.cpp:{line}:3:   required from here\n{deep}" for line in (1, 2)]
    program = Program(Path("a.cpp"), "", Resources(0, 0, 0, 0), source=b"f();\ng();")
    excerpt = warnings_to_show(program, "".join(said).encode(), saves_whole=False)
    assert excerpt.text.endswith("\n    from ./a.cpp:1: f();\n    also at line 2")


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("between", [1, 30])
def test_of_a_long_expression_the_line_that_is_named_is_quoted(project, compiler, between):
    lines = ["cout << 1", *["  << 2"] * between, "  << make_pair(3, 4)", "  << endl; }"]
    out = judged(project, HEAD + "\n".join(lines), compiler=compiler)
    named = 14 + between
    assert re.search(f"solution.cpp:{named}:3: error: .*\n.*  << make_pair.*\n.*\\^", out)
    assert "<< 2" not in out
