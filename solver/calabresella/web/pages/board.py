"""The data from which a page draws the card table, so that its script needs no rule of play."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from calabresella.game import (
    PACK,
    Card,
    Hand,
    Hands,
    Observation,
    Position,
    Record,
    Result,
    Rules,
    Seat,
    Stage,
)
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import msg
from calabresella.views.match import tricks_won
from calabresella.views.phrases import exchange_note


class Stakes(Struct, frozen=True):
    """The facts of a game that stay the same through its play."""

    soloist: Seat | None
    points: dict[Card, int]
    unit: str
    """"point" or "third": the word in which the script counts the points."""
    anticlockwise: bool
    target: int | None = None
    """The points that the soloist needs. None if the earlier tricks are unknown."""
    prize: int | None = 0
    """The last trick's bonus. None for an ally, who has not seen the discard that it includes."""
    players: Sequence[str] | None = None


class Played(Struct, frozen=True):
    seat: Seat
    card: Card


class Scene(Struct, frozen=True, omit_defaults=True):
    hands: Mapping[Seat, Sequence[str]]
    trick: list[Played]
    to_play: Seat | None = None
    score: tuple[int, int] | None = None
    """The soloist's points and the allies' points. None before the play begins."""


class Board(Struct, frozen=True, omit_defaults=True):
    """The card table before the first of the moves that come with it."""

    game: Stakes
    start: Scene
    stock: Hand | list[str] | None = None


class Move(Struct, frozen=True, omit_defaults=True):
    """A card that was played, with whose turn it is and the score after it."""

    seat: Seat
    card: Card
    to_play: Seat | None
    score: tuple[int, int]
    winner: Seat | None = None
    """The winner of the trick, if this card finishes one."""
    points: int = 0


class Value(Struct, frozen=True):
    points: int
    best: bool


def house_style(rules: Rules) -> dict[str, Any]:
    """Return how these rules look on the table. Terziglio counts thirds and goes anticlockwise."""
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
    """Return the table at a position. The soloist needs `target`, or by default enough to win."""
    if target is None and position.score_known:
        target = position.target
    style = house_style(position.rules)
    game = Stakes(position.soloist, target=target, prize=position.prize, players=players, **style)
    hands = dict(zip(Seat, position.hands, strict=True))
    trick = [Played(position.leader.after(turn), card) for turn, card in enumerate(position.trick)]
    return Board(game, Scene(hands, trick, position.to_play, _score(position, position)))


def face_down(known: Sequence[Card], size: int) -> list[str]:
    """Return a hand of `size` cards, with "?" for each card that is not among the known ones."""
    return [*known, *"?" * (size - len(known))]


def moves(start: Position, cards: Iterable[Card]) -> list[Move]:
    """Return the cards played from `start` as moves. An unknown score is counted from there."""
    made, before = [], start
    for card in cards:
        after, seat = before.play(card), before.seat_in_turn
        winner = None if after.trick else after.leader
        points = before.points_left - after.points_left if winner else 0
        made.append(Move(seat, card, after.to_play, _score(after, start), winner, points))
        before = after
    return made


def board_seen(seen: Observation) -> Board:
    """Return the table as one seat sees it now, or at the first lead if the play has begun.

    It is made from an observation alone, so it cannot give away a hidden card.
    """
    rules, is_playing = seen.rules, seen.stage in (Stage.PLAY, Stage.OVER)
    own = (seen.before(0) if is_playing else seen).hand
    hands = {seat: own if seat is seen.seat else face_down((), HAND_SIZE) for seat in Seat}
    if not is_playing:
        soloist = None if seen.stage is Stage.AUCTION else seen.soloist
        shown = seen.stock if seen.stage is Stage.TAKE else None
        stock = shown if seen.stock else face_down((), STOCK_SIZE)
        return Board(Stakes(soloist, **house_style(rules)), Scene(hands, [], seen.to_act), stock)
    buried = rules.points.of(seen.discard) if seen.discard else None
    stakes = Stakes(
        seen.soloist,
        target=seen.terms.target(rules.total) if rules.discard_counts else None,
        prize=None if buried is None else rules.prize(buried),
        **house_style(rules),
    )
    return Board(stakes, Scene(hands, [], seen.opening_leader, (0, 0)))


def moves_seen(seen: Observation) -> list[Move]:
    """Return the play that one seat has seen.

    The score leaves out the discard, which that seat may not know.
    """
    made, tricks, (soloist, allies) = [], iter(tricks_won(seen)), (0, 0)
    to_play = [*(seat for seat, _ in seen.plays[1:]), seen.to_act]
    for turn, (seat, card) in enumerate(seen.plays):
        winner, points = (None, 0) if (turn + 1) % len(Seat) else next(tricks)
        soloist += points if winner is seen.soloist else 0
        allies += 0 if winner is seen.soloist else points
        made.append(Move(seat, card, to_play[turn], (soloist, allies), winner, points))
    return made


def values(results: Mapping[Card, Result], best: Hand) -> dict[Card, Value]:
    return {card: Value(result.points, card in best) for card, result in results.items()}


def exchange_in_words(record: Record) -> str | None:
    """Return a sentence on the exchange that led to the hands at the first lead."""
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
