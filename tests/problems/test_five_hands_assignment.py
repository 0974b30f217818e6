import os
import pty
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise

import pytest

from helpers import (
    PIPES,
    ROOT,
    assert_reads_ordinary_forms,
    load,
    refusal,
    samples_catch,
    solve,
    stress_finds,
)

pytestmark = pytest.mark.slow

FOLDER = ROOT / "problems/five_hands_assignment"
solution, brute = (load(FOLDER / f"{name}.py") for name in ("solution", "brute"))
SEVEN = "pair two_pairs three_of_a_kind straight flush full_house four_of_a_kind".split()
BUGS = {
    "kickers ignored": (
        "for rank in tie_breakers(hand):",
        "for rank in tie_breakers(hand)[:1] * 5:",
    ),
    "last kicker ignored": (
        "for rank in tie_breakers(hand):",
        "for rank in tie_breakers(hand)[:4]:",
    ),
    "high cards before groups": ("(ranks.count(rank), rank)", "rank"),
    "A2345 is ace high": ("ordered[1:] + ordered[:1]", "ordered"),
    "wrapping straights": (
        '("A" + RANKS)[low : low + 5]) for low in range(10)',
        "(2 * RANKS)[low : low + 5]) for low in range(13)",
    ),
    "first hand wins ties": (
        "    if others:",
        "    last, others = [*others, last][0], []\n    if others:",
    ),
    "Sixs": ('"Sixes"', '"Sixs"'),
}


def test_all_2_598_960_hands():
    # A hand's worth depends only on its ranks and on whether it is of one suit.
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    kinds, examples = Counter(), {}
    for hand in combinations(deck, 5):
        kind = "".join(hand)[::2], solution.has_flush(hand)
        kinds[kind] += 1
        examples[kind] = hand
    known_values = {kind: solution.evaluate(hand) for kind, hand in examples.items()}
    assert len(kinds) == len(set(known_values.values())) == 7462

    totals, strengths = Counter(), []
    for kind in sorted(kinds, key=known_values.get):
        strength, words = brute.appraise(list(examples[kind]))
        assert solution.describe(examples[kind]) == f"The hand contains {words}."
        totals[solution.category(examples[kind])] += kinds[kind]
        strengths.append(strength)
    assert all(weaker < stronger for weaker, stronger in pairwise(strengths))
    known = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert [totals[category] for category in range(9)] == known


def test_card_order_and_suit_names_do_not_matter():
    rng = random.Random(1)
    for _ in range(2000):
        hand = rng.sample(solution.DECK, 5)
        renamed = str.maketrans("cdhs", "".join(rng.sample("cdhs", 4)))
        value = solution.evaluate(hand)
        assert solution.evaluate([card.translate(renamed) for card in rng.sample(hand, 5)]) == value


@pytest.mark.parametrize(
    ("hand", "contains"),
    [
        ("Qc Kd Ah 2s 3c", ""),
        ("8s Js 2s 8h 5c", "pair"),
        ("8s Js Jd 8h 5c", "pair two_pairs"),
        ("8s 8d 2s 8h 5c", "pair three_of_a_kind"),
        ("Ac 2d 3h 4s 5c", "straight"),
        ("2c 4c 6c 7c Jc", "flush"),
        ("5c 5d 5h Qs Qc", "pair two_pairs three_of_a_kind full_house"),
        ("Ac Ad Ah As 2c", "pair three_of_a_kind four_of_a_kind"),
        ("Th Jh Qh Kh Ah", "straight flush"),
    ],
)
def test_the_seven_functions_answer_contains(hand, contains):
    found = [name for name in SEVEN if getattr(solution, f"has_{name}")(hand.split())]
    assert found == contains.split()


def test_the_shuffle_is_fair():
    deals = 10_400  # 200 expected for each card in each place
    seen = Counter()
    for seed in range(deals):
        cards = [card for hand in solution.deal(seed) for card in hand]
        assert len(set(cards)) == 25
        seen.update(enumerate(cards))
    chi_squared = sum((count - 200) ** 2 / 200 for count in seen.values())
    assert len(seen) == 25 * 52
    assert 1075 < chi_squared < 1475  # its mean is 25 * 51 = 1275; four deviations are 200


def test_layout():
    assert solve(FOLDER, "3d Qd 2s 8h 8c")[1] == (
        "Hand number 1 is:\n"
        "Three of Diamonds   Queen of Diamonds\n"
        "Deuce of Spades     Eight of Hearts\n"
        "Eight of Clubs\n"
        "The hand contains a pair of Eights.\n"
        "\n"
        "The best hand is hand number 1.\n"
    )


def test_no_input_or_a_terminal_gives_a_fresh_deal():
    ours, theirs = pty.openpty()
    typed = subprocess.check_output(
        [sys.executable, FOLDER / "solution.py"], stdin=theirs, text=True
    )
    os.close(ours)
    os.close(theirs)
    deals = {typed, solve(FOLDER, "")[1], solve(FOLDER, " \n")[1]}
    assert [deal.count("Hand number") for deal in deals] == [5, 5, 5]


def test_a_silent_pipe_is_told_what_is_awaited():
    command = [sys.executable, FOLDER / "solution.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, **PIPES) as process:
        assert "Waiting for a seed or hands" in process.stderr.readline()
        assert process.communicate("7")[0] == solve(FOLDER, "7")[1]


@pytest.mark.parametrize("hand", ["A♠ K♥ Q♦ J♣ 10♠", "A♤ K♡ Q♢ J♧ 10♠\ufe0f"])
def test_suit_symbols(hand):
    assert solve(FOLDER, hand) == (0, solve(FOLDER, "As Kh Qd Jc Ts")[1], "")


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        ("2c 3c 4c 5c 6c\n\n2c 3c", "line 3: expected 5 cards, got 2"),
        ("2c 3c 4c 5c 6c 7c", "got 6"),
        ("Tc 3c 4c 5c 10C", "repeated card Tc"),
        ("2c 3c 4c 5c 6x", "unknown card '6x'"),
        ("1 2", "unknown card '1'"),
    ],
)
def test_invalid_input(stdin, cause):
    assert cause in refusal(FOLDER, stdin)


def test_ordinary_forms_of_input():
    assert_reads_ordinary_forms(FOLDER, "05")


@pytest.mark.parametrize("bug", BUGS)
def test_samples_bite(project, bug):
    assert samples_catch(project, FOLDER, *BUGS[bug])


def test_stress_shrinks_a_planted_bug(project):
    assert len(stress_finds(project, FOLDER, *BUGS["Sixs"], seed=100)) <= 5  # one hand, or a seed
