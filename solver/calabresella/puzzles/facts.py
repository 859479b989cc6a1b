"""The facts and proved claims from which an explanation is written. A puzzle stores them.

There are three sorts of fact. A statement says how the cards lie or what a card is for, and never
what must happen. A step is one trick of an example. A promise says what happens against every
reply, and says no more than the `Claim` that was proved for it.
"""

from __future__ import annotations

from typing import Annotated, Any

import msgspec

from calabresella.game import Card, Seat, Side
from calabresella.puzzles.sentences import PROMISES, Sentence

WORDING = 3
"""The version of the explanations. Raise it whenever any position would get other words."""


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    """One sentence or clause of an explanation: its kind, and the values that it names."""

    about: Sentence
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
