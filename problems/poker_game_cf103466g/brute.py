"""The rules taken literally: score every five cards, and try every card for a draw."""

import sys
from itertools import combinations

# The two open readings: keep them equal to the solution's.
ALL_IN_COUNTS_AS_CALLER = True
THREE_EQUAL_CARDS_SHARE_A_RANK = True


def rank(card: int) -> int:
    return {1: 14, 0: 13}.get(card % 13, card % 13)


def suit(card: int) -> int:
    return (card - 1) // 13


def score(five: "tuple[int, ...]") -> "tuple[int, int]":
    """(0 high card, 1 pair, 2 three of a kind, 3 straight, 4 flush; the critical rank)."""
    ranks = sorted(map(rank, five))
    scores = [(0, ranks[-1])]
    scores += [(1, a) for a, b in combinations(ranks, 2) if a == b]
    scores += [(2, a) for a, b, c in combinations(ranks, 3) if a == b == c]
    if ranks == list(range(ranks[0], ranks[0] + 5)):
        scores.append((3, ranks[-1]))
    if ranks == [2, 3, 4, 5, 14]:
        scores.append((3, 5))
    if len(set(map(suit, five))) == 1:
        scores.append((4, ranks[-1]))
    return max(scores)


def best(cards: "list[int]") -> "tuple[int, int]":
    return max(map(score, combinations(cards, 5)))


def enters(seat: int, hole: "list[int]", chips: int, callers: int) -> bool:
    a, b = map(rank, hole)
    return {
        1: chips >= 15 and suit(hole[0]) == suit(hole[1]),
        2: chips >= 15 or a == b == 14,
        3: 14 in (a, b) or abs(a - b) < 3,
        4: bool({a, b} & {12, 13, 14}),
        5: callers == 1,
    }[seat]


def calls_flop(seat: int, hole: "list[int]", flop: "list[int]") -> bool:
    five, mine, shown = hole + flop, list(map(rank, hole)), list(map(rank, flop))
    if seat == 2:
        unseen = (card for card in range(1, 53) if card not in five)
        return best(five)[0] >= 1 or any(best([*five, card])[0] >= 3 for card in unseen)
    if seat == 3:
        alarming = (2, 3) if THREE_EQUAL_CARDS_SHARE_A_RANK else (2,)
        return not any(shown.count(each) in alarming and each not in mine for each in shown)
    if seat == 4:
        return any(all(own > each for each in shown) for own in mine) or max(shown) in mine
    return True


def calls_river(seat: int, hole: "list[int]", board: "list[int]") -> bool:
    if seat == 1:
        return best(hole + board)[0] >= 1
    if seat == 2:
        return all(len(set(map(suit, four))) > 1 for four in combinations(board, 4))
    if seat == 4:
        category, critical = best(hole + board)
        return category >= 2 or (category == 1 and critical > sorted(map(rank, board))[-3])
    return True


def play_round(chips: "dict[int, int]", cards: "list[int]") -> None:
    deck = iter(cards)
    holes = {seat: [next(deck), next(deck)] for seat in range(1, 6) if chips[seat]}
    board = [next(deck) for _ in range(5)]
    state = dict.fromkeys(holes, "waiting")
    for shown, seat in [(shown, seat) for shown in (0, 3, 5) for seat in holes]:
        states = list(state.values())
        if states.count("folded") == len(states) - 1:
            break
        if state[seat] == "waiting":
            callers = states.count("called") + ALL_IN_COUNTS_AS_CALLER * states.count("all-in")
            if not enters(seat, holes[seat], chips[seat], callers):
                state[seat] = "folded"
            elif chips[seat] < 15:
                state[seat], chips[seat] = "all-in", 0
            else:
                state[seat], chips[seat] = "called", chips[seat] - 5
        elif state[seat] == "called":
            if (calls_flop if shown == 3 else calls_river)(seat, holes[seat], board[:shown]):
                chips[seat] -= 5
            else:
                state[seat] = "folded"
    _, winner = max((best(holes[seat] + board), seat) for seat in holes if state[seat] != "folded")
    chips[winner] += 500 - sum(chips.values())


def play(numbers: "list[int]") -> "list[int]":
    chips = dict.fromkeys(range(1, 6), 100)
    for done in range(numbers[0]):
        play_round(chips, numbers[1 + 15 * done : 16 + 15 * done])
    return [chips[seat] for seat in range(1, 6)]


if __name__ == "__main__":
    numbers = [int(word) for word in sys.stdin.read().replace(",", " ").split()]
    if not numbers or len(numbers) <= 15 * numbers[0] or not set(numbers[1:]) <= set(range(1, 53)):
        sys.exit("expected T, then 15 cards from 1 to 52 for each round")
    print(*play(numbers), sep="\n")
