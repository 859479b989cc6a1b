"""Each seat as soloist, and par."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.table import Game, Table
from calabresella.game import Record, Rules
from calabresella.text import Message, joined, msg, msg_in
from calabresella.views import words
from calabresella.views.terminal.diagram import draw_deal, show_heading
from calabresella.views.terminal.look import Right

if TYPE_CHECKING:
    from rich.console import RenderableType

    from calabresella.views.terminal.screen import Screen


def show_table(screen: Screen, record: Record, table: Table) -> None:
    show_heading(screen, record, with_contract=False)
    screen.show(draw_deal(screen, record.deal), "")
    screen.show(msg("Each seat as soloist after his best exchange, and what each ally pays him:"))
    screen.show(_draw_games(screen, record.rules, table), "", screen.verdict(par_in_words(table)))
    if table.par:
        gains = {seat: words.signed(gain) for seat, gain in table.payments.items()}
        screen.show(msg("Payments: {gains}.", gains=words.by_seat(gains)))
    if sweeps := [_game_in_words(game) for game in table.games if game.choice.result.cappotto]:
        screen.show(msg("Cappotto multiplies the stake of {games}.", games=joined(sweeps, ", ")))
    if not table.proved:
        note = words.unproved_note(msg("A game marked + may be worth more, and par may differ."))
        screen.show("", screen.text(note, "yellow"))


def par_in_words(table: Table) -> Message:
    par = table.par
    bids = words.auction_in_words(table.perfect_auction)
    if not par:
        bids = msg("all pass, and nobody pays")
    said = msg("Par: {bids}.", bids=bids) if table.proved else msg("Par so far: {bids}.", bids=bids)
    if par and par.choice.payment < 0:
        why = msg("{seat:cap} loses, but passing would cost him more.", seat=par.soloist)
        return joined([said, why])
    return said


def _game_in_words(game: Game) -> Message:
    return msg("{seat}'s {contract}", seat=game.soloist, contract=game.contract)


def _draw_games(screen: Screen, rules: Rules, table: Table) -> RenderableType:
    headings, cells = words.choice_columns([game.choice for game in table.games])
    figures = Right(words.points_heading(rules)), Right(msg("Payment"))
    drawn = screen.table(msg_in("heading", "Soloist"), *figures, *headings)
    par = table.par
    for game, row in zip(table.games, cells, strict=True):
        choice = game.choice
        drawn.add_row(
            screen.text(joined(filter(None, [game.soloist, game.contract]))),
            words.points_in_brief(rules, choice.points) + ("" if choice.proved else "+"),
            words.signed(choice.payment),
            *map(screen.text, row),
            style="bold" if game == par else "",
        )
    return drawn
