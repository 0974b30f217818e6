"""Look at every five of the 13 cards."""

import re
import sys
from itertools import combinations


def is_poker_hand(five: "tuple[str, ...]") -> bool:
    ranks = [card[0] for card in five]
    shape = sorted(ranks.count(rank) for rank in set(ranks))
    straight = any(
        "".join(sorted(ranks, key=order.index)) in order
        for order in ("A23456789TJQK", "23456789TJQKA")
    )
    flush = len({card[1] for card in five}) == 1
    return straight or flush or shape == [2, 3] or shape == [1, 4]


def count_hands(cards: "list[str]") -> int:
    return sum(is_poker_hand(five) for five in combinations(cards, 5))


if __name__ == "__main__":
    cards = re.findall(r"\b[2-9TJQKA][CDHS]\b", sys.stdin.read().upper().replace("10", "T"))
    if len(cards) != 13 or len(set(cards)) != 13:
        sys.exit("expected 13 different cards")
    print(count_hands(cards))
