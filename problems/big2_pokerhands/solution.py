"""Big2 (TopCoder: class Big2, method pokerHands).

Task:     of the five-card subsets of 13 cards, count those that are a straight, a flush,
          a full house or four of a kind.
Idea:     count each kind from the number of cards held in each rank and suit. Only
          straights and flushes overlap, so take the straight flushes off once.
Cost:     about a hundred steps, where trying every subset takes 1,287.
Verified: the statement's five examples; random hands against enumeration (brute.py).
"""

import sys

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RUNS = [list(RANKS + "A")[low : low + 5] for low in range(10)]  # A2345 to TJQKA, no wrapping


def choose(n: int, k: int) -> int:
    ways = 1
    for taken in range(k):
        ways = ways * (n - taken) // (taken + 1)
    return ways


class Big2:
    def pokerHands(self, cards: "tuple[str, ...]") -> int:
        held = dict.fromkeys(RANKS, 0)
        ranks_in = dict.fromkeys(SUITS, "")
        for card in cards:
            held[card[0]] += 1
            ranks_in[card[1]] += card[0]
        long_suits = [set(ranks) for ranks in ranks_in.values() if len(ranks) >= 5]
        groups = [count for count in held.values() if count >= 2]
        pairs = sum(choose(count, 2) for count in groups)

        straights = sum(held[a] * held[b] * held[c] * held[d] * held[e] for a, b, c, d, e in RUNS)
        flushes = sum(choose(len(suit), 5) for suit in long_suits)
        straight_flushes = sum(suit.issuperset(run) for suit in long_suits for run in RUNS)
        full_houses = sum(choose(count, 3) * (pairs - choose(count, 2)) for count in groups)
        fours_of_a_kind = groups.count(4) * (len(cards) - 4)
        return straights + flushes - straight_flushes + full_houses + fours_of_a_kind


def parse_cards(text: str) -> "tuple[str, ...]":
    """Read 13 cards, bare or in the statement's form: cards = {"2c","2d",...}."""
    words = "".join(" " if char in "={}[](),\"'\u201c\u201d" else char for char in text).split()
    if words and words[0].lower() == "cards":
        del words[0]
    cards: "list[str]" = []
    for word in words:
        card = word.capitalize().replace("10", "T")
        if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
            raise ValueError(f"unknown card {word[:20]!a}: write a rank and a suit, like Th")
        if card in cards:
            raise ValueError(f"repeated card {card}")
        cards.append(card)
    if len(cards) != 13:
        raise ValueError(f"expected 13 cards, got {len(cards)}")
    return tuple(cards)


def main() -> None:
    try:
        cards = parse_cards(sys.stdin.buffer.read().decode("utf-8-sig"))
    except UnicodeDecodeError:
        sys.exit("error: the input is not UTF-8 text; save it as UTF-8")
    except ValueError as error:
        sys.exit(f"error: {error}")
    print(Big2().pokerHands(cards))


if __name__ == "__main__":
    main()
