"""The best call, give and discard."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.choice import Choice
from calabresella.analysis.exchange import Ranking
from calabresella.game import Record, Rules
from calabresella.text import Message, joined, msg
from calabresella.views import words
from calabresella.views.blocks import Grid, Right
from calabresella.views.look import Look
from calabresella.views.terminal.diagram import draw_deal, show_heading

if TYPE_CHECKING:
    from calabresella.views.terminal.screen import Screen


def show_ranking(screen: Screen, record: Record, ranking: Ranking) -> None:
    best = ranking.choices[0]
    start = record.deal.start(
        record.soloist, best.exchange, rules=record.rules, contract=record.contract
    )
    show_heading(screen, record)
    screen.show(draw_deal(screen, record.deal, record.soloist), "")
    screen.show(screen.verdict(_best_in_words(record, ranking)))
    screen.show(screen.verdict(words.result_in_words(start, best.result)))
    if len(ranking.choices) > 1:
        screen.show("")
        _show_choices(screen, record.rules, ranking.choices)
    if not ranking.proved:
        note = words.unproved_note(msg("A better choice may exist."))
        screen.show("", screen.text(note, "yellow"))
    how = msg("To see it played, give solve the same deal and options, and:")
    screen.show("", screen.text(how, "dim"))
    screen.show(screen.quote(_as_options(best, Look(screen.look.pack, ascii=True)), "dim"))


def progress_note(rules: Rules, best: Choice) -> Message:
    return msg(
        "Best so far, not yet proved: {points}: {choice}",
        points=words.points_in_words(rules, best.points),
        choice=words.choice_in_words(best),
    )


def _best_in_words(record: Record, ranking: Ranking) -> Message:
    best = ranking.choices[0]
    steps = words.choice_in_words(best)
    if record.terms.must_call and not best.exchange.call:
        steps = joined([msg("call a card of the stock"), steps], ", ")
    if ranking.proved:
        return msg("Best: {steps}.", steps=steps)
    return msg("Best so far: {steps}.", steps=steps)


def _show_choices(screen: Screen, rules: Rules, choices: tuple[Choice, ...]) -> None:
    headings, cells = words.choice_columns(choices)
    rows = [
        [words.points_in_brief(rules, choice.points), words.signed(choice.payment), *row]
        for choice, row in zip(choices, cells, strict=True)
    ]
    figures = Right(words.points_heading(rules)), Right(msg("Payment"))
    screen.show_long_table(Grid([*figures, *headings], rows))


def _as_options(choice: Choice, look: Look) -> str:
    exchange = choice.exchange
    named = {"call": exchange.call, "give": exchange.give}
    options = [f"--{key} {look.card(card)}" for key, card in named.items() if card]
    return "  " + " ".join([*options, f'--discard "{look.cards(exchange.discard)}"'])
