"""The kinds into which the coach sorts a player's choices and his errors."""

from enum import StrEnum
from typing import Self

from calabresella.bot.motives import Motive, motive_of
from calabresella.game import Bid, Card, Move, Observation, Side, Stage
from calabresella.puzzles.seat.model import Decision
from calabresella.text import Message, msg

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
