"""Advice from one's own seat: on the bid, the exchange or the next card."""

from typing import Any

from calabresella.bot.advice import advise, advise_card
from calabresella.game import Contract, Seat
from calabresella.game.auction import parse_bids
from calabresella.views.advice import advice_blocks, card_blocks
from calabresella.views.blocks import blocks_data
from calabresella.views.data.common import Data
from calabresella.web.api.entry import observation
from calabresella.web.api.request import Config, Request, share_done

_SAMPLES = 1000
"""Fixed work, since a time limit would leave a slow phone with too few to rely on."""


def on_card(config: Config, request: Request) -> Data:
    now = observation(request.read(dict[str, str]), config)
    advice = advise_card(now, samples=_SAMPLES, solver=request.solver)
    return {"blocks": blocks_data(card_blocks(advice))}


def on_bid(config: Config, request: Request) -> Data:
    bids = request.read(dict[str, str]).get("auction")
    return _on_hand(config, request, auction=parse_bids(bids) if bids else None)


def on_exchange(config: Config, request: Request) -> Data:
    """Return what to take or discard, once the player has seen the stock."""
    told = request.read(dict[str, str])
    contract = Contract.parse(told["contract"]) if "contract" in told else None
    shown = {key.replace("-", "_"): told.get(key) for key in ("call", "give", "put-out", "stock")}
    known = {told["from"]: told["call"]} if {"from", "call"} <= told.keys() else None
    contract = config.rules_named(told.get("rules")).contract_for(contract)
    return _on_hand(config, request, contract=contract, known=known, **shown)


def _on_hand(config: Config, request: Request, **seen: Any) -> Data:
    """Return the advice, with its contract and its call if the discard must wait for the stock."""
    told = request.read(dict[str, str])
    advice = advise(
        told.get("hand", ""),
        Seat.parse(told.get("seat", "first")),
        rules=config.rules_named(told.get("rules")),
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
