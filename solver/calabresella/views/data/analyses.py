"""The answers of `solve`, `exchange`, `table` and `review` as JSON and CSV."""

from __future__ import annotations

from dataclasses import asdict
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
    from collections.abc import Iterable

    from calabresella.analysis.choice import Choice
    from calabresella.analysis.exchange import Ranking
    from calabresella.analysis.par import AuctionReview, Game, Table
    from calabresella.analysis.review import ExchangeReview, Play
    from calabresella.bot.review import Judgement
    from calabresella.views.answers import PassedOut, Reviewed, Solved

_CONTRACT_COLUMNS = ("deal", "pack", "rules", "contract", "soloist")
DIGITS = 3
"""Estimates are rounded to this many decimals."""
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
_REVIEW_COLUMNS = (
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
    "players",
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
    was_tried = solved.assumptions.by_discard or record.taken is not None
    if Assumed.DISCARD_POINTS in solved.assumptions.assumed and was_tried:
        data["by_discard"] = []
        for points, result in solved.assumptions.by_discard.items():
            case = {"discard_points": points} | result_data(record.rules, result)
            if record.filled:
                ends = solved.assumptions.ends_by_discard.get(points)
                case["points_range"] = ends and [end.result.points for end in ends]
            data["by_discard"].append(case)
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


def reviewed_data(record: Record, answer: Reviewed) -> Data:
    review = answer.review
    return {
        **record_data(record),
        "assumed": record.assumed,
        "value": review.opening.points,
        **result_data(record.rules, review.result),
        "finished": review.is_finished,
        "proved": review.proved and not record.guessed,
        "exchange": _exchange_data(record, review.exchange) if review.exchange else None,
        "plays": [_play_data(play, answer) for play in review.plays],
        "costs": review.costs,
        "payment_costs": review.payment_costs,
        "decisive": getattr(review.decisive, "card", "exchange") if review.decisive else None,
        **_auction_data(record, answer.auction),
    }


def reviewed_cells(record: Record, answer: Reviewed) -> Data:
    review = answer.review
    return reviewed_data(record, answer) | {
        "exchange_cost": review.exchange.cost if review.exchange else None,
        **{f"{seat}_cost": cost for seat, cost in review.costs.items()},
        "exchange_payment_cost": review.exchange.payment_cost if review.exchange else None,
        **{f"{seat}_payment_cost": cost for seat, cost in (review.payment_costs or {}).items()},
        **game_cells(record),
        **_auction_cells(answer.auction),
        "mistakes": {play.card: play.cost for play in review.mistakes},
    }


def _exchange_data(record: Record, exchange: ExchangeReview) -> Data:
    return {
        "cost": exchange.cost,
        "payment_cost": exchange.payment_cost,
        "call_cost": exchange.call_cost,
        **choice_data(exchange.made),
        "best": choice_data(exchange.best),
        "best_for_call": choice_data(exchange.best_for_call),
        "proved": exchange.proved and not record.guessed,
    }


def _play_data(play: Play, answer: Reviewed) -> Data:
    data: Data = {
        "trick": play.trick,
        "seat": play.seat,
        "card": play.card,
        "points": play.points,
        "payment": play.after.payment,
        "cost": play.cost,
        "payment_cost": play.payment_cost,
        "best": list(play.best),
    }
    if explanation := answer.explanations.get(play.card):
        data["explanation"] = str(explanation.text)
        data["claims"] = [claim.as_json() for claim in explanation.claims]
    return data


def _auction_data(record: Record, review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    bids, par = [*map(asdict, review.bids)], par_data(record.rules, review.table)
    proved = review.table.proved and not record.guessed
    return {"auction": {"bids": bids, "par": par, "proved": proved}}


def _auction_cells(review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    par = review.table.par
    return {
        "par_soloist": par and par.soloist,
        "par_contract": par and par.contract,
        **{f"{bidding.seat}_bid_cost": bidding.cost for bidding in review.bids},
    }


def bids_data(bids: Iterable[Judgement]) -> Data:
    listed = [{"seat": each.seen.seat, "bid": each.move, **move_data(each)} for each in bids]
    return {"bids": listed} if listed else {}


def move_data(judged: Judgement) -> Data:
    return {
        "verdict": judged.verdict,
        "wise": judged.wise[0],
        "behind": round(judged.behind.value, DIGITS),
        "behind_stderr": round(judged.behind.stderr, DIGITS),
    }


def passed_out_data(record: Record, answer: PassedOut) -> Data:
    unplayed = {"passed_out": True, "soloist": None, "points": None, "payment": 0}
    auction = _auction_data(record, answer.auction) | bids_data(answer.bids)
    return deal_data(record) | unplayed | auction


def _passed_out_cells(record: Record, answer: PassedOut) -> Data:
    verdicts = {f"{each.seen.seat}_bid_verdict": each.verdict for each in answer.bids}
    cells = question_cells(record) | _auction_cells(answer.auction) | verdicts
    return passed_out_data(record, answer) | cells


VALUE = Form(solved_data, (*_SOLVE_COLUMNS, *_LAST_COLUMNS), solved_cells)
SOLUTION = Form(
    solved_data, (*_SOLVE_COLUMNS, "best", "cards", "line", *_LAST_COLUMNS), solved_cells
)
RANKING = Form(ranking_data, _RANKING_COLUMNS, ranking_cells)
TABLE = Form(table_data, _TABLE_COLUMNS, table_cells)
REVIEW = Form(reviewed_data, _REVIEW_COLUMNS, reviewed_cells)
PASSED_OUT = Form(passed_out_data, (), _passed_out_cells)
