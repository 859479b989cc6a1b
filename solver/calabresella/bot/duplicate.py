"""Two players compared on the same deals from both sides, which takes out the luck of the deal."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from calabresella.bot.estimates import Mean
from calabresella.game import (
    BRITANNICA,
    Deal,
    GameState,
    IllegalError,
    Player,
    Record,
    Rules,
    Seat,
    Stage,
)
from calabresella.game.state import play_out
from calabresella.text import msg


class Margin(NamedTuple):
    """How far the first player is ahead of the second in a deal, on average."""

    margin: float
    stderr: float


def duplicate(
    a: Player, b: Player, deals: Iterable[Deal] | Iterable[Record], rules: Rules | None = None
) -> Margin:
    """Play each deal twice, and return the margin of `a` over `b` with its standard error.

    A player is anything with `choose(observation)`. Each in turn takes one seat alone against two
    of the other, and the margin is what `a` makes there less what `b` makes.

    `Deal`s are played whole, auction included, under `rules` (by default `BRITANNICA`). The lone
    seat goes round the table, and the margin is in the lone player's gain.

    `Record`s must have their exchange, and are played from the first lead under their own rules.
    The lone seat is the soloist's, and the margin is in his points.
    """
    games: list[Deal | Record] = [*deals]
    if len(games) < 2:
        raise IllegalError(
            msg("a standard error needs 2 deals or more, not {deals}.", deals=len(games))
        )
    is_card_play = isinstance(games[0], Record)
    if any(isinstance(game, Record) is not is_card_play for game in games):
        raise IllegalError(msg("give only deals or only records: their margins differ in kind."))
    starts = [_start(game, rules) for game in games]

    def made(lone: Player, other: Player, start: GameState, number: int) -> int:
        seat = start.soloist if is_card_play else Seat.FIRST.after(number)
        end = play_out(start, {each: lone if each is seat else other for each in Seat})
        return end.result.points if is_card_play and end.result else end.payments[seat]

    gaps = [made(a, b, start, at) - made(b, a, start, at) for at, start in enumerate(starts)]
    return Margin(*Mean.of(gaps))


def _start(game: Deal | Record, rules: Rules | None) -> GameState:
    """Return a deal before its first bid, or a record before its first lead."""
    if not isinstance(game, Record):
        return GameState(game, rules or BRITANNICA)
    if rules not in (None, game.rules):
        raise IllegalError(
            msg("a record is played under its own rules, {rules}.", rules=game.rules.name)
        )
    start = GameState.from_record(replace(game, play=()))
    if start.stage is not Stage.PLAY:
        raise IllegalError(
            msg("the record of {deal} has no exchange to play from.", deal=str(game.deal))
        )
    return start
