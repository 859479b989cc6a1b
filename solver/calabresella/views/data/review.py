"""A reviewed game with its auction, and a deal that was passed out, as JSON and CSV."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Record, Seat
from calabresella.views.data.analyses import par_data
from calabresella.views.data.common import (
    ASSUMED_COLUMNS,
    GAME_COLUMNS,
    Data,
    Form,
    choice_data,
    deal_data,
    game_cells,
    question_cells,
    record_data,
    result_data,
)

if TYPE_CHECKING:
    from calabresella.analysis.auction_review import AuctionReview
    from calabresella.views.answers import PassedOut, Reviewed

_COLUMNS = (
    *("deal", "rules", "contract", "soloist", "value", "points", "payment", "finished"),
    "exchange_cost",
    *(f"{seat}_cost" for seat in Seat),
    "mistakes",
    "decisive",
    "proved",
    "exchange_payment_cost",
    *(f"{seat}_payment_cost" for seat in Seat),
    *("auction", "par_soloist", "par_contract"),
    *(f"{seat}_bid_cost" for seat in Seat),
    "pack",
    *GAME_COLUMNS,
    *ASSUMED_COLUMNS,
)


def review_data(record: Record, review: Review) -> Data:
    return {
        **record_data(record),
        "assumed": record.assumed,
        "value": review.opening.points,
        **result_data(record.rules, review.result),
        "finished": review.is_finished,
        "proved": review.proved,
        "exchange": _exchange_data(review.exchange) if review.exchange else None,
        "plays": [_play_data(play) for play in review.plays],
        "costs": review.costs,
        "payment_costs": review.payment_costs,
        "decisive": _decisive(review),
    }


def reviewed_data(record: Record, answer: Reviewed) -> Data:
    data = review_data(record, answer.review) | auction_data(record, answer.auction)
    for play in data["plays"]:
        if explanation := answer.explanations.get(play["card"]):
            play["explanation"] = str(explanation.text)
            play["claims"] = [claim.as_json() for claim in explanation.claims]
    return data


def reviewed_cells(record: Record, answer: Reviewed) -> Data:
    review = answer.review
    return review_data(record, review) | {
        "exchange_cost": review.exchange.cost if review.exchange else None,
        **{f"{seat}_cost": cost for seat, cost in review.costs.items()},
        "exchange_payment_cost": review.exchange.payment_cost if review.exchange else None,
        **{f"{seat}_payment_cost": cost for seat, cost in (review.payment_costs or {}).items()},
        **game_cells(record),
        **auction_cells(answer.auction),
        "mistakes": {play.card: play.cost for play in review.mistakes},
    }


def _exchange_data(exchange: ExchangeReview) -> Data:
    return {
        "cost": exchange.cost,
        "payment_cost": exchange.payment_cost,
        "call_cost": exchange.call_cost,
        **choice_data(exchange.made),
        "best": choice_data(exchange.best),
        "best_for_call": choice_data(exchange.best_for_call),
        "proved": exchange.proved,
    }


def _play_data(play: Play) -> Data:
    return {
        "trick": play.trick,
        "seat": play.seat,
        "card": play.card,
        "points": play.points,
        "payment": play.after.payment,
        "cost": play.cost,
        "payment_cost": play.payment_cost,
        "best": list(play.best),
    }


def _decisive(review: Review) -> str | None:
    step = review.decisive
    return "exchange" if isinstance(step, ExchangeReview) else step.card if step else None


def auction_data(record: Record, review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    bids = [
        {"seat": bidding.seat, "bid": bidding.bid, "best": bidding.best, "cost": bidding.cost}
        for bidding in review.bids
    ]
    par = par_data(record.rules, review.table)
    return {"auction": {"bids": bids, "par": par, "proved": review.table.proved}}


def auction_cells(review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    par = review.table.par
    return {
        "auction": review.auction.bids,
        "par_soloist": par and par.soloist,
        "par_contract": par and par.contract,
        **{f"{bidding.seat}_bid_cost": bidding.cost for bidding in review.bids},
    }


def passed_out_data(record: Record, answer: PassedOut) -> Data:
    unplayed = {"passed_out": True, "soloist": None, "points": None, "payment": 0}
    return deal_data(record) | unplayed | auction_data(record, answer.auction)


def _passed_out_cells(record: Record, answer: PassedOut) -> Data:
    return passed_out_data(record, answer) | question_cells(record) | auction_cells(answer.auction)


REVIEW = Form(reviewed_data, _COLUMNS, reviewed_cells)
PASSED_OUT = Form(passed_out_data, (), _passed_out_cells)
