"""Writing and reading a puzzle as one line of JSON, in format 1."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec

from calabresella.analysis.choice import Choice
from calabresella.game import (
    Card,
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
from calabresella.puzzles.facts import WORDING, Claim, Fact
from calabresella.puzzles.model import (
    ExchangePuzzle,
    Kind,
    Origin,
    PlayPuzzle,
    Puzzle,
    SafetyPuzzle,
    Theme,
)
from calabresella.text import msg

FORMAT = 1

_Points = Annotated[int, msgspec.Meta(ge=0, le=999)]


class _Header(msgspec.Struct):
    format: int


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
    origin: _Origin | None = None
    plan: tuple[Card, ...] = ()
    refutation: tuple[Card, ...] = ()
    claims: tuple[Claim, ...] = ()
    reasons: tuple[Any, ...] = ()
    """An explanation's facts, which are read only if `wording` is the current version."""


def to_json(puzzle: Puzzle) -> str:
    return msgspec.json.encode(to_dict(puzzle)).decode()


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    own: dict[str, Any] = {}
    if isinstance(puzzle, PlayPuzzle):
        names = ("leader", "play", "taken", "discard_points", "tempting")
        own = {name: getattr(puzzle, name) for name in names}
        own |= {"answers": tuple(puzzle.answers), "origin": _store_origin(puzzle.origin)}
    elif isinstance(puzzle, ExchangePuzzle):
        own["choices"] = tuple(map(_store_choice, puzzle.choices))
        own["answers"] = tuple(map(_store_choice, puzzle.answers))
        own["tempting"] = _store_choice(puzzle.tempting)
    shared = {name: getattr(puzzle, name) for name in _AS_THEY_ARE}
    shared["reasons"] = puzzle.reasons
    rules, deal = _store_rules(puzzle.rules), str(puzzle.deal)
    stored = _Stored(format=FORMAT, rules=rules, kind=puzzle.kind, deal=deal, **shared, **own)
    return dict(msgspec.to_builtins(stored))


def from_json(text: str) -> Puzzle:
    """Reads a puzzle and checks that its lines are legal. `check_puzzle` proves it right."""
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version != FORMAT:
            raise UnreadableError(
                msg(
                    "this release reads puzzles of format {known}, not {version}: "
                    "upgrade calabresella.",
                    known=FORMAT,
                    version=version,
                )
            )
        stored = msgspec.json.decode(text, type=_Stored)
        reasons = msgspec.convert(stored.reasons * (stored.wording == WORDING), tuple[Fact, ...])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableError(
            msg(
                "this is not a puzzle ({fault}): "
                "each line must be one JSON object, as `puzzle generate` writes it.",
                fault=str(error)[:160],
            )
        ) from None
    shared = {name: getattr(stored, name) for name in _AS_THEY_ARE}
    shared |= {"rules": _rules(stored.rules), "deal": Deal.parse(stored.deal), "reasons": reasons}
    events = (event for claim in stored.claims for event in claim.any_of)
    if any(sum(map(bool, (one.takes, one.wins, one.last_trick))) != 1 for one in events):
        raise IllegalError(msg("an event of a claim is one of `takes`, `wins` and `last_trick`."))
    puzzle = (_exchange_puzzle if stored.kind is Kind.EXCHANGE else _play_puzzle)(stored, shared)
    _check_line("line", puzzle.position, puzzle.line)
    if puzzle.plan:
        _check_line("plan", puzzle.position, puzzle.plan)
    if puzzle.refutation:
        _check_line("refutation", puzzle.refuted, puzzle.refutation)
    return puzzle


_AS_THEY_ARE = (
    "id", "side", "soloist", "target", "line", "themes", "level", "explanation", "wording",
    "grading", "note", "against_the_odds", "plan", "refutation", "claims",
)  # fmt: skip


def _store_rules(rules: Rules) -> str | dict[str, Any]:
    if RULE_SETS.get(rules.name) == rules:
        return rules.name
    return {"name": rules.name, **rules.as_settings()}


def _rules(stored: str | dict[str, Any]) -> Rules:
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


def _play_puzzle(stored: _Stored, shared: dict[str, Any]) -> PlayPuzzle:
    answers = [answer for answer in stored.answers if isinstance(answer, Card)]
    if (
        stored.choices
        or len(answers) != len(stored.answers)
        or not isinstance(stored.tempting, Card)
    ):
        raise IllegalError(
            msg("a play puzzle has cards as `answers` and `tempting`, and no `choices`.")
        )
    origin = None
    if source := stored.origin:
        exchange = Exchange(source.discard, source.call, source.give)
        origin = Origin(Deal.parse(source.deal), exchange, source.play)
    is_safety = stored.kind is Kind.SAFETY
    if is_safety and (origin is None or stored.side is not Side.SOLOIST):
        raise IllegalError(msg("a safety puzzle is the soloist's, and needs its `origin`."))
    puzzle = (SafetyPuzzle if is_safety else PlayPuzzle)(
        **shared,
        leader=stored.leader,
        play=stored.play or (),
        taken=stored.taken,
        discard_points=stored.discard_points,
        answers=Hand(answers),
        tempting=stored.tempting,
        origin=origin,
    )
    position = puzzle.position
    if len(puzzle.play) >= len(Seat) or not puzzle.goal.is_our_turn(position):
        raise IllegalError(
            msg("`play` must stop inside a trick, at a turn of the {side}.", side=puzzle.side)
        )
    for card in (*puzzle.answers, puzzle.tempting):
        position.play(card)
    return puzzle


def _exchange_puzzle(stored: _Stored, shared: dict[str, Any]) -> ExchangePuzzle:
    of_play = (stored.leader, stored.play, stored.taken, stored.discard_points, stored.origin)
    if any(value is not None for value in of_play) or stored.side is not Side.SOLOIST:
        raise IllegalError(
            msg(
                "an exchange puzzle is the soloist's, and has no `leader`, `play`, `taken`, "
                "`discard_points` or `origin`."
            )
        )
    deal, rules = shared["deal"], shared["rules"]
    choices = tuple(_choice(one, stored.soloist, deal, rules) for one in stored.choices)
    named = (stored.tempting, *stored.answers)
    if any(one not in stored.choices for one in named):
        raise IllegalError(msg("`answers` and `tempting` must be among the `choices`."))
    tempting, *answers = (choices[stored.choices.index(one)] for one in named)
    return ExchangePuzzle(**shared, choices=choices, answers=tuple(answers), tempting=tempting)


def _choice(stored: _Choice, soloist: Seat, deal: Deal, rules: Rules) -> Choice:
    exchange = Exchange(stored.discard, stored.call, stored.give)
    start = deal.start(soloist, exchange, rules=rules)
    allowed = deal.exchange_rules(soloist, start.terms)
    put_out, take = allowed.put_out(exchange), allowed.take(exchange)
    if (put_out, take) != (Hand(stored.put_out), Hand(stored.take)):
        raise IllegalError(msg("a choice's `put_out` and `take` do not fit its `discard`."))
    return Choice(exchange, put_out, take, start.result(stored.points))


def _check_line(key: str, start: Position, cards: tuple[Card, ...]) -> None:
    try:
        finished = start.play(cards).is_over
    except IllegalError as error:
        raise IllegalError(
            msg("the `{key}` cannot be played: {fault}", key=key, fault=error.message)
        ) from None
    if not finished:
        raise IllegalError(msg("the `{key}` stops short: it must run to the last card.", key=key))
