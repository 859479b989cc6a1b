"""From one's own seat: what has been seen so far, and advice on the bid, exchange or next card."""

from typing import Any

from msgspec import Struct, field

from calabresella.bot.advice import advise
from calabresella.bot.card_advice import advise_card
from calabresella.game import Account, Contract, Observation, Pack, Record, Seat
from calabresella.game.auction import parse_bids
from calabresella.game.notation import UNKNOWN
from calabresella.views.advice import advice_blocks, card_blocks
from calabresella.views.blocks import blocks_data
from calabresella.views.data.common import Data
from calabresella.web.api.address import address_of
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request, complaint, share_done
from calabresella.web.pages.board import board_seen, moves_seen

_SAMPLES = 1000
"""Fixed work, since a time limit would leave a slow phone with too few to rely on."""


class _Told(Struct, forbid_unknown_fields=True):
    """What one player has entered. Cards have the French letters."""

    hand: str
    seat: str = "first"
    rules: str | None = None
    contract: str | None = None
    soloist: str = "first"
    auction: str | None = None
    call: str | None = None
    supplier: str | None = field(default=None, name="from")
    give: str | None = None
    put_out: str | None = field(default=None, name="put-out")
    stock: str | None = None
    take: str | None = None
    discard: str | None = None
    play: str | None = None

    def account(self, config: Config) -> Account:
        hands = [self.hand if seat is Seat.parse(self.seat) else UNKNOWN for seat in Seat]
        keys = ("contract", "soloist", "call", "give", "stock", "take", "discard", "play")
        texts = {key: getattr(self, key) for key in keys} | {"from": self.supplier}
        options = {key: text for key, text in texts.items() if text}
        rules = config.rules_named(self.rules)
        return Account.parse(" / ".join(hands), Pack.FRENCH, rules=rules, **options)

    def observation(self, config: Config) -> Observation:
        return self.account(config).seen_by(Seat.parse(self.seat))


def seen(config: Config, request: Request) -> Data:
    """The table after the cards entered, and those that the next player may hold."""
    now = request.read(_Told).observation(config)
    unplayed = [card for card in now.whereabouts if card not in now.play]
    held = [card for card in unplayed if now.to_act in now.whereabouts[card]]
    possible = [card for card in held if (now.to_act, card.suit) not in now.voids]
    playable = now.legal_cards if now.to_act is now.seat else possible
    return {"board": board_seen(now), "moves": moves_seen(now), "playable": playable}


def settled(config: Config, request: Request) -> Data:
    """The address of the whole game, which his cards and the play settle."""
    record = Record.of(request.read(_Told).account(config))
    record.position()
    notes = [complaint(note, request.voice) for note in record.warnings]
    return {"address": address_of(record, config), "notes": notes}


def on_card(config: Config, request: Request) -> Data:
    now = request.read(_Told).observation(config)
    advice = advise_card(now, samples=_SAMPLES, solver=request.solver)
    return {"blocks": blocks_data(card_blocks(advice))}


def on_bid(config: Config, request: Request) -> Data:
    told = request.read(_Told)
    auction = parse_bids(told.auction) if told.auction else None
    return _on_hand(config, request, told, auction=auction)


def on_exchange(config: Config, request: Request) -> Data:
    """Return what to take or discard, once the player has seen the stock."""
    told = request.read(_Told)
    contract = Contract.parse(told.contract) if told.contract else None
    shown = {key: getattr(told, key) for key in ("call", "give", "put_out", "stock")}
    known = {told.supplier: told.call} if told.supplier and told.call else None
    contract = config.rules_named(told.rules).contract_for(contract)
    return _on_hand(config, request, told, contract=contract, known=known, **shown)


def _on_hand(config: Config, request: Request, told: _Told, **seen: Any) -> Data:
    """Return the advice, with its contract and its call if the discard must wait for the stock."""
    advice = advise(
        told.hand,
        Seat.parse(told.seat),
        rules=config.rules_named(told.rules),
        samples=_SAMPLES,
        jobs=config.jobs,
        memory=max(config.memory // 2, 1),
        progress=request.progress(share_done),
        **seen,
    )
    terms, plan = advice.question.terms, advice.best.plan
    awaits = terms.exchanges and not (plan.put_out or plan.discard)
    return {
        "blocks": blocks_data(advice_blocks(advice)),
        "awaits_stock": {"contract": terms.contract, "call": plan.call} if awaits else None,
    }
