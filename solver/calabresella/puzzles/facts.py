"""The facts and proved claims from which an explanation is written. A puzzle stores them.

There are three sorts of fact. A statement says how the cards lie or what a card is for, and never
what must happen. A step is one trick of an example. A promise says what happens against every
reply, and says no more than the `Claim` that was proved for it.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import Annotated, Any

import msgspec

from calabresella.game import Card, Seat, Side

WORDING = 3
"""The version of the explanations. Raise it whenever any position would get other words."""


class About(StrEnum):
    """The kinds of fact. `explaining/templates.py` has the sentence for each kind."""

    # How many points are needed.
    NEED = auto()
    NEED_LAST_TRICK = auto()
    CASHING = auto()
    # What is wrong with the tempting card.
    ONLY_STOPPER = auto()
    SITS_OVER_ACE = auto()
    SPENDS_TOP_CARD = auto()
    GUARD = auto()
    DRAWS_GUARD = auto()
    ENTRY = auto()
    ENTRY_FOR_LAST = auto()
    FOR_LAST_TRICK = auto()
    EXIT_CARD = auto()
    LINK = auto()
    FUTURE_WINNER = auto()
    OFFERS_TRICK = auto()
    OFFERS_ACE = auto()
    OPENS_SUIT = auto()
    GIVES_POINTS = auto()
    EXPOSED = auto()
    CROWDED_OUT = auto()
    STRANDED = auto()
    SQUEEZES_PARTNER = auto()
    LETS_UNBLOCK = auto()
    LETS_SMEAR = auto()
    WRONG_HAND = auto()
    WRONG_LEADER = auto()
    BLOCKS = auto()
    UNWANTED_TRICK = auto()
    STUCK_ON_LEAD = auto()
    GIVES_LEAD = auto()
    CRASHES = auto()
    TOO_GOOD = auto()
    WHY_NOT = auto()
    CAN_WAIT = auto()
    # What the right card is for.
    BANK = auto()
    SMEAR = auto()
    SMEAR_AHEAD = auto()
    DRIVE_OUT = auto()
    SET_UP = auto()
    KNOCK_OUT = auto()
    STRIP = auto()
    REACH_PARTNER = auto()
    LEAD_THROUGH = auto()
    FINESSE = auto()
    DUCK = auto()
    LEAVE_TO_PARTNER = auto()
    OVERTAKE = auto()
    UNBLOCK = auto()
    GET_RID = auto()
    DROP = auto()
    CASH_NOW = auto()
    LOSE_NOW = auto()
    SPARE = auto()
    SPARE_HIGH = auto()
    SPARE_BEHIND = auto()
    SPARE_DEAD = auto()
    SACRIFICE = auto()
    FORCE = auto()
    PROMOTE = auto()
    TAKE = auto()
    TAKE_CHEAPLY = auto()
    TAKE_HIGH = auto()
    PLAY = auto()
    CASH = auto()
    DRAW = auto()
    EXIT = auto()
    LOSE_WITH_STOPPER = auto()
    PARTNER_CASHES = auto()
    PARTNER_LEADS = auto()
    KEEP_ACE = auto()
    TAKE_TO_CASH = auto()
    # What the whole plan aims at.
    THROW_IN_AWAY = auto()
    THROW_IN_TO = auto()
    SQUEEZE = auto()
    WAY_BACK = auto()
    ROOM_TO_SMEAR = auto()
    A_GUARD = auto()
    A_WINNER = auto()
    A_SMALL_CARD = auto()
    A_LAST_CARD = auto()
    # Why an exchange is right or wrong.
    BURY = auto()
    KEEP_LENGTH = auto()
    LET_GO = auto()
    TEMPTING_CALL = auto()
    RIGHT_CALL = auto()
    ENTRY_CALL = auto()
    SAFE_IN_HAND = auto()
    STOPPING_CALL = auto()
    DISCARD_MAKES = auto()
    CALL_MAKES = auto()
    NO_CALL_MAKES = auto()
    ANSWER_MAKES = auto()
    # Promises, each of which rests on a proved claim.
    THREAT = auto()
    PROMISE = auto()
    SAFE_AT_ONCE = auto()
    OTHER_CARD = auto()
    OTHER_PLAY = auto()
    # Exact values, where no event could be proved.
    FAILS = auto()
    SUCCEEDS = auto()
    BEST_PLAY = auto()
    # Examples, and their steps.
    EXAMPLE = auto()
    EXAMPLE_OF_CARE = auto()
    EXAMPLE_IF = auto()
    LEADS_LAST = auto()
    CASHES = auto()
    HOLDS = auto()
    TAKES_TRICK = auto()
    LEADS_TO = auto()
    LEADS_THROUGH = auto()
    DRIVES_OUT = auto()
    PUTS_IN = auto()
    ENDPLAYED = auto()
    TAKES_LAST = auto()
    TAKES_REST = auto()
    FALLS = auto()
    THROWS = auto()
    THROWS_KEEPING = auto()
    UNGUARDS = auto()
    SMEARS = auto()
    DUCKS = auto()
    GIVES_UP = auto()
    PLAYS_KEEPING = auto()
    # The points that change sides.
    MORE_TRICKS = auto()
    FEWER_TRICKS = auto()
    GAIN = auto()
    CARD_POINTS = auto()
    OTHER_POINTS = auto()
    LAST_TRICK_POINTS = auto()


PROMISES = frozenset(
    {About.THREAT, About.PROMISE, About.SAFE_AT_ONCE, About.OTHER_CARD, About.OTHER_PLAY}
)


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    """One sentence or clause of an explanation: its kind, and the values that it names."""

    about: About
    card: Card | None = None
    seat: Seat | None = None
    """The seat that holds `card`, or that makes the play."""
    other: Card | None = None
    holder: Seat | None = None
    """The seat that holds `other`."""
    cards: tuple[Card, ...] = ()
    points: tuple[int, ...] = ()
    tricks: tuple[int, ...] = ()
    """The number of tricks won in each of the two lines of play."""
    is_later: bool = False
    """Whether the example skips some tricks before this step."""
    parts: tuple[Fact, ...] = ()
    """An example's steps, what else happens in a step's trick, or the items of a gain."""
    claim: int | None = None
    """For a promise, the index of its proof in the puzzle's list of claims."""

    def __post_init__(self) -> None:
        if (self.about in PROMISES) is (self.claim is None):
            raise ValueError("a promise needs a claim, and no other fact has one")


class Event(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a side can bring about in the play. Exactly one field is set."""

    takes: Card | None = None
    """This card falls in a trick that the side wins."""
    wins: Card | None = None
    """This card of the side's own wins its trick."""
    last_trick: bool = False

    @property
    def card(self) -> Card | None:
        return self.takes or self.wins


LAST_TRICK = Event(last_trick=True)


def takes(card: Card) -> Event:
    return Event(takes=card)


def wins(card: Card) -> Event:
    return Event(wins=card)


class Claim(msgspec.Struct, frozen=True):
    """What an explanation promises, in a form that any search can prove again.

    Once the cards of `after` are played, `side` has one strategy that, against every legal reply,
    both meets its goal for `target` and brings about one of the events.
    """

    after: tuple[Card, ...]
    side: Side
    target: Annotated[int, msgspec.Meta(ge=0, le=999)]
    any_of: Annotated[tuple[Event, ...], msgspec.Meta(min_length=1)]

    def as_json(self) -> Any:
        return msgspec.json.decode(msgspec.json.encode(self))
