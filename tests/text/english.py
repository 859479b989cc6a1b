"""Finding English in what should be Italian."""

import re
from functools import cache

from calabresella.puzzles.model import Theme
from tools import translations

TYPED = {"first", "second", "dealer", "soloist", "allies", "stock", "safety", "trick", "points"}
"""English words that the Italian help quotes, as what to type. Anywhere else they are faults."""
_NOT_PROSE = re.compile(
    r"""calabresella\ [a-z -].*  # a command line
    | (?<!\w)--?[a-z][\w-]*(\ \[[\w|]+\])?  # an option, and its choices
    | \b[A-Z][A-Z_]+\b(\|\w+)?  # a placeholder with a word to type instead, or cards
    | \S*\.(jsonl?|html|txt|sqlite)\b
    | \b(?=[a-f]*\d)[0-9a-f]{10}\b  # a puzzle's id
    | eval\ .* | solve,\ exchange,.*  # what to type
    | \{.*?\}""",
    re.VERBOSE,
)


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", _NOT_PROSE.sub(" ", text).lower()))


@cache
def _only_english():
    """The words of our English that our Italian never uses."""
    english, italian = words_of(" ".join(Theme)), set()
    for message in translations.read("it"):
        if message.id:
            english |= words_of("\n".join(translations.forms(message.id)))
            italian |= words_of("\n".join(translations.forms(message.string)))
    return english - italian | {"the", "and", "of", "is", "yes"}


def english_in(text, *, is_help=False):
    return sorted(words_of(text) & (_only_english() | (set() if is_help else TYPED)))
