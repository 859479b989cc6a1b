"""The answers of `solve`, `exchange` and `table`, and their summary, as JSON and CSV."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.game import Hand, Record, Rules, Seat
from calabresella.game.record import Assumed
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
    from calabresella.analysis.choice import Choice
    from calabresella.analysis.exchange import Ranking
    from calabresella.analysis.summary import Summary
    from calabresella.analysis.table import Game, Table
    from calabresella.views.answers import Solved

_DIGITS = 4
_CONTRACT_COLUMNS = ("deal", "pack", "rules", "contract", "soloist")
_SOLVE_COLUMNS = (*_CONTRACT_COLUMNS, *GAME_COLUMNS, "to_play", "points", "payment")
_LAST_COLUMNS = ("auction", *ASSUMED_COLUMNS, "points_range")
_RANKING_COLUMNS = (
    *_CONTRACT_COLUMNS,
    *("call", "give", "discard", "put_out", "take"),
    *("points", "payment", "calls", "others", "proved", "auction"),
    *ASSUMED_COLUMNS,
)
_TABLE_COLUMNS = (
    "deal",
    "rules",
    *(f"{seat}_{what}" for seat in Seat for what in ("contract", "points", "payment")),
    "par_soloist",
    "par_contract",
    *(f"par_{seat}" for seat in Seat),
    "proved",
    *ASSUMED_COLUMNS,
)


def solved_data(record: Record, solved: Solved) -> Data:
    data = record_data(record)
    data |= {"assumed": solved.assumptions.assumed, "to_play": solved.position.to_play}
    data |= result_data(record.rules, solved.result)
    if record.filled:
        ends = solved.assumptions.range_ends
        data["points_range"] = solved.assumptions.points_range
        data["range_ends"] = ends and [
            {"deal": str(end.deal), "play": end.play} | result_data(end.rules, result)
            for end, result in ends
        ]
    if solution := solved.solution:
        data["cards"] = {card: solution.cards[card].points for card in Hand(solution.cards)}
        data |= {"best": list(solution.best_cards), "line": list(solution.line)}
        if by_discard := solved.assumptions.by_discard:
            data["by_discard"] = [
                {"discard_points": points} | result_data(record.rules, result)
                for points, result in by_discard.items()
            ]
    return data


def solved_cells(record: Record, solved: Solved) -> Data:
    points_range = [*map(str, solved.assumptions.points_range or ())]
    return solved_data(record, solved) | game_cells(record) | {"points_range": points_range}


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


def table_data(record: Record, table: Table) -> Data:
    rules = record.rules
    seats = {seat: _game_data(rules, game) for seat, game in table.seats.items()}
    if rules.has_contracts:
        for seat in Seat:
            games = table.games_of(seat)
            seats[seat]["contracts"] = {game.contract: _game_data(rules, game) for game in games}
    answer = {"seats": seats, "par": par_data(rules, table), "proved": table.proved}
    return deal_data(record) | answer


def par_data(rules: Rules, table: Table) -> Data:
    par = table.par
    data: Data = {"soloist": par and par.soloist, "payments": table.payments}
    return data | ({"contract": par and par.contract} if rules.has_contracts else {})


def table_cells(record: Record, table: Table) -> Data:
    data = table_data(record, table)
    par = data["par"] | data["par"]["payments"]
    parts = data["seats"] | {"par": par}
    cells = {f"{part}_{key}": cell for part in parts for key, cell in parts[part].items()}
    return data | cells | {"deal": record.written_deal}


def _game_data(rules: Rules, game: Game) -> Data:
    data = result_data(rules, game.choice.result) | choice_data(game.choice)
    data["proved"] = game.choice.proved
    return data | ({"contract": game.contract} if game.contract else {})


def summary_data(summary: Summary) -> Data:
    means = {"points": summary.points, "payment": summary.payment, "win_rate": summary.win_rate}
    counts = {each: summary.assumed[each] for each in Assumed if summary.assumed[each]}
    return {
        "rules": list(summary.rules),
        "deals": summary.deals,
        **{key: mean and round(mean, _DIGITS) for key, mean in means.items()},
        "wins": summary.wins,
        "paid": summary.paid,
        "cappotti": summary.cappotti,
        "passed_out": summary.passed_out,
        "errors": summary.bad,
        "proved": not summary.unproved,
        "assumed": list(counts),
        "assumed_in": counts,
    }


VALUE = Form(solved_data, (*_SOLVE_COLUMNS, *_LAST_COLUMNS), solved_cells)
SOLUTION = Form(
    solved_data, (*_SOLVE_COLUMNS, "best", "cards", "line", *_LAST_COLUMNS), solved_cells
)
RANKING = Form(ranking_data, _RANKING_COLUMNS, ranking_cells)
TABLE = Form(table_data, _TABLE_COLUMNS, table_cells)
