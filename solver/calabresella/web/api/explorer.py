"""The explorer: its state after each change, what a position is worth, and the best exchanges."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from msgspec import Struct

from calabresella.analysis.assumptions import assumptions
from calabresella.analysis.choice import Choice
from calabresella.analysis.exchange import rank_exchanges
from calabresella.analysis.solve import solve
from calabresella.game import Deal, Hand, InputError, Position, Record, Seat, Suit, UnreadableError
from calabresella.game.notation.cards import split_cards
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import joined, msg
from calabresella.views import assumed
from calabresella.views.data.common import Data, choice_data
from calabresella.views.phrases import choice_in_words, result_in_words, rules_in_words
from calabresella.web.api import lines as tree
from calabresella.web.api.address import GAME_KEYS, address_of, asked_record, record_at, spelt
from calabresella.web.api.entry import typed_deal
from calabresella.web.api.lines import Line, continues, play_of, without
from calabresella.web.api.request import Config, Request, complaint
from calabresella.web.pages.board import (
    board_at,
    board_before_play,
    exchange_in_words,
    moves,
    values,
)
from calabresella.web.pages.page import plain_data

_STEPS = ("deal", "exchange", "play", "review", "par")
_AFTER_DEAL = ("play", "call", "give", "discard", "seen", "guessed")

_Reader = Callable[[Line], Record]


class _Change(Struct, forbid_unknown_fields=True):
    """The page's address, and what the user has done to it."""

    address: dict[str, str]
    keys: dict[str, str | None] = {}
    """Keys of the address with their new text, or None to drop one."""
    line: int | None = None
    """The number of a line to put on the table."""
    delete: bool = False
    """Whether to delete the line that is on the table."""


def explore(config: Config, request: Request) -> Any:
    """Return the explorer's next state: its address, and all that it draws without a search.

    The address keeps every line that was played, so no change loses a game. If part of it is
    bad, the state has the rest, and a `warning` that says what was left out.
    """
    change, faults = request.read(_Change), list[str]()
    read = partial(record_at, config=config, pack=request.voice.pack)
    address, before = without(change.address | change.keys), _game_of(change.address)
    game, at = spelt(_game_of(address), config, faults), address.get("at", "")
    step = address.get("step", "play" if "deal" in game else "deal")
    lines = _lines_at(change.address, read, config, faults)
    if change.delete:
        lines = [line for line in lines if line != before]
    if lines and (change.delete or change.line is not None):
        game = lines[(change.line or 0) % len(lines)]
        at = str(max(tree.shared_cards(game, before), 0))
    try:
        if step != "deal":
            if change.address.get("step") == "deal":
                game = _after_editing(game, lines, read, config)
            game = address_of(_legal_part(game, read, faults), config)
            # A card that has been played here before leads on along its line.
            longer = (one for one in [before, *lines] if one in lines and continues(one, game))
            if (line := next(longer, game)) != game:
                game, at = line, at or str(len(play_of(game)))
            lines = tree.with_line(lines, game)
            record = read(game)
            voice = request.voice.naming(record.players)
            state = plain_data(_game_state(record, step, lines, game), voice)
    except InputError as error:
        faults.append(error.message)
        step = "deal"
    if step == "deal":
        state = _deal_state(game, request)
    view = {key: address[key] for key in ("seat", "to") if address.get(key) in list(Seat)}
    view |= {"step": state["step"], "at": at if at.isdecimal() else ""}
    # While the deal is edited, the address holds a draft, so even a single line must be listed.
    view["lines"] = tree.lines_text(lines) if lines != [game] or step == "deal" else ""
    warning = complaint(faults[0], request.voice) if faults else None
    return state | {"address": without(state["game"] | view), "warning": warning}


def _game_of(address: Line) -> Line:
    return {key: address[key] for key in GAME_KEYS if key in address}


def _lines_at(address: Line, read: _Reader, config: Config, faults: list[str]) -> list[Line]:
    """Return the lines that an address lists, with its `line` and its own game among them."""
    try:
        lines = tree.read_lines(address.get("lines", ""))
    except InputError as error:
        faults.append(error.message)
        lines = []
    is_draft = lines and address.get("step") == "deal"
    for play in [] if is_draft else filter(None, map(address.get, ("line", "play"))):
        with suppress(InputError):
            record = _legal_part(_game_of(address) | {"play": play}, read, [])
            lines = tree.with_line(lines, address_of(record, config))
    return lines


def _after_editing(game: Line, lines: list[Line], read: _Reader, config: Config) -> Line:
    """Return the game for a deal or rules that were edited: the line that was played with them.

    If there is none, the game keeps its play and its exchange, if each is still legal as a whole.
    """
    for dropped in ((), ("play",), _AFTER_DEAL, (*_AFTER_DEAL, "auction")):
        with suppress(InputError):
            record = read(without(game, *dropped))
            record.position()
            game = address_of(record, config)
            dealt = without(game, *_AFTER_DEAL)
            alike = (line for line in lines if without(line, *_AFTER_DEAL) == dealt)
            return game if game in lines else next(alike, game)
    return without(game, *_AFTER_DEAL)


def _legal_part(game: Line, read: _Reader, faults: list[str]) -> Record:
    """Read a game, with its play cut short before the first card that cannot be played."""
    cards = split_cards(game.get("play", ""))[: HAND_SIZE * len(Seat)]
    shorter = (" ".join(cards[:length]) for length in range(len(cards), 0, -1))
    for play in filter(None, [game.get("play"), *shorter]):
        try:
            record = read(game | {"play": play})
            record.position()
        except InputError as error:
            faults.append(error.message)
        else:
            return record
    return read(without(game, "play"))


def _deal_state(game: Line, request: Request) -> Data:
    text, voice = game.get("deal", ""), request.voice
    hands, fault = typed_deal(text, voice.pack)
    held = dict.fromkeys(Seat, Hand()) | dict(zip(Seat, hands, strict=False))
    if any(hands) and len(hands) <= len(Seat) and not (fault or re.search("[xX?]", text)):
        # C means clubs in one pack and cups in the other, but dotted hands mean the same in both.
        suits = ([map(voice.rank, hand.of_suit(suit)) for suit in Suit] for hand in held.values())
        game = game | {"deal": " ".join(".".join(map("".join, ranks)) for ranks in suits)}
    return {"step": "deal", "game": game, "hands": held, "fault": fault and complaint(fault, voice)}


def _game_state(record: Record, step: str, lines: list[Line], game: Line) -> Data:
    """Return what a step draws. An ending, for one, has no exchange, and opens at its play."""
    if step not in _STEPS:
        raise UnreadableError(msg("the steps are {steps}.", steps=", ".join(_STEPS)))
    steps = [] if record.deal.is_ending else ["par", *["exchange"] * record.exchange_known]
    state: Data = {"game": game, "lines": tree.tree_of(lines, game)}
    try:
        start = record.start()
    except InputError as error:
        # An exchange that is half made is a fault only in the play and its review.
        if step not in steps:
            raise
        state["fault"] = len(record.discard or ()) >= STOCK_SIZE and error.message
    else:
        steps += ["play", "review"]
        positions = accumulate(record.play, Position.play, initial=start)
        state["legal"] = [position.legal_cards for position in positions]
        state["board"] = board_at(start, players=record.players)
        state |= {"moves": moves(start, record.play), "repair": _repair(record, game, lines)}
    state |= {"steps": ["deal", *steps], "step": step if step in steps else "play"}
    return state | (_exchange_state(record) if state["step"] == "exchange" else {})


def _repair(record: Record, game: Line, lines: list[Line]) -> str | None:
    """Return a line's play with the cards that followed in the line that it has just left."""
    at = len(record.play) - 1
    parent = next((one for one in lines if at >= 0 and tree.shared_cards(one, game) == at), None)
    if parent is None:
        return None
    position, play = record.position(), [*record.play]
    for card in tree.corrected(play_of(parent), at, play[at])[at + 1 :]:
        if card not in position.legal_cards:
            break
        position, play = position.play(card), [*play, card]
    return " ".join(play) if len(play) > len(record.play) else None


def _exchange_state(record: Record) -> Data:
    """Return the table after the part of the exchange chosen so far, and the cards to pick next."""
    allowed, call, give = record.exchange_rules, record.called, record.give
    _before_exchange(record).start()
    allowed.check_call(call)
    must_give = call in allowed.calls and give is None
    if not must_give:
        allowed.check_give(call, give)
    stock = record.deal.stock.without(*filter(None, [give]))
    first, second, dealer = (
        hand.without(*stock)
        for hand in record.deal.hands_before_discard(record.soloist, call, give)
    )
    pool = allowed.pool(call, give) if allowed.terms.exchanges else Hand()
    board = board_before_play((first, second, dealer), stock, record.soloist, record.rules)
    return {
        "board": board,
        "players": record.players,
        "rules": rules_in_words(record.rules, allowed.terms.contract),
        "calls": allowed.calls,
        "exchange": {"call": call, "give": give, "discard": record.discard or ()},
        "must_give": must_give,
        "pickable": allowed.gives if must_give else pool,
    }


def random_hands(config: Config, request: Request) -> dict[Seat, Hand]:
    return dict(zip(Seat, Deal.random(Random()).hands, strict=True))


def position(config: Config, request: Request) -> Any:
    """Return the value of each legal card after a game's play, and a best line from there."""
    record = asked_record(config, request)
    start, solution = record.start(), solve(record.position(), solver=request.solver)
    found = assumptions(record, solver=request.solver)
    analysis = {
        "moves": moves(start, (*record.play, *solution.line)),
        "values": values(solution.cards, solution.best_cards),
        "points": solution.points,
        "payment": solution.result.payment,
        "points_range": found.whole_range,
        "result": joined(assumed.verdict(record, solution.result, found)),
        "assumed": [*assumed.range_ends(found), *assumed.scope_of_cards(record, found)],
        "rules": rules_in_words(start.rules, start.contract),
        "exchange": exchange_in_words(record),
    }
    return plain_data(analysis, request.voice.naming(record.players))


def best_exchanges(config: Config, request: Request) -> Any:
    """Return the best exchange for each call. Progress reports carry the best found so far."""
    record = asked_record(config, request)
    start = _before_exchange(record).start()

    def described(choice: Choice) -> Data:
        result = joined([result_in_words(start, choice.result), *assumed.caveats(record)])
        return choice_data(choice) | {"words": choice_in_words(choice), "result": result}

    def standing(done: float, choices: Iterable[Choice], *, proved: bool = False) -> Any:
        found = {"done": done, "choices": [*map(described, choices)], "proved": proved}
        return plain_data(found, request.voice.naming(record.players))

    ranking = rank_exchanges(
        record.deal,
        record.soloist,
        rules=record.rules,
        contract=start.terms.contract,
        progress=request.progress(lambda step: standing(step.done, [step.best])),
        solver=request.solver,
    )
    return standing(1, ranking.choices, proved=True)


def _before_exchange(record: Record) -> Record:
    return replace(record, call=None, give=None, discard=None, play=())
