"""Fits the move order's network, so that the card with the best score is cheap to search."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from benchmarks.fitting.samples import Sample
from calabresella.engine._search import WEIGHT_COLUMNS, WEIGHT_ROWS

Floats = NDArray[np.float32]
BATCH, RATE, DECAY, ENTROPY = 2048, 0.01, 0.1, 0.1
SCALE = 128
"""The engine's whole numbers are the weights times this."""


@dataclass(frozen=True, slots=True)
class Batch:
    shared: csr_array
    own: csr_array
    turns: csr_array
    """Which cards belong to which sample."""
    outputs: NDArray[np.int32]
    regrets: Floats
    """For each card, the logarithm of its cost over the least."""
    importance: Floats

    @staticmethod
    def of(samples: Sequence[Sample]) -> "Batch":
        ends = np.cumsum([len(sample.costs) for sample in samples])
        turns = [range(end - len(one.costs), end) for one, end in zip(samples, ends, strict=True)]
        importance = np.array([min(one.costs) ** 0.2 for one in samples], np.float32)
        regrets = [cost / min(one.costs) for one in samples for cost in one.costs]
        return Batch(
            _ones([one.shared for one in samples], WEIGHT_ROWS),
            _ones([rows for one in samples for rows in one.own], WEIGHT_ROWS),
            _ones(turns, ends[-1]),
            np.array([one.output for one in samples], np.int32),
            np.log(regrets, dtype=np.float32),
            importance / importance.sum(),
        )

    def spread(self, by_sample: Floats) -> Floats:
        return np.repeat(by_sample, np.diff(self.turns.indptr), axis=0)

    def scores(self, weights: Floats) -> tuple[Floats, Floats]:
        """The hidden layer, and each card's score less the best of its sample."""
        hidden = np.maximum(self.spread(self.shared @ weights) + self.own @ weights, 0)
        scores = np.einsum("ij,ij->i", hidden, self.spread(weights[self.outputs]))
        return hidden, scores - self.spread(np.maximum.reduceat(scores, self.turns.indptr[:-1]))

    def regret(self, weights: Floats) -> float:
        first = self.scores(weights)[1] == 0
        return float(self.importance @ (self.turns @ (self.regrets * first) / (self.turns @ first)))

    def gradient(self, weights: Floats) -> Floats:
        """Of the expected regret, less some entropy, if cards are drawn by their scores."""
        hidden, scores = self.scores(weights)
        chances = np.exp(scores)
        chances /= self.spread(self.turns @ chances)
        losses = self.regrets + ENTROPY * scores
        expected = self.spread(self.turns @ (chances * losses))
        slopes = (chances * (losses - expected) * self.spread(self.importance))[:, None]
        inward = slopes * self.spread(weights[self.outputs]) * (hidden > 0)
        gradient = self.own.T @ inward + self.shared.T @ (self.turns @ inward)
        np.add.at(gradient, self.outputs, self.turns @ (slopes * hidden))
        return gradient


def _ones(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


def batches(samples: Iterable[Sample]) -> Iterator[Batch]:
    rest = iter(samples)
    while some := list(islice(rest, BATCH)):
        yield Batch.of(some)


def fit(data: Sequence[Batch], epochs: int) -> Floats:
    """Adam, with a rate that falls to nothing."""
    rng, shape = np.random.default_rng(1), (WEIGHT_ROWS, WEIGHT_COLUMNS)
    weights = np.zeros(shape, np.float32)
    used = np.unique(np.concatenate([np.r_[one.shared.indices, one.own.indices] for one in data]))
    weights[used] = rng.normal(0, 0.03, (len(used), WEIGHT_COLUMNS))
    weights[np.concatenate([one.outputs for one in data])] = np.resize([0.7, -0.7], WEIGHT_COLUMNS)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    order = np.concatenate([rng.permutation(len(data)) for _ in range(epochs)])
    for step, number in enumerate(order.tolist(), 1):
        gradient, rate = data[number].gradient(weights), RATE * (1 - step / len(order))
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.999**step)) + 3e-5
        weights -= rate * (mean / (1 - 0.9**step) / spread + DECAY * weights)
    return weights
