"""What a review from each player's own seat adds to the plain review's JSON and CSV."""

from collections.abc import Iterable
from functools import partial

from calabresella.bot.review import (
    CardJudgement,
    ExchangeJudgement,
    HiddenReview,
    HiddenVerdict,
    Judgement,
)
from calabresella.game import NO_CALL, Record, Seat, Stage
from calabresella.views.answers import Reviewed
from calabresella.views.data.common import Data, Form
from calabresella.views.hidden import errors_by_seat, remarkable

_DIGITS = 3
_CARDS_OF = {
    HiddenVerdict.ERROR: "errors",
    HiddenVerdict.UNLUCKY: "unlucky",
    HiddenVerdict.LUCKY: "lucky",
}
_COLUMNS = (
    "exchange_verdict",
    *(f"{seat}_errors" for seat in Seat),
    *_CARDS_OF.values(),
    *(f"{seat}_bid_verdict" for seat in Seat),
)
_KEY_OF_STEP = {
    Stage.CALL: "call",
    Stage.GIVE: "give",
    Stage.PUT_OUT: "put_out",
    Stage.DISCARD: "put_out",
    Stage.TAKE: "take",
}


def with_verdicts(plain: Form[Reviewed]) -> Form[Reviewed]:
    """Return the form of `review --hidden`, given the form of the plain review."""
    return Form(partial(_data, plain), (*plain.columns, *_COLUMNS), partial(_cells, plain))


def bids_data(bids: Iterable[Judgement]) -> Data:
    listed = [{"seat": each.seen.seat, "bid": each.move, **_move_data(each)} for each in bids]
    return {"bids": listed} if listed else {}


def bids_cells(bids: Iterable[Judgement]) -> Data:
    return {f"{each.seen.seat}_bid_verdict": each.verdict for each in bids}


def _data(plain: Form[Reviewed], record: Record, reviewed: Reviewed) -> Data:
    data, hidden = plain.data(record, reviewed), _hidden(reviewed)
    for play, judged in zip(data["plays"], hidden.plays, strict=True):
        play |= _card_data(judged) if judged else {"verdict": None, "wise": None}
    if hidden.exchange:
        data["exchange"] |= _exchange_data(hidden.exchange)
    return data | bids_data(hidden.bids) | {"errors": errors_by_seat(hidden)}


def _cells(plain: Form[Reviewed], record: Record, reviewed: Reviewed) -> Data:
    hidden = _hidden(reviewed)
    return plain.cells(record, reviewed) | {
        "exchange_verdict": hidden.exchange and hidden.exchange.verdict,
        **{f"{seat}_errors": count for seat, count in errors_by_seat(hidden).items()},
        **{
            column: [each.move for each in remarkable(hidden) if each.verdict is verdict]
            for verdict, column in _CARDS_OF.items()
        },
        **bids_cells(hidden.bids),
    }


def _hidden(reviewed: Reviewed) -> HiddenReview:
    assert reviewed.hidden, "this form is for a game that was judged from each seat"
    return reviewed.hidden


def _move_data(judged: Judgement) -> Data:
    return {
        "verdict": judged.verdict,
        "wise": judged.wise[0],
        "behind": round(judged.behind.value, _DIGITS),
        "behind_stderr": round(judged.behind.stderr, _DIGITS),
    }


def _card_data(judged: CardJudgement) -> Data:
    if len(judged.play.cards) == 1:
        return {"verdict": judged.verdict, "wise": list(judged.wise)}
    return _move_data(judged) | {
        "wise": list(judged.wise),
        "points_behind": round(judged.points_behind, _DIGITS),
        "samples": len(judged.evaluation.layouts) if judged.evaluation else 0,
    }


def _exchange_data(judged: ExchangeJudgement) -> Data:
    """`wise` is his own exchange up to his first bad step, and then the wise move for that step."""
    wise: Data = {"call": None, "give": None, "put_out": [], "take": None}
    for step in judged.steps:
        move = step.wise[0] if step.is_worse else step.move
        wise[_KEY_OF_STEP[step.seen.stage]] = None if move == NO_CALL else move
        if step.is_worse:
            break
    shown = (*judged.faults, max(judged.steps, key=lambda step: step.behind))[0]
    steps = [{"stage": s.seen.stage, "move": s.move, **_move_data(s)} for s in judged.steps]
    return _move_data(shown) | {"verdict": judged.verdict, "wise": wise, "steps": steps}
