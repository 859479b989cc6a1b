"""The kinds of puzzle, with their themes, goals and ids."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, ClassVar

from calabresella.analysis.choice import Choice
from calabresella.drawn import Drawn
from calabresella.game import (
    Card,
    Contract,
    Deal,
    Exchange,
    Hand,
    IllegalError,
    Position,
    Record,
    Rules,
    Seat,
    Side,
)
from calabresella.game.errors import UnreadableError
from calabresella.puzzles.explanation import Told
from calabresella.puzzles.facts import Claim
from calabresella.text import Message, Word, in_any_language, joined, msg, msg_in, quoted

LEVELS = range(1, 6)


class Kind(Word):
    PLAY = msg_in("kind", "play")
    EXCHANGE = msg_in("kind", "exchange")
    SAFETY = msg_in("kind", "safety")
    SEAT = msg_in("kind", "seat")


class Theme(Word):
    """An idea that a puzzle teaches. It equals its tag in a puzzle file.

    Stored puzzles hold these tags, so one that is no longer given must still be listed here.
    """

    LAST_TRICK = msg_in("theme", "last-trick")
    EXIT = msg_in("theme", "exit")
    ENTRY = msg_in("theme", "entry")
    KEEP_GUARD = msg_in("theme", "keep-guard")
    ACE_GUARD = msg_in("theme", "ace-guard")
    SQUEEZE = msg_in("theme", "squeeze")
    SMEAR = msg_in("theme", "smear")
    LONG_SUIT = msg_in("theme", "long-suit")
    ACE_CAPTURE = msg_in("theme", "ace-capture")
    BANK = msg_in("theme", "bank")
    SECOND_HAND_HIGH = msg_in("theme", "second-hand-high")
    DUCK = msg_in("theme", "duck")
    THROW_IN = msg_in("theme", "throw-in")
    UNBLOCK = msg_in("theme", "unblock")
    FINESSE = msg_in("theme", "finesse")
    BURY = msg_in("theme", "bury")
    SHAPE = msg_in("theme", "shape")
    RIGHT_CALL = msg_in("theme", "right-call")

    @staticmethod
    def parse(text: str) -> Theme:
        """Reads a theme from its tag, or from its name in any language."""
        typed = "-".join(text.lower().replace("_", " ").split())
        for theme in Theme:
            if typed in in_any_language(theme.word):
                return theme
        raise UnreadableError(
            msg(
                "{text} is not a theme: choose from {themes}.",
                text=quoted(text),
                themes=joined(Theme, ", "),
            )
        )

    @property
    def kind(self) -> Kind:
        return Kind.EXCHANGE if self in (Theme.BURY, Theme.SHAPE, Theme.RIGHT_CALL) else Kind.PLAY

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides for which a puzzle can have this theme."""
        if self in (Theme.ENTRY, Theme.SMEAR, Theme.UNBLOCK):
            return (Side.ALLIES,)
        return tuple(Side) if self.kind is Kind.PLAY else (Side.SOLOIST,)

    @property
    def idea(self) -> Message:
        return _IDEAS[self]


_IDEAS = {
    Theme.LAST_TRICK: msg("give up points or tricks now to win the last"),
    Theme.EXIT: msg("lose a trick before cashing winners"),
    Theme.ENTRY: msg("put the right ally on lead"),
    Theme.KEEP_GUARD: msg("throw from the right suit"),
    Theme.ACE_GUARD: msg("keep an ace guarded, or get it home while it can"),
    Theme.SQUEEZE: msg("run winners until every discard costs an opponent"),
    Theme.SMEAR: msg("drop points on the partner's trick"),
    Theme.LONG_SUIT: msg("lose a trick to set up small cards"),
    Theme.ACE_CAPTURE: msg("catch an opponent's ace under a three or two"),
    Theme.BANK: msg("win with the richer card"),
    Theme.SECOND_HAND_HIGH: msg("rise in second seat"),
    Theme.DUCK: msg("decline a trick that could be won"),
    Theme.THROW_IN: msg("lose a trick so that an opponent must lead"),
    Theme.UNBLOCK: msg("play high so that the partner wins later with a lower card"),
    Theme.FINESSE: msg("win with a card because of where a higher one sits"),
    Theme.BURY: msg("put points in the discard and win them with the last trick"),
    Theme.SHAPE: msg("keep the right suit long, or guarded"),
    Theme.RIGHT_CALL: msg("call the card that wins, not the one that tempts"),
}


@dataclass(frozen=True, slots=True)
class Goal:
    """The soloist must reach the target, and the allies must keep him below it."""

    side: Side
    target: int

    @staticmethod
    def tightest(side: Side, points: int) -> Goal:
        """The hardest goal that `side` meets if the soloist ends with `points`."""
        return Goal(side, points if side is Side.SOLOIST else points + 1)

    def is_met(self, points: int) -> bool:
        """Whether our side succeeds if the soloist ends with `points`."""
        return (points >= self.target) is (self.side is Side.SOLOIST)

    def score(self, points: int) -> int:
        """The soloist's points, signed so that our side prefers more."""
        return points if self.side is Side.SOLOIST else -points

    def needed(self, position: Position) -> int:
        """How many of the points left our side needs."""
        short = self.target - position.taken
        return short if self.side is Side.SOLOIST else position.points_left - short + 1

    def is_settled(self, position: Position) -> bool:
        """Whether the tricks already won decide the goal, whatever is played from here."""
        return not position.taken < self.target <= position.taken + position.points_left

    def is_our_turn(self, position: Position) -> bool:
        return position.to_play is not None and position.side(position.to_play) is self.side


@dataclass(frozen=True, slots=True)
class Origin:
    """The deal as dealt, its exchange, and the cards played before the puzzle begins."""

    deal: Deal
    exchange: Exchange
    play: tuple[Card, ...]

    def record(self, position: Position, contract: Contract | None) -> Record:
        """This game with the rules and the soloist of `position`. None is the usual contract."""
        return Record(
            deal=self.deal,
            rules=position.rules,
            contract=contract,
            soloist=position.soloist,
            call=self.exchange.call,
            give=self.exchange.give,
            discard=self.exchange.discard,
            play=self.play,
        )

    def leads_to(self, position: Position, contract: Contract | None) -> bool:
        """Whether playing this game as `contract` gives `position`."""
        try:
            reached = self.record(position, contract).position()
        except IllegalError:
            return False
        # A puzzle stores neither its contract nor how many tricks each side has won.
        stored = replace(reached, soloist_tricks=0, allies_tricks=0, contract=position.contract)
        return stored == position


class _ReadOnUse(Drawn):
    """A puzzle of a book has at first only the fields by which puzzles are chosen."""

    __slots__ = ("read_the_rest",)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """Python calls this only for a field that is not yet set, or a name that is none."""
            if name in self.__dataclass_fields__:
                whole = self.read_the_rest()
                for one in fields(whole):
                    object.__setattr__(self, one.name, getattr(whole, one.name))
            return object.__getattribute__(self, name)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Puzzle(_ReadOnUse, ABC):
    """A position with a goal, its answer and its explanation. Each kind of puzzle extends this."""

    kind: ClassVar[Kind]
    id: str
    rules: Rules
    contract: Contract | None = None
    """Under rules with contracts, the one that is played. None stands for the usual one."""
    side: Side
    deal: Deal
    soloist: Seat
    target: int
    line: tuple[Card, ...]
    """The main line, from `position` to the last card."""
    themes: tuple[Theme, ...]
    level: int
    explanation: str
    wording: int
    """The version of the explanations (`WORDING`) in which this one was written."""
    grading: int = 1
    """The version (`GRADING`) of the code that chose the line, tempting move, themes and level."""
    note: str | None = None
    """A teacher's own text, which `puzzle check` does not check."""
    plan: tuple[Card, ...] = ()
    """The line of play that the explanation describes: the simplest that meets the goal."""
    refutation: tuple[Card, ...] = ()
    """The simplest line that defeats the tempting card, which begins it, or tempting exchange."""
    claims: tuple[Claim, ...] = ()
    told: Told | None = field(default=None, hash=False)
    """The explanation's messages and marks, from which it can be shown in another language."""
    reasons: tuple[object, ...] = field(default=(), hash=False)
    """What release 0.2.0 stored in place of `told`. It is only written back, and never read."""
    against_the_odds: bool = False
    """Whether the answer would be the worse play for someone who saw only his own cards."""

    @property
    def main_theme(self) -> Theme | None:
        return self.themes[0] if self.themes else None

    @property
    def main_line(self) -> tuple[Card, ...]:
        """The line to show a learner. Older files have only best play."""
        return self.plan or self.line

    @property
    def goal(self) -> Goal:
        return Goal(self.side, self.target)

    @property
    @abstractmethod
    def position(self) -> Position:
        """The position in which the main line begins."""

    @property
    def refuted(self) -> Position:
        """The position in which the refutation begins."""
        return self.position

    def __repr__(self) -> str:
        facts = ", ".join([self.id, f"level {self.level}", *self.themes])
        return f"<{type(self).__name__} {facts}: {self.deal}>"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PlayPuzzle(Puzzle):
    """A puzzle that asks for a card. `deal` still includes the cards of `play`, on the table."""

    kind: ClassVar[Kind] = Kind.PLAY
    leader: Seat | None
    """The leader of the current trick. At the first trick this and the scores are None."""
    play: tuple[Card, ...]
    taken: int | None
    discard_points: int | None
    answers: Hand
    tempting: Card
    """The wrong card that the explanation refutes."""
    origin: Origin | None = None
    """The game that a generated puzzle came from. A teacher's or player's own has none."""
    network_odds: int | None = None
    """In how many of a hundred tries the network finds the answer, seeing only its own cards."""

    @property
    def position(self) -> Position:
        start = self.deal.start(
            self.soloist,
            rules=self.rules,
            contract=self.contract,
            leader=self.leader,
            taken=self.taken,
            discard_points=self.discard_points,
        )
        return start.play(self.play)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class SafetyPuzzle(PlayPuzzle):
    """A puzzle that asks which card makes the game in every layout. `deal` is one layout."""

    kind: ClassVar[Kind] = Kind.SAFETY


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class ExchangePuzzle(Puzzle):
    """A puzzle that asks for one of several exchanges. `deal` is as dealt, and the stock shown."""

    kind: ClassVar[Kind] = Kind.EXCHANGE
    choices: tuple[Choice, ...]
    answers: tuple[Choice, ...]
    tempting: Choice
    """The natural choice, which the explanation refutes."""

    @property
    def position(self) -> Position:
        return self.after(self.answers[0])

    @property
    def refuted(self) -> Position:
        return self.after(self.tempting)

    def after(self, choice: Choice) -> Position:
        return self.deal.start(
            self.soloist, choice.exchange, rules=self.rules, contract=self.contract
        )


def puzzle_id(rules: Rules, *facts: object) -> str:
    """A short hash that names a puzzle. It depends on what the rules say, and not on their name.

    Progress files hold these ids, so the text that is hashed must never change.
    """
    points = "".join(map(str, rules.points.by_card))
    said = (rules.base, points, rules.last_trick, rules.discard_counts, rules.soloist_leads)
    # The later house rules are hashed only when they are set, so that older names stay.
    rare = rules.rare_settings().items()
    return hashlib.sha256("|".join(map(str, (*said, *rare, *facts))).encode()).hexdigest()[:10]
