"""A page's voice, in which a setting is one of the page's own controls."""

from collections.abc import Sequence
from dataclasses import dataclass

from calabresella.game import Card
from calabresella.text import Break, Message, Remedy, msg, series
from calabresella.views.look import Look

_MENUS = {
    "pack": msg("Pack"),
    "rules": msg("Rules"),
    "contract": msg("Contract"),
    "soloist": msg("Soloist"),
    "leader": msg("Leader"),
    "seat": msg("Your seat"),
    "from": msg("Who answered the call"),
    "theme": msg("Theme"),
    "level": msg("Level"),
}
_FIELDS = {
    "taken": msg("Soloist's points so far"),
    "discard_points": msg("Points in the discard"),
}
_CARDS = {
    ("add", "call"): msg("choose the call"),
    ("add", "give"): msg("choose the card to give"),
    ("add", "discard"): msg("choose the four cards to discard"),
    ("add", "stock"): msg("enter the stock"),
    ("add", "take"): msg("enter the cards taken from the stock"),
    ("change", "call"): msg("choose another call"),
    ("change", "give"): msg("give another card"),
    ("change", "discard"): msg("discard other cards"),
    ("drop", "call"): msg("take back the call"),
    ("drop", "give"): msg("take back the give"),
    ("drop", "discard"): msg("take back the discard"),
}
_VALUES = {"italian": msg("Italian"), "french": msg("French")}


@dataclass(frozen=True)
class PageLook(Look):
    draws_cards: bool = True
    """Whether a card stays ♠3, for the script to draw. If not, it is as one types it."""

    def name(self, thing: object, form: str) -> str:
        if self.draws_cards and isinstance(thing, Card):
            return thing.symbol
        if isinstance(thing, Break):
            return "\n"
        if self.draws_cards and type(thing) in (int, float):  # A suit is an int too.
            return super().name(thing, form).replace("-", "\N{MINUS SIGN}")
        return super().name(thing, form)

    def advice(self, remedies: Sequence[Remedy]) -> Message | None:
        steps = [step for remedy in remedies if (step := _step(remedy))]
        return msg("{steps:cap}.", steps=series(steps, either=True)) if steps else None


def _step(remedy: Remedy) -> Message | None:
    """None where no page has a control for the setting."""
    action, setting, value = remedy.action, remedy.setting.replace("-", "_"), remedy.value
    if field := _FIELDS.get(setting):
        if action == "drop":
            return msg("empty the field “{field}”", field=field)
        return msg("fill in the field “{field}”", field=field)
    if menu := _MENUS.get(setting):
        if value:
            value = _VALUES.get(value, value)
            return msg("choose {value} in the {menu} menu", value=value, menu=menu)
        return msg("change the {menu} menu", menu=menu)
    return _CARDS.get((action, setting))
