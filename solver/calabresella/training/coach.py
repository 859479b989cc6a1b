"""The coach: what one player's choices gave away over many games, and his costliest habits.

Each choice is judged as the hidden review judges it. Its loss is then measured in fresh layouts,
because a move that looks best in a sample is flattered by that same sample.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Self

import msgspec

from calabresella.bot import efforts
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Mean
from calabresella.bot.evaluator import evaluate_moves
from calabresella.bot.review import Judge, Judgement, Motive, choices_of, motive_of
from calabresella.engine import Solver
from calabresella.formats.matches import PLAYERS
from calabresella.game import (
    Bid,
    Card,
    GameState,
    InputError,
    Move,
    Observation,
    Record,
    Rules,
    Seat,
    Side,
    Stage,
)
from calabresella.game.errors import require
from calabresella.game.options import seat_of_player
from calabresella.game.seats import SEAT_WORDS
from calabresella.puzzles.seat.model import Decision
from calabresella.text import Message, Remedy, joined, msg, quoted, series
from calabresella.training.progress import Mark, Progress

DECISIONS = {
    "bid": msg("The bid"),
    "call": msg("The call"),
    "discard": msg("The discard"),
    "lead": msg("The opening lead"),
    "soloist": msg("Play as the soloist"),
    "defence": msg("Play as an ally"),
}
"""The kinds of choice, with their headings. The discard stands for the give and the take too."""


class Habit(StrEnum):
    """A kind of error, with the course's `chapter` that treats it and its `heading` in a report."""

    chapter: str
    heading: Message

    def __new__(cls, key: str, chapter: str, heading: Message) -> Self:
        habit = str.__new__(cls, key)
        habit._value_, habit.chapter, habit.heading = key, chapter, heading
        return habit

    OVERBID = "overbid", "bid", msg("Bidding too high")
    UNDERBID = "underbid", "bid", msg("Bidding too low")
    CALL = "call", "call", msg("Calling the wrong card")
    DISCARD = "discard", "discard", msg("Keeping the wrong cards in the exchange")
    OPENING_LEAD = "opening-lead", "lead", msg("The wrong opening lead")
    EARLY_CASH = "early-cash", "exit", msg("Cashing top cards too early")
    SOLOIST_LEAD = "soloist-lead", "card", msg("Leading the wrong card as the soloist")
    ALLY_LEAD = "ally-lead", "card", msg("Leading the wrong card as an ally")
    NO_SMEAR = "no-smear", "smear", msg("Not giving your partner points")
    NO_DUCK = "no-duck", "duck", msg("Winning tricks that you should leave")
    NO_WIN = "no-win", "card", msg("Leaving tricks that you should win")
    NO_BANK = "no-bank", "bank", msg("Not winning with the richer card")
    GIFT = "gift", "card", msg("Giving points to the other side")
    THROW = "throw", "keep-guard", msg("Throwing the wrong card when you cannot follow suit")
    FOLLOW = "follow", "card", msg("Following suit with the wrong card")


def decision_of(seen: Observation) -> str:
    """Return the key in `DECISIONS` of the choice that a player has to make."""
    if (decision := Decision.at(seen)) is not Decision.CARD:
        return decision.value
    return "soloist" if seen.side is Side.SOLOIST else "defence"


def habit_of(seen: Observation, move: Move, wise: Move) -> Habit:
    """Name an error by what separates the move that was made from the wise one."""
    if isinstance(move, Bid) and isinstance(wise, Bid):
        return Habit.OVERBID if [*Bid].index(move) > [*Bid].index(wise) else Habit.UNDERBID
    if not (seen.stage is Stage.PLAY and isinstance(move, Card) and isinstance(wise, Card)):
        return Habit.CALL if seen.stage is Stage.CALL else Habit.DISCARD
    if not seen.play:
        return Habit.OPENING_LEAD
    points_held_back = seen.rules.points[wise] - seen.rules.points[move]
    match motive_of(seen, move), motive_of(seen, wise):
        case Motive.CASH, Motive.LEAD:
            return Habit.EARLY_CASH
        case Motive.CASH | Motive.LEAD, _:
            return Habit.SOLOIST_LEAD if seen.side is Side.SOLOIST else Habit.ALLY_LEAD
        case Motive.SUPPORT, _ if points_held_back > 0:
            return Habit.NO_SMEAR
        case Motive.WIN, Motive.WIN if points_held_back > 0:
            return Habit.NO_BANK
        case Motive.WIN, Motive.DUCK:
            return Habit.NO_DUCK
        case Motive.DUCK, Motive.WIN:
            return Habit.NO_WIN
        case Motive.DUCK | Motive.FOLLOW | Motive.THROW, _ if points_held_back < 0:
            return Habit.GIFT
    return Habit.FOLLOW if move.suit is seen.trick[0].suit else Habit.THROW


ENOUGH_DEALS = 20
"""With fewer deals than this, the coach says that they are too few to grade a player."""
_MOST_LEAKS = 3
_PLAY_OUTS = 400
_METHOD = 1
"""Raise this when the network or the way of judging changes, so that no old judgement is used."""


class Loss(msgspec.Struct, frozen=True):
    """What one choice gave away, against the wise move from its player's seat."""

    turn: int
    """The number of moves that he had made before it in the deal."""
    decision: str
    cost: float
    """The payment that he lost by it on average. Sampling noise can make it negative."""
    habit: Habit | None
    """The kind of error, or None if the choice was not clearly worse."""
    wise: str | tuple[Card, ...]
    """The wise move: a bid, a card, "none" for no call, or several cards."""


@dataclass(frozen=True)
class JudgedDeal:
    """One game, with a `Loss` for each choice that the player at `seat` had."""

    record: Record
    seat: Seat
    losses: tuple[Loss, ...]
    source: tuple[str, int]
    """The file or the match that the game is from, and its number there."""

    @cached_property
    def gain(self) -> int | None:
        """What he was paid, or None if the record stops before the end."""
        game = GameState.from_record(self.record)
        return None if game.to_act else game.payments[self.seat]

    def choice(self, loss: Loss) -> tuple[Observation, Move, Move]:
        """Return what he had seen at a choice, the move that he made, and the wise one."""
        seen, move = [*choices_of(self.record, self.seat)][loss.turn]
        return seen, move, next(each for each in seen.legal_moves if each == loss.wise)

    def loss(self, decision: str | None = None) -> float:
        """Return what all his choices cost, or those of one kind."""
        return sum(each.cost for each in self.losses if decision in (None, each.decision))


@dataclass(frozen=True)
class Leak:
    """A kind of error, with each of the player's errors of that kind, the costliest first."""

    habit: Habit
    errors: tuple[tuple[JudgedDeal, Loss], ...]

    @property
    def cost(self) -> float:
        return sum(loss.cost for _, loss in self.errors)


@dataclass(frozen=True)
class Coaching:
    """One player's games under one set of rules, in the order given. Figures are in payment."""

    rules: Rules
    deals: tuple[JudgedDeal, ...]

    @property
    def has_enough(self) -> bool:
        return len(self.deals) >= ENOUGH_DEALS

    def loss(self, decision: str | None = None) -> Mean:
        """Return his mean loss in a deal. With a single deal its standard error is unknown: 0."""
        losses = [deal.loss(decision) for deal in self.deals]
        return Mean.of(losses) if len(losses) > 1 else Mean(losses[0], 0.0)

    def decisions(self, decision: str | None = None) -> int:
        """Count the choices that were judged. A forced move is not a choice."""
        return sum(decision in (None, each.decision) for deal in self.deals for each in deal.losses)

    @property
    def result(self) -> int:
        """What he was paid in the deals that were played to the end."""
        return sum(deal.gain or 0 for deal in self.deals)

    @property
    def luck(self) -> float:
        """The part of his result that he did not decide: the cards, and how the others played."""
        return self.result + sum(deal.loss() for deal in self.deals if deal.gain is not None)

    @property
    def leaks(self) -> list[Leak]:
        """His three costliest kinds of error."""
        errors = [(deal, loss) for deal in self.deals for loss in deal.losses if loss.habit]
        errors.sort(key=lambda error: -error[1].cost)
        leaks = [Leak(habit, tuple(e for e in errors if e[1].habit is habit)) for habit in Habit]
        costly = sorted((leak for leak in leaks if leak.cost > 0), key=lambda leak: -leak.cost)
        return costly[:_MOST_LEAKS]


class Coach:
    """Judges games. With `progress` it remembers them, and puts each error into his own deck."""

    def __init__(self, progress: Progress | None = None, solver: Solver | None = None) -> None:
        self._progress, self._solver = progress, solver or Solver()
        self._file = Path(f"{progress.path}.judged.jsonl") if progress else None
        self._known: dict[str, tuple[Loss, ...]] = {}
        # The file is only a cache, so a missing one or a damaged line just means judging again.
        with suppress(OSError):
            for line in self._file.read_bytes().splitlines() if self._file else ():
                with suppress(ValueError, msgspec.MsgspecError):
                    self._known |= msgspec.json.decode(line, type=dict[str, tuple[Loss, ...]])
        # The cache may outlive a progress file, and the new file's deck needs the errors again.
        for key in self._known.keys() - (progress.marked(Mark.GAME) if progress else ()):
            del self._known[key]

    def judge(self, record: Record, seat: Seat, source: tuple[str, int] = ("", 1)) -> JudgedDeal:
        """Judge each choice of the player at `seat` by what he had seen."""
        key = sha256(f"{_METHOD} {seat} {record}".encode(errors="replace")).hexdigest()[:24]
        if key not in self._known:
            judged = {
                turn: Judge(self._solver).move(seen, move)
                for turn, (seen, move) in enumerate(choices_of(record, seat))
                if len(seen.legal_moves) > 1
            }
            self._known[key] = tuple(map(self._loss, judged, judged.values()))
            if self._progress and self._file:
                self._progress.add_errors(judged.values())
                self._progress.mark(Mark.GAME, key)
                with suppress(OSError), self._file.open("ab") as file:
                    file.write(b"\n" + msgspec.json.encode({key: self._known[key]}))
        return JudgedDeal(record, seat, self._known[key], source)

    def follow(
        self,
        player: str | None,
        games: Iterable[tuple[Record, tuple[str, int]]],
        complain: Callable[[str], object],
    ) -> Iterator[JudgedDeal]:
        """Judge each game that has the player in it. `complain` hears of any that cannot be."""
        for record, source in games:
            try:
                if seat := seat_of(player, record):
                    yield self.judge(record, seat, source)
            except InputError as error:
                fault = error.within(msg("Game {number}", number=source[1]))
                complain((fault.within(source[0]) if source[0] else fault).message)

    def _loss(self, turn: int, judged: Judgement) -> Loss:
        seen, move, wise, cost = judged.seen, judged.move, judged.wise[0], 0.0
        if judged.evaluation and move not in judged.wise:
            # The proof of a safe card is dear, so it is repeated only where the review found one.
            nodes = efforts.REVIEW_COMPARISON.proof_nodes * judged.evaluation.best.is_safe
            effort = Effort(samples=_PLAY_OUTS, moves=0, proof_nodes=nodes)
            fresh = evaluate_moves(seen, effort, also=[move, wise], seed=2, solver=self._solver)
            cost = fresh.of(wise).gain - fresh.of(move).gain
        habit = habit_of(seen, move, wise) if judged.is_worse else None
        return Loss(turn, decision_of(seen), round(cost, 4), habit, wise)


def coach(
    records: Iterable[Record],
    player: str,
    *,
    progress: Progress | None = None,
    solver: Solver | None = None,
) -> list[Coaching]:
    """Follow a player through games, and return a `Coaching` for each set of rules among them.

    `player` is a name, or a seat. Games without him are passed over. With `progress`, a game is
    judged only once, and its clear errors go into his own deck.
    """
    require(player, str, "give a player's name, or a seat")
    records, judge = [*records], Coach(progress, solver).judge
    for record in records:
        require(record, Record, "the rows of read_deals(path) have them")
    seats = ((record, seat_of(player, record)) for record in records)
    deals = [judge(record, seat, ("", n)) for n, (record, seat) in enumerate(seats, 1) if seat]
    if not deals:
        raise no_games_of(player, records)
    return by_rules(deals)


def seat_of(player: str | None, record: Record) -> Seat | None:
    """Return the seat that a name stands for, if any. In a match the person may have any name."""
    name = (player or "").strip()
    is_match = {*(record.players or ())} == {*PLAYERS}
    person = seat_of_player(PLAYERS[0], record.players) if is_match else None
    return seat_of_player(name, record.players) or SEAT_WORDS.get(name.lower()) or person


def no_games_of(player: str | None, records: Iterable[Record]) -> InputError:
    """Return the error for a name that is in none of the games."""
    said = [msg("name the player to follow.")]
    if player:
        said = [msg("no game has a player called {name}.", name=quoted(player))]
    if names := [*dict.fromkeys(name for record in records for name in record.players or ())]:
        said.append(msg("The players are {names}.", names=series(names[:20])))
    else:
        said.append(msg("Give each game a players: line, or name a seat: first, second or dealer."))
    return InputError(joined(said)).mended_by(
        Remedy.change("player") if player else Remedy.add("player")
    )


def by_rules(deals: Iterable[JudgedDeal]) -> list[Coaching]:
    """Group deals by their rules, since payments differ in scale. The largest group comes first."""
    groups: dict[Rules, dict[tuple[Record, Seat], JudgedDeal]] = {}
    for deal in deals:
        # A game that is given twice, as in a match and its export, counts once whatever its names.
        game = replace(deal.record, players=None), deal.seat
        groups.setdefault(deal.record.rules, {}).setdefault(game, deal)
    reports = (Coaching(rules, tuple(group.values())) for rules, group in groups.items())
    return sorted(reports, key=lambda report: -len(report.deals))
