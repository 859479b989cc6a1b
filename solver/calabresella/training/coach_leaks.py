"""The kinds into which the coach sorts a player's choices and his errors."""

from enum import StrEnum

from calabresella.bot.motives import Motive, motive_of
from calabresella.game import Bid, Card, Move, Observation, Side, Stage


class Decision(StrEnum):
    BID = "bid"
    CALL = "call"
    DISCARD = "discard"
    """The rest of the exchange: the give, and the discard or the put-out and the take."""
    LEAD = "lead"
    """The first card of the deal."""
    SOLOIST = "soloist"
    DEFENCE = "defence"


class Habit(StrEnum):
    """A kind of error. `chapter` is the name of the course's chapter that treats it."""

    OVERBID = "overbid"
    UNDERBID = "underbid"
    CALL = "call"
    DISCARD = "discard"
    OPENING_LEAD = "opening-lead"
    EARLY_CASH = "early-cash"
    SOLOIST_LEAD = "soloist-lead"
    ALLY_LEAD = "ally-lead"
    NO_SMEAR = "no-smear"
    NO_DUCK = "no-duck"
    NO_WIN = "no-win"
    NO_BANK = "no-bank"
    GIFT = "gift"
    THROW = "throw"
    FOLLOW = "follow"

    @property
    def chapter(self) -> str:
        return _CHAPTERS.get(self, "card")


_CHAPTERS = {
    Habit.OVERBID: "bid",
    Habit.UNDERBID: "bid",
    Habit.CALL: "call",
    Habit.DISCARD: "discard",
    Habit.OPENING_LEAD: "lead",
    Habit.EARLY_CASH: "exit",
    Habit.NO_SMEAR: "smear",
    Habit.NO_DUCK: "duck",
    Habit.NO_BANK: "bank",
    Habit.THROW: "keep-guard",
}


def decision_of(seen: Observation) -> Decision:
    if seen.stage is not Stage.PLAY:
        before_play = {Stage.AUCTION: Decision.BID, Stage.CALL: Decision.CALL}
        return before_play.get(seen.stage, Decision.DISCARD)
    if not seen.play:
        return Decision.LEAD
    return Decision.SOLOIST if seen.side is Side.SOLOIST else Decision.DEFENCE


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
