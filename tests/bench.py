"""make bench: speed as ratios between programs timed side by side in one run.

Every solution runs on this interpreter in an empty venv; oj has a venv of its own.
ARGS picks sections: make bench ARGS='solutions functions'.
"""

import json
import os
import platform
import random
import re
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS, EMPTY = ROOT / ".venv/peers", ROOT / ".venv/empty"
PYTHON, OJ = str(EMPTY / "bin/python"), str(PEERS / "bin/oj")
PEER_PACKAGES = ["online-judge-tools==11.5.1", "setuptools"]
BIG2, FIVE, POKER = (next(ROOT.glob(f"problems/{name}*")) for name in ("big2_", "five_", "poker_"))
ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
GENERATE = (
    "import random, sys\nrandom.seed(sys.argv[1] if sys.argv[1:] else None)\n"
    "print(random.randint(1, 10**9), random.randint(1, 10**9))\n"
)
ADD_CPP = "#include <bits/stdc++.h>\n"
ADD_CPP += "int main() { long a, b; std::cin >> a >> b; std::cout << a + b << std::endl; }"
GENERATE_CPP = "#include <bits/stdc++.h>\nint main(int, char** v) { std::mt19937 r(atoi(v[1]));\n"
GENERATE_CPP += "std::cout << r() % 1000000000 << ' ' << r() % 1000000000 << std::endl; }"
SHELL_LOOP = """for ((seed = 1; seed <= {rounds}; seed++)); do
{generate} $seed > in; ./solution < in > out; ./brute < in > ans; diff out ans || exit; done"""
EXCHANGES = 100_000
ASK_CPP = f"""#include <bits/stdc++.h>
int main() {{ for (int k = 0, n; k < {EXCHANGES}; k++) {{
std::cout << k << std::endl; std::cin >> n; }} }}"""
REPLY_CPP = f"""#include <bits/stdc++.h>
int main() {{ for (int k = 0, n; k < {EXCHANGES}; k++) {{
if (!(std::cin >> n) || n != k) return 1; std::cout << n << std::endl; }} }}"""
CONVERT = "import sys\nfor path in sys.argv[1:]: list(map(float, open(path, 'rb').read().split()))"
# The judge's own peak: VmHWM starts afresh at exec, where ru_maxrss starts from the parent's.
OWN_PEAK = (
    "from judge.cli import main; assert main(['--warm']) == 0; "
    "print(open('/proc/self/status').read())"
)


def set_up(scratch):
    subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", EMPTY], check=True)
    subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    pip = [PEERS / "bin/python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, *PEER_PACKAGES], check=True)
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    site_packages = next(EMPTY.glob("lib/*/site-packages"))
    (site_packages / "judge").unlink(missing_ok=True)
    (site_packages / "judge").symlink_to(ROOT / "judge")  # as if installed; costs a launch nothing
    os.environ["XDG_CACHE_HOME"] = str(scratch)
    checked = {"time": int(time.time()), "version": "0.0.0"}  # so that oj skips its update check
    (scratch / "online-judge-tools").mkdir()
    (scratch / "online-judge-tools/pypi.json").write_text(
        json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked})
    )


def seconds(*command, cwd=ROOT, stdin=os.devnull, status=0):
    with open(stdin) as source, tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        done = subprocess.run(command, cwd=cwd, stdin=source, stdout=log, stderr=log)
        assert done.returncode == status, command
        return time.perf_counter() - started


def show(work, ratios, relation="", target=0):
    median = statistics.median(ratios)
    met = median >= target if relation == ">=" else median <= target
    spread = f"({min(ratios):.1f}-{max(ratios):.1f})"
    verdict = f"{relation} {target:<4} {'met' if met else 'MISSED'}" if relation else ""
    print(f"{work:50}{median:6.1f} {spread:14} {verdict}".rstrip(), flush=True)


def a_plus_b(scratch, cases):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "test").mkdir()
    files = {"solution.py": ADD, "brute.py": ADD, "gen.py": GENERATE}
    files["problem.toml"] = "time_limit = 2\n"
    for number in range(cases):
        files |= {f"test/{number}.in": f"{number} 1\n", f"test/{number}.out": f"{number + 1}\n"}
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def judging(scratch):
    ours, theirs = [PYTHON, "-m", "judge"], [OJ, "test", "-c", f"'{PYTHON}' solution.py"]
    one = partial(seconds, cwd=a_plus_b(scratch, 1))
    one(*ours)  # writes the .pyc files, which pip has done for oj
    show("1 case: oj test / judge", [one(*theirs) / one(*ours) for _ in range(21)], ">=", 4.5)
    many = partial(seconds, cwd=a_plus_b(scratch, 1000))
    runs = [
        (many(*theirs, "-j2"), many(*ours, "-j2"), many(*ours, "-j2", "--warm")) for _ in range(5)
    ]
    show("1000 cases: oj test -j2 / judge -j2", [oj / own for oj, own, _ in runs], ">=", 1.3)
    show("1000 cases: oj test -j2 / judge -j2 --warm", [oj / own for oj, _, own in runs], ">=", 9)


def stress(scratch):
    folder = a_plus_b(scratch, 0)
    generate, brute, solve = (f"'{PYTHON}' {name}.py" for name in ("gen", "brute", "solution"))
    hack = [OJ, "generate-input", "--hack-expected", brute, "--hack", solve, generate]

    def oj_rate():
        """oj hacks until it succeeds, so stop it after 6 s and count the rounds in its log."""
        with tempfile.TemporaryFile() as log:
            with subprocess.Popen([*hack, "-j2"], cwd=folder, stdout=log, stderr=log) as oj:
                time.sleep(6)
                oj.kill()
            log.seek(0)
            return log.read().count(b"hack...") / 6

    def our_rate():
        return 1000 / seconds(PYTHON, "-m", "judge", "stress", ".", "--rounds", "1000", cwd=folder)

    ratios = [our_rate() / oj_rate() for _ in range(5)]
    show("stress rate: judge / oj generate-input --hack -j2", ratios, ">=", 7)


def with_cpp(scratch, cases, **sources):
    """A problem with these programs in C++. Each is also built by hand, under its bare name."""
    folder = a_plus_b(scratch, cases)
    for name, source in sources.items():
        (folder / f"{name}.py").unlink(missing_ok=True)
        (folder / f"{name}.cpp").write_text(source)
        seconds("g++", "-O2", "-std=gnu++2b", f"{name}.cpp", "-o", name, cwd=folder)
    return folder


def stress_cpp(scratch):
    if not shutil.which("g++"):
        print("stress in C++: skipped, needs g++")
        return

    def against_loop(generate, loop_rounds, **sources):
        folder = with_cpp(scratch, 0, solution=ADD_CPP, brute=ADD_CPP, **sources)
        ours = partial(seconds, PYTHON, "-m", "judge", "stress", ".", "--rounds", cwd=folder)
        loop = SHELL_LOOP.format(rounds=loop_rounds, generate=generate)
        theirs = partial(seconds, "bash", "-c", loop, cwd=folder)
        ours("1")  # compiles
        return [(3000 / ours("3000")) / (loop_rounds / theirs()) for _ in range(5)]

    all_cpp = against_loop("./gen", 1000, gen=GENERATE_CPP)
    show("stress rate, all C++: judge / shell loop", all_cpp, ">=", 2.5)
    show("the same with gen.py", against_loop(f"'{PYTHON}' gen.py", 200))


def dialogue(scratch):
    if not shutil.which("g++"):
        print("a dialogue: skipped, needs g++")
        return
    folder = with_cpp(scratch, 1, solution=ASK_CPP, interactor=REPLY_CPP)

    def on_pipes():
        """The solution's CPU time, and the time that the dialogue takes."""
        started = time.perf_counter()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(folder / "interactor", **pipes) as other:
            ours = subprocess.Popen(folder / "solution", stdin=other.stdout, stdout=other.stdin)
            _, ours.returncode, usage = os.wait4(ours.pid, 0)
        assert (ours.returncode, other.returncode) == (0, 0)
        return usage.ru_utime + usage.ru_stime, time.perf_counter() - started

    def judged():
        command = [PYTHON, "-m", "judge", "--json", "--time-limit", "20"]
        [row] = json.loads(subprocess.check_output(command, cwd=folder))["cases"]
        return row["cpu_seconds"], row["wall_seconds"]

    pairs = [(judged(), on_pipes()) for _ in range(7)]
    show("100,000 exchanges, solution's CPU: judge / pipes", [a[0] / b[0] for a, b in pairs])
    show("the same, the whole dialogue", [a[1] / b[1] for a, b in pairs])


def floats(scratch):
    """Every number differs a little. The solution only copies its input."""
    folder, rng = a_plus_b(scratch, 1), random.Random(1)
    numbers = [rng.uniform(-1000, 1000) for _ in range(10**6)]
    (folder / "solution.py").write_text("import os; os.write(1, open(0, 'rb').read())")
    (folder / "test/0.out").write_text("".join(f"{number:.7f}\n" for number in numbers))
    timed = partial(seconds, PYTHON, cwd=folder)
    for verdict, error in (("AC", 0), ("WA", 1)):
        printed = [*numbers[:-1], numbers[-1] + error]
        (folder / "test/0.in").write_text("".join(f"{number:.9f}\n" for number in printed))
        ours = partial(timed, "-m", "judge", "--float-tolerance", "1e-6", status=error)
        ratios = [ours() / timed("-c", CONVERT, "test/0.in", "test/0.out") for _ in range(7)]
        show(f"a million floats, {verdict}: judge / only float()", ratios, "<=", 4)


def cpp(scratch):
    if not shutil.which("g++"):
        print("C++: skipped, needs g++")
        return
    folder = a_plus_b(scratch, 3)
    timed = partial(seconds, cwd=folder)

    def after_edit(number):
        (folder / "a.cpp").write_text(f"{ADD_CPP}\nint edit = {number};\n")
        theirs = timed("g++", "-O2", "-std=gnu++2b", "a.cpp") + timed(OJ, "test")
        return theirs / timed(PYTHON, "-m", "judge", "--solution", "a.cpp")

    after_edit(0)  # precompiles the header
    show("C++ after an edit: g++, oj test / judge", list(map(after_edit, range(1, 8))), ">=", 2.5)


def second_look(scratch):
    """A crash, against the same with --json, which takes no second look."""
    if not shutil.which("g++"):
        print("the second look: skipped, needs g++")
        return
    folder = a_plus_b(scratch, 3)
    timed = partial(seconds, PYTHON, "-m", "judge", "--solution", "a.cpp", cwd=folder, status=1)
    crash = ADD_CPP.replace("a + b", "std::vector<long>().at(a)")

    def after_edit(number):
        (folder / "a.cpp").write_text(f"{crash}\nint without = {number};\n")
        without = timed("--json")
        (folder / "a.cpp").write_text(f"{crash}\nint with = {number};\n")
        return without, timed()

    def cold(number):
        shutil.rmtree(scratch / "judge", ignore_errors=True)
        (folder / "a.cpp").write_text(crash)
        timed("--json")  # precompiles the plain header alone
        return after_edit(number)

    for cache, measure, count in (("cold", cold, 3), ("warm", after_edit, 7)):
        pairs = [measure(number + 100 * count) for number in range(count)]
        show(f"C++ crash, {cache} cache: second look / none", [b / a for a, b in pairs])
        target = ("<=", 1.5) if cache == "warm" else ()
        show("the seconds that it adds", [b - a for a, b in pairs], *target)


def memory(scratch):
    if sys.platform != "linux":
        print("the judge's memory: skipped, needs /proc")
        return
    status = subprocess.check_output([PYTHON, "-c", OWN_PEAK], cwd=a_plus_b(scratch, 10_000))
    peak = int(re.search(rb"VmHWM:\s*(\d+)", status)[1]) / 1024
    show("10,000 cases: the judge's peak memory, MB", [peak], "<=", 60)


def solutions(scratch):
    def against(baseline, folder, stdin):
        solve = partial(seconds, PYTHON, folder / "solution.py", stdin=stdin)
        return [solve() / baseline() for _ in range(41)]

    idle = partial(seconds, PYTHON, "-c", "pass")
    show("Big2 / python -c pass", against(idle, BIG2, next(BIG2.glob("samples/01*.in"))))
    show("five hands / python -c pass", against(idle, FIVE, os.devnull))
    rng = random.Random(1)
    deals = [" ".join(map(str, rng.sample(range(1, 53), 15))) for _ in range(1000)]
    shuffled, longer = scratch / "shuffled.in", scratch / "longer.in"
    shuffled.write_text("\n".join(["1000", *deals]))
    full_table = next(POKER.glob("samples/*thousand-rounds.in"))
    show("Poker Game, 1000 random rounds / python -c pass", against(idle, POKER, shuffled))
    show("the same with nobody going out", against(idle, POKER, full_table))
    longer.write_text("\n".join(["10000", *deals * 10]))
    thousand = partial(seconds, PYTHON, POKER / "solution.py", stdin=shuffled)
    show("Poker Game, 10,000 rounds / 1000 rounds", against(thousand, POKER, longer))


def functions(scratch):
    def timed(function, calls):
        started = time.perf_counter()
        for arguments in calls:
            function(*arguments)
        return time.perf_counter() - started

    rng = random.Random(1)
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    formula = runpy.run_path(BIG2 / "solution.py")["Big2"]().pokerHands
    enumeration = runpy.run_path(BIG2 / "brute.py")["count_hands"]
    deals = [(rng.sample(deck, 13),) for _ in range(100)]
    ratios = [timed(enumeration, deals) / timed(formula, deals) for _ in range(5)]
    show("enumeration / pokerHands", ratios)


if __name__ == "__main__":
    every = judging, stress, stress_cpp, dialogue, floats, cpp, second_look
    every += memory, solutions, functions
    sections = {each.__name__: each for each in every}
    if not set(sys.argv[1:]) <= set(sections):
        sys.exit(f"the sections are: {', '.join(sections)}")
    with tempfile.TemporaryDirectory() as folder:
        set_up(Path(folder))
        system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"Python {platform.python_version()}, {system}; median (range), target", flush=True)
        for name in sys.argv[1:] or sections:
            sections[name](Path(folder))
