"""The bot's card: a race between the legal cards over likely layouts."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from math import inf, log
from random import Random

from calabresella.bot.cards import solved
from calabresella.bot.habits import card_odds
from calabresella.bot.layouts import Layouts
from calabresella.bot.results import CardResults, Draws, Measure
from calabresella.bot.sampling import drawn, every_layout
from calabresella.engine import Solver
from calabresella.game import PACK, Card, Result, Side
from calabresella.game.observation import Observation

_FIRST_ROUND = 6
_STRIDE = 20
"""Shorter than advice needs: layouts that are alike cost a little accuracy, and no honesty."""
_STAKE_IN_POINTS = 4
_DOUBT = 4.0
"""A card is kept while it is behind by no more than this over all layouts, whatever its spread."""


@dataclass(frozen=True, slots=True)
class Effort:
    layouts: tuple[int, ...]
    """The most that are solved, by the number of tricks left."""
    weighted: bool = True
    habit: float = 0.1
    """The points that a card gains for each unit of its log odds among careful players."""


def choose_card(
    seen: Observation, effort: Effort, rng: Random, solver: Solver, most_nodes: float = inf
) -> Card:
    """No further round begins once the solver has searched `most_nodes` in all."""
    layouts, results = Layouts(seen), CardResults(seen.side, seen.legal_cards)
    most, worth = effort.layouts[len(seen.hand)], _worth(seen)
    habits = {card: effort.habit * log(odds) for card, odds in card_odds(seen).items()}
    if layouts.count <= most:
        results.add(solved(layouts, every_layout(layouts, weighted=effort.weighted), solver))
        # Nothing is left to chance, so habit only settles ties.
        habits = {card: bonus / 100 for card, bonus in habits.items()}
        return _best(seen, results.measured(worth, Draws.ALL), habits)
    draws = drawn(layouts, rng, weighted=effort.weighted, stride=_STRIDE)
    while len(results.cards) > 1 and (done := round(results.weight)) < most:
        chunk = Counter(islice(draws, min(max(done // 2, _FIRST_ROUND), most - done)))
        results.add(solved(layouts, chunk, solver, results.cards))
        measure = results.measured(worth)
        best = _best(seen, measure, habits)
        results.cards = [
            c for c in results.cards if c is best or _may_win(measure, habits, best, c)
        ]
        if solver.nodes > most_nodes:
            break
    return best


def makes_no_difference(seen: Observation) -> bool:
    """Whether his legal cards have equal points and touch among the cards not yet played."""
    legal, points = seen.legal_cards, seen.rules.points
    gone = seen.play[: len(seen.play) - len(seen.trick)]
    between = (card for card in PACK[legal[0].order : legal[-1].order] if card not in gone)
    kinds = {(card.suit, points[card]) for card in legal}
    return len(kinds) == 1 and all(card in legal for card in between)


def _worth(seen: Observation) -> Callable[[Result], float]:
    """Points count even for a stake: a margin with open cards is what survives a wrong guess."""
    stake = seen.rules.stake(seen.contract) if seen.contract else 0
    rate = _STAKE_IN_POINTS / stake if stake else 0
    return lambda result: result.points + rate * (result.payment or 0)


def _best(seen: Observation, measure: Measure, habits: Mapping[Card, float]) -> Card:
    sign = 1 if seen.side is Side.SOLOIST else -1

    def merit(card: Card) -> tuple[float, int, int]:
        return sign * measure.mean(card) + habits[card], -seen.rules.points[card], card.rank

    return max(measure.values, key=merit)


def _may_win(measure: Measure, habits: Mapping[Card, float], best: Card, card: Card) -> bool:
    gap = measure.gap(best, card)
    behind = gap.value + habits[best] - habits[card]
    return behind < 1.5 * gap.stderr + _DOUBT / sum(measure.weights)
