"""The languages that messages can be put into, and the one that the reader has chosen."""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from calabresella.text.message import ENGLISH, Piece

LANGUAGES = {"en": "English", "it": "Italiano"}
"""The supported languages: each code, with the language's name in that language."""
DOMAIN = "calabresella"
FOLDER = Path(__file__).with_name("locale")

_CONTRACTIONS = {
    "it": {
        (preposition, article): stem + ending
        for preposition, stem in {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}.items()
        for article, ending in {"il ": "l ", "lo ": "llo ", "la ": "lla ", "l'": "ll'"}.items()
    }
}
"""For each language, the prepositions and articles that merge, as di and il do into del."""

_MARKS = {"it": str.maketrans(".,", ",.")}
"""For each language, the marks that replace the English decimal point and thousands comma."""

_chosen = ContextVar[str | None]("language", default=None)


def first_known(tags: Iterable[str | None]) -> str | None:
    """The code of the first supported language among tags such as it-CH or it_IT.UTF-8."""
    names = {"english": "en", "inglese": "en", "italian": "it", "italiano": "it"}
    words = (re.split(r"[-_.@]", tag.strip().lower())[0] for tag in tags if tag)
    return next((code for word in words if (code := names.get(word, word)) in LANGUAGES), None)


@cache
def catalogue(language: str | None) -> gettext.NullTranslations:
    return (
        ENGLISH
        if language in (None, "en")
        else gettext.translation(DOMAIN, FOLDER, [language or ""])
    )


def chosen() -> str | None:
    return _chosen.get()


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Choose the language of the output that this thread makes inside the `with` block."""
    before = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(before)


def with_marks(figures: str, catalogue: gettext.NullTranslations) -> str:
    """Rewrite a number such as 1,234.5 with the decimal and thousands marks of the language."""
    return figures.translate(_MARKS.get(_language_of(catalogue), {}))


def contracted(pieces: Iterable[Piece], catalogue: gettext.NullTranslations) -> list[Piece]:
    """Merge a preposition with the article after it, as "di" and "il solista" to "del solista"."""
    contractions = _CONTRACTIONS.get(_language_of(catalogue), {})
    done: list[Piece] = []
    for piece in pieces:
        if contractions and done and done[-1].thing is None and piece.thing is None:
            for (word, article), both in contractions.items():
                if f" {done[-1].text}".endswith(f" {word} ") and piece.text.startswith(article):
                    before = done.pop().text.removesuffix(f"{word} ")
                    piece = Piece(before + both + piece.text.removeprefix(article))
                    break
        done.append(piece)
    return done


def _language_of(catalogue: gettext.NullTranslations) -> str:
    return catalogue.info().get("language", "")
