"""Advice for the terminal: the question, and below it the answer that views/advice.py words."""

from calabresella.bot.advice import Advice, CardAdvice
from calabresella.game import Hand, Seat
from calabresella.text import msg
from calabresella.views.advice import advice_blocks, card_blocks
from calabresella.views.match import role
from calabresella.views.phrases import rules_in_words
from calabresella.views.terminal.diagram import draw_hands
from calabresella.views.terminal.play import show_trick
from calabresella.views.terminal.screen import Screen


def show_advice(screen: Screen, advice: Advice) -> None:
    question = advice.question
    rules = rules_in_words(question.rules, None if advice.others else question.contract)
    heading = msg("Advice for {seat}, {rules}", seat=question.seat, rules=rules)
    hands: dict[str, Hand] = {msg("Your hand"): question.hand}
    if question.stock:
        hands[msg("Stock")] = question.stock
    screen.show(screen.quote(heading, "bold"), "", draw_hands(screen, hands))
    _show_filled(screen, question.filled)
    screen.show("", *advice_blocks(advice))


def show_card_advice(screen: Screen, advice: CardAdvice, filled: Hand) -> None:
    seen = advice.observation
    heading = msg(
        "Advice for {seat} at trick {trick}, {rules}",
        seat=seen.seat,
        trick=len(seen.play) // len(Seat) + 1,
        rules=rules_in_words(seen.rules, seen.contract),
    )
    screen.show(screen.quote(heading, "bold"), role(seen), "")
    screen.show(draw_hands(screen, {msg("Your hand"): seen.hand}))
    _show_filled(screen, filled)
    show_trick(screen, seen.leader, seen.trick)
    screen.show("", *card_blocks(advice))


def _show_filled(screen: Screen, filled: Hand) -> None:
    if filled:
        screen.show(msg("Filled in for x: {cards}", cards=filled))
