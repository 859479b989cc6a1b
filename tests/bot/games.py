"""Games under every contract, and other games that look the same from a seat."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from calabresella.bot.bots import Bot
from calabresella.formats.deal_files import read_game
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Contract,
    Deal,
    GameState,
    Hand,
    IllegalError,
    Record,
    Seat,
    Sight,
)
from calabresella.game.state import play_out
from tools.played_deals import likely_soloist

GAMES = {
    "britannica": (BRITANNICA, None),
    "foster": (FOSTER, None),
    **{contract.value: (TERZIGLIO, contract) for contract in Contract},
}


_HOUSE = replace(TERZIGLIO, stock_shown=True, soloist_leads=True, discard_to_soloist=True)
HOUSE_GAMES = {f"house {contract}": (_HOUSE, contract) for contract in Contract}


@cache
def finished(game, seed=0):
    rules, contract = (GAMES | HOUSE_GAMES)[game]
    deal = Deal.random(Random(f"{game} {seed}"))
    record = Record(deal=deal, rules=rules, contract=contract, soloist=likely_soloist(deal))
    return play_out(GameState.from_record(record), dict.fromkeys(Seat, Bot(strength="beginner")))


def case(name):
    return read_game(Path(__file__).with_name("cases") / f"{name}.txt")


def cut(record, cards):
    return replace(record, play=record.play[:cards])


def seen_by(record, seat=None):
    return GameState.from_record(record).seen_by(seat or record.position().to_play)


def swap(record, one, other):
    """The game in which two cards have changed places, or None if it is not legal."""

    def changed(cards):
        return Hand({one: other, other: one}.get(card, card) for card in cards)

    twin = replace(
        record,
        deal=Deal(tuple(map(changed, record.deal.hands))),
        give=record.give and changed([record.give])[0],
        discard=record.discard and changed(record.discard),
    )
    try:
        twin.position()
    except IllegalError:
        return None
    return twin


def shown(record, seat):
    """The cards that a seat has laid eyes on, straight from the rules."""
    cards = {*record.deal.hand(seat), *record.play, record.call}
    if seat in (record.soloist, record.deal.holder(record.call)):
        cards.add(record.give)
    sight = record.terms.stock_seen_by
    if sight is Sight.EVERYONE or (sight is Sight.SOLOIST and seat is record.soloist):
        cards.update(record.deal.stock)
    return cards


def lookalike(record, seat, rng):
    """The game with the cards that `seat` has not seen shuffled about."""
    pack = [*record.deal.stock, *(card for each in Seat for card in record.deal.hand(each))]
    unseen = [card for card in pack if card not in shown(record, seat)]
    for _ in range(40):
        record = swap(record, *rng.sample(unseen, 2)) or record
    return record
