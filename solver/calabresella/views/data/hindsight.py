"""A review from each player's own seat as data: what it adds to the plain one."""

from calabresella.bot.review import (
    ExchangeJudgement,
    HiddenReview,
    HiddenVerdict,
    Judgement,
)
from calabresella.game import Record, Seat
from calabresella.views.data.common import Data, Form
from calabresella.views.data.review import REVIEW
from calabresella.views.debrief import Debrief
from calabresella.views.hindsight import errors_by_seat, remarkable

_DIGITS = 3
_CARDS_OF = {
    HiddenVerdict.ERROR: "errors",
    HiddenVerdict.UNLUCKY: "unlucky",
    HiddenVerdict.LUCKY: "lucky",
}
_COLUMNS = ("exchange_verdict", *(f"{seat}_errors" for seat in Seat), *_CARDS_OF.values())


def hindsight_data(record: Record, debrief: Debrief) -> Data:
    data, hidden = REVIEW.data(record, debrief), _hidden(debrief)
    for play, judgement in zip(data["plays"], hidden.plays, strict=True):
        play |= _judgement_data(judgement) if judgement else {"verdict": None, "wise": None}
    if hidden.exchange:
        data["exchange"] |= _exchange_data(hidden.exchange)
    return data | {"errors": errors_by_seat(hidden)}


def hindsight_cells(record: Record, debrief: Debrief) -> Data:
    hidden = _hidden(debrief)
    return REVIEW.cells(record, debrief) | {
        "exchange_verdict": hidden.exchange and hidden.exchange.verdict,
        **{f"{seat}_errors": count for seat, count in errors_by_seat(hidden).items()},
        **{
            column: [each.play.card for each in remarkable(hidden) if each.verdict is verdict]
            for verdict, column in _CARDS_OF.items()
        },
    }


def _hidden(debrief: Debrief) -> HiddenReview:
    assert debrief.hidden, "this form is for a game that was judged from each seat"
    return debrief.hidden


def _judgement_data(judgement: Judgement) -> Data:
    data: Data = {"verdict": judgement.verdict, "wise": list(judgement.wise)}
    if not (advice := judgement.advice):
        return data
    own = advice.of(judgement.play.card)
    return data | {
        "points_behind": round(judgement.behind, _DIGITS),
        "behind": round(own.behind, _DIGITS),
        "behind_stderr": round(own.behind_stderr, _DIGITS),
        "samples": advice.samples,
    }


def _exchange_data(judged: ExchangeJudgement) -> Data:
    wise = {
        "call": judged.call,
        "give": judged.give,
        "put_out": list(judged.put_out),
        "take": judged.take and list(judged.take),
    }
    return {
        "verdict": judged.verdict,
        "wise": wise,
        "behind": round(judged.behind, _DIGITS),
        "behind_stderr": round(judged.stderr, _DIGITS),
    }


HINDSIGHT: Form[Debrief] = Form(hindsight_data, (*REVIEW.columns, *_COLUMNS), hindsight_cells)
