"""What a seat can be sure of about the cards that he does not see, in words."""

from collections.abc import Iterator

from calabresella.bot.layouts import DISCARD, Layouts, cards_of
from calabresella.game import Hand, Seat, Side
from calabresella.game.observation import Observation
from calabresella.game.seats import SEATS
from calabresella.text import Message, msg


def inferences(seen: Observation) -> tuple[Message, ...]:
    """Each is true of every layout that fits."""
    layouts = Layouts(seen)
    return *_voids(seen), *_from_exchange(seen, layouts), *_by_elimination(seen, layouts)


def _voids(seen: Observation) -> Iterator[Message]:
    for seat, suit in seen.voids:
        if seat is not seen.seat:
            yield msg("{seat:cap} has no {suit}.", seat=seat, suit=suit)


def _from_exchange(seen: Observation, layouts: Layouts) -> Iterator[Message]:
    soloist, exchange = seen.soloist, seen.exchange
    if seen.terms.exchanges and not exchange.was_made:
        yield msg("No exchange is given, so the hands play as dealt and the stock is unseen.")
    if seen.give in layouts.places and seen.supplier is not seen.seat:
        yield msg("{seat:cap} has {card}, the give.", seat=seen.supplier, card=seen.give)
    if seen.side is Side.SOLOIST:
        return
    if cards := Hand(card for card in seen.take or () if card in layouts.places):
        yield msg("{seat:cap} has {cards}, taken from the stock.", seat=soloist, cards=cards)
    if seen.stock and seen.take and (cards := seen.stock.without(*seen.take)):
        yield msg("The discard has {cards}, left in the stock.", cards=cards)
    doubtful = [card for card in layouts.unseen if len(layouts.possible(card)) > 1]
    if seen.call in doubtful and seen.supplier:
        yield msg(
            "{seat:cap} called {card}: he has it, unless he discarded it.",
            seat=soloist,
            card=seen.call,
        )
    if cards := Hand(card for card in exchange.implied if card in doubtful):
        yield msg("The call shows that {seat} was dealt {cards}.", seat=soloist, cards=cards)
    if cards := Hand(card for card in seen.stock or () if card in doubtful):
        yield msg("{seat:cap} picked up {cards} with the stock.", seat=soloist, cards=cards)


def _by_elimination(seen: Observation, layouts: Layouts) -> Iterator[Message]:
    """The cards whose place was in doubt at the first lead, and no longer is."""
    open_at_first = [card for card in layouts.places if len(seen.whereabouts[card]) > 1]
    settled = [0, 0, 0, 0]
    for card in open_at_first:
        if len(places := layouts.possible(card)) == 1:
            settled[places[0]] |= 1 << card.order
    for seat, held in zip(SEATS, settled[: len(Seat)], strict=True):
        if held:
            yield msg("{seat:cap} must have {cards}.", seat=seat, cards=cards_of(held))
    if settled[DISCARD]:
        yield msg("The discard must have {cards}.", cards=cards_of(settled[DISCARD]))
