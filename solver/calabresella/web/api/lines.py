"""The lines of play that the explorer keeps for a deal, as on a chess analysis board.

A line is the address of a game: its deal, rules, exchange and play. Lines that begin alike form a
tree, whose leaves are kept in the order in which they were first played.
"""

from collections.abc import Mapping, Sequence

import msgspec

from calabresella.game import Card, Seat, UnreadableError
from calabresella.game.notation.cards import as_cards
from calabresella.text import Message, joined, msg
from calabresella.views.data.common import Data

Line = dict[str, str]


def play_of(line: Line) -> tuple[Card, ...]:
    return as_cards(line.get("play", ""))


def without(line: Mapping[str, str | None], *keys: str) -> Line:
    """Return a line without these keys, and without any key whose text is empty."""
    return {key: text for key, text in line.items() if text and key not in keys}


def continues(line: Line, beginning: Line) -> bool:
    """Whether `line` has the deal, rules and exchange of `beginning`, and starts with its play."""
    play = play_of(beginning)
    is_same_start = without(line, "play") == without(beginning, "play")
    return is_same_start and play_of(line)[: len(play)] == play


def with_line(lines: Sequence[Line], line: Line) -> list[Line]:
    """Add a line that has some play. It takes the place of a shorter line that it continues."""
    if not line.get("play") or any(continues(other, line) for other in lines):
        return [*lines]
    extended = [line if continues(line, other) else other for other in lines]
    return extended if line in extended else [*lines, line]


def corrected(play: Sequence[Card], at: int, card: Card) -> list[Card]:
    """Put `card` in place of the one at `at`. If it was played later, the two change places."""
    return [*play[:at], card, *(play[at] if one == card else one for one in play[at + 1 :])]


def lines_text(lines: Sequence[Line]) -> str:
    """Write lines for an address. Each has only the keys in which it differs from the last."""
    changes = [
        {key: line.get(key, "") for key in last | line if line.get(key) != last.get(key)}
        for last, line in zip([{}, *lines], lines, strict=False)
    ]
    return msgspec.json.encode(changes).decode() if changes else ""


def read_lines(text: str) -> list[Line]:
    try:
        changes = msgspec.json.decode(text or "[]", type=list[Line])
    except msgspec.DecodeError:
        raise UnreadableError(msg("the other lines of this address cannot be read.")) from None
    lines: list[Line] = []
    for change in changes:
        line = without((lines[-1] if lines else {}) | change)
        lines.append(line | {"play": " ".join(play_of(line))})
    return lines


def shared_cards(line: Line, other: Line) -> int:
    """How many cards two lines play alike, or -1 if they differ before the first lead."""
    if without(line, "play") != without(other, "play"):
        return -1
    pairs = [*zip(play_of(line), play_of(other), strict=False)]
    return next((at for at, (one, two) in enumerate(pairs) if one != two), len(pairs))


def tree_of(lines: Sequence[Line], shown: Line) -> list[Data]:
    """Describe each line by where it leaves its parent, the earlier line that is most like it.

    A line's `path` has the numbers of its ancestors, and then its own.
    """
    rows: list[Data] = []
    for number, line in enumerate(lines):
        shared = [shared_cards(line, other) for other in lines[:number]] or [0]
        fork, play = max(shared), play_of(line)
        if not number:
            label = msg("The first line")
        elif 0 <= fork < len(play):
            label = msg("Trick {trick}: {card}", trick=fork // len(Seat) + 1, card=play[fork])
        else:
            label = _start_in_words(line)
        path = [*rows[shared.index(fork)]["path"], number] if number and fork >= 0 else [number]
        rows.append({"path": path, "label": label, "cards": len(play), "is_shown": line == shown})
    return sorted(rows, key=lambda row: row["path"])


def _start_in_words(line: Line) -> Message:
    """Name a line that differs from all others before the first lead."""
    soloist = msg("{soloist} is the soloist", soloist=Seat.parse(line.get("soloist", "first")))
    cards = as_cards(line.get("discard", "").strip("?"))
    discard = cards and msg("discard {cards}", cards=cards)
    parts = [line.get("rules", "").title(), line.get("contract"), soloist, discard]
    return joined(filter(None, parts), ", ")
