"""gen.py SEED: a game, short for small seeds.

Cut-down decks make flushes, straights and ties common. Repeating a deal drains the
same players, which leads to all-ins and to players going out.
"""

import random
import sys


def deal(rng: random.Random) -> str:
    suit_count, rank_count = rng.choice([(4, 13), (4, 4), (4, 6), (3, 7), (2, 8), (2, 13)])
    low = rng.choice([0, 14 - rank_count, rng.randrange(13)])  # the ace is often low or high
    suits = rng.sample(range(4), suit_count)
    deck = [13 * suit + (low + step) % 13 + 1 for suit in suits for step in range(rank_count)]
    return " ".join(map(str, rng.sample(deck, 15)))


def generate(seed: int) -> str:
    rng = random.Random(seed)
    count = rng.randint(1, min(1 + abs(seed), 60))
    rounds: list[str] = []
    while len(rounds) < count:
        rounds += [deal(rng)] * rng.choice([1, 1, 1, 1, 3, 7])
    return "\n".join([str(count), *rounds[:count]])


if __name__ == "__main__":
    print(generate(int(sys.argv[1])))
