"""What a page needs to draw the card table, so that its script knows no rule of the game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from calabresella.game import (
    PACK,
    Card,
    Hand,
    Hands,
    Position,
    Record,
    Result,
    Rules,
    Seat,
)
from calabresella.text import msg
from calabresella.views.words import exchange_note


class Stakes(Struct, frozen=True):
    """What stays the same through the play."""

    soloist: Seat | None
    points: dict[Card, int]
    unit: str
    """Which of the script's messages count the points: those for a point or for a third."""
    anticlockwise: bool
    target: int | None = None
    """None where the earlier tricks are unknown."""
    prize: int | None = 0
    """None for an ally who has not seen the discard."""
    players: Sequence[str] | None = None


class Played(Struct, frozen=True):
    seat: Seat
    card: Card


class Scene(Struct, frozen=True, omit_defaults=True):
    hands: Mapping[Seat, Sequence[str]]
    trick: list[Played]
    to_play: Seat | None = None
    score: tuple[int, int] | None = None
    """The soloist's points and the allies'. None before the play."""


class Board(Struct, frozen=True, omit_defaults=True):
    """The table before any move."""

    game: Stakes
    start: Scene
    stock: Hand | list[str] | None = None


class Move(Struct, frozen=True, omit_defaults=True):
    """A card, and how things stand after it."""

    seat: Seat
    card: Card
    to_play: Seat | None
    score: tuple[int, int]
    winner: Seat | None = None
    """Of the trick that this card finishes."""
    points: int = 0


class Value(Struct, frozen=True):
    points: int
    best: bool


def house_style(rules: Rules) -> dict[str, Any]:
    """How a table under these rules looks. Italians count in thirds and play anticlockwise."""
    return {
        "points": {card: rules.points[card] for card in PACK if rules.points[card]},
        "unit": "third" if rules.counts_thirds else "point",
        "anticlockwise": rules.counts_thirds,
    }


def board_before_play(hands: Hands, stock: Hand, soloist: Seat, rules: Rules) -> Board:
    scene = Scene(dict(zip(Seat, hands, strict=True)), [])
    return Board(Stakes(soloist, **house_style(rules)), scene, stock)


def board_at(
    position: Position, target: int | None = None, players: Sequence[str] | None = None
) -> Board:
    """The soloist plays for `target`, or else to win the game."""
    if target is None and position.score_known:
        target = position.target
    style = house_style(position.rules)
    game = Stakes(position.soloist, target=target, prize=position.prize, players=players, **style)
    hands = dict(zip(Seat, position.hands, strict=True))
    trick = [Played(position.leader.after(turn), card) for turn, card in enumerate(position.trick)]
    return Board(game, Scene(hands, trick, position.to_play, _score(position, position)))


def face_down(known: Sequence[Card], size: int) -> list[str]:
    """A hand of which only some cards are known."""
    return [*known, *"?" * (size - len(known))]


def moves(start: Position, cards: Iterable[Card], *, since: Position | None = None) -> list[Move]:
    """The cards played from `start`. Where the score is unknown, it is counted from `since`."""
    made, before = [], start
    for card in cards:
        after, seat = before.play(card), before.seat_in_turn
        winner = None if after.trick else after.leader
        score, points = _score(after, since or start), before.points_left - after.points_left
        made.append(Move(seat, card, after.to_play, score, winner, points))
        before = after
    return made


def values(results: Mapping[Card, Result], best: Hand) -> dict[Card, Value]:
    return {card: Value(result.points, card in best) for card, result in results.items()}


def exchange_in_words(record: Record) -> str | None:
    """How the hands came to be as they are at the first lead."""
    if record.deal.is_ending:
        return None
    if not record.exchange_known:
        return msg("The exchange is not known: the hands are as they stood at the first lead.")
    if record.exchange:
        return exchange_note(record)
    return msg(
        "No exchange: the hands play as they stand, and the discard is {cards}.",
        cards=record.deal.stock,
    )


def _score(position: Position, since: Position) -> tuple[int, int]:
    shared = position.total if position.score_known else since.points_left + since.taken
    return position.taken, max(shared - position.points_left - position.taken, 0)
