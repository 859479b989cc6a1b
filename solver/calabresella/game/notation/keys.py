"""The keys of a record, in English and in Italian."""

import re
import unicodedata
from collections.abc import Iterable

from calabresella.game.errors import UnreadableError
from calabresella.game.seats import SEAT_WORDS
from calabresella.text import joined, msg

FORMAT = 1
"""The version number of the file format of records, rule files and settings."""

SEAT_KEYS = ("first", "second", "dealer")
HAND_KEYS = ("deal", *SEAT_KEYS)
KEYS = (
    *HAND_KEYS, "stock", "format", "pack", "rules", "house_rules", "players", "auction", "contract",
    "soloist", "call", "from", "give", "take", "discard", "leader", "taken", "discard_points",
    "play",
)  # fmt: skip

_ITALIAN = {
    "deal": "smazzata distribuzione",
    "stock": "monte tallone",
    "format": "formato",
    "pack": "mazzo",
    "rules": "regole regolamento",
    "players": "giocatori",
    "auction": "asta licita dichiarazione dichiarazioni",
    "contract": "contratto",
    "soloist": "solista",
    "call": "chiamata carta_chiamata chiamo chiedo richiesta",
    "from": "da",
    "give": "cede ceduta carta_ceduta data_in_cambio",
    "take": "prende prese_dal_monte",
    "discard": "scarto scarti",
    "leader": "di_mano",
    "taken": "punti_presi",
    "discard_points": "punti_scarto punti_dello_scarto",
    "play": "gioco giocata giocate carte_giocate",
}
OTHER_NAMES = {
    **{word: key for key, words in _ITALIAN.items() for word in words.split()},
    **{
        word.replace(" ", "_"): seat.value for word, seat in SEAT_WORDS.items() if word[0].isalpha()
    },
}
_KEYED = re.compile(r"-{0,2}([^\W\d]{2}[\w\s-]{0,30}?)\s*[:=]\s*(.*)", re.DOTALL)
_SEAT_WORD = re.compile(
    rf"\b(?:{'|'.join(sorted(filter(str.islower, SEAT_WORDS), key=len, reverse=True))})\b", re.I
)
_COMMENT = re.compile(r"#(?! ?\d)")
_NUMBERED_DEAL = re.compile(r"(deal|smazzata)_?\d+")


def as_typed_key(text: str) -> str:
    """A key or a column's header in lower case, with _ between its words."""
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFKC", text).lower().strip().strip("-: "))
    return "_".join(words)


def as_key(text: str) -> str:
    """A key or a column's header in the one spelling that the code uses."""
    key = as_typed_key(text)
    return OTHER_NAMES.get(key, key)


def key_and_value(line: str) -> tuple[str, str]:
    """Split `key: value` into its key, known or not, and its value. Other lines get the key ""."""
    if not (keyed := _KEYED.fullmatch(line)):
        return "", line
    key = as_key(keyed[1])
    return "deal" if _NUMBERED_DEAL.fullmatch(key) else key, _unquoted(keyed[2].strip(";, \t"))


def seat_words(text: str) -> list[str]:
    """Find the words in a text that name seats, such as Primo or dealer."""
    return _SEAT_WORD.findall(text)


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] in '"“' and text[-1] in '"”'
    return text[1:-1].strip() if is_quoted else text


def without_comment(text: str) -> str:
    """The text before its comment, which starts at a # that no number follows."""
    return _COMMENT.split(text, maxsplit=1)[0].strip()


def check_format(version: object) -> None:
    if str(version) != str(FORMAT):
        raise UnreadableError(
            msg(
                "this release reads format {known}, not {version}: upgrade calabresella.",
                known=FORMAT,
                version=str(version)[:20],
            )
        )


def likely_key(key: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(key.lower(), list(known), 1, likeness)), None)


def unknown_key(key: str, known: Iterable[str]) -> UnreadableError:
    keys, typed = list(known), repr(key[:40])
    if likely := likely_key(key, keys):
        return UnreadableError(
            msg("unknown key {key}: did you mean {likely}?", key=typed, likely=likely)
        )
    return UnreadableError(
        msg("unknown key {key}: the keys are {keys}.", key=typed, keys=joined(keys, ", "))
    )
