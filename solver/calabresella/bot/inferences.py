"""What a seat can tell about the cards that he does not see: for certain, and probably."""

from collections.abc import Iterator, Mapping
from typing import Any

from calabresella.bot.estimates import Evaluation
from calabresella.engine import PLACES, Layouts, cards_at
from calabresella.game import Card, Hand, Rank, Seat, Side
from calabresella.game.observation import Observation
from calabresella.text import Message, msg

Chances = dict[Seat | None, float]
"""The chance of each place that a card can be in. None is the stock or the discard."""

_HIGH_RANKS = (Rank.THREE, Rank.TWO, Rank.ACE)
_MOST_LAYOUTS_COUNTED = 4000


def high_cards(
    evaluation: Evaluation[Any], known: Mapping[Card, Seat | None] | None = None
) -> dict[Card, Chances]:
    """Return the chances of each Three, Two and Ace whose place is in doubt."""
    layouts = evaluation.layouts[:_MOST_LAYOUTS_COUNTED]
    chances = evaluation.chances or [1 / len(layouts)] * len(layouts)
    found = {
        card: dict.fromkeys(places, 0.0)
        for card, places in Layouts(evaluation.observation, known).possible.items()
        if card.rank in _HIGH_RANKS and len(places) > 1
    }
    for layout, chance in zip(layouts, chances, strict=True):
        for place in PLACES:
            for card in found.keys() & cards_at(layout, place):
                found[card][place] += chance
    return found


def inferences(seen: Observation) -> tuple[Message, ...]:
    """Return the facts that are true of every layout that fits, each as a sentence."""
    layouts = Layouts(seen)
    return *_voids(seen), *_from_exchange(seen, layouts), *_by_elimination(seen, layouts)


def _voids(seen: Observation) -> Iterator[Message]:
    for seat, suit in seen.voids:
        if seat is not seen.seat:
            yield msg("{seat:cap} has no {suit}.", seat=seat, suit=suit)


def _from_exchange(seen: Observation, layouts: Layouts) -> Iterator[Message]:
    soloist = seen.soloist
    if seen.terms.exchanges and not seen.was_made:
        yield msg("No exchange is given, so the hands play as dealt and the stock is unseen.")
    if seen.give in layouts.places and seen.supplier is not seen.seat:
        yield msg("{seat:cap} has {card}, the give.", seat=seen.supplier, card=seen.give)
    if seen.side is Side.SOLOIST:
        return
    if cards := Hand(card for card in seen.take or () if card in layouts.places):
        yield msg("{seat:cap} has {cards}, taken from the stock.", seat=soloist, cards=cards)
    if seen.stock and seen.take and (cards := seen.stock.without(*seen.take)):
        yield msg("The discard has {cards}, left in the stock.", cards=cards)
    doubtful = [card for card in layouts.unseen if len(layouts.possible[card]) > 1]
    if seen.call in doubtful and seen.supplier:
        yield msg(
            "{seat:cap} called {card}: he has it, unless he discarded it.",
            seat=soloist,
            card=seen.call,
        )
    if cards := Hand(card for card in seen.implied if card in doubtful):
        yield msg("The call shows that {seat} was dealt {cards}.", seat=soloist, cards=cards)
    if cards := Hand(card for card in seen.stock or () if card in doubtful):
        yield msg("{seat:cap} picked up {cards} with the stock.", seat=soloist, cards=cards)


def _by_elimination(seen: Observation, layouts: Layouts) -> Iterator[Message]:
    """Name the cards whose place was in doubt at the first lead, and no longer is."""
    open_at_first = [card for card in layouts.places if len(seen.whereabouts[card]) > 1]
    for place in PLACES:
        cards = Hand(card for card in open_at_first if layouts.possible[card] == (place,))
        if cards and place:
            yield msg("{seat:cap} must have {cards}.", seat=place, cards=cards)
        elif cards:
            yield msg("The discard must have {cards}.", cards=cards)
