"""The manual's examples, run from the pages' own text.

A Python block that starts with `# problems/...` is a file to write. In a console block, each
command has to print what follows it, apart from measurements.
"""

import re
import shlex
import subprocess

import pytest

from helpers import ROOT

pytestmark = pytest.mark.slow

MEASURED = r"[\d.]+(?= s\b(?!  peak)| MB| per second)|\S+(?=/original\.in)"


def blocks_of(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", (ROOT / f"docs/{page}.md").read_text())


def screen_of(project, command):
    made = re.fullmatch(r"(?:echo (.*) \| )?make (\w+) (.*)", command)
    if not made:
        return subprocess.check_output(command, shell=True, cwd=project.root, text=True)
    stdin, target, words = made.groups(default="")
    given = dict(word.split("=", 1) for word in shlex.split(words))
    name = "run" if target == "judge" else target
    done = project.judge(name, given["P"], *given.get("ARGS", "").split(), stdin=stdin)
    return done.stderr + done.stdout


def without_measurements(screen):
    return re.sub(MEASURED, "_", screen).strip()


@pytest.mark.parametrize(
    ("page", "verdicts"),
    [("stress", "WA AC WA AC"), ("checkers", "AC WA WA JE JE"), ("interactive", "AC WA WA JE JE")],
)
def test_a_page_shows_the_screens_that_its_examples_give(project, page, verdicts):
    project.env["MAKELEVEL"] = "1"
    seen = ""
    for language, text in blocks_of(page):
        if language == "python":
            project.write({re.match("# (problems/.*)", text)[1]: text})
        elif language == "console":
            for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", text):
                screen = screen_of(project, command)
                assert without_measurements(screen) == without_measurements(shown), command
                seen += screen
    assert re.findall(r"(?m)^(AC|WA|JE) ", seen) == verdicts.split()


# It notes each graph that is not connected, or has a loop or a repeated edge.
VALIDATES = """
numbers = list(map(int, open(0).read().split()))
n, ends = numbers[0], numbers[2 - len(numbers) % 2 :]
edges, reached = list(zip(ends[::2], ends[1::2])), {{1}}
for _ in range(n): reached |= {{x for edge in edges if reached & set(edge) for x in edge}}
is_simple = len({{frozenset(edge) for edge in edges if edge[0] != edge[1]}}) == len(edges)
if reached != set(range(1, n + 1)) or not is_simple: open({log!r}, 'w').write(str(numbers))
print(0)
"""


@pytest.mark.parametrize(("name", "fewest"), [("tree", 9), ("graph", 10)])
def test_a_recipes_graph_stays_connected_as_it_shrinks(project, name, fewest):
    [gen] = [text for _, text in blocks_of("stress") if text.startswith(f"# problems/{name}/gen")]
    log = project.root / "invalid"
    brute = VALIDATES.format(log=str(log))
    folder = project.problem("print(int(int(input().split()[0]) > 4))", (), gen=gen, brute=brute)
    assert "shrunk: " in project.judge("stress", "sum").stdout
    [stored] = folder.glob("samples/*.in")
    assert len(stored.read_text().split()) == fewest  # five vertices, and four edges
    assert not log.exists(), log.read_text()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_each_link_leads_to_a_file_and_its_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
