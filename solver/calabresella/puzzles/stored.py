"""Writing and reading a puzzle as one line of JSON, in format 1."""

from dataclasses import fields, replace
from functools import partial
from importlib import import_module
from typing import Annotated, Any, cast

import msgspec

from calabresella.analysis.choice import Choice, choice_of
from calabresella.game import (
    Card,
    Contract,
    Deal,
    Exchange,
    Hand,
    IllegalError,
    Position,
    Rules,
    Seat,
    Side,
    UnreadableError,
)
from calabresella.game.house_rules import rules_from_dict
from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.explanation import Told
from calabresella.puzzles.facts import Claim
from calabresella.puzzles.model import (
    ExchangePuzzle,
    Kind,
    Origin,
    PlayPuzzle,
    Puzzle,
    SafetyPuzzle,
    Theme,
)
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import msg

FORMAT = 1
_CLASSES: dict[Kind, type[Puzzle]] = {
    one.kind: one for one in (PlayPuzzle, SafetyPuzzle, ExchangePuzzle, SeatPuzzle)
}

_Points = Annotated[int, msgspec.Meta(ge=0, le=999)]


class _Header(msgspec.Struct):
    format: int
    kind: Any = None


class _Summary(msgspec.Struct):
    """The fields by which puzzles are chosen."""

    kind: Kind
    id: str
    rules: str
    level: int
    side: Side | None = None
    themes: tuple[Theme, ...] = ()
    against_the_odds: bool = False


class _Choice(msgspec.Struct):
    call: Card | None
    give: Card | None
    discard: tuple[Card, ...]
    put_out: tuple[Card, ...]
    take: tuple[Card, ...]
    points: _Points


class _Origin(msgspec.Struct):
    deal: str
    call: Card | None
    give: Card | None
    discard: tuple[Card, ...]
    play: tuple[Card, ...]


class _Stored(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int
    id: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
    rules: str | dict[str, Any]
    contract: Contract | None = None
    kind: Kind
    side: Side
    deal: str
    soloist: Seat
    leader: Seat | None = None
    play: tuple[Card, ...] | None = None
    taken: _Points | None = None
    discard_points: _Points | None = None
    target: _Points
    choices: tuple[_Choice, ...] = ()
    answers: Annotated[tuple[Card | _Choice, ...], msgspec.Meta(min_length=1)]
    tempting: Card | _Choice
    line: tuple[Card, ...]
    themes: tuple[Theme, ...]
    level: Annotated[int, msgspec.Meta(ge=1, le=5)]
    explanation: str
    wording: int = 0
    grading: Annotated[int, msgspec.Meta(ge=1)] = 1
    note: str | None = None
    against_the_odds: bool = False
    network_odds: Annotated[int, msgspec.Meta(ge=0, le=100)] | None = None
    origin: _Origin | None = None
    plan: tuple[Card, ...] = ()
    refutation: tuple[Card, ...] = ()
    claims: tuple[Claim, ...] = ()
    told: Told | None = None
    reasons: tuple[Any, ...] = ()


def to_json(puzzle: Puzzle) -> str:
    return msgspec.json.encode(to_dict(puzzle)).decode()


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    if puzzle.kind is Kind.SEAT:
        return dict(_seat_files().to_dict(puzzle))
    values = _fields_of(type(puzzle), puzzle)
    values |= {"rules": store_rules(puzzle.rules), "deal": str(puzzle.deal)}
    if isinstance(puzzle, PlayPuzzle):
        values |= {"answers": tuple(puzzle.answers), "origin": _store_origin(puzzle.origin)}
    elif isinstance(puzzle, ExchangePuzzle):
        values["choices"] = tuple(map(_store_choice, puzzle.choices))
        values["answers"] = tuple(map(_store_choice, puzzle.answers))
        values["tempting"] = _store_choice(puzzle.tempting)
    stored = _Stored(format=FORMAT, kind=puzzle.kind, **values)
    return dict(msgspec.to_builtins(stored))


def from_book(text: str) -> Puzzle:
    """Reads a line of a shipped book, which is known to be right, and most of it only on use."""
    summary = msgspec.json.decode(text, type=_Summary)
    puzzle = object.__new__(_CLASSES[summary.kind])
    known = {name: getattr(summary, name) for name in _Summary.__struct_fields__ if name != "kind"}
    known |= {"rules": RULE_SETS[summary.rules], "read_the_rest": partial(_decoded, text)}
    for name, value in known.items():
        object.__setattr__(puzzle, name, value)
    return puzzle


def from_json(text: str) -> Puzzle:
    """Reads a puzzle and checks that its lines are legal. `check_puzzle` proves it right."""
    puzzle = _decoded(text)
    if puzzle.kind is Kind.SEAT:
        _seat_files().check_possible(puzzle)
        return puzzle
    _check_line("line", puzzle.position, puzzle.line)
    if puzzle.plan:
        _check_line("plan", puzzle.position, puzzle.plan)
    if puzzle.refutation:
        _check_line("refutation", puzzle.refuted, puzzle.refutation)
    return puzzle


def _decoded(text: str) -> Puzzle:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise UnreadableError(
                msg(
                    "this release reads puzzles of format {known}, not {version}: "
                    "upgrade calabresella.",
                    known=FORMAT,
                    version=header.format,
                )
            )
        if header.kind == Kind.SEAT:
            return cast(Puzzle, _seat_files().from_json(text))
        stored = msgspec.json.decode(text, type=_Stored)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableError(
            msg(
                "this is not a puzzle ({fault}): "
                "each line must be one JSON object, as `puzzle generate` writes it.",
                fault=str(error)[:160],
            )
        ) from None
    parsed = {
        "rules": read_rules(stored.rules),
        "deal": Deal.parse(stored.deal),
    }
    events = (event for claim in stored.claims for event in claim.any_of)
    if any(sum(map(bool, (one.takes, one.wins, one.last_trick))) != 1 for one in events):
        raise IllegalError(msg("an event of a claim is one of `takes`, `wins` and `last_trick`."))
    return (_exchange_puzzle if stored.kind is Kind.EXCHANGE else _play_puzzle)(stored, parsed)


def _seat_files() -> Any:
    """A puzzle from one seat holds other things, so its kind reads and writes it."""
    return import_module("calabresella.puzzles.seat.stored")


def _fields_of(kind: type[Puzzle], source: Puzzle | _Stored) -> dict[str, Any]:
    """The value that `source` has for each field of a kind of puzzle."""
    return {field.name: getattr(source, field.name) for field in fields(kind)}


def store_rules(rules: Rules) -> str | dict[str, Any]:
    if RULE_SETS.get(rules.name) == rules:
        return rules.name
    return {"name": rules.name, **rules.as_settings()}


def read_rules(stored: str | dict[str, Any]) -> Rules:
    if isinstance(stored, str):
        return Rules.named(stored)
    settings = {key: value for key, value in stored.items() if key != "name"}
    return replace(rules_from_dict(settings), name=str(stored.get("name", "house rules")))


def _store_choice(choice: Choice) -> _Choice:
    exchange = choice.exchange
    discard, put_out, take = map(tuple, (exchange.discard, choice.put_out, choice.take))
    return _Choice(exchange.call, exchange.give, discard, put_out, take, choice.points)


def _store_origin(origin: Origin | None) -> _Origin | None:
    if origin is None:
        return None
    exchange = origin.exchange
    discard = tuple(exchange.discard)
    return _Origin(str(origin.deal), exchange.call, exchange.give, discard, origin.play)


def _play_puzzle(stored: _Stored, parsed: dict[str, Any]) -> PlayPuzzle:
    cards = [one for one in (stored.tempting, *stored.answers) if isinstance(one, Card)]
    if stored.choices or len(cards) <= len(stored.answers):
        raise IllegalError(
            msg("a play puzzle has cards as `answers` and `tempting`, and no `choices`.")
        )
    origin = None
    if source := stored.origin:
        exchange = Exchange(source.discard, source.call, source.give)
        origin = Origin(Deal.parse(source.deal), exchange, source.play)
    is_safety = stored.kind is Kind.SAFETY
    if is_safety and origin is None:
        raise IllegalError(msg("a safety puzzle needs its `origin`."))
    parsed |= {"play": stored.play or (), "answers": Hand(cards[1:]), "origin": origin}
    puzzle = (SafetyPuzzle if is_safety else PlayPuzzle)(**_fields_of(PlayPuzzle, stored) | parsed)
    position = puzzle.position
    if len(puzzle.play) >= len(Seat) or not puzzle.goal.is_our_turn(position):
        raise IllegalError(
            msg("`play` must stop inside a trick, at a turn of the {side}.", side=puzzle.side)
        )
    for card in cards:
        position.play(card)
    return puzzle


def _exchange_puzzle(stored: _Stored, parsed: dict[str, Any]) -> ExchangePuzzle:
    of_play = (stored.leader, stored.play, stored.taken, stored.discard_points, stored.origin)
    if any(value is not None for value in of_play) or stored.side is not Side.SOLOIST:
        raise IllegalError(
            msg(
                "an exchange puzzle is the soloist's, and has no `leader`, `play`, `taken`, "
                "`discard_points` or `origin`."
            )
        )
    deal, rules = parsed["deal"], parsed["rules"]
    choices = tuple(_choice(one, stored, deal, rules) for one in stored.choices)
    named = (stored.tempting, *stored.answers)
    if any(one not in stored.choices for one in named):
        raise IllegalError(msg("`answers` and `tempting` must be among the `choices`."))
    tempting, *answers = (choices[stored.choices.index(one)] for one in named)
    parsed |= {"choices": choices, "answers": tuple(answers), "tempting": tempting}
    return ExchangePuzzle(**_fields_of(ExchangePuzzle, stored) | parsed)


def _choice(stored: _Choice, puzzle: _Stored, deal: Deal, rules: Rules) -> Choice:
    exchange = Exchange(stored.discard, stored.call, stored.give)
    start = deal.start(puzzle.soloist, exchange, rules=rules, contract=puzzle.contract)
    allowed = deal.exchange_rules(puzzle.soloist, start.terms)
    choice = choice_of(allowed, exchange, start.result(stored.points))
    if (choice.put_out, choice.take) != (Hand(stored.put_out), Hand(stored.take)):
        raise IllegalError(msg("a choice's `put_out` and `take` do not fit its `discard`."))
    return choice


def _check_line(key: str, start: Position, cards: tuple[Card, ...]) -> None:
    try:
        finished = start.play(cards).is_over
    except IllegalError as error:
        raise IllegalError(
            msg("the `{key}` cannot be played: {fault}", key=key, fault=error.message)
        ) from None
    if not finished:
        raise IllegalError(msg("the `{key}` stops short: it must run to the last card.", key=key))
