"""A whole sentence or label with named values.

Babel extracts the literal templates of `msg`, `msg_in` and `plural`. A value is a number, a user's
own text, another message, a list (set out between spaces), or a thing with an `in_words` method.
`{name:cap}` starts a value with a capital letter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from string import Formatter
from typing import Any, NamedTuple, Self

ENGLISH = NullTranslations()


class Remedy(NamedTuple):
    """A change of setting that would help. Each front end says how to make it there."""

    action: str
    setting: str
    value: str | None = None

    @staticmethod
    def add(setting: str, value: str | None = None) -> Remedy:
        return Remedy("add", setting, value)

    @staticmethod
    def change(setting: str) -> Remedy:
        return Remedy("change", setting)

    @staticmethod
    def drop(setting: str) -> Remedy:
        return Remedy("drop", setting)

    @staticmethod
    def use(command: str) -> Remedy:
        """Suggest that the user run another command, such as "exchange"."""
        return Remedy("use", command)


@dataclass(frozen=True, slots=True)
class Template:
    """A message's English text with its {placeholders}, which is the key for its translation."""

    singular: str
    plural: str | None = None
    count: float = 1
    context: str | None = None

    def translated(self, catalogue: NullTranslations) -> str:
        if self.plural is not None:
            # Catalogues count in whole numbers, and a fraction takes the plural.
            whole = abs(int(self.count)) if self.count == int(self.count) else 2
            return catalogue.ngettext(self.singular, self.plural, whole)
        if self.context:
            return catalogue.pgettext(self.context, self.singular)
        return catalogue.gettext(self.singular)


class Piece(NamedTuple):
    """A part of a translated message, with the card, seat or other value that it names, if any."""

    text: str
    thing: object = None


class Message(str):
    """A sentence that can be translated later. Used as a string, it is the English sentence."""

    template: Template
    values: Mapping[str, object]
    remedies: tuple[Remedy, ...]

    def __new__(
        cls, template: Template, values: Mapping[str, object], remedies: tuple[Remedy, ...] = ()
    ) -> Self:
        english = filled(template, values, ENGLISH, own_words)
        message = super().__new__(cls, "".join(piece.text for piece in english))
        message.template, message.values, message.remedies = template, values, remedies
        return message

    def mended_by(self, *remedies: Remedy) -> Message:
        """Return a copy of this message that suggests these changes to the user's options."""
        return Message(self.template, self.values, remedies)

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.values, self.remedies)


def msg(template: str, /, **values: object) -> Message:
    return Message(Template(template), values)


def msg_in(context: str, template: str, /, **values: object) -> Message:
    """A short message whose English has several meanings, which `context` tells apart."""
    return Message(Template(template, context=context), values)


def plural(one: str, many: str, count: float, /, **values: object) -> Message:
    """A message that agrees with `count`, which is its value `{count}`."""
    return Message(Template(one, many, count), {"count": count, **values})


def series(items: Iterable[object], *, either: bool = False) -> Message:
    """Join items as "A, B and C", or with `either` as "A, B or C"."""
    *others, last = items
    if not others:
        return joined([last])
    if either:
        return msg("{others} or {last}", others=joined(others, ", "), last=last)
    return msg("{others} and {last}", others=joined(others, ", "), last=last)


def joined(parts: Iterable[object], between: str = " ") -> Message:
    """Join whole sentences, or the items of a list, into one message that stays translatable."""
    values = {f"part{place}": part for place, part in enumerate(parts)}
    return Message(_Layout(between.join(f"{{{name}}}" for name in values)), values)


def quoted(text: str) -> str:
    """A user's own text in quotes, with odd characters escaped and a long text cut short."""
    shown = repr(text[:80])
    return shown if len(shown) <= 80 else f"{shown[:76]}...{shown[0]}"


def number(value: float, form: str) -> Message:
    """A number as a message, in the format `form` and with the decimal mark of its reader."""
    return Message(_Layout(f"{{value:{form}}}"), {"value": value})


class _Layout(Template):
    """A template that has only placeholders and punctuation, and so needs no translation."""

    def translated(self, catalogue: NullTranslations) -> str:
        return self.singular


def own_words(thing: object, form: str) -> str:
    """The text for a value in a message: from its `in_words` method, or else from `format`."""
    if in_words := getattr(thing, "in_words", None):
        words: str = in_words(form)
        return words
    return format(thing, form or ("g" if isinstance(thing, float) else ""))


def filled(
    template: Template,
    values: Mapping[str, object],
    catalogue: NullTranslations,
    name: Callable[[object, str], str],
) -> Iterator[Piece]:
    """Translate a template and fill in its values, each of which `name` turns into text."""

    def pieces(value: object, form: str) -> Iterator[Piece]:
        if isinstance(value, Message) and name is own_words:
            yield Piece(value)  # A message already is its own English.
        elif isinstance(value, Message):
            yield from filled(value.template, value.values, catalogue, name)
        elif isinstance(value, list | tuple):
            for place, item in enumerate(value):
                yield from [Piece(" ")] * bool(place) + list(pieces(item, form))
        elif isinstance(words := name(value, form), Message):
            yield from pieces(words, "")
        else:
            yield Piece(words, value)

    for literal, field, form in _fields(template.translated(catalogue)):
        if literal:
            yield Piece(literal)
        if field and form == "cap":
            yield from _capitalised(list(pieces(values[field], "")))
        elif field:
            yield from pieces(values[field], form)


@cache
def _fields(template: str) -> list[tuple[str, str | None, str]]:
    return [(text, field, form or "") for text, field, form, _ in Formatter().parse(template)]


def _capitalised(pieces: list[Piece]) -> list[Piece]:
    first = [Piece(text[:1].upper() + text[1:], thing) for text, thing in pieces[:1]]
    return first + pieces[1:]
