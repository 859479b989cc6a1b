"""The best exchanges as data."""

from calabresella.analysis.choice import Choice
from calabresella.analysis.exchange import Ranking
from calabresella.game import Record
from calabresella.views.data.common import (
    ASSUMED_COLUMNS,
    Data,
    Form,
    choice_data,
    question_cells,
    record_data,
    result_data,
)

_COLUMNS = (
    *("deal", "pack", "rules", "contract", "soloist", "call", "give", "discard", "put_out", "take"),
    *("points", "payment", "calls", "others", "proved", "auction"),
    *ASSUMED_COLUMNS,
)


def ranking_data(record: Record, ranking: Ranking) -> Data:
    calls = {call or "none": choice.points for call, choice in ranking.calls.items()}
    return {
        **record_data(record),
        **result_data(record.rules, ranking.choices[0].result),
        "proved": ranking.proved,
        **({"calls": calls} if calls else {}),
        "choices": [choice_data(choice) for choice in ranking.choices],
    }


def ranking_cells(record: Record, ranking: Ranking) -> Data:
    best, *others = ranking.choices
    listed = "; ".join(map(_in_one_cell, others))
    answer = ranking_data(record, ranking) | choice_data(best) | {"others": listed}
    return answer | question_cells(record)


def _in_one_cell(choice: Choice) -> str:
    exchange = choice.exchange
    call = f"call {exchange.call} give {exchange.give} " if exchange.give else ""
    return f"{call}discard {' '.join(exchange.discard)} = {choice.points}"


RANKING: Form[Ranking] = Form(ranking_data, _COLUMNS, ranking_cells)
