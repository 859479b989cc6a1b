"""Rating a play puzzle from 1 to 5 by how hard its key card is to see.

The length of the play does not count. No person has checked the ratings.
"""

import math
from bisect import bisect
from itertools import accumulate

from calabresella.analysis.policies import careful_player, is_master, is_safe
from calabresella.engine import NetworkView, oddness
from calabresella.game import GameState, Hand, Position, Rank
from calabresella.puzzles.model import Origin
from calabresella.puzzles.proving.prover import Line

_SPREAD = 0.04
"""A card that the network scores so much lower is taken to be e times less likely."""
_USUAL_ODDS = 30

# Each measure adds one to the difficulty for each of its steps that it reaches.
_CHOICES = (3, 5)
_TRICKS_AHEAD = (2, 4, 6)
_MISSES = (50, 90)
_DIFFICULTY_OF_LEVELS = (2, 4, 5, 6)


def play_level(answers: Hand, plan: Line, refutation: Line, odds: int | None) -> int:
    """Rates a card by how odd it looks, its rivals, how late its gain shows, and who misses it."""
    position = plan.start
    misses = bisect(_MISSES, 100 - (_USUAL_ODDS if odds is None else odds))
    if _is_plain_ace(position, plan):
        return 2 if misses else 1
    # To throw the one loser from a hand of winners takes little thought, however high it is.
    losers = [card for card in position.hand(position.seat_in_turn) if card not in plan.winners]
    if losers == [key := plan.cards[0]] and plan.is_thrown(key) and not is_master(position, key):
        return 2
    difficulty = (
        max(oddness(position, answers[-1]), careful_player(position) not in answers)
        + bisect(_CHOICES, len(position.interchangeable()))
        + bisect(_TRICKS_AHEAD, _tricks_ahead(plan, refutation))
        + misses
    )
    return 1 + bisect(_DIFFICULTY_OF_LEVELS, difficulty)


def odds_of(answers: Hand, position: Position, origin: Origin) -> int:
    """In how many of a hundred tries the network plays an answer, from what its seat has seen."""
    game = GameState.from_record(origin.record(position, position.contract))
    scores = NetworkView(game.seen_by(position.seat_in_turn)).scores()
    best = max(scores.values())
    weights = {
        group[0]: math.exp((scores[group[-1]] - best) / _SPREAD)
        for group in position.interchangeable()
    }
    found = sum(weight for card, weight in weights.items() if card in answers)
    return round(100 * found / sum(weights.values()))


def _is_plain_ace(position: Position, plan: Line) -> bool:
    """Whether the answer is an ace that goes into a trick which its side can be seen to win."""
    card = plan.cards[0]
    is_scored = card.rank is Rank.ACE and plan.scorer(card) is plan.side(card)
    return is_scored and is_safe(position, plan.winners[0])


def _tricks_ahead(plan: Line, refutation: Line) -> int:
    """How many tricks must be played before the right card stays ahead of the wrong one."""
    us = plan.side(plan.cards[0])

    def leads(line: Line) -> list[int]:
        gains = (
            one.points * (1 if line.start.side(one.winner) is us else -1) for one in line.tricks
        )
        return list(accumulate(gains))

    pairs = enumerate(zip(leads(plan), leads(refutation), strict=True), 1)
    return max((number for number, (right, wrong) in pairs if right <= wrong), default=0)
