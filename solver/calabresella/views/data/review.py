"""A reviewed game as data."""

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Record, Seat
from calabresella.views.data.auction import AUCTION_COLUMNS, auction_cells, auction_data
from calabresella.views.data.common import (
    ASSUMED_COLUMNS,
    GAME_COLUMNS,
    Data,
    Form,
    choice_data,
    game_cells,
    record_data,
    result_data,
)
from calabresella.views.debrief import Debrief

_COLUMNS = (
    *("deal", "rules", "contract", "soloist", "value", "points", "payment", "finished"),
    "exchange_cost",
    *(f"{seat}_cost" for seat in Seat),
    "mistakes",
    "decisive",
    "proved",
    "exchange_payment_cost",
    *(f"{seat}_payment_cost" for seat in Seat),
    *AUCTION_COLUMNS,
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


def debrief_data(record: Record, debrief: Debrief) -> Data:
    data = review_data(record, debrief.review) | auction_data(record, debrief.auction)
    for play in data["plays"]:
        if explanation := debrief.explanations.get(play["card"]):
            play["explanation"] = str(explanation.text)
            play["claims"] = [claim.as_json() for claim in explanation.claims]
    return data


def debrief_cells(record: Record, debrief: Debrief) -> Data:
    review = debrief.review
    return review_data(record, review) | {
        "exchange_cost": review.exchange.cost if review.exchange else None,
        **{f"{seat}_cost": cost for seat, cost in review.costs.items()},
        "exchange_payment_cost": review.exchange.payment_cost if review.exchange else None,
        **{f"{seat}_payment_cost": cost for seat, cost in (review.payment_costs or {}).items()},
        **game_cells(record),
        **auction_cells(debrief.auction),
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


REVIEW: Form[Debrief] = Form(debrief_data, _COLUMNS, debrief_cells)
