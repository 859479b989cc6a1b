"""A long comparison with the yardstick and with DDS: make soak"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from random import Random

import click

from benchmarks.peers import Yardstick, dds_tricks
from calabresella.engine import Solver, all_cores
from calabresella.game import BRITANNICA, PACK, Deal, Hand, Points, Position, Rules, Seat
from tools.trick_rules import TRICK_RULES

BATCH = 2000
ENDINGS_A_TABLE = 50
# How often each number of tricks is drawn. The yardstick takes five times longer for each more.
TRICKS = {2: 20, 3: 80, 4: 200, 5: 300, 6: 250, 7: 110, 8: 35, 9: 5}


def random_rules(rng: Random) -> Rules:
    most = rng.choice([1, 2, 3, 3, 6, 9])
    points = Points.by_rank(rng.choice([0, rng.randint(0, most), most]) for _ in range(10))
    return replace(BRITANNICA, points=points, last_trick=rng.choice([0, 1, 3, rng.randint(0, 30)]))


def random_ending(rng: Random, rules: Rules, tricks: int) -> Position:
    """Make an ending, at a lead or inside a trick. Some have few suits, to make those long."""
    suits = rng.choice([4, 4, 4, 3, 2])
    cards = rng.sample(PACK[: max(10 * suits, 3 * tricks)], 3 * tricks)
    deal = Deal((Hand(cards[0::3]), Hand(cards[1::3]), Hand(cards[2::3])))
    position = deal.start(rng.choice(list(Seat)), rules=rules, leader=rng.choice(list(Seat)))
    position = replace(position, discard_points=rng.randrange(8))
    for _ in range(rng.choice([0, 0, 1, 2])):
        position = position.play(rng.choice(position.legal_cards))
    return position


@cache
def _solvers() -> tuple[Solver, Yardstick]:
    return Solver(jobs=1), Yardstick()


def _compare_endings(seed: int, batch: int) -> Counter[int]:
    """Compare endings with one uncleared table, so that its entries meet other point values."""
    rng, (solver, yardstick) = Random(f"{seed} {batch}"), _solvers()
    sizes = rng.choices(list(TRICKS), list(TRICKS.values()), k=BATCH)
    for number, tricks in enumerate(sizes):
        if number % ENDINGS_A_TABLE == 0:
            rules = random_rules(rng)
        position = random_ending(rng, rules, tricks)
        _agree(position, solver.value(position), yardstick.solve(position).value)
    return Counter(sizes)


def _compare_deals(seed: int, deals: int) -> None:
    rng, solver, rules = Random(seed), Solver(jobs=1), TRICK_RULES
    positions = [Deal.random(rng).start(rng.choice(list(Seat)), rules=rules) for _ in range(deals)]
    for position, theirs in zip(positions, dds_tricks(positions), strict=True):
        _agree(position, solver.value(position), 3 * theirs.value)


def _agree(position: Position, ours: int, theirs: int) -> None:
    if ours != theirs:
        raise click.ClickException(f"the engine says {ours} and its peer {theirs} for {position}")


@click.command()
@click.option("--endings", default=1_000_000, show_default=True)
@click.option("--deals", default=10_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", default=all_cores())
def main(endings: int, deals: int, seed: int, jobs: int) -> None:
    """Compare the engine with its peers, and exit with status 1 at the first disagreement."""
    _compare_deals(seed, deals)
    print(f"{deals:,} trick counts agree with DDS.", flush=True)
    with ProcessPoolExecutor(jobs) as pool:
        batches = pool.map(partial(_compare_endings, seed), range(-(-endings // BATCH)))
        sizes = sum(batches, Counter[int]())
    print(f"{sizes.total():,} endings agree with the yardstick. By tricks:")
    print(", ".join(f"{tricks}: {count:,}" for tricks, count in sorted(sizes.items())))


if __name__ == "__main__":
    main()
