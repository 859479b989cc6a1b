"""Games as ordinary players would bid, exchange and play them."""

from collections.abc import Iterator
from random import Random

from calabresella.analysis.policies import club_player
from calabresella.engine import RandomGame
from calabresella.game import (
    Card,
    Deal,
    Exchange,
    Position,
    Rank,
    Side,
)
from calabresella.puzzles.making.wanted import Wanted
from calabresella.puzzles.model import (
    Goal,
)

_LOW_LEADS = 0.4


def random_game(wanted: Wanted, rng: Random) -> tuple[Deal, Exchange, Position]:
    """A random deal, the network's exchange for whoever wins its auction, and the first lead."""
    game = RandomGame(wanted.rules, wanted.contract, rng.getrandbits(64))
    return game.deal, game.exchange, game.start


def moments(
    wanted: Wanted, start: Position, rng: Random
) -> Iterator[tuple[Position, tuple[Card, ...]]]:
    """The positions that three ordinary players pass through while the game is still open."""
    position, played = start, list[Card]()
    goal = Goal(Side.SOLOIST, start.target)
    while position.to_play and position.tricks_left >= wanted.tricks.start:
        if not position.trick and goal.is_settled(position):
            return
        side = position.side(position.to_play)
        if wanted.allows_tricks(position.tricks_left) and wanted.allows_side(side):
            yield position, tuple(played)
        played.append(_ordinary_card(position, rng))
        position = position.play(played[-1])


def _ordinary_card(position: Position, rng: Random) -> Card:
    """The club player's card, or now and then a low lead, which sets the next hand a problem."""
    if not position.trick and rng.random() < _LOW_LEADS:
        lowest = {card.suit: card for card in position.legal_cards}.values()
        if low := [card for card in lowest if card.rank > Rank.ACE]:
            return rng.choice(low)
    return club_player(position)
