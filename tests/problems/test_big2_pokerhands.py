import random

import pytest

from helpers import (
    ROOT,
    assert_reads_ordinary_forms,
    load,
    refusal,
    samples_catch,
    solve,
)

pytestmark = pytest.mark.slow

FOLDER = ROOT / "problems/big2_pokerhands"
solution, brute, gen = (load(FOLDER / f"{name}.py") for name in ("solution", "brute", "gen"))
TWELVE = "2c 2d 2h 2s 3c 5c 6c 8c 8d 9d Jh Qc"  # with Qh, the statement's first example
BUGS = {
    "straight flush counted three times": ("- straight_flushes", "+ straight_flushes"),
    "straight flush counted twice": ("- straight_flushes", ""),
    "wrapping straights": (
        '"A")[low : low + 5] for low in range(10)',
        "RANKS)[low : low + 5] for low in range(13)",
    ),
    "no ace-low straight": ("in range(10)", "in range(1, 10)"),
    "no ace-high straight": ("in range(10)", "in range(9)"),
    "only one four of a kind": ("groups.count(4)", "(4 in groups)"),
    "full house from one rank": ("(pairs - choose(count, 2))", "pairs"),
}


def test_topcoder_calls_it_with_a_tuple():
    assert solution.Big2().pokerHands((*TWELVE.split(), "Qh")) == 23


def test_formula_equals_enumeration_whatever_the_order_and_suit_names():
    rng = random.Random(1)
    for seed in range(100):
        cards = gen.generate(seed).split()
        renamed = str.maketrans("cdhs", "".join(rng.sample("cdhs", 4)))
        disguised = tuple(card.translate(renamed) for card in rng.sample(cards, 13))
        assert solution.Big2().pokerHands(disguised) == brute.count_hands(cards)


@pytest.mark.parametrize("form", ['cards = {{"{}"}}', "{{\u201c{}\u201d}}", "['{}']"])
def test_pasted_forms(form):
    assert solve(FOLDER, form.format('","'.join([*TWELVE.split(), "Qh"]))) == (0, "23\n", "")


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        ("", "expected 13 cards, got 0"),
        (TWELVE, "got 12"),
        (TWELVE + " Qh Kh", "got 14"),
        (TWELVE + " qC", "repeated card Qc"),
        (TWELVE + " 1h", "unknown card '1h'"),
        ("\x1b", r"unknown card '\x1b'"),
    ],
)
def test_invalid_input(stdin, cause):
    assert cause in refusal(FOLDER, stdin)


def test_ordinary_forms_of_input():
    assert_reads_ordinary_forms(FOLDER, "05")


@pytest.mark.parametrize("bug", BUGS)
def test_samples_bite(project, bug):
    assert samples_catch(project, FOLDER, *BUGS[bug])
