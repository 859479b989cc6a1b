"""Commands that fit the search's weights. Their deals differ from those of the benchmarks."""

from array import array
from collections.abc import Sequence
from pathlib import Path
from random import Random

import click
import numpy as np
from numpy.typing import ArrayLike

from calabresella.engine._search import A_POINT
from calabresella.engine.query import query_for
from calabresella.engine.threads import WEIGHTS_FOLDER, Worker, fitted, searcher_type
from calabresella.game import BRITANNICA, FOSTER, Deal, Rules, Seat
from tools.search_weights import network, values
from tools.search_weights.checksum import feature_checksum
from tools.search_weights.samples import Sampler
from tools.trick_rules import TRICK_RULES

COUNTS = {"points": [BRITANNICA, FOSTER], "tricks": [TRICK_RULES]}
TABLE, TEST_DEALS = 128 << 20, 1000

folder_option = click.option(
    "--out", type=Path, default=WEIGHTS_FOLDER, help="The folder to write in."
)


def whole(weights: ArrayLike) -> "array[int]":
    return array("h", np.rint(weights).astype(np.int16).tobytes())


def save(weights: ArrayLike, file: Path) -> None:
    file.write_bytes(feature_checksum() + np.rint(weights).astype("<i2").tobytes())


@click.group()
def main() -> None:
    """Fit the weights that make the search quick."""


@main.command()
@click.argument("count", type=click.Choice(list(COUNTS)))
@click.option("--rounds", default=250, show_default=True, help="Of a few seconds each.")
@click.option("--epochs", default=20, show_default=True)
@folder_option
def order(count: str, rounds: int, epochs: int, out: Path) -> None:
    """Fit the move ordering, from search costs measured under the weights in use."""
    weights = network.fit(_samples(count, rounds), epochs)
    for name, tried in (("in use", fitted(count)), ("new", whole(weights * network.SCALE))):
        print(f"Mean nodes for a fresh deal, {name}: {_mean_nodes(tried, COUNTS[count]):,.0f}")
    save(weights * network.SCALE, out / f"{count}.bin")


@main.command()
@click.option("--deals", default=1500, show_default=True)
@folder_option
def estimate(deals: int, out: Path) -> None:
    """Fit the guess at a deal's value. New weights change which of equal choices is shown."""
    worker = Worker(TABLE, lambda: None)
    data = [values.valued_choices(worker, f"estimate {number}") for number in range(deals)]
    tested = deals // 10
    weights = values.fit(data[tested:])
    for name, tried in (("no weights", 0 * weights), ("new", weights)):
        print(f"Points lost on other deals, {name}: {values.loss(tried, data[:tested]):.2f}")
    save(weights * A_POINT, out / "estimate.bin")


def _mean_nodes(weights: "array[int]", rules: Sequence[Rules]) -> float:
    rng, worker = Random("order test"), Worker(TABLE, lambda: None)
    worker.searcher = searcher_type()(TABLE, weights, weights, fitted("estimate"), lambda: None)
    for _ in range(TEST_DEALS):
        position = Deal.random(rng).start(rng.choice(list(Seat)), rules=rng.choice(rules))
        worker.searcher.clear()
        worker.merit(query_for(position, cappotto=False))
    return worker.searcher.nodes / TEST_DEALS


def _samples(count: str, rounds: int) -> network.Batch:
    samplers = (Sampler(f"order {number}", COUNTS[count]) for number in range(rounds))
    return network.Batch.joined([network.Batch.of(list(one.samples())) for one in samplers])


if __name__ == "__main__":
    main()
