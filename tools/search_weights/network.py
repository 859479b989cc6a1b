"""Fits the move order's network, so that the card with the best score is cheap to search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from calabresella.engine._search import WEIGHT_COLUMNS, WEIGHT_ROWS
from tools.search_weights.samples import Sample

Floats = NDArray[np.float32]
# These are tuned on node counts, not regret: smoother weights give more transpositions.
BATCH, RATE, DECAY, ENTROPY, IMPORTANCE = 2048, 0.004, 0.3, 0.02, 0.2
SCALE = 128
"""The engine's whole numbers are the weights times this."""


@dataclass(frozen=True)
class Batch:
    shared: csr_array
    own: csr_array
    sizes: NDArray[np.int64]
    """How many cards each sample has."""
    outputs: NDArray[np.int32]
    costs: Floats

    @staticmethod
    def of(samples: Sequence[Sample]) -> "Batch":
        return Batch(
            _ones([one.shared for one in samples]),
            _ones([rows for one in samples for rows in one.own]),
            np.array([len(one.costs) for one in samples]),
            np.array([one.output for one in samples], np.int32),
            np.array([cost for one in samples for cost in one.costs], np.float32),
        )

    @staticmethod
    def joined(parts: Sequence["Batch"]) -> "Batch":
        return Batch(
            vstack([part.shared for part in parts], "csr"),
            vstack([part.own for part in parts], "csr"),
            np.concatenate([part.sizes for part in parts]),
            np.concatenate([part.outputs for part in parts]),
            np.concatenate([part.costs for part in parts]),
        )

    def shuffled(self, rng: np.random.Generator) -> Iterator["Batch"]:
        """Yield shuffled minibatches, since samples made one after another are too alike."""
        order = rng.permutation(len(self.sizes))
        for samples in np.array_split(order, -(-len(order) // BATCH)):
            cards = self.turns[samples].indices
            yield Batch(
                self.shared[samples],
                self.own[cards],
                self.sizes[samples],
                self.outputs[samples],
                self.costs[cards],
            )

    @cached_property
    def turns(self) -> csr_array:
        """A sparse matrix with a row for each sample, and a 1 for each of its cards."""
        cards = np.arange(len(self.costs))
        return csr_array((np.ones_like(self.costs), cards, np.r_[0, self.sizes.cumsum()]))

    @cached_property
    def least_costs(self) -> Floats:
        return np.minimum.reduceat(self.costs, self.turns.indptr[:-1])

    @cached_property
    def regrets(self) -> Floats:
        """For each card, the logarithm of its cost over the least."""
        return np.log(self.costs / self.spread(self.least_costs))

    @cached_property
    def importance(self) -> Floats:
        return self.least_costs**IMPORTANCE / (self.least_costs**IMPORTANCE).sum()

    def spread(self, by_sample: Floats) -> Floats:
        return np.repeat(by_sample, self.sizes, axis=0)

    def scores(self, weights: Floats) -> tuple[Floats, Floats]:
        """Return the hidden layer, and each card's score less the best score in its sample."""
        hidden = np.maximum(self.spread(self.shared @ weights) + self.own @ weights, 0)
        scores = np.einsum("ij,ij->i", hidden, self.spread(weights[self.outputs]))
        return hidden, scores - self.spread(np.maximum.reduceat(scores, self.turns.indptr[:-1]))

    def gradient(self, weights: Floats) -> Floats:
        """Return the gradient of the expected regret, less an entropy bonus, under softmax play."""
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


def _ones(rows: Sequence[Sequence[int]]) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), WEIGHT_ROWS))


def fit(samples: Batch, epochs: int) -> Floats:
    """Train with Adam, at a learning rate that falls linearly to zero."""
    rng = np.random.default_rng(1)
    data = list(samples.shuffled(rng))
    weights = np.zeros((WEIGHT_ROWS, WEIGHT_COLUMNS), np.float32)
    used = np.flatnonzero(samples.shared.sum(axis=0) + samples.own.sum(axis=0))
    weights[used] = rng.normal(0, 0.03, (len(used), WEIGHT_COLUMNS))
    weights[np.unique(samples.outputs)] = np.resize([0.7, -0.7], WEIGHT_COLUMNS)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    order = np.concatenate([rng.permutation(len(data)) for _ in range(epochs)])
    for step, number in enumerate(order.tolist(), 1):
        gradient, rate = data[number].gradient(weights), RATE * (1 - step / len(order))
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.999**step)) + 3e-5
        weights -= rate * (mean / (1 - 0.9**step) / spread + DECAY * weights)
    return weights
