"""Each seat as soloist, and par, as data."""

from calabresella.analysis.table import Game, Table
from calabresella.game import Record, Rules, Seat
from calabresella.views.data.common import (
    ASSUMED_COLUMNS,
    Data,
    Form,
    choice_data,
    deal_data,
    result_data,
)

_COLUMNS = (
    "deal",
    "rules",
    *(f"{seat}_{what}" for seat in Seat for what in ("contract", "points", "payment")),
    "par_soloist",
    "par_contract",
    *(f"par_{seat}" for seat in Seat),
    "proved",
    *ASSUMED_COLUMNS,
)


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
    return (
        data
        | {"proved": game.choice.proved}
        | ({"contract": game.contract} if game.contract else {})
    )


TABLE: Form[Table] = Form(table_data, _COLUMNS, table_cells)
