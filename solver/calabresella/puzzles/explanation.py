"""The form of an explanation, which every kind of puzzle and every reviewed mistake shares."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from calabresella.game import PACK, Card, Seat, Suit
from calabresella.puzzles.facts import WORDING, Claim
from calabresella.text import Message, Word, joined, msg_in
from calabresella.text.message import Template

MOST_MARKS = 3


class MarkKind(Word):
    """What a marked card is for. The table shows this word beside it."""

    KEY = msg_in("mark", "key")
    STOPPER = msg_in("mark", "stopper")
    GUARD = msg_in("mark", "guard")
    ENTRY = msg_in("mark", "entry")
    EXIT = msg_in("mark", "exit")
    TARGET = msg_in("mark", "target")
    WINNERS = msg_in("mark", "winners")
    STRANDED = msg_in("mark", "stranded")
    DANGER = msg_in("mark", "danger")


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """Cards to point out on the table, for as long as they are in a hand."""

    kind: MarkKind
    cards: tuple[Card, ...]
    to: Card | None = None
    """The card that an arrow from the first of `cards` points to."""


@dataclass(frozen=True, slots=True)
class Branch:
    """One of the defences that the text names, such as "He throws ♣6"."""

    label: str
    cards: tuple[Card, ...]
    """The whole line of play, from the position in which the plan begins to the last card."""


class Told(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a puzzle stores of its explanation, besides its English, its lines and its claims."""

    text: Any
    marks: tuple[Mark, ...] = ()
    branches: tuple[tuple[Any, tuple[Card, ...]], ...] = ()
    more: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a move is right. Its words are messages, or plain strings if they have no translation."""

    text: str
    """About thirty words, and never more than sixty. The first sentence names the answer."""
    plan: tuple[Card, ...] = ()
    """The line of play that the text describes after the right move."""
    refutation: tuple[Card, ...] = ()
    """The line of play that begins with the wrong card, or follows the wrong exchange."""
    claims: tuple[Claim, ...] = ()
    marks: tuple[Mark, ...] = ()
    branches: tuple[Branch, ...] = ()
    more: tuple[str, ...] = ()
    """Paragraphs for a reader who asks for more."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", in_prose(self.text))
        object.__setattr__(self, "more", tuple(map(in_prose, self.more)))
        object.__setattr__(self, "marks", self.marks[:MOST_MARKS])

    def puzzle_fields(self) -> dict[str, Any]:
        """Return the fields of a `Puzzle` that hold this explanation."""
        branches = tuple((packed(branch.label), branch.cards) for branch in self.branches)
        return {
            "explanation": "".join(self.text),
            "told": Told(packed(self.text), self.marks, branches, tuple(map(packed, self.more))),
            "plan": self.plan,
            "refutation": self.refutation,
            "claims": self.claims,
            "wording": WORDING,
        }


# English prose writes a card as ♥A. Italian names it, with its article: l'asso di coppe.
_IN_PROSE = {card: msg_in("in prose", "{card}", card=card) for card in PACK}
_CARD_IN_PROSE = _IN_PROSE[Card.S3].template
_THINGS: dict[str, object] = {str(thing): thing for thing in (*PACK, *Seat, *Suit)}


def in_prose(value: Any) -> Any:
    """Return a message in which each language writes the cards as its running text does."""
    if isinstance(value, Card):
        return _IN_PROSE[value]
    if not isinstance(value, Message) or value.template == _CARD_IN_PROSE:
        return value
    values = {name: in_prose(one) for name, one in value.values.items()}
    is_same = all(values[name] is one for name, one in value.values.items())
    return value if is_same else Message(value.template, values)


def packed(value: Any) -> Any:
    """Return a message as JSON: its English template under "say", beside its named values.

    The template is the key of its translations. So a stored sentence that a later release no
    longer uses is still shown, in English.
    """
    if isinstance(value, list | tuple):
        return [packed(one) for one in value]
    if not isinstance(value, Message):
        return value if type(value) in (int, float) else str(value)
    template, values = value.template, {name: packed(one) for name, one in value.values.items()}
    if template == _CARD_IN_PROSE:
        return values["card"]
    if "part0" in values:
        between = template.singular.removeprefix("{part0}").partition("{part1}")[0]
        parts = list(values.values())
        return {"join": between, "parts": parts} if parts[1:] else parts[0]
    forms = {"say": template.singular, "plural": template.plural, "context": template.context}
    return {key: form for key, form in forms.items() if form} | values


def unpacked(value: Any) -> Any:
    """Return the message that `packed` stored. Raises LookupError, TypeError or ValueError."""
    if isinstance(value, list):
        return [unpacked(one) for one in value]
    if not isinstance(value, dict):
        return _THINGS.get(value, value)
    if "join" in value:
        return joined(unpacked(value["parts"]), _without_widths(value["join"]))
    values = dict(value)
    english, plural, context = (
        values.pop("say"),
        values.pop("plural", None),
        values.pop("context", None),
    )
    plural = plural and _without_widths(plural)
    template = Template(_without_widths(english), plural, values["count"] if plural else 1, context)
    return Message(template, {name: unpacked(one) for name, one in values.items()})


def _without_widths(template: str) -> str:
    """Refuse a template from a file that would pad a value to a huge width."""
    if re.search(r":[^{}]*\d{3}[^{}]*}", template):
        raise ValueError("a stored sentence has a field that is too wide")
    return template
