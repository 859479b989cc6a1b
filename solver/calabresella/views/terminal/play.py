"""What a person sees while he plays one side of a deal with open cards."""

from collections.abc import Iterable, Sequence

from calabresella.analysis.open_match import Match
from calabresella.game import Card, Position, Result, Seat, Side
from calabresella.text import Message, joined, msg, series
from calabresella.views import phrases
from calabresella.views.blocks import Heading, Verdict
from calabresella.views.terminal.diagram import draw_position, draw_tricks, show_heading
from calabresella.views.terminal.screen import Screen
from calabresella.views.terminal.typed import TYPED

COMMANDS = msg("Type a card, or hint, undo, save FILE, help or quit.")
CARD_HELP = (
    ("S3, 3s", msg("Play that card. Its rank is enough if only one legal card has it.")),
    (msg("Enter"), msg("Play your card when you have no choice.")),
)
HELP = (
    *CARD_HELP,
    (TYPED["hint"], msg("Show what each card leads to.")),
    (TYPED["undo"], msg("Take back your last card.")),
    (msg("save FILE"), msg("Write the game so far as a record for review.")),
    (TYPED["quit"], msg("Stop.")),
)
_MOST_CARDS_IN_A_PROMPT = 6


def show_opening(screen: Screen, match: Match, par: Result) -> None:
    record = match.record
    show_heading(screen, record)
    if note := phrases.exchange_note(record):
        screen.show(note)
    if match.side is Side.SOLOIST:
        role = msg("You play {seat}, the soloist.", seat=record.soloist)
    else:
        allies = series(seat for seat in Seat if seat is not record.soloist)
        role = msg("You play the allies, {seats}.", seats=allies)
    value = phrases.points_in_words(record.rules, par.points)
    screen.show(joined([role, msg("With best play the soloist takes {points}.", points=value)]))
    screen.show(COMMANDS)
    if record.play:
        screen.show("", draw_tricks(screen, record.start(), record.play))


def show_turn(screen: Screen, position: Position) -> None:
    screen.show("", draw_position(screen, position))
    show_trick(screen, position.leader, position.trick)


def show_trick(screen: Screen, leader: Seat, trick: Sequence[Card]) -> None:
    if cards := [joined([leader.after(turn), card]) for turn, card in enumerate(trick)]:
        screen.show(msg("On the table: {cards}", cards=joined(cards, ", ")))


def prompt(position: Position) -> Message:
    number = position.soloist_tricks + position.allies_tricks + 1
    seat, legal = position.seat_in_turn, position.legal_cards
    if not position.trick:
        return msg("Trick {trick}, {seat} to lead", trick=number, seat=seat)
    if len(legal) > _MOST_CARDS_IN_A_PROMPT:
        return msg("Trick {trick}, {seat} to play", trick=number, seat=seat)
    return msg("Trick {trick}, {seat} to play ({cards})", trick=number, seat=seat, cards=legal)


def show_card(screen: Screen, position: Position, card: Card, *, is_own: bool) -> None:
    """Show an opponent's card, and the trick if a card ends it. `position` is before the card."""
    if not is_own and position.trick:
        screen.show(msg("{seat:cap} plays {card}.", seat=position.seat_in_turn, card=card))
    elif not is_own:
        screen.show(msg("{seat:cap} leads {card}.", seat=position.seat_in_turn, card=card))
    for trick in position.tricks(card):
        won = msg(
            "{seat:cap} wins {cards}: {points}. The soloist has {taken}.",
            seat=trick.winner,
            cards=trick.cards,
            points=position.rules.amount(trick.points),
            taken=trick.taken,
        )
        screen.show(Heading(won))


def show_help(screen: Screen, rows: Iterable[tuple[str, str]] = HELP) -> None:
    commands = screen.grid(2)
    for row in rows:
        commands.add_row(*map(screen.text, row))
    screen.show(commands)


def show_ending(screen: Screen, match: Match, result: Result, par: Result) -> None:
    record = match.record
    screen.show("", draw_tricks(screen, record.start(), record.play), "")
    screen.show(Verdict(phrases.result_in_words(record.start(), result, past=True)))
    if cost := abs(result.points - par.points):
        lost = record.rules.amount(cost)
        screen.show(
            msg("Best play gave him {par}, so your cards cost {lost}.", par=par.points, lost=lost)
        )
    elif result == par:
        screen.show(msg("You matched best play."))
    else:
        screen.show(msg("Your cards decided the cappotto."))
