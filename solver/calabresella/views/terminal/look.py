"""The terminal's voices, in which a setting is an option or the key of a record."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations

from calabresella.game import Suit
from calabresella.game.options import OPTIONS
from calabresella.game.spelling import SUIT_LETTERS
from calabresella.text import Message, Piece, Remedy, msg, series
from calabresella.text.message import ENGLISH
from calabresella.views.blocks import Right as Right
from calabresella.views.look import Look, harmless


class TerminalLook(Look):
    def pieces(self, text: str) -> list[Piece]:
        """A value may be a user's own text, whose control characters must not be obeyed."""
        return [Piece(_harmless_lines(words), thing) for words, thing in super().pieces(text)]

    def about_file(self, typed: frozenset[str]) -> "FileLook":
        return FileLook(self.pack, self.ascii, typed=typed, catalogue=self.catalogue)

    def advice(self, remedies: Sequence[Remedy]) -> Message:
        return msg("{steps:cap}.", steps=series(map(self.step, remedies), either=True))

    def step(self, remedy: Remedy) -> Message:
        if remedy.action == "use":
            return msg("see calabresella {command}", command=remedy.setting)
        if remedy == Remedy.change("seconds"):
            return msg("allow more time with {option}", option="--seconds")
        option = " ".join(filter(None, ["--" + _spelt(remedy.setting), remedy.value]))
        if remedy.action == "add":
            return msg("add {option}", option=option)
        if remedy.action == "drop":
            return msg("drop {option}", option=option)
        return msg("change {option}", option=option)


@dataclass(frozen=True)
class FileLook(TerminalLook):
    """For what is wrong with a deal of a file, which is best mended in the file."""

    typed: frozenset[str] = frozenset()
    """The settings that came from the command line."""

    def step(self, remedy: Remedy) -> Message:
        is_key = remedy.setting in (*OPTIONS, "rules") and remedy.action != "use"
        if not is_key or remedy.setting in self.typed:
            return super().step(remedy)
        key = _spelt(remedy.setting)
        if remedy.value:
            return msg("set {key} to {value} in the file", key=key, value=remedy.value)
        if remedy.action == "add":
            return msg("add the key {key} to the deal", key=key)
        if remedy.action == "drop":
            return msg("drop the key {key}", key=key)
        return msg("change the key {key}", key=key)


@dataclass(frozen=True)
class DataLook(FileLook):
    """For words inside JSON or CSV, which are always English and write cards as S3."""

    catalogue: NullTranslations = field(default=ENGLISH, kw_only=True)

    def suit(self, suit: Suit) -> str:
        return SUIT_LETTERS[self.pack][suit]


def _spelt(setting: str) -> str:
    return setting.replace("_", "-")


def _harmless_lines(text: str) -> str:
    return text if text.isprintable() else "\n".join(map(harmless, text.split("\n")))
