"""A puzzle from one seat as a line of JSON. It stores figures, and the words follow from them."""

from dataclasses import fields, replace
from typing import Annotated, Any

import msgspec

from calabresella.engine import Layouts, NetworkView
from calabresella.game import Card, Hand, IllegalError, Observation, Side
from calabresella.puzzles.model import Kind
from calabresella.puzzles.seat.model import Decision, Odds, SeatPuzzle
from calabresella.puzzles.stored import FORMAT, read_rules, store_rules
from calabresella.text import msg

_Move = str | tuple[Card, ...]


class _Stored(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int
    id: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
    rules: str | dict[str, Any]
    kind: Kind
    decision: Decision
    side: Side
    seen: dict[str, Any]
    answers: Annotated[tuple[_Move, ...], msgspec.Meta(min_length=1)]
    tempting: _Move
    odds: tuple[tuple[_Move, Annotated[float, msgspec.Meta(ge=0, le=1)], float, float], ...]
    samples: int
    themes: tuple[()]
    level: Annotated[int, msgspec.Meta(ge=1, le=5)]
    explanation: str
    wording: int
    note: str | None = None
    is_own: bool = False


def to_dict(puzzle: SeatPuzzle) -> dict[str, Any]:
    values = {name: getattr(puzzle, name) for name in _Stored.__struct_fields__[1:]}
    seen = {one.name: getattr(puzzle.seen, one.name) for one in fields(Observation)}
    values["seen"] = {name: value for name, value in seen.items() if value and name != "rules"}
    values["odds"] = [(move, *odds) for move, odds in puzzle.odds.items()]
    values["rules"] = store_rules(puzzle.rules)
    return dict(msgspec.to_builtins(_Stored(format=FORMAT, **values)))


def from_json(text: str) -> SeatPuzzle:
    """Reads a puzzle, and checks that its moves are legal."""
    stored = msgspec.json.decode(text, type=_Stored)
    seen = msgspec.convert(stored.seen, Observation, dec_hook=_hand)
    seen = replace(seen, rules=read_rules(stored.rules))
    legal: dict[_Move, Any] = {move: move for move in seen.legal_moves}
    if not {*stored.answers, stored.tempting} <= {move for move, *_ in stored.odds} <= {*legal}:
        raise IllegalError(msg("`answers` and `tempting` must be legal moves that have `odds`."))
    names = "id", "side", "samples", "level", "explanation", "wording", "note", "is_own"
    return SeatPuzzle(
        rules=seen.rules,
        seen=seen,
        answers=tuple(legal[move] for move in stored.answers),
        tempting=legal[stored.tempting],
        odds={legal[move]: Odds(*figures) for move, *figures in stored.odds},
        **{name: getattr(stored, name) for name in names},
    )


def check_possible(puzzle: SeatPuzzle) -> None:
    """Raises an error if no real game could show the player what this puzzle shows him."""
    NetworkView(puzzle.seen), Layouts(puzzle.seen)  # Building each of them makes the check.


def _hand(_: type, cards: object) -> Hand:
    return Hand(msgspec.convert(cards, list[Card]))
