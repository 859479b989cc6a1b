"""A game as the terminal prints it, restated as the keys of a record."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from calabresella.game.cards import Suit
from calabresella.game.notation.cards import looks_like_card, plain
from calabresella.game.notation.keys import SEAT_KEYS, as_key, key_and_value
from calabresella.game.record_parser.raw_record import Line
from calabresella.game.rules import RULE_SETS

_PLACES = (*SEAT_KEYS, "stock", "discard")
_SETS = "|".join(RULE_SETS)
_RULES = re.compile(rf"\s*(?:({_SETS}) rules|regole ({_SETS}))(?:, (\w+))?\s*", re.IGNORECASE)
_CAPTION = re.compile(r"(\w+)( ?\((?:soloist|solista)\))?", re.IGNORECASE)
_SOLOIST = re.compile(r"\((?:soloist|solista)\)", re.IGNORECASE)
_SIGN = re.compile(r"[♠♥♦♣]|\b[SHDCB]:")
_TRICKS_HEADING = re.compile(
    r"\s*(trick\s+(first\s+second\s+dealer\b.*|\S.*\sscore\s*)|the play \(> leads.*"
    r"|presa\s+(primo\s+secondo\s+mazziere\b.*|\S.*\stotale\s*)|il gioco \(> esce.*)",
    re.IGNORECASE,
)
_TRICK = re.compile(
    r"\s*\d\d?\s+((?:>?\S\S[?!]*(?:\s+|$)){1,3})(?:[^\W\d][^>♠♥♦♣]*?\s\d+\s+)?(?:\d+ ?: *\d+)?\s*"
)
_LONGEST = 200


def as_keys(lines: Iterable[Line]) -> Iterator[Line]:
    """Pass lines on, rewriting each printed heading, diagram or trick as `key: value` lines."""
    rest = iter(lines)
    heading = has_names = False  # These describe the line above: a heading, or its list of players.
    for number, line in rest:
        if heading and not line.strip():
            continue  # A heading goes with the diagram below it.
        if heading_keys(line) or (not heading and _captions(line)):
            yield number, ""
        captions = _named_captions(line) if has_names else []
        has_names = heading and key_and_value(line)[0] == "players"
        heading = has_names or bool(heading_keys(line))
        if not captions and (len(line) > _LONGEST or "." in line):
            yield number, line
        elif captions := captions or _captions(line):
            yield from _diagram((number, line), captions, [*islice(rest, len(Suit))])
        elif _is_row(line, Suit.SPADES):
            rows = [(number, line), *islice(rest, len(Suit) - 1)]
            yield from _diagram(None, [(place, False) for place in _PLACES], rows)
        elif keys := heading_keys(line):
            yield from ((number, key) for key in keys)
        elif cards := _trick(line):
            yield number, f"play: {cards}"
        else:
            yield number, "" if _TRICKS_HEADING.fullmatch(line) else line


def heading_keys(line: str) -> list[str]:
    """Turn a heading such as "Terziglio rules, solo" into `key: value` lines, if it is one."""
    if not (rules := _RULES.fullmatch(line)):
        return []
    return [f"rules: {rules[1] or rules[2]}", *[f"contract: {rules[3]}"] * bool(rules[3])]


def starts_diagram(line: str) -> bool:
    return bool(_captions(line)) or _is_row(line, Suit.SPADES)


def _captions(line: str) -> list[tuple[str, bool]]:
    """Read a diagram's top line: each column's caption, and whether it is marked as soloist."""
    captions = [(word, bool(mark)) for word, mark in _CAPTION.findall(line)]
    if len(captions) > len(_PLACES) or _CAPTION.sub("", line).strip():
        return _named_captions(line)
    places = {as_key(word) for word, _ in captions}
    are_places = len(places) == len(captions) and {*SEAT_KEYS} <= places <= {*_PLACES}
    return captions if are_places else _named_captions(line)


def _named_captions(line: str) -> list[tuple[str, bool]]:
    """The captions of a diagram that has its players' names, which stand in the seats' order."""
    marks = [bool(_SOLOIST.search(column)) for column in re.split(r"\s{2,}", line.strip())]
    return [*zip(_PLACES, marks, strict=False)] if len(marks) in (3, 4) and sum(marks) == 1 else []


def _is_row(line: str, suit: Suit) -> bool:
    signs = _SIGN.findall(text := plain(line))
    is_one_suit = len(signs) in (3, 4) and set(signs) in ({suit.symbol}, {f"{suit.letter}:"})
    is_list = "/" in text or "|" in text or all(map(looks_like_card, re.split(r"[\s,]+", text)))
    return is_one_suit and text.startswith(signs[0]) and not is_list


def _diagram(
    heading: Line | None, captions: list[tuple[str, bool]], rows: list[Line]
) -> Iterator[Line]:
    cells = [re.split(f"(?={_SIGN.pattern})", plain(row)) for _, row in rows]
    columns = len(captions) if heading else len(cells[0]) - 1
    is_whole = len(rows) == len(Suit) and all(
        len(row) == columns + 1 and not row[0] and len(set(_SIGN.findall("".join(row)))) == 1
        for row in cells
    )
    if not is_whole:
        yield from chain(filter(None, [heading]), rows)
        return
    number = (heading or rows[0])[0]
    for column, (place, is_soloist) in enumerate(captions[:columns], 1):
        # A diagram shows the hands after the exchange, so its discard can serve as the stock.
        key = "stock" if as_key(place) == "discard" else place
        yield number, f"{key}: {' '.join(row[column].strip() for row in cells)}"
        yield from [(number, f"soloist: {as_key(place)}")] * is_soloist


def _trick(line: str) -> str | None:
    found = _TRICK.fullmatch(line) if ">" in line else None
    return found[1].strip() if found and ">" in found[1] else None
