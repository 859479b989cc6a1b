"""What a line was meant to be, however it is mistyped: a deal, cards, a setting or a title.

These tests are generous, so that a mistyped deal is refused as one and is not taken for a title.
"""

import re
from contextlib import suppress

from calabresella.game.contracts import Contract
from calabresella.game.errors import InputError
from calabresella.game.notation.cards import PACK_WORDS, Pack, parse_remembered, plain, split_cards
from calabresella.game.notation.deals import is_usual_deal, split_hands
from calabresella.game.notation.keys import (
    HAND_KEYS,
    KEYS,
    OTHER_NAMES,
    as_key,
    key_and_value,
    likely_key,
)
from calabresella.game.options import PARSERS
from calabresella.game.rules import RULE_SETS
from calabresella.game.seats import SEAT_WORDS

FAILED_FORMULA = re.compile(
    r"#(?:(?:NAME|NOME)\?|(?:REF|RIF|VALUE|VALORE|ERROR|DIV/0|NUM|NULL|NULLO|SPILL|CALC)!"
    r"|N/[AD]\b)|#{4,}(?=[\"\t,;]|$)|Err:\d{3}"
    r"|#(?:WERT!|BEZUG!|VALEUR!|NOM\?|¡VALOR!|¡REF!|¿NOMBRE\?|NV\b|GETTING_DATA|DIV/0)"
    # Other languages' errors are words in capitals. They count only before another cell.
    r"|(?-i:#[¡¿]?[A-ZÀ-Þ][A-ZÀ-Þ/0]+[!?])(?=\"?[\t,;])",
    re.IGNORECASE,
)
"""What a spreadsheet leaves of a cell that it took for a formula, such as -.2A7.KQ.J."""

_RANKS = "[0-9AKQJRCFTX]"
_DOTTED_HAND = re.compile(rf"(?:(?:{_RANKS}*|-)\.){{2,}}(?:{_RANKS}*|-)")
_DATE = re.compile(r"\d\d?\.\d\d?\.(19|20)?\d\d\.?|\d{4}\.\d\d\.\d\d\.?")
_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
_CARD = re.compile(r">?(?:[♠♥♦♣SHDCB](10|[1-9AKQJRCFX])|(10|[1-9AKQJRCFX])[♠♥♦♣SHDCB])[?!]*")
_HOLDING = re.compile(
    rf"(?:[♠♥♦♣]|\b[SHDCB] ?:) ?{_RANKS}+\b|\b[SHDCBP] ?[2-7AKQJX]{{2,}}\b|{_RANKS}{{1,10}}[♠♥♦♣]"
)
_CELLS = re.compile(r'"?([^\W\d][\w -]{1,30}?)[ :=]*"?[,;\t]+(.+)')
_NEAR_KEYS_OF_TITLES = ("player", "deals", "smazzate")
SETTING_WORDS = {
    **dict.fromkeys(RULE_SETS, "rules"),
    **{word: "soloist" for word in SEAT_WORDS if word[0].isalpha()},
    **dict.fromkeys((*Contract, "chiedo"), "contract"),
    **dict.fromkeys((*Pack, *PACK_WORDS), "pack"),
}
"""Words that are values of settings, each with the key that it most likely belongs to."""
# These keys are also everyday words, so a title such as "From: the secretary" may have one.
_EVERYDAY_KEYS = ("players", "auction", "from", "take")


def keyed(text: str) -> tuple[str, str]:
    """Split a line into key and value, whether they have a colon between them or are two cells."""
    if (cells := _CELLS.fullmatch(text)) and (key := as_key(cells[1])) in KEYS:
        value = cells[2].strip('" \t')
        if key not in HAND_KEYS or looks_like_deal(value):
            return key, value
    return key_and_value(text)


def is_title(text: str) -> bool:
    """Whether a line before the first record is only a title, with no setting and no cards."""
    return not (looks_like_setting(text) or looks_like_cards(text) or FAILED_FORMULA.match(text))


def looks_like_setting(text: str) -> bool:
    """Whether the text was meant as a setting, even a mistyped one such as `rule: foster`."""
    key, value = keyed(text)
    if key in _EVERYDAY_KEYS or (key == "play" and not text.lower().lstrip("-").startswith(key)):
        return _reads_as(key, value) or looks_like_cards(value) or key == "auction"
    if key:
        is_near = _is_near_key(key) and key not in _NEAR_KEYS_OF_TITLES
        return is_near or _is_setting_word(value) or looks_like_cards(value)
    if (cells := _CELLS.fullmatch(text)) and _is_setting_word(cells[2].strip('" ')):
        return True
    first, rest = [*re.split(r"[\s,;-]+", text, maxsplit=1), ""][:2]
    return _is_near_key(first) and (_is_setting_word(rest) or looks_like_cards(rest))


def _reads_as(key: str, text: str) -> bool:
    """Whether the text is a value of that key, in either pack."""
    for pack in Pack:
        with suppress(InputError):
            PARSERS[key](text, pack)
            return True
    return False


def looks_like_cards(text: str) -> bool:
    words = split_cards(text)
    return (bool(words) and all(map(is_card, words))) or looks_like_deal(text)


def looks_like_deal(text: str) -> bool:
    """Whether the text was meant as a deal or a hand, however badly it is mistyped."""
    words = re.findall(r"""[^\s,;/|"']+""", plain(text))
    dotted = [word for word in words if word.strip(".") and not _DATE.fullmatch(word)]
    # The A.C.R. in a club's name is no hand.
    is_name = any(word.isalpha() for word in words)
    hands = [word for word in dotted if not (is_name and _INITIALS.fullmatch(word))]
    dots = [word.count(".") for word in hands if _DOTTED_HAND.fullmatch(word)]
    return (
        sum(dots) >= 3
        or sum(word.count(".") == 3 for word in dotted) >= 3
        or (words.count(".") >= 6 and any(re.fullmatch(f"{_RANKS}+", word) for word in words))
        or len(_HOLDING.findall(" ".join(words))) >= 3
        or sum(map(is_card, words)) >= max(3, len(words) / 2)
        or _is_mostly_ranks(" ".join(words))
    )


def holds_hands(text: str) -> bool:
    """Whether the text was meant as several hands, and not as one."""
    if text.count(".") > 3:
        return is_usual_deal(text) or looks_like_deal(text)
    try:
        return len(split_hands(text)) > 1 and looks_like_deal(text)
    except InputError:
        return looks_like_deal(text)


def hand_size(text: str) -> int:
    """The number of cards in the text as one hand of either pack, or 0 if it is no hand."""
    for pack in Pack:
        with suppress(InputError):
            return len(parse_remembered(text, pack))
    return 0


def is_card(word: str) -> bool:
    return bool(_CARD.fullmatch(word.upper()))


def _is_near_key(word: str) -> bool:
    return likely_key(as_key(word), (*KEYS, *OTHER_NAMES), 0.8) is not None


def _is_setting_word(text: str) -> bool:
    """Whether the text names a rule set, a file of rules, a seat, a contract or a pack."""
    return text.strip().lower() in SETTING_WORDS or text.lower().endswith(".toml")


def _is_mostly_ranks(text: str) -> bool:
    """Whether the text is mostly card ranks, as a deal is even with wrong marks between suits."""
    runs = re.findall(r"[^\W_]+", text)
    ranks = "".join(run for run in runs if re.fullmatch("[SHDB]?[2-7AKQJRCFX]+[SHDB]?", run))
    letters = sum(map(str.isalpha, ranks))
    return len(ranks) >= max(12, 0.7 * sum(map(len, runs))) and letters >= 3
