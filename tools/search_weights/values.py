"""Fits the estimate of an exchange: a weight for each feature of a suit, by ridge regression."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from scipy.sparse.linalg import lsqr

from calabresella.engine._search import TURN_FEATURES, WEIGHT_ROWS
from calabresella.engine.exchange.best import Choices
from calabresella.engine.threads import Worker
from calabresella.game import BRITANNICA, FOSTER, Deal, Seat

CHOICES_A_DEAL = 8
# Only differences within a deal matter, so most of the deal's own mean is taken off.
CENTRING, DAMPING = 0.9, 3

Valued = tuple[csr_array, NDArray[np.float64]]
"""The features and the values of some choices of one deal."""


def valued_choices(worker: Worker, seed: str) -> Valued:
    rng = Random(seed)
    deal, soloist, rules = (
        Deal.random(rng),
        rng.choice(list(Seat)),
        rng.choice([BRITANNICA, FOSTER]),
    )
    trades = Choices.of(deal, soloist, rules, None, None, None, None).trades
    features, values, guess = [], [], None
    for trade in rng.choices(trades, k=CHOICES_A_DEAL):
        query = trade.group(rng.choice(trade.shapes())).lowest().query()
        # A prize of 1 keeps the target within reach, as `features` requires.
        shared = worker.searcher.features(query.points, query.hands, query.leader, b"", 1, 1)[1]
        features.append(np.bincount(shared[TURN_FEATURES:], minlength=WEIGHT_ROWS))
        values.append(guess := worker.merit(query, guess))
    return csr_array(_centred(features)), _centred(values)


def _centred(rows: Sequence[object]) -> NDArray[np.float64]:
    array = np.array(rows, np.float64)
    return array - CENTRING * array.mean(axis=0)


def fit(deals: Sequence[Valued]) -> NDArray[np.float64]:
    features, values = zip(*deals, strict=True)
    return lsqr(vstack(features), np.concatenate(values), damp=DAMPING)[0]


def loss(weights: NDArray[np.float64], deals: Sequence[Valued]) -> float:
    """The points by which the most promising of a deal's choices falls short of the best."""
    return np.mean([values.max() - values[(rows @ weights).argmax()] for rows, values in deals])
