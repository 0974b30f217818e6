"""Poker Game (ICPC Asia Nanjing 2019, problem G; Codeforces Gym 103466 G).

Task:     five players with fixed strategies play T rounds of a simplified hold'em;
          print their final stacks.
Idea:     simulate. One class a seat holds its three decisions, and a hand's strength
          is the pair (category, critical rank).
Cost:     O(T).
Verified: the six official examples; games built for each rule; random games against
          an independent simulation (brute.py). README.md lists the open readings.
"""

import sys

# The statement can be read either way on these. After a WA, flip the first one first.
ALL_IN_COUNTS_AS_CALLER = True  # for seat 5, pre-flop
THREE_EQUAL_CARDS_SHARE_A_RANK = True  # for seat 3, on the flop

BET = 5
FULL_STAKE = 15  # with fewer chips, the only way in is all-in
QUEEN, ACE = 12, 14
HIGH_CARD, PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH = range(5)

DECK = [(rank, suit) for suit in range(4) for rank in (ACE, *range(2, ACE))]
STRAIGHTS = [(top, set(range(top - 4, top + 1))) for top in range(ACE, 5, -1)]
STRAIGHTS.append((5, {ACE, 2, 3, 4, 5}))

# Quoted annotations run on Python 3.6, and importing typing would double the run time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Cards = list[tuple[int, int]]  # (rank, suit)


def ranks_of(cards: "Cards") -> "list[int]":
    """Highest first, repeats kept."""
    return sorted([rank for rank, _ in cards], reverse=True)


def longest_suit(cards: "Cards") -> "list[int]":
    """The ranks held in the commonest suit."""
    suits: "list[list[int]]" = [[], [], [], []]
    for rank, suit in cards:
        suits[suit].append(rank)
    return max(suits, key=len)


def best_hand(cards: "Cards") -> "tuple[int, int]":
    """The category and the critical rank: there are no kickers."""
    suited = longest_suit(cards)
    if len(suited) >= 5:
        return FLUSH, max(suited)
    ranks = ranks_of(cards)
    distinct = set(ranks)
    for top, straight in STRAIGHTS:
        if straight <= distinct:
            return STRAIGHT, top
    repeated = [rank for rank in ranks if ranks.count(rank) >= 2]
    for rank in repeated:
        if repeated.count(rank) >= 3:
            return THREE_OF_A_KIND, rank
    return (PAIR, repeated[0]) if repeated else (HIGH_CARD, ranks[0])


def one_card_short(cards: "Cards") -> bool:
    """Could one more card complete a flush or a straight?"""
    ranks = {rank for rank, _ in cards}
    return len(longest_suit(cards)) == 4 or any(len(run & ranks) == 4 for _, run in STRAIGHTS)


class Player:
    """Each decision is True to stay in. A seat always stays unless its class says otherwise."""

    chips = 100
    hole: "Cards"

    def pay(self, amount: int) -> int:
        self.chips -= amount
        return amount

    def pre_flop(self, callers: int) -> bool:
        return True

    def flop(self, board: "Cards") -> bool:
        return True

    def river(self, board: "Cards") -> bool:
        return True


class Seat1(Player):
    def pre_flop(self, callers: int) -> bool:
        (_, suit), (_, other_suit) = self.hole
        return self.chips >= FULL_STAKE and suit == other_suit

    def river(self, board: "Cards") -> bool:
        category, _ = best_hand(self.hole + board)
        return category >= PAIR


class Seat2(Player):
    def pre_flop(self, callers: int) -> bool:
        return self.chips >= FULL_STAKE or ranks_of(self.hole) == [ACE, ACE]

    def flop(self, board: "Cards") -> bool:
        category, _ = best_hand(self.hole + board)
        return category >= PAIR or one_card_short(self.hole + board)

    def river(self, board: "Cards") -> bool:
        return len(longest_suit(board)) < 4


class Seat3(Player):
    def pre_flop(self, callers: int) -> bool:
        high, low = ranks_of(self.hole)
        return high == ACE or high - low < 3

    def flop(self, board: "Cards") -> bool:
        shown = ranks_of(board)
        middle = shown[1]  # of three sorted cards, any pair includes this one
        copies = shown.count(middle)
        paired = copies == 2 or (copies == 3 and THREE_EQUAL_CARDS_SHARE_A_RANK)
        return not paired or middle in ranks_of(self.hole)


class Seat4(Player):
    def pre_flop(self, callers: int) -> bool:
        return ranks_of(self.hole)[0] >= QUEEN

    def flop(self, board: "Cards") -> bool:
        return ranks_of(self.hole)[0] >= ranks_of(board)[0]

    def river(self, board: "Cards") -> bool:
        category, rank = best_hand(self.hole + board)
        return category >= THREE_OF_A_KIND or (category == PAIR and rank > ranks_of(board)[2])


class Seat5(Player):
    def pre_flop(self, callers: int) -> bool:
        return callers == 1


def to_act(standing: "list[Player]") -> "Iterator[Player]":
    """One betting pass. It skips whoever is all-in, and ends when only one player stands."""
    for player in list(standing):
        if player.chips > 0 and len(standing) > 1:
            yield player


def play_round(players: "list[Player]", cards: "Cards") -> None:
    # 1. Each player takes two cards, and the next five are the board.
    for place, player in enumerate(players):
        player.hole = cards[2 * place : 2 * place + 2]
    board = cards[2 * len(players) :][:5]

    # 2. In each of three passes, a player folds or pays.
    standing = list(players)
    pot = callers = 0
    for player in to_act(standing):
        if not player.pre_flop(callers):
            standing.remove(player)
        elif player.chips >= FULL_STAKE:
            pot += player.pay(BET)
            callers += 1
        else:  # 3. A short stack can only go all-in.
            pot += player.pay(player.chips)
            if ALL_IN_COUNTS_AS_CALLER:
                callers += 1
    for player in to_act(standing):
        if player.flop(board[:3]):
            pot += player.pay(BET)
        else:
            standing.remove(player)
    for player in to_act(standing):
        if player.river(board):
            pot += player.pay(BET)
        else:
            standing.remove(player)

    if len(standing) == 1:  # 4. The last player standing takes the pot.
        winner = standing[0]
    else:  # 5. Otherwise the best hand does. max keeps the first of equals: the latest seat.
        winner = max(reversed(standing), key=lambda player: best_hand(player.hole + board))
    winner.chips += pot


def play(rounds: "list[Cards]") -> "list[int]":
    seats = [Seat1(), Seat2(), Seat3(), Seat4(), Seat5()]
    for cards in rounds:
        play_round([player for player in seats if player.chips > 0], cards)
    return [player.chips for player in seats]


def parse_rounds(text: str) -> "list[Cards]":
    """Reject only what cannot be played: repeated cards and surplus input pass."""
    first, *words = text.replace(",", " ").split() or [""]
    if not first.isdecimal():
        raise ValueError(f"expected the number of rounds first, got {first[:20]!a}")
    needed = 15 * int(first)
    if len(words) < needed:
        raise ValueError(f"missing cards: T = {first} needs {needed}, got {len(words)}")
    card_numbered = {str(number): card for number, card in enumerate(DECK, 1)}
    try:
        cards = [card_numbered[word.lstrip("0") or word] for word in words[:needed]]
    except KeyError as error:
        raise ValueError(f"card {error.args[0][:20]!a} is not a number from 1 to 52") from None
    return [cards[start : start + 15] for start in range(0, needed, 15)]


def main() -> None:
    try:
        rounds = parse_rounds(sys.stdin.buffer.read().decode("utf-8-sig"))
    except UnicodeDecodeError:
        sys.exit("error: the input is not UTF-8 text; save it as UTF-8")
    except ValueError as error:
        sys.exit(f"error: {error}")
    print(*play(rounds), sep="\n")


if __name__ == "__main__":
    main()
