"""The claims that an explanation rests on. Each says what a side can do against every reply."""

from typing import Annotated, Any

import msgspec

from calabresella.game import Card, Side

WORDING = 5
"""The version of the explanations. Raise it whenever any position would get other words."""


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
