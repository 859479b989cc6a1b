"""A solved position: its value, every legal card, and a best line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from calabresella.game import Card, Hand, Position, Record, Result
from calabresella.text import Message, joined, msg, msg_in
from calabresella.views import assumed, words
from calabresella.views.data.solve import Solved
from calabresella.views.terminal.diagram import draw_position, draw_tricks, show_heading
from calabresella.views.terminal.look import Right

if TYPE_CHECKING:
    from rich.console import RenderableType

    from calabresella.views.terminal.screen import Screen


def value_in_brief(record: Record, solved: Solved) -> Message:
    game = words.game_in_brief(record, words.result_in_brief(record.rules, solved.result))
    return joined([game, *assumed.in_brief(solved.assumptions)], "; ")


def show_solved(screen: Screen, record: Record, solved: Solved) -> None:
    show_heading(screen, record, with_caveats=False)
    position, found = solved.position, solved.assumptions
    if not position.is_over:
        screen.show(draw_position(screen, position, record.discarded), "")
    if note := words.exchange_note(record):
        screen.show(note, "")
    screen.show(*map(screen.verdict, assumed.verdict(record, solved.result, found)))
    screen.show(*assumed.range_ends(found))
    if not (solution := solved.solution):
        return
    screen.show("", *assumed.scope_of_cards(record, found))
    if not position.is_over:
        screen.show(words.turn_in_words(position), draw_cards(screen, position, solution.cards))
        screen.show("", msg("Best play (> leads; the score is soloist : allies):"))
    line = (*record.play, *solution.line)
    screen.show(draw_tricks(screen, record.start(), line, played=record.play))


def draw_cards(screen: Screen, position: Position, cards: Mapping[Card, Result]) -> RenderableType:
    """The legal cards by what they lead to, the best for their player first."""
    for_soloist = position.to_play is position.soloist
    results = sorted(set(cards.values()), key=lambda result: result.merit, reverse=for_soloist)
    table = screen.table(
        Right(words.points_heading(position.rules)),
        *[Right(msg("Payment"))] * position.score_known,
        Right(msg_in("heading", "Cost")),
        joined(["", msg("Cards")]),
    )
    for result in results:
        table.add_row(
            words.points_in_brief(position.rules, result.points),
            *([] if result.payment is None else [words.signed(result.payment)]),
            screen.text(_cost(result, results[0])),
            screen.text(joined(["", Hand(card for card in cards if cards[card] == result)])),
            style="bold" if result == results[0] else "",
        )
    return table


def _cost(result: Result, best: Result) -> str:
    if result == best:
        return msg_in("cost", "best")
    return (
        str(abs(result.points - best.points)) if result.points != best.points else msg("cappotto")
    )
