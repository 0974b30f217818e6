import random
import re
from itertools import product

import pytest

from helpers import (
    ROOT,
    assert_reads_ordinary_forms,
    load,
    mutated,
    refusal,
    samples_catch,
    solve,
    stress_finds,
)

pytestmark = pytest.mark.slow

FOLDER = ROOT / "problems/poker_game_cf103466g"
solution, brute, gen = (load(FOLDER / f"{name}.py") for name in ("solution", "brute", "gen"))
READINGS = ("ALL_IN_COUNTS_AS_CALLER", "THREE_EQUAL_CARDS_SHARE_A_RANK")
DEAL = " ".join(map(str, range(1, 16)))
BUGS = {
    "first seat wins ties": ("reversed(standing)", "standing"),
    "board does not shift": ("cards[2 * len(players) :]", "cards[10:]"),
    "kickers count": (
        "best_hand(player.hole + board))",
        "(best_hand(player.hole + board), ranks_of(player.hole)))",
    ),
    "straight beats flush": ("STRAIGHT, FLUSH = range", "FLUSH, STRAIGHT = range"),
    "suited A2345 is five high": (
        "FLUSH, max(suited)",
        "FLUSH, 5 if set(suited) == {ACE, 2, 3, 4, 5} else max(suited)",
    ),
    "no A2345": ("STRAIGHTS.append((5, {ACE, 2, 3, 4, 5}))", ""),
    "A2345 is ace high": ("append((5, ", "append((ACE, "),
    "seat 2 never folds on the river": ("len(longest_suit(board)) < 4", "True"),
    "seat 3 ignores its hole": (" or middle in ranks_of(self.hole)", ""),
    "seat 4 is content with the third card": (
        "rank > ranks_of(board)[2]",
        "rank >= ranks_of(board)[2]",
    ),
    "all-in pays only one bet": ("player.pay(player.chips)", "player.pay(BET)"),
    "short stacks cannot enter": (
        "if not player.pre_flop(callers):",
        "if not player.pre_flop(callers) or player.chips < FULL_STAKE:",
    ),
}


def cards(text):
    return [("23456789TJQKA".index(rank) + 2, "cdhs".index(suit)) for rank, suit in text.split()]


def read_as(monkeypatch, readings):
    for module, (name, value) in product((solution, brute), zip(READINGS, readings, strict=True)):
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize(
    ("hand", "category", "rank"),
    [
        ("Qc Kd Ah 2s 3c 8d 9d", "HIGH_CARD", 14),
        ("2c 2d 9h 9s Jc Jd Ah", "PAIR", 11),
        ("2c 2d 2h 2s Kc Kd Kh", "THREE_OF_A_KIND", 13),
        ("2c 2d 2h As Ac 7d 9h", "THREE_OF_A_KIND", 2),
        ("Ac 2d 3h 4s 5c 5d 5h", "STRAIGHT", 5),
        ("Ac 2d 3h 4s 5c 6d Kh", "STRAIGHT", 6),
        ("2h 3h 4h 5h 6h Kh As", "FLUSH", 13),
    ],
)
def test_best_hand(hand, category, rank):
    assert solution.best_hand(cards(hand)) == (getattr(solution, category), rank)


@pytest.mark.parametrize(("counts", "stacks"), [(True, [0, 110]), (False, [10, 100])])
def test_whether_seat_5_counts_an_all_in(monkeypatch, counts, stacks):
    # Only seat 2 enters, all-in with 10. If that counts, seat 5 calls and wins with three kings.
    read_as(monkeypatch, (counts, True))
    seats = [seat() for seat in solution.Player.__subclasses__()]
    seats[1].chips = 10
    solution.play_round(seats, cards("2c 7d Ac Ad 3c 8d 4c 9d Kc Kd Kh 9s 6c 2d 4h"))
    assert [seats[1].chips, seats[4].chips] == stacks


@pytest.mark.parametrize("share", [True, False])
def test_whether_seat_3_fears_three_equal_cards(monkeypatch, share):
    read_as(monkeypatch, (True, share))
    seat = solution.Seat3()
    seat.hole = cards("Ac 2d")
    assert seat.flop(cards("9c 9d 9h")) is not share


@pytest.mark.parametrize("readings", list(product([True, False], repeat=2)))
def test_under_every_reading(monkeypatch, readings):
    read_as(monkeypatch, readings)
    for sample in sorted(FOLDER.glob("samples/*.in"))[:13]:  # so flipping one still lets you paste
        stacks = solution.play(solution.parse_rounds(sample.read_text()))
        assert stacks == list(map(int, sample.with_suffix(".out").read_text().split()))
    for game in map(gen.generate, range(50, 65)):
        assert solution.play(solution.parse_rounds(game)) == brute.play([*map(int, game.split())])


def test_each_other_reading_in_the_readme_is_an_edit_that_changes_games():
    edits = re.findall(
        r"(?m)^\| \d\. .* \| `(.*)` \| `(.*)` \|$", (FOLDER / "README.md").read_text()
    )
    games = [solution.parse_rounds(gen.generate(seed)) for seed in range(50, 110)]
    assert len(edits) == 5
    outcomes = [[solution.play(game) for game in games]]
    for edit in edits:
        source, edited = mutated(FOLDER, *edit), {"__name__": "edited"}
        exec(source.replace(*edits[0]) if edit is edits[1] else source, edited)
        outcomes.append([edited["play"](game) for game in games])
    assert len(set(map(repr, outcomes))) == 6


def test_loose_data_is_played():
    rng = random.Random(1)
    with_repeats = " ".join(str(rng.randint(1, 52)) for _ in range(15 * 3000))
    status, out, _ = solve(FOLDER, f"3000 {with_repeats} surplus")
    assert (status, sum(map(int, out.split()))) == (0, 500)


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        ("", "number of rounds"),
        (f"-1 {DEAL}", "number of rounds"),
        (f"2 {DEAL}", "needs 30, got 15"),
        (f"1 53 {DEAL}", "'53' is not a number from 1 to 52"),
        (f"1 0 {DEAL}", "'0' is not"),
        (f"1 Ah {DEAL}", "'Ah' is not"),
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
    tokens = stress_finds(project, FOLDER, *BUGS["first seat wins ties"], seed=100)
    assert len(tokens) == 16  # one round
