"""The lines of records, each as a key and its value. Cards with no key are given theirs."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from calabresella.game.cards import Card
from calabresella.game.errors import InputError
from calabresella.game.notation.cards import Pack, parse_remembered, split_cards
from calabresella.game.notation.deals import UNKNOWN, is_usual_deal, parse_play, split_deal
from calabresella.game.notation.keys import (
    HAND_KEYS,
    KEYS,
    SEAT_KEYS,
    as_key,
    seat_words,
    unknown_key,
    without_comment,
)
from calabresella.game.record_parser.line_kinds import (
    FAILED_FORMULA,
    hand_size,
    holds_hands,
    is_card,
    keyed,
    looks_like_cards,
    looks_like_deal,
)
from calabresella.game.record_parser.printed_games import as_keys
from calabresella.game.record_parser.raw_record import (
    LONGEST_LINE,
    TOO_LONG,
    Line,
    RawRecord,
    Warnings,
)
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import Message, joined, msg, quoted

_TRICK = 3
_LONGEST_VALUE = 1000
_PLACES = (*SEAT_KEYS, "stock")
_QUOTES, _AROUND = '"“”', ";, \t\u200b"
_NUMBER_SIGN = re.compile(r"# ?\d")
_LABEL = re.compile(r"# ?(\d{1,6})(?:[.):,;\t]| ?-)?(?:\s+|$)")
_LABEL_OR_COMMENT = re.compile(r"(?:#[^\s#]*|##+ ?[^\s#]*)\d\S*\s+([^#]+)")
_NUMBERED = re.compile(r"\d{1,6}[.):]\s+(.*)")
_NUMBERED_SEAT = re.compile(r"([123])(?: ?:|[.)]\s)\s*(.+)")
_ANOTHER_SEAT = re.compile(r"\b[^\W\d]{5,}\s*[:=]")
_ONE_SUIT = re.compile(r"(?:[♠♥♦♣]|[SHDCB]\s*:)[^♠♥♦♣:./|]*", re.IGNORECASE)
_COMMENT = msg("A comment starts with #.")
_AS_PLAY = msg("these cards are read as more of the play. For a new deal, write deal: first.")
_AS_DEAL = msg("these cards are read as a new deal. For cards played, write play: first.")


@dataclass(slots=True)
class KeyLine:
    line: int
    key: str
    """The line's key. If the line has an error, the key may be an unknown one, or empty."""
    text: str
    error: Message | None = None
    is_keyed: bool = False
    """Whether the key was written, and is a known one."""
    starts_paragraph: bool = False
    labels: Sequence[str] = ()


def key_lines(lines: Iterable[Line], warnings: Warnings) -> Iterator[KeyLine]:
    """Yield a `KeyLine` for each line that is not empty, joining a continuation to the one above.

    A `KeyLine` may therefore still grow until the next one is yielded.
    """
    game, starts_paragraph = _Game(warnings), True
    for number, typed in as_keys(lines):
        if len(typed) > LONGEST_LINE:
            line = KeyLine(number, "deal", "", TOO_LONG)
        elif is_usual_deal(typed):
            line = KeyLine(number, "", typed)
        else:
            text, remark = content_and_remark(typed)
            warn_of_remark(number, remark, warnings)
            if not text:
                starts_paragraph = starts_paragraph or "#" not in typed
                continue
            line = _key_line(number, text)
            line.labels = line.labels or seat_words(text)
        line.starts_paragraph = starts_paragraph
        if game.add(line):
            yield line
        # An empty line within the play still starts a new paragraph for the keys below.
        starts_paragraph = starts_paragraph and line.key == "play" and not line.is_keyed


def raw_record(lines: Sequence[KeyLine]) -> RawRecord:
    raw = RawRecord(lines[0].line if lines else 1)
    for line in lines:
        if line.error:
            raw.refuse(line.line, line.error)
        else:
            raw.add(line.key, line.text, line.line)
            raw.labels += line.labels if line.key in HAND_KEYS else ()
    return raw


class _Game:
    """The latest deal and its play, which show what cards with no key are meant to be."""

    def __init__(self, warnings: Warnings) -> None:
        self._warnings = warnings
        self._cards: deque[KeyLine] = deque(maxlen=50)
        """The lines that hold the latest deal's hands and its play."""
        self._last = KeyLine(0, "", "")
        self._hands = 0
        """How many hands the last line has, if it is a deal that is written a hand to a line."""

    def add(self, line: KeyLine) -> bool:
        """Give the line its key, if it lacks one. Returns False if it joins the line above."""
        hands, self._hands = self._hands, 0
        if not line.key and not line.error:
            if self._join(line, hands):
                return False
            self._find_key(line)
        if line.key == "deal" or (
            line.key in SEAT_KEYS and any(each.key in ("deal", line.key) for each in self._cards)
        ):
            self._cards.clear()
        if line.key in (*HAND_KEYS, "play"):
            self._cards.append(line)
        self._last = line
        return True

    def _join(self, line: KeyLine, hands: int) -> bool:
        """Add a hand to its deal, a suit to its hand or cards to the play, if the line is that."""
        last = self._last
        if last.error or len(last.text) > _LONGEST_VALUE:
            return False
        if last.key == "deal" and (hands or not last.text) and _is_hand(line.text, hands):
            if hands == len(SEAT_KEYS) and hand_size(last.text.partition("/")[0]) != HAND_SIZE:
                return False  # An ending has no stock, so this is the next ending's first hand.
            last.text, self._hands = f"{last.text} / {line.text}".strip("/ "), (hands + 1) % 4
            return True
        if (
            (last.key == "deal" and not last.text and holds_hands(line.text))
            or (last.key in _PLACES and _ONE_SUIT.fullmatch(line.text))
            or (last.key == "play" and self._is_more_play(line))
        ):
            last.text, line.key = f"{last.text} {line.text}".strip(), last.key
            last.labels = [*last.labels, *line.labels]
            return True
        return False

    def _find_key(self, line: KeyLine) -> None:
        """Take a line that has no key and continues nothing as a new deal, or else as an error."""
        text, line.key = line.text, "deal"
        if is_usual_deal(text):
            return
        if self._last.key != "play" and _is_in_threes(text) and self._could_be_played(text):
            self._warnings.add(line.line, _AS_DEAL)
        self._hands = int(_is_hand(text))
        if not (self._hands or holds_hands(text) or ("." in text and looks_like_deal(text))):
            line.key, line.error = _stray(text)

    def _is_more_play(self, line: KeyLine) -> bool:
        text = line.text
        if is_usual_deal(text):
            return False
        words = split_cards(text)
        if not all(is_card(word) or word == "X" or word.isdigit() for word in words):
            return any(map(is_card, words)) and not holds_hands(text) and not _is_hand(text)
        sizes = _sizes_of_parts(text)
        is_deal = len(sizes) in (3, 4) and len(set(sizes[:3])) == 1
        if not is_deal and not (line.starts_paragraph and _is_hand(text)):
            return True
        if not line.starts_paragraph and _is_in_threes(text):
            return True
        fits = self._could_be_played(text)
        self._warnings.add(line.line, _AS_PLAY if fits else _AS_DEAL)
        return fits

    def _could_be_played(self, text: str) -> bool:
        """Whether, in either pack, these cards are in the deal and have not been played yet."""
        raw = raw_record(self._cards)
        for pack in Pack:
            with suppress(InputError):
                play = parse_play(f"{raw.texts.get('play', '')} {text}", pack)
                played = [card for card in play if isinstance(card, Card)]
                hands = [hand for hand in split_deal(raw.deal_text())[:3] if hand != UNKNOWN]
                held = [card for hand in hands for card in parse_remembered(hand, pack)]
                # An unknown hand may hold any card, and so may the soloist after an exchange.
                has_any = len(hands) < len(SEAT_KEYS) or len(held) == HAND_SIZE * len(SEAT_KEYS)
                if len(set(played)) == len(played) and (
                    has_any or all(card in held or card.suit in held for card in played)
                ):
                    return True
        return False


def content_and_remark(line: str) -> tuple[str, str]:
    """Return a line without its comment, and the comment too if it starts like "#2 was slow"."""
    text = line.strip(_AROUND)
    bare = text.strip(_QUOTES + _AROUND)
    if FAILED_FORMULA.match(bare):
        return bare, ""
    if not bare:
        # A row of quoted empty cells is blank, but a lone " is a ditto mark and is kept.
        return text if set(re.split("[;,\t ]+", text)) - {"", '""'} else "", ""
    is_quoted = text[0] in _QUOTES and any(mark in text[1:] for mark in _QUOTES)
    around = _QUOTES * is_quoted + _AROUND
    kept, remark = read_number_signs(without_comment(text).strip(around))
    return kept.strip(around), remark or comment_with_cards(text)


def read_number_signs(text: str) -> tuple[str, str]:
    """Rewrite `#1 S3 SA S5` as `1: S3 SA S5`. A remark like `#2 was slow` is returned apart."""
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
            return text, ""  # The key's deal is unclear, so the line is left to be refused.
    return before.strip(), marked


def comment_with_cards(text: str) -> str:
    """Find a comment such as `#T2 DK SQ DA`, which may have been meant as a label and its cards."""
    comment = text[len(without_comment(text)) :].strip()
    found = _LABEL_OR_COMMENT.match(comment)
    return comment if found and looks_like_cards(found[1]) else ""


def warn_of_remark(number: int, remark: str, warnings: Warnings) -> None:
    if remark:
        warnings.add(number, msg("{text} is taken for a comment.", text=quoted(remark)))


def _key_line(number: int, text: str) -> KeyLine:
    """Read one line without its neighbours. If it gets no key and no error, it may be cards."""
    if failed := FAILED_FORMULA.match(text):
        return KeyLine(number, "deal", text, failed_formula(failed[0], "deal"))
    key, value = keyed(text)
    word, _, rest = text.partition(" ")
    if not key and as_key(word) in _PLACES and hand_size(rest):
        key, value = as_key(word), rest
    if (seated := _NUMBERED_SEAT.fullmatch(text)) and _is_whole_hand(seated[2]):
        key = SEAT_KEYS[int(seated[1]) - 1]
        return KeyLine(number, key, seated[2], is_keyed=True, labels=[seated[1]])
    if key in _PLACES and any(
        as_key(label) in SEAT_KEYS for label in _ANOTHER_SEAT.findall(value.replace("=", ":"))
    ):
        key, value = "deal", text
    if key in KEYS:
        return KeyLine(number, key, value, is_keyed=True)
    if key and not hand_size(text) and not (_starts_with_suit(key) and holds_hands(text)):
        unknown = joined([unknown_key(key, KEYS).message, _COMMENT])
        return KeyLine(number, "deal" if holds_hands(value) else key, value, unknown)
    if (numbered := _NUMBERED.fullmatch(text)) and numbered[1].count(".") in (0, 9, 12):
        text = numbered[1]
    if _is_row_of_sheet(text):
        headless = msg(
            "{text} has other cells beside its deal: "
            "a sheet needs a header above its rows, with a column called deal.",
            text=quoted(text),
        )
        return KeyLine(number, "deal", text, headless)
    return KeyLine(number, "", text)


def _stray(text: str) -> tuple[str, Message]:
    """The key that a line which cannot be read seems to have, if any, and what is wrong with it."""
    word, shown = text.partition(" ")[0], quoted(text)
    if as_key(word) in KEYS:
        return word, msg("{text} needs a colon after its key, as in soloist: second.", text=shown)
    if looks_like_deal(text):
        return "", msg(
            "{text} is not a deal: put / between its three hands, or play: before cards played.",
            text=shown,
        )
    return "", joined(
        [msg("{text} is neither a deal nor a key: value line.", text=shown), _COMMENT]
    )


def failed_formula(error: str, key: str) -> Message:
    return msg(
        "the spreadsheet has put {error} for the {key}: type the cell again as text, "
        "with ' in front.",
        error=error,
        key=key,
    )


def _is_hand(text: str, hands: int = 0) -> bool:
    """Whether the text is one hand and not a trick. `hands` counts the deal's hands above it."""
    if holds_hands(text):
        return False
    size, is_list = hand_size(text), all(map(is_card, split_cards(text)))
    if hands == len(SEAT_KEYS):
        return size == STOCK_SIZE
    return text == UNKNOWN or (size == HAND_SIZE if is_list and "." not in text else size > 0)


def _is_in_threes(text: str) -> bool:
    """Whether the text is cards in threes between slashes, which may be tricks or an ending."""
    *whole, last = _sizes_of_parts(text)
    return set(whole) == {_TRICK} and last <= _TRICK and all(map(is_card, split_cards(text)))


def _sizes_of_parts(text: str) -> list[int]:
    return [len(split_cards(part)) for part in re.split("[/|]", text)]


def _is_whole_hand(text: str) -> bool:
    """Whether the text is one hand, and could be neither a deal nor a trick."""
    size = 0 if holds_hands(text) else hand_size(text)
    return size == HAND_SIZE or (size > 0 and text.count(".") == 3)


def _starts_with_suit(key: str) -> bool:
    """Whether a seeming key is really a suit's name, as in `spades: 275 hearts: AJ76`."""
    return hand_size(f"{key} A") == 1


def _is_row_of_sheet(text: str) -> bool:
    cells = [cell.strip('" ') for cell in re.split("[,;\t]", text)]
    others = [cell for cell in cells if cell and "." not in cell]
    return bool(others) and any(cell.count(".") >= 9 for cell in cells) and not is_card(others[0])
