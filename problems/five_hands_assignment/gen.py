"""gen.py SEED: a seed, or hands (few for small seeds) from one cut-down deck.

Few ranks give quads, ties and kicker fights; few suits give flushes and suited runs.
"""

import random
import sys


def generate(seed: int) -> str:
    rng = random.Random(seed)
    if rng.random() < 0.1:
        return str(rng.randrange(10**9))
    suit_count, rank_count = rng.choice([(4, 2), (4, 3), (3, 4), (2, 5), (2, 6), (1, 6), (4, 13)])
    low = rng.choice([0, rng.randrange(13)])
    ranks = ("A23456789TJQK" * 2)[low : low + rank_count]  # may wrap, to tempt QKA23
    deck = [rank + suit for suit in rng.sample("cdhs", suit_count) for rank in ranks]
    count = rng.randint(1, min(2 + abs(seed) // 10, 6))
    return "\n".join(" ".join(rng.sample(deck, 5)) for _ in range(count))


if __name__ == "__main__":
    print(generate(int(sys.argv[1])))
