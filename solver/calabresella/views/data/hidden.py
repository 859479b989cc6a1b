"""What a review from each player's own seat adds to the plain review's JSON and CSV."""

from calabresella.bot.review import CardJudgement, ExchangeJudgement, HiddenVerdict
from calabresella.game import NO_CALL, Record, Seat, Stage
from calabresella.views.answers import Reviewed
from calabresella.views.data.analyses import DIGITS, REVIEW, bids_data, move_data
from calabresella.views.data.common import Data, Form
from calabresella.views.hidden import errors_by_seat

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


def _data(record: Record, reviewed: Reviewed) -> Data:
    data, hidden = REVIEW.data(record, reviewed), reviewed.hidden
    assert hidden
    for play, judged in zip(data["plays"], hidden.plays, strict=True):
        play |= _card_data(judged) if judged else {"verdict": None, "wise": None}
    if hidden.exchange:
        data["exchange"] |= _exchange_data(hidden.exchange)
    return data | bids_data(hidden.bids) | {"errors": errors_by_seat(hidden)}


def _cells(record: Record, reviewed: Reviewed) -> Data:
    hidden = reviewed.hidden
    assert hidden
    return REVIEW.cells(record, reviewed) | {
        "exchange_verdict": hidden.exchange and hidden.exchange.verdict,
        **{f"{seat}_errors": count for seat, count in errors_by_seat(hidden).items()},
        **{
            column: [each.move for each in hidden.remarkable if each.verdict is verdict]
            for verdict, column in _CARDS_OF.items()
        },
        **{f"{each.seen.seat}_bid_verdict": each.verdict for each in hidden.bids},
    }


def _card_data(judged: CardJudgement) -> Data:
    if len(judged.play.cards) == 1:
        return {"verdict": judged.verdict, "wise": list(judged.wise)}
    points = round(judged.points_behind, DIGITS)
    return move_data(judged) | {"wise": list(judged.wise), "points_behind": points}


def _exchange_data(judged: ExchangeJudgement) -> Data:
    """In the data, `wise` is the exchange as made, up to a first bad step that is corrected."""
    wise: Data = {"call": None, "give": None, "put_out": [], "take": None}
    for step in judged.steps:
        move = step.wise[0] if step.is_worse else step.move
        key = "put_out" if step.seen.stage in (Stage.PUT_OUT, Stage.DISCARD) else step.seen.stage
        wise[key] = None if move == NO_CALL else move
        if step.is_worse:
            break
    shown = step if step.is_worse else max(judged.steps, key=lambda step: step.behind)
    steps = [{"stage": s.seen.stage, "move": s.move, **move_data(s)} for s in judged.steps]
    return move_data(shown) | {"verdict": judged.verdict, "wise": wise, "steps": steps}


HIDDEN_REVIEW = Form(_data, (*REVIEW.columns, *_COLUMNS), _cells)
