"""The part of a review that asks what each player could have known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.bot.review import HiddenReview, Judgement
from calabresella.text import joined, msg, msg_in, number
from calabresella.views import hindsight
from calabresella.views.terminal.look import Right

if TYPE_CHECKING:
    from rich.console import RenderableType

    from calabresella.views.terminal.screen import Screen


def show_hindsight(screen: Screen, hidden: HiddenReview) -> None:
    screen.show("", screen.text(msg("Could he have known?"), "bold"))
    screen.show(msg("An estimate, from the layouts that fit what each player had seen."), "")
    if hidden.exchange:
        screen.show(hindsight.exchange_in_hindsight(hidden.review.record, hidden.exchange), "")
    if judgements := hindsight.remarkable(hidden):
        met = {each.verdict for each in judgements}
        meanings = [meaning for verdict, meaning in hindsight.MEANINGS.items() if verdict in met]
        meanings.append(msg("Behind is what it gives away on average, against the wise cards."))
        screen.show(_draw_judgements(screen, judgements))
        screen.show(*(screen.text(meaning, "dim") for meaning in meanings), "")
    elif any(hidden.plays):
        screen.show(msg("Every card that was judged was sound."))
    for error in hidden.errors:
        screen.show(hindsight.error_in_words(error), "")
    screen.show(*hindsight.conclusions(hidden))


def _draw_judgements(screen: Screen, judgements: list[Judgement]) -> RenderableType:
    table = screen.table(
        Right(msg_in("heading", "Trick")),
        msg("Card"),
        msg("Verdict"),
        Right(msg_in("heading", "Cost")),
        Right(msg("Behind")),
        msg("Wise"),
    )
    for each in judgements:
        play = each.play
        cells = [
            str(play.trick),
            joined([play.seat, play.card]),
            joined([each.verdict]),
            msg("cappotto") if play.is_mistake and not play.cost else str(play.cost),
            number(each.behind, ".1f"),
            joined(each.wise),
        ]
        table.add_row(*map(screen.text, cells))
    return table
