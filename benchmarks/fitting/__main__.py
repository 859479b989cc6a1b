"""The commands that write engine/fitted. Their deals are seeded apart from the benchmark's."""

import zlib
from pathlib import Path
from random import Random
from statistics import fmean

import click
import numpy as np
from numpy.typing import ArrayLike

from benchmarks.fitting import network, values
from benchmarks.fitting.samples import Sampler
from calabresella.engine.lane import Lane
from calabresella.engine.promise import A_POINT
from calabresella.engine.weights import FOLDER, fitted
from calabresella.game import BRITANNICA, FOSTER

COUNTS = {"points": [BRITANNICA, FOSTER], "tricks": [BRITANNICA.counting_tricks()]}

folder_option = click.option("--out", type=Path, default=FOLDER, help="The folder to write in.")


def save(weights: ArrayLike, file: Path) -> None:
    file.write_bytes(zlib.compress(np.rint(weights).astype("<i2").tobytes(), 9))


@click.group()
def main() -> None:
    """Fit the weights that make the search quick."""


@main.command()
@click.argument("count", type=click.Choice(list(COUNTS)))
@click.option("--rounds", default=40, show_default=True, help="Of about five seconds each.")
@click.option("--epochs", default=10, show_default=True)
@folder_option
def order(count: str, rounds: int, epochs: int, out: Path) -> None:
    """The move order, from costs measured under the weights in use."""
    data = [_round(count, number) for number in range(rounds)]
    test = [batch for number in (-1, -2) for batch in _round(count, number)]
    weights = network.fit([batch for batches in data for batch in batches], epochs)
    in_use = np.reshape(fitted(count), weights.shape).astype(np.float32) / network.SCALE
    for name, tried in (("in use", in_use), ("new", weights)):
        print(f"Regret on other deals, {name}: {fmean(one.regret(tried) for one in test):.3f}")
    save(weights * network.SCALE, out / f"{count}.bin")


@main.command()
@click.option("--deals", default=1500, show_default=True)
@folder_option
def promise(deals: int, out: Path) -> None:
    """The guess at an exchange's value. New weights change which of equal choices is shown."""
    lane = Lane(64 << 20, lambda: None)
    data = [values.valued_choices(lane, f"promise {number}") for number in range(deals)]
    tested = deals // 10
    weights = values.fit(data[tested:])
    for name, tried in (("no weights", 0 * weights), ("new", weights)):
        print(f"Points lost on other deals, {name}: {values.loss(tried, data[:tested]):.2f}")
    save(weights * A_POINT, out / "promise.bin")


def _round(count: str, number: int) -> list[network.Batch]:
    samples = list(Sampler(f"order {number}", COUNTS[count]).samples())
    Random(number).shuffle(samples)
    return list(network.batches(samples))


if __name__ == "__main__":
    main()
