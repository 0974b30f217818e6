"""Rank hands case by case, as a rule book does, and compare them as lists."""

import random
import re
import sys

FACES = "23456789TJQKA"
NAMES = ["", "", *"Deuce Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()]
SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


def face(card: str) -> int:
    return FACES.index(card[0]) + 2


def many(rank: int) -> str:
    return NAMES[rank] + ("es" if rank == 6 else "s")


def appraise(hand: "list[str]") -> "tuple[list[int], str]":
    """A list that compares as the hand does, and the hand in words."""
    ranks = sorted(map(face, hand), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    singles, pairs, triples, quads = [
        [rank for rank in range(14, 0, -1) if ranks.count(rank) == times] for times in (1, 2, 3, 4)
    ]
    straight = len(singles) == 5 and ranks[0] - ranks[4] == 4
    flush = all(card[1] == hand[0][1] for card in hand)
    if straight and flush:
        return [8, ranks[0]], f"a straight flush, {NAMES[ranks[0]]} high"
    if quads:
        return [7, *quads, *singles], f"four of a kind, {many(quads[0])}"
    if triples and pairs:
        return [6, *triples, *pairs], f"a full house, {many(triples[0])} over {many(pairs[0])}"
    if flush:
        return [5, *singles], f"a flush, {NAMES[ranks[0]]} high"
    if straight:
        return [4, ranks[0]], f"a straight, {NAMES[ranks[0]]} high"
    if triples:
        return [3, *triples, *singles], f"three of a kind, {many(triples[0])}"
    if len(pairs) == 2:
        return [2, *pairs, *singles], f"two pairs, {many(pairs[0])} and {many(pairs[1])}"
    if pairs:
        return [1, *pairs, *singles], f"a pair of {many(pairs[0])}"
    return [0, *singles], "no pair"


def seeded_hands(seed: int) -> "list[list[str]]":
    """The deal that the README defines: every card draws a lot, and the lowest go first."""
    rng = random.Random(seed)
    lots = {rng.random(): rank + suit for suit in "CDHS" for rank in FACES}
    return [[lots.pop(min(lots)) for _ in range(5)] for _ in range(5)]


def main() -> None:
    text = sys.stdin.read().upper().replace(",", " ").strip()
    for letter, symbols in {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}.items():
        text = re.sub(f"[{symbols}]\ufe0f?", letter, text)
    if re.fullmatch(r"[-+]?\d+", text):
        hands = seeded_hands(int(text))
    else:
        hands = [line.split() for line in text.replace("10", "T").splitlines() if line.strip()]
    if not hands or any(len(hand) != 5 or len(set(hand)) != 5 for hand in hands):
        sys.exit("expected a seed, or five different cards on each line")
    for number, hand in enumerate(hands, 1):
        print("Hand number", number, "is:")
        for place, card in enumerate(hand):
            name = NAMES[face(card)] + " of " + SUITS[card[1:]]
            print(name.ljust(20) if place in (0, 2) else name + "\n", end="")
        print("The hand contains", appraise(hand)[1] + ".\n")
    strengths = [appraise(hand)[0] for hand in hands]
    best = [str(number) for number, own in enumerate(strengths, 1) if own == max(strengths)]
    if len(best) == 1:
        print("The best hand is hand number", best[0] + ".")
    else:
        print("The best hands are hand numbers", ", ".join(best[:-1]), "and", best[-1] + ".")


if __name__ == "__main__":
    main()
