"""What a line of a file was meant to be, however it is mistyped."""

import re
from contextlib import suppress

from calabresella.formats.entries import FAILED_FORMULA, Notes, quoted
from calabresella.game import Contract, InputError, Pack
from calabresella.game.keys import (
    HAND_KEYS,
    KEYS,
    OTHER_NAMES,
    as_key,
    key_and_value,
    likely_key,
    without_comment,
)
from calabresella.game.notation import is_usual_deal, split_hands
from calabresella.game.options import PARSERS
from calabresella.game.rules import RULE_SETS
from calabresella.game.seats import SEAT_WORDS
from calabresella.game.spelling import PACK_WORDS, parse_remembered, plain, split_cards
from calabresella.text import msg

_QUOTES, _AROUND = '"“”', ";, \t\u200b"
_RANKS = "[0-9AKQJRCFTX]"
_DOTTED_HAND = re.compile(rf"(?:(?:{_RANKS}*|-)\.){{2,}}(?:{_RANKS}*|-)")
_DATE = re.compile(r"\d\d?\.\d\d?\.(19|20)?\d\d\.?|\d{4}\.\d\d\.\d\d\.?")
_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
_CARD = re.compile(r">?(?:[♠♥♦♣SHDCB](10|[1-9AKQJRCFX])|(10|[1-9AKQJRCFX])[♠♥♦♣SHDCB])[?!]*")
_HOLDING = re.compile(
    rf"(?:[♠♥♦♣]|\b[SHDCB] ?:) ?{_RANKS}+\b|\b[SHDCBP] ?[2-7AKQJX]{{2,}}\b|{_RANKS}{{1,10}}[♠♥♦♣]"
)
_CELLS = re.compile(r'"?([^\W\d][\w -]{1,30}?)[ :=]*"?[,;\t]+(.+)')
_NUMBER_SIGN = re.compile(r"# ?\d")
_LABEL = re.compile(r"# ?(\d{1,6})(?:[.):,;\t]| ?-)?(?:\s+|$)")
_NEAR_KEYS_OF_TITLES = ("player", "deals", "smazzate")
_NOT_LETTERS = re.compile(rb"[\0\s\x80-\xff]")
SETTING_WORDS = {
    **dict.fromkeys(RULE_SETS, "rules"),
    **{word: "soloist" for word in SEAT_WORDS if word[0].isalpha()},
    **dict.fromkeys((*Contract, "chiedo"), "contract"),
    **dict.fromkeys((*Pack, *PACK_WORDS), "pack"),
}
"""Each with the key that it is most likely a value of."""
# A title may well start with one of these, as in "From: the secretary".
_EVERYDAY_KEYS = ("players", "auction", "from", "take")


def content(line: str) -> str:
    """A line without its comment, or the quotes and delimiters that a spreadsheet leaves."""
    return content_and_remark(line)[0]


def content_and_remark(line: str) -> tuple[str, str]:
    """`content`, and any remark that was cut from it though a number follows its #."""
    text = line.strip(_AROUND)
    bare = text.strip(_QUOTES + _AROUND)
    if FAILED_FORMULA.match(bare):
        return bare, ""
    if not bare:
        # Empty cells may be quoted, but a ditto mark is something.
        return text if set(re.split("[;,\t ]+", text)) - {"", '""'} else "", ""
    is_quoted = text[0] in _QUOTES and any(mark in text[1:] for mark in _QUOTES)
    around = _QUOTES * is_quoted + _AROUND
    text, remark = read_number_signs(without_comment(text).strip(around))
    return text.strip(around), remark


def read_number_signs(text: str) -> tuple[str, str]:
    """The text with `#1 S3 SA S5` as `1: S3 SA S5`, and a remark such as `#2 was slow` cut off."""
    if not (sign := _NUMBER_SIGN.search(text)):
        return text, ""
    before, marked = text[: sign.start()], text[sign.start() :]
    if label := _LABEL.match(marked):
        if looks_like_cards(_LABEL.sub(" ", marked)):
            return before + _LABEL.sub(r"\1: ", marked), ""
        key, value = keyed(before)
        if key and not value and label.end() == len(marked):
            return before + label[1], ""
        if keyed(marked[label.end() :])[0] in KEYS:
            return text, ""  # There is no telling whose key this is, so it is not to be read.
    return before.strip(), marked


def note_remark(number: int, remark: str, notes: Notes) -> None:
    if remark:
        notes.add(number, msg("{text} is taken for a comment.", text=quoted(remark)))


def keyed(text: str) -> tuple[str, str]:
    """The parts of `key: value`, or of a key and its value in two cells."""
    if (cells := _CELLS.fullmatch(text)) and (key := as_key(cells[1])) in KEYS:
        value = cells[2].strip('" \t')
        if key not in HAND_KEYS or looks_like_deal(value):
            return key, value
    return key_and_value(text)


def is_title(text: str) -> bool:
    """Whether a line before the first record can be passed over."""
    return not (looks_like_setting(text) or looks_like_cards(text) or FAILED_FORMULA.match(text))


def looks_like_setting(text: str) -> bool:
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


def looks_like_match(start: bytes) -> bool:
    """Whether a file begins as a saved match does, in any encoding, even with its keys sorted."""
    return _NOT_LETTERS.sub(b"", start[:256]).startswith((b'{"match":', b'{"deals":'))


def looks_like_deal(text: str) -> bool:
    """Whether it was meant as a deal or a hand, however mistyped: such a line is never a title."""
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
    """Whether it was meant as several hands."""
    if text.count(".") > 3:
        return is_usual_deal(text) or looks_like_deal(text)
    try:
        return len(split_hands(text)) > 1 and looks_like_deal(text)
    except InputError:
        return looks_like_deal(text)


def hand_size(text: str) -> int:
    """How many cards it has as one hand, in either pack. 0 if it is not one."""
    for pack in Pack:
        with suppress(InputError):
            return len(parse_remembered(text, pack))
    return 0


def is_card(word: str) -> bool:
    return bool(_CARD.fullmatch(word.upper()))


def _is_near_key(word: str) -> bool:
    return likely_key(as_key(word), (*KEYS, *OTHER_NAMES), 0.8) is not None


def _is_setting_word(text: str) -> bool:
    """Whether it names a rule set or a file of rules, a seat, a contract or a pack."""
    return text.strip().lower() in SETTING_WORDS or text.lower().endswith(".toml")


def _is_mostly_ranks(text: str) -> bool:
    """A deal is still made of ranks when its suits are parted by other marks, or by none."""
    runs = re.findall(r"[^\W_]+", text)
    ranks = "".join(run for run in runs if re.fullmatch("[SHDB]?[2-7AKQJRCFX]+[SHDB]?", run))
    letters = sum(map(str.isalpha, ranks))
    return len(ranks) >= max(12, 0.7 * sum(map(len, runs))) and letters >= 3
