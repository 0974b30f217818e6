"""Five hands (a first-year programming assignment, with its extra credit).

Task:     deal five poker hands from one deck, say what each contains, and name the best.
Idea:     nine has_* functions decide the category: the assignment's seven, a straight
          flush and no pair. A hand's value is a base-13 number: the category, then the
          five ranks in the order that breaks ties.
Cost:     constant for each hand.
Verified: all 2,598,960 hands against the known counts and an independent ranking
          (brute.py); the assignment's example; a chi-squared test of the shuffle.

A hand is a list of five cards, such as ["8s", "Js", "2s", "8h", "5c"].
"""

import random
import sys

RANKS = "23456789TJQKA"
RANK_NAMES = "Deuce Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()
SUIT_NAMES = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}
DECK = [rank + suit for suit in "cdhs" for rank in RANKS]
RANK_OF = {card: RANKS.index(card[0]) for card in DECK}
STRAIGHTS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]  # A2345 to TJQKA


def ranks_held(hand: "list[str]", times: int) -> int:
    """How many ranks the hand holds at least that many times."""
    ranks = [card[0] for card in hand]
    return sum(ranks.count(rank) >= times for rank in set(ranks))


def has_pair(hand: "list[str]") -> bool:
    return ranks_held(hand, times=2) >= 1


def has_two_pairs(hand: "list[str]") -> bool:
    return ranks_held(hand, times=2) == 2


def has_three_of_a_kind(hand: "list[str]") -> bool:
    return ranks_held(hand, times=3) == 1


def has_straight(hand: "list[str]") -> bool:
    return {card[0] for card in hand} in STRAIGHTS


def has_flush(hand: "list[str]") -> bool:
    a, b, c, d, e = hand
    return a[1] == b[1] == c[1] == d[1] == e[1]


def has_full_house(hand: "list[str]") -> bool:
    return has_three_of_a_kind(hand) and has_two_pairs(hand)


def has_four_of_a_kind(hand: "list[str]") -> bool:
    return ranks_held(hand, times=4) == 1


def has_straight_flush(hand: "list[str]") -> bool:
    return has_straight(hand) and has_flush(hand)


def has_no_pair(hand: "list[str]") -> bool:
    return not has_pair(hand)


# Weakest first. A number in a message is a place in tie_breakers(hand).
CATEGORIES = [
    (has_no_pair, "no pair"),
    (has_pair, "a pair of {plural[0]}"),
    (has_two_pairs, "two pairs, {plural[0]} and {plural[2]}"),
    (has_three_of_a_kind, "three of a kind, {plural[0]}"),
    (has_straight, "a straight, {name[0]} high"),
    (has_flush, "a flush, {name[0]} high"),
    (has_full_house, "a full house, {plural[0]} over {plural[3]}"),
    (has_four_of_a_kind, "four of a kind, {plural[0]}"),
    (has_straight_flush, "a straight flush, {name[0]} high"),
]


def category(hand: "list[str]") -> int:
    return max(place for place, (contains, _) in enumerate(CATEGORIES) if contains(hand))


def tie_breakers(hand: "list[str]") -> "list[int]":
    """The five ranks: larger groups first, then higher ranks; the ace of A2345 last."""
    ranks = [RANK_OF[card] for card in hand]
    ordered = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    ace_is_low = {card[0] for card in hand} == set("A2345")
    return ordered[1:] + ordered[:1] if ace_is_low else ordered


def evaluate(hand: "list[str]") -> int:
    """Larger for the better hand, equal for a tie."""
    value = category(hand)
    for rank in tie_breakers(hand):
        value = 13 * value + rank
    return value


def deal(seed: "int | None" = None) -> "list[list[str]]":
    # Python promises a stable sequence for random(), but not for shuffle().
    rng = random.Random(seed)
    deck = sorted(DECK, key=lambda _: rng.random())
    return [deck[start : start + 5] for start in range(0, 25, 5)]


def describe(hand: "list[str]") -> str:
    names = [RANK_NAMES[rank] for rank in tie_breakers(hand)]
    plurals = ["Sixes" if name == "Six" else name + "s" for name in names]
    _, message = CATEGORIES[category(hand)]
    return "The hand contains " + message.format(name=names, plural=plurals) + "."


def announce_best(hands: "list[list[str]]") -> str:
    best = max(map(evaluate, hands))
    *others, last = [str(number) for number, hand in enumerate(hands, 1) if evaluate(hand) == best]
    if others:
        return f"The best hands are hand numbers {', '.join(others)} and {last}."
    return f"The best hand is hand number {last}."


def show(hands: "list[list[str]]") -> None:
    for number, hand in enumerate(hands, 1):
        a, b, c, d, e = [f"{RANK_NAMES[RANK_OF[card]]} of {SUIT_NAMES[card[1]]}" for card in hand]
        print(f"Hand number {number} is:\n{a:20}{b}\n{c:20}{d}\n{e}\n{describe(hand)}\n")
    print(announce_best(hands))


# The black suit symbols, then the white ones. U+FE0F follows one that was typed as an emoji.
SYMBOLS = str.maketrans("\u2663\u2666\u2665\u2660\u2667\u2662\u2661\u2664", "cdhscdhs", "\ufe0f")


def parse_hand(words: "list[str]", line: int) -> "list[str]":
    hand: "list[str]" = []
    for word in words:
        card = word.translate(SYMBOLS).capitalize().replace("10", "T")
        if card not in RANK_OF:
            raise ValueError(f"line {line}: unknown card {word[:20]!a}: write them like Th")
        if card in hand:
            raise ValueError(f"line {line}: repeated card {card}")
        hand.append(card)
    if len(hand) != 5:
        raise ValueError(f"line {line}: expected 5 cards, got {len(hand)}")
    return hand


def read_hands(text: str) -> "list[list[str]]":
    """Nothing is a fresh deal, an integer is a seed, and anything else is one hand a line."""
    text = text.replace(",", " ")
    if not text.strip():
        return deal()
    try:
        seed = int(text)
    except ValueError:
        lines = enumerate(map(str.split, text.splitlines()), 1)
        return [parse_hand(words, line) for line, words in lines if words]
    return deal(seed)


def read_stdin() -> bytes:
    """An IDE's Run button gives a pipe that stays silent, so say what we are waiting for."""
    if sys.stdin.seekable():  # a file never keeps us waiting
        return sys.stdin.buffer.read()
    import threading

    message = "Waiting for a seed or hands on stdin. End it (Ctrl-D) with nothing for a new deal."
    reminder = threading.Timer(0.5, lambda: print(message, file=sys.stderr, flush=True))
    reminder.start()
    try:
        return sys.stdin.buffer.read()
    finally:
        reminder.cancel()


def main() -> None:
    data = b"" if sys.stdin.isatty() else read_stdin()
    try:
        hands = read_hands(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        sys.exit("error: the input is not UTF-8 text; save it as UTF-8")
    except ValueError as error:
        sys.exit(f"error: {error}")
    show(hands)


if __name__ == "__main__":
    main()
