"""What a card does at the table, as far as its player can tell. Hints and the coach both say it."""

from enum import Enum, auto

from calabresella.game import PACK, Card, Observation, Side
from calabresella.game.position import trick_winner, winning_card


class Motive(Enum):
    CASH = auto()
    """He leads a card that no card still in play can beat."""
    LEAD = auto()
    """He leads any other card."""
    WIN = auto()
    """He beats the cards on the table."""
    SUPPORT = auto()
    """He plays under his partner, who is winning the trick so far."""
    DUCK = auto()
    """He leaves the trick to an opponent, though he could beat him."""
    FOLLOW = auto()
    """He follows suit, and cannot beat the opponent."""
    THROW = auto()
    """He cannot follow suit, and an opponent is winning the trick so far."""


def motive_of(seen: Observation, card: Card) -> Motive:
    """Return what a card does, if the player whose turn it is plays it."""
    if not seen.trick:
        unplayed = set(PACK).difference(seen.hand, seen.play)
        held = (each for each in unplayed if seen.whereabouts[each] != {None})
        return Motive.LEAD if any(each.beats(card) for each in held) else Motive.CASH
    best = winning_card(seen.trick)
    if card.beats(best):
        return Motive.WIN
    if seen.side is Side.ALLIES and trick_winner(seen.trick, seen.leader) is not seen.soloist:
        return Motive.SUPPORT
    if card.suit is not best.suit:
        return Motive.THROW
    return Motive.DUCK if any(each.beats(best) for each in seen.legal_cards) else Motive.FOLLOW
