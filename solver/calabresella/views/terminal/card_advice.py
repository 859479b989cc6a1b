"""Advice on the next card, for the terminal."""

from calabresella.bot.cards import CardAdvice, CardEstimate
from calabresella.game import Seat
from calabresella.text import Message, msg, msg_in
from calabresella.views import match as told
from calabresella.views.advice import card_method, card_verdict, figure, gap, places_of
from calabresella.views.terminal.diagram import draw_hands
from calabresella.views.terminal.look import Right
from calabresella.views.terminal.play import show_trick
from calabresella.views.terminal.screen import Screen
from calabresella.views.words import amount_in_words, rules_in_words


def show_card_advice(screen: Screen, advice: CardAdvice) -> None:
    seen = advice.observation
    heading = msg(
        "Advice for {seat} at trick {trick}, {rules}",
        seat=seen.seat,
        trick=len(seen.play) // len(Seat) + 1,
        rules=rules_in_words(seen.rules, seen.contract),
    )
    screen.show(screen.quote(heading, "bold"), told.role(seen), "")
    screen.show(draw_hands(screen, {msg("Your hand"): seen.hand}))
    show_trick(screen, seen.leader, seen.trick)
    screen.show("")
    show_cards(screen, advice)
    screen.show("", card_method(advice))


def show_cards(screen: Screen, advice: CardAdvice) -> None:
    """The best card, the figures of all, and what he can infer."""
    seen, places = advice.observation, places_of(advice.observation.terms)
    screen.show(screen.verdict(card_verdict(advice)), "")
    points = msg("His thirds") if seen.rules.counts_thirds else msg("His points")
    figures = points, msg("His payment"), msg("He wins"), msg("Behind")
    table = screen.table(msg_in("heading", "Card"), *map(Right, figures))
    for each in advice.cards:
        cells = (
            figure(each.points, None, 1),
            figure(each.payment, None if advice.is_exact else each.stderr, places, "+"),
            f"{each.win_rate:.0%}",
            "" if each is advice.best else _behind(advice, each, places),
        )
        table.add_row(screen.cards([each.card]), *map(screen.text, cells))
    screen.show(table)
    if advice.inferences:
        screen.show("", screen.text(msg("What you know"), "bold"), *advice.inferences)


def _behind(advice: CardAdvice, card: CardEstimate, places: int) -> Message:
    """In payment. Where a stake is won or lost alike, only the points tell two cards apart."""
    points = round(card.points_behind, 1)
    if not round(card.behind, places) and points > 0:
        return amount_in_words(advice.observation.rules, points)
    return gap(card.behind, None if advice.is_exact else card.behind_stderr, places)
