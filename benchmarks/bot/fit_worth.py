"""Fits `Worth` to solved deals, each after several exchanges, good and bad."""

from collections.abc import Iterator
from random import Random

import numpy as np

from calabresella.analysis.rule_of_thumb import likely_soloist, rule_of_thumb, usefulness
from calabresella.bot.layouts import bits
from calabresella.bot.worth import Worth
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, FOSTER, Deal, Exchange, Hand, Seat

EXCHANGES = 5
_DEAL_SHARE = 0.7
"""So much of a deal's mean is taken off, since the lie of the other hands is mostly noise."""
_RIDGE = 2.0


def solved(number: int, solver: Solver) -> Iterator[tuple[dict[str, float], int]]:
    """The features and the value of one deal, as it stands and after other exchanges."""
    rng = Random(f"worth {number}")
    deal, rules = Deal.random(rng), (BRITANNICA, FOSTER)[number % 2]
    soloist = likely_soloist(deal) if number % 5 else Seat.SECOND
    worth = Worth(rules, soloist is Seat.FIRST)
    usual = rule_of_thumb(deal, soloist)
    pool = deal.exchange_rules(soloist, rules.terms()).pool(usual.call, usual.give)
    for noise in (0, 2, 4, 6, 10):
        doubts = {card: min(usefulness(card, pool), 20) + rng.gauss(0, noise) for card in pool}
        discard = Hand(sorted(pool, key=doubts.__getitem__)[:4])
        is_dealt = discard == deal.stock or not noise
        exchange = None if is_dealt else Exchange(discard, usual.call, usual.give)
        start = deal.start(soloist, exchange, rules=rules)
        out = deal.stock if is_dealt else discard
        yield worth.features(bits(start.hand(soloist)), bits(out)), solver.value(start)


def fit(deals: int) -> dict[str, float]:
    solver = Solver(1, 32)
    rows = [row for number in range(deals) for row in solved(number, solver)]
    names = sorted({name for features, _ in rows for name in features})
    table = np.array([[*(each.get(name, 0) for name in names), value] for each, value in rows])
    by_deal = table.reshape(deals, EXCHANGES, -1)
    within = (by_deal - _DEAL_SHARE * by_deal.mean(1, keepdims=True)).reshape(len(rows), -1)
    x, y = within[:, :-1], within[:, -1]
    ridge = np.diag([0 if name == "suit" else _RIDGE for name in names])
    weights = np.linalg.solve(x.T @ x + ridge, x.T @ y)
    print(f"Error in points: {np.std(table[:, :-1] @ weights - table[:, -1]):.2f}")
    return dict(zip(names, weights.tolist(), strict=True))
