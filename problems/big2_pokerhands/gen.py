"""gen.py SEED: 13 cards from a cut-down deck, so that quads and suited runs are common."""

import random
import sys


def generate(seed: int) -> str:
    rng = random.Random(seed)
    suit_count, fewest_ranks = rng.choice([(4, 4), (4, 4), (3, 5), (2, 7), (2, 7), (1, 13)])
    rank_count = rng.choice([fewest_ranks, rng.randint(fewest_ranks, 13)])
    low = rng.randrange(13)
    ranks = ("A23456789TJQK" * 2)[low : low + rank_count]  # may wrap, to tempt QKA23
    deck = [rank + suit for suit in rng.sample("cdhs", suit_count) for rank in ranks]
    return " ".join(rng.sample(deck, 13))


if __name__ == "__main__":
    print(generate(int(sys.argv[1])))
