"""Hands and tricks, drawn for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from calabresella.game import Card, Deal, Hand, Position, Record, Seat, Suit, Trick
from calabresella.text import Message, joined, msg, msg_in
from calabresella.views.assumed import caveats
from calabresella.views.blocks import Right
from calabresella.views.phrases import rules_in_words

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

    from calabresella.views.terminal.screen import Screen

_WIDTH_OF_TRICKS = 56


def draw_hands(screen: Screen, hands: Mapping[str, Hand]) -> RenderableType:
    """Draw hands side by side under their captions, with one line for each suit."""
    longest = [max(len(hand.of_suit(suit)) for suit in Suit) for hand in hands.values()]
    roomy = sum(max(2 * length + 2, 10) + 3 for length in longest) <= screen.width
    grid = screen.grid(4 if roomy and screen.width >= 72 else 3)
    grid.add_row(*(_caption(screen, caption) for caption in hands))
    for suit in Suit:
        grid.add_row(*(draw_holding(screen, hand, suit, roomy) for hand in hands.values()))
    return grid


def draw_deal(screen: Screen, deal: Deal, soloist: Seat | None = None) -> RenderableType:
    """Draw the hands as they were dealt, and the stock."""
    hands: dict[str, Hand] = {seat_caption(seat, soloist): deal.hand(seat) for seat in Seat}
    return draw_hands(
        screen, hands | ({msg_in("heading", "Stock"): deal.stock} if deal.stock else {})
    )


def draw_position(
    screen: Screen, position: Position, discard: Hand | None = None
) -> RenderableType:
    """Draw the cards still in the hands, and the discard if it is known."""
    hands: dict[str, Hand] = {
        seat_caption(seat, position.soloist): position.hand(seat) for seat in Seat
    }
    return draw_hands(screen, hands | ({msg_in("heading", "Discard"): discard} if discard else {}))


def show_heading(
    screen: Screen, record: Record, *, with_contract: bool = True, with_caveats: bool = True
) -> None:
    """Print the rules, the players, the cards filled in for x, and what the results assume."""
    contract = record.rules.contract_for(record.contract) if with_contract else None
    screen.show(screen.quote(_capitalised(rules_in_words(record.rules, contract)), "dim"))
    if record.players:
        named = zip(Seat, record.players, strict=True)
        seated = [msg("{name} ({seat:seat})", name=name, seat=seat) for seat, name in named if name]
        screen.show(msg("Players: {players}", players=joined(seated, ", ")))
    if record.filled:
        screen.show(msg("Filled in for x: {cards}", cards=record.filled))
    screen.show(*caveats(record) if with_caveats else (), "")


def seat_caption(seat: Seat, soloist: Seat | None) -> Message:
    return msg("{seat:cap} (soloist)", seat=seat) if seat is soloist else _capitalised(seat)


def draw_holding(screen: Screen, hand: Hand, suit: Suit, roomy: bool = True) -> Text:
    ranks = (" " if roomy else "").join(map(screen.voice.rank, hand.of_suit(suit)))
    # A colon keeps a suit's letter apart from the ranks.
    sign = screen.voice.suit(suit) + (":" if screen.voice.suit(suit).isalpha() else "")
    holding = screen.text(sign + " ").append(ranks or "-", "" if ranks else "dim")
    holding.stylize(screen.colour(suit), 0, 1)
    return holding


def draw_tricks(
    screen: Screen,
    start: Position,
    cards: Sequence[Card],
    marks: Mapping[Card, str] | None = None,
    played: Iterable[Card] = (),
) -> RenderableType:
    """Draw the tricks that `cards` make from `start`, each card under its player, with the score.

    `marks` gives a sign, such as "?", to write after a card. The cards in `played` are dimmed.
    """
    # A narrow screen has only the score: the next lead shows who won a trick.
    shown = slice(0 if screen.width >= _WIDTH_OF_TRICKS else -1, None)
    seats = [joined(["", _capitalised(seat)]) for seat in Seat]
    outcomes: list[str | Right] = [msg("Won by"), Right(msg("Pts")), Right(msg("Score"))]
    table = screen.table(Right(msg_in("heading", "Trick")), *seats, *outcomes[shown])
    past, marks = {*played, *start.trick}, marks or {}

    def cells(leader: Seat, trick: Sequence[Card]) -> list[Text]:
        row = [screen.text("")] * len(Seat)
        for turn, card in enumerate(trick):
            cell = screen.text(joined([card]), "dim" if card in past else "")
            lead = " " if turn else ">"
            mark = screen.text(marks.get(card, ""), "bold yellow")
            row[leader.after(turn).place] = screen.text("").append(lead, "dim") + cell + mark
        return row

    number, allies = start.soloist_tricks + start.allies_tricks, _allies_points(start)
    for trick in start.tricks(cards):
        number += 1
        allies += 0 if trick.winner is start.soloist else trick.points
        outcome = _outcome(screen, trick, allies, start.soloist)[shown]
        table.add_row(str(number), *cells(trick.leader, trick.cards), *outcome)
    if (end := start.play(cards)).trick:
        table.add_row(str(number + 1), *cells(end.leader, end.trick))
    return table


def _outcome(screen: Screen, trick: Trick, allies: int, soloist: Seat) -> list[Text]:
    style = "bold" if trick.winner is soloist else ""
    return [
        screen.text(joined([trick.winner]), style),
        screen.text(str(trick.points), style),
        screen.text(f"{trick.taken:2} : {allies:2}"),
    ]


def _allies_points(position: Position) -> int:
    if not position.score_known:
        return 0
    return max(position.total - position.taken - position.points_left, 0)


def _caption(screen: Screen, caption: str) -> Text:
    """Draw a caption in bold, except for its part in brackets."""
    text = screen.text(caption)
    text.stylize("bold", 0, len(text.plain.partition(" (")[0]))
    return text


def _capitalised(thing: object) -> Message:
    return msg("{thing:cap}", thing=thing)
