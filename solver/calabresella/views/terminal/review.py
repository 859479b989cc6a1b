"""A reviewed game: the exchange, each card, the value's course, and who cost what."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Record, Rules
from calabresella.text import Remedy, joined, msg, msg_in
from calabresella.views import mistakes, words
from calabresella.views.debrief import Debrief
from calabresella.views.terminal.auction import show_auction
from calabresella.views.terminal.chart import draw_course
from calabresella.views.terminal.diagram import draw_deal, draw_position, draw_tricks, show_heading
from calabresella.views.terminal.hindsight import show_hindsight
from calabresella.views.terminal.look import Right

if TYPE_CHECKING:
    from rich.console import RenderableType

    from calabresella.views.terminal.screen import Screen


def show_debrief(screen: Screen, record: Record, debrief: Debrief) -> None:
    review = debrief.review
    show_heading(screen, record)
    if record.exchange_known:
        screen.show(draw_deal(screen, record.deal, record.soloist), "")
    else:
        screen.show(draw_position(screen, review.start, record.discarded), "")
    if debrief.auction:
        show_auction(screen, debrief.auction)
    elif record.auction:
        screen.show(msg("The auction: {bids}.", bids=words.auction_in_words(record.auction)), "")
    if review.exchange:
        _show_exchange(screen, record.rules, review.exchange)
    elif not review.plays:
        nothing = msg("There is nothing to review without the cards that were played.")
        screen.show(nothing.mended_by(Remedy.add("play")), "")
    elif not record.exchange_known:
        screen.show(msg("The exchange is not known, so the play alone is reviewed."))
        screen.show(msg("These are the hands at the first lead."), "")
    elif not record.deal.is_ending and record.terms.exchanges:
        screen.show(msg("No exchange is given, so the play alone is reviewed."), "")
    if review.plays:
        _show_play(screen, review)
        _show_mistakes(screen, debrief)
        _show_course(screen, review)
    _show_verdict(screen, review)
    if debrief.hidden:
        show_hindsight(screen, debrief.hidden)
    elif any(review.costs.values()) or review.mistakes:
        _point_to_hindsight(screen, record)


def _point_to_hindsight(screen: Screen, record: Record) -> None:
    if not record.deal.is_ending:
        note = msg("This is with all cards seen. To tell errors from bad luck, add --hidden.")
        screen.show("", screen.text(note, "dim"))


def _show_exchange(screen: Screen, rules: Rules, exchange: ExchangeReview) -> None:
    choices = {msg("As made"): exchange.made}
    if exchange.after != exchange.best_for_call.result != exchange.before:
        choices[msg("Same call")] = exchange.best_for_call
    if exchange.is_mistake:
        choices[msg("Best") if exchange.proved else msg("Best so far")] = exchange.best
    headings, cells = words.choice_columns(list(choices.values()))
    figures = Right(words.points_heading(rules)), Right(msg("Payment"))
    table = screen.table(msg_in("heading", "Exchange"), *figures, *headings)
    for (title, choice), row in zip(choices.items(), cells, strict=True):
        points = words.points_in_brief(rules, choice.points)
        table.add_row(*map(screen.text, [title, points, words.signed(choice.payment), *row]))
    screen.show(table, mistakes.exchange_verdict(rules, exchange))
    if not exchange.proved:
        note = words.unproved_note(msg("A better exchange may exist."))
        screen.show(screen.text(note, "yellow"))
    screen.show("")


def _show_play(screen: Screen, review: Review) -> None:
    marks = {play.card: "??" if play is review.decisive else "?" for play in review.mistakes}
    if "??" in marks.values():
        screen.show(msg("The play (> leads, ? is a mistake, ?? lost the game):"))
    else:
        screen.show(
            msg("The play (> leads, ? is a mistake):") if marks else msg("The play (> leads):")
        )
    screen.show(draw_tricks(screen, review.start, review.record.play, marks), "")


def _show_mistakes(screen: Screen, debrief: Debrief) -> None:
    review = debrief.review
    if review.mistakes:
        screen.show(_draw_mistakes(screen, review), "")
    for play in review.mistakes:
        if explanation := debrief.explanations.get(play.card):
            screen.show(screen.text(mistakes.play_in_words(play), "bold"), explanation.text, "")


def _draw_mistakes(screen: Screen, review: Review) -> RenderableType:
    # A narrow screen has the payment only where the points do not tell it.
    with_payment = review.start.score_known and (
        screen.width >= 60 or review.record.terms.pays_stake
    )
    table = screen.table(
        Right(msg_in("heading", "Trick")),
        msg("Mistake"),
        Right(msg_in("heading", "Cost")),
        Right(msg("Value")),
        *[Right(msg("Payment"))] * with_payment,
        msg("Better"),
    )
    for play in review.mistakes:
        cells = [
            str(play.trick),
            joined([play.seat, play.card]),
            str(play.cost) if play.cost else msg("cappotto"),
            f"{play.before.points:2} → {play.points:2}",
            *[_payments(play)] * with_payment,
            joined(play.best),
        ]
        table.add_row(*map(screen.text, cells), style="bold" if play is review.decisive else "")
    return table


def _payments(play: Play) -> str:
    before, after = (words.signed(result.payment or 0) for result in (play.before, play.after))
    return f"{before} → {after}" if play.payment_cost else after


def _show_course(screen: Screen, review: Review) -> None:
    if review.start.rules.counts_thirds:
        screen.show(msg("The soloist's final thirds with best play after each card, by trick:"))
    else:
        screen.show(msg("The soloist's final points with best play after each card, by trick:"))
    screen.show(*draw_course(screen, review), "")


def _show_verdict(screen: Screen, review: Review) -> None:
    outcome = words.result_in_words(review.start, review.result, past=review.is_finished)
    if not review.is_finished:
        screen.show(msg("With best play from here:"))
    screen.show(screen.verdict(outcome), *mistakes.turning_points(review))
    if review.plays or review.exchange:
        screen.show(*mistakes.costs_in_words(review))
