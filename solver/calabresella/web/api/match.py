"""A match against the bots. It is saved after every move, where the command line finds it too."""

from datetime import date
from itertools import islice
from pathlib import Path
from random import Random

from msgspec import Struct, structs

from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch, Retry
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.game import NO_CALL, Card, Hand, InputError, Observation, Stage
from calabresella.text import Message, joined, msg, quoted
from calabresella.training.coach import Coach
from calabresella.views import match as told
from calabresella.views.blocks import blocks_data
from calabresella.views.coach import error_in_words
from calabresella.views.data.common import Data
from calabresella.views.data.match import (
    daily_match,
    match_text,
    open_match,
    parse_match,
    saved_matches,
)
from calabresella.views.hints import hint_in_words
from calabresella.views.phrases import result_in_words, rules_in_words, signed
from calabresella.web.api.address import address_of
from calabresella.web.api.request import Config, Request
from calabresella.web.pages.board import Board, board_at, board_seen, moves, moves_seen

_SEEDS = 10**9
_MOST_LISTED = 12


class _New(Struct, forbid_unknown_fields=True):
    rules: str | None = None
    strength: str = Strength.CLUB
    text: str | None = None
    """The text of a saved match, to go on with in place of a new one."""


class _Which(Struct, forbid_unknown_fields=True, kw_only=True):
    name: str | None = None
    """The name of a saved match. By default it is the match that was played last."""
    daily: bool = False
    """Whether the default is instead today's deals."""
    number: int | None = None
    """The number of a finished deal that the question is about."""


class _Turn(_Which):
    turn: str
    """The point of the match that the page shows. If another tab has gone on, nothing is moved."""
    move: str | list[Card] = ""
    """The user's move, if it is his turn: a bid, a card, "none" for no call, or some cards."""
    take_back: int | None = None
    """In place of a move: try deal `number` again from this move of his. -1 ends a second try."""


def current(config: Config, request: Request) -> Data:
    """Return a match as it stands, or one of its finished deals. With no match, return nothing."""
    asked = request.read(_Which)
    if asked.name is None and not asked.daily and _latest(config) is None:
        return {}
    file, match = _opened(config, asked)
    if asked.number is None:
        return _shown(file, match, config)
    match.record(asked.number)  # It refuses a deal that is not finished.
    return _shown(file, match, config) | _ended(match, asked.number, config) | {"is_past": True}


def begin(config: Config, request: Request) -> Data:
    new = request.read(_New)
    if new.text is None:
        seed = Random().randrange(_SEEDS)
        match = BotMatch(config.rules_named(new.rules), seed, Strength.parse(new.strength))
    else:
        match = parse_match(new.text)
    file = matches.new_file(folder_of(config))
    file.write(match_text(match))
    return _shown(file, match, config)


def go_on(config: Config, request: Request) -> Data:
    """Make the user's move if it is his turn, or a bot's move, or else deal the next deal."""
    asked = request.read(_Turn)
    file, match = _opened(config, asked)
    if asked.turn != _turn(match):
        return _shown(file, match, config)
    if asked.take_back == -1:
        match = match.without_retry()
    elif asked.take_back is not None:
        match = match.taken_back(asked.number or match.number, asked.take_back)
    elif match.is_deal_over:
        match = match.next_deal()
    elif match.is_players_turn:
        match = match.after(asked.move if isinstance(asked.move, str) else " ".join(asked.move))
    else:
        match = match.after(match.reply(request.solver))
    file.write(match_text(match))
    return _shown(file, match, config)


def hint(config: Config, request: Request) -> Data:
    _, match = _opened(config, request.read(_Which))
    found = match.evaluation(request.solver)
    cards = found.best.move if isinstance(found.best.move, Hand) else [found.best.move]
    return {"hint": hint_in_words(found), "cards": cards, "turn": _turn(match)}


def errors(config: Config, request: Request) -> Data:
    """Return the user's clear errors in a finished deal. They also go into his own deck."""
    asked = request.read(_Which)
    match, number = _opened(config, asked)[1], asked.number or 0
    coach = Coach(config.progress, request.solver)
    deal = coach.judge(match.record(number), match.seat_in(number))
    return {"errors": [(e.turn, error_in_words(deal, e)) for e in deal.losses if e.habit]}


def score(config: Config, request: Request) -> Data:
    """Return the whole score, and once the deals of the day are over, the line to share."""
    _, match = _opened(config, request.read(_Which))
    is_done = match.day and len(match.finished) == match.length
    return blocks_data([told.score_grid(match)])[0] | {"line": is_done and told.shared_line(match)}


def text(config: Config, request: Request) -> Data:
    return {"text": match_text(_opened(config, request.read(_Which))[1])}


def listed(config: Config, request: Request) -> Data:
    """Return the latest matches, and a warning for each damaged file."""
    found, damaged = [], list[Message]()
    for file, match in islice(saved_matches(folder_of(config), damaged.append), _MOST_LISTED):
        about = msg(
            "{rules:cap}, deal {number}. Your score: {score}.",
            rules=rules_in_words(match.rules, None),
            number=match.number,
            score=signed(match.score[0]),
        )
        path = Path(file.path)
        found.append({"name": path.stem, "time": path.stat().st_mtime, "about": about})
    return {"matches": found, "damaged": damaged}


def folder_of(config: Config) -> Path:
    return config.progress.path.parent / "matches"


def _turn(match: BotMatch) -> str:
    tried = match.retry.number if match.retry else 0
    return f"{match.seed} {match.number} {tried} {len(match.state.moves)}"


def _shown(file: SaveFile, match: BotMatch, config: Config) -> Data:
    seen = match.observation
    shown = {
        "name": Path(file.path).stem,
        "turn": _turn(match),
        "title": told.title(match),
        "finished": len(match.finished),
        "is_retry": match.retry is not None,
        "is_over": match.is_over,
        "words": told.words(match.rules),
    }
    if match.is_deal_over:
        return shown | _ended(match, None, config)
    is_first = match.number == 1 and match.is_players_turn and not match.retry
    return shown | {
        "seat": match.seat,
        "board": _board(seen),
        "moves": moves_seen(seen),
        "said": joined(told.latest_news(seen)),
        "recap": joined(told.recap(seen)),
        "guide": is_first and told.guide(seen),
        "asked": match.is_players_turn and _asked(seen),
    }


def _board(seen: Observation) -> Board:
    """Return the table. A stock that he picks up lies apart from his hand, to make room."""
    board = board_seen(seen)
    if not (seen.stock and seen.stage in (Stage.GIVE, Stage.DISCARD) and seen.to_act is seen.seat):
        return board
    own = seen.hand.without(*seen.stock)
    scene = structs.replace(board.start, hands={**board.start.hands, seen.seat: own})
    return Board(board.game, scene, seen.hand.without(*own))


def _ended(match: BotMatch, past: int | None, config: Config) -> Data:
    """Return the deal that has just ended, or a `past` one. Only now are the other hands shown."""
    if past:
        number, state = past, match.played[past - 1]
    else:
        number, state = match.retry or Retry(match.number, match.state)
    seat = match.seat_in(number)
    ended: Data = {"seat": seat, "number": number, "asked": None, "guide": None, "recap": None}
    if not state.result:
        auction = Observation(seat=seat, dealt=state.deal.hand(seat), rules=match.rules)
        return ended | {
            "result": msg("All have passed, and nobody pays."),
            "said": "",
            "board": board_seen(auction),
            "moves": [],
        }
    start, is_retry = state.record.start(), match.retry and not past
    return ended | {
        "result": told.retry_in_words(match) if is_retry else _gain_in_words(state.payments[seat]),
        "said": result_in_words(start, state.result, past=True, one_unit=True),
        "board": board_at(start),
        "moves": moves(start, state.play),
        "address": address_of(state.record, config) | {"step": "review", "seat": seat},
    }


def _gain_in_words(gain: int) -> Message:
    if not gain:
        return msg("Nobody pays.")
    if gain > 0:
        return msg("You win: your score rises by {amount}", amount=gain)
    return msg("You lose: your score falls by {amount}", amount=-gain)


def _asked(seen: Observation) -> Data:
    """Return the user's legal moves: buttons (`words`), or `cards` to pick from.

    A card of the play is played by one tap. In the exchange he picks from `least` to `most` cards,
    and then confirms them.
    """
    prompt = msg("What do you bid?") if seen.stage is Stage.AUCTION else told.request(seen)
    asked: Data = {"prompt": prompt, "words": [], "cards": []}
    from_pack = seen.stage is Stage.CALL and seen.terms.calls_any_card
    if seen.stage in (Stage.AUCTION, Stage.CALL) and not from_pack:
        words = [
            (msg("No call") if move == NO_CALL else msg("{thing:cap}", thing=move), move)
            for move in seen.legal_moves
        ]
        return asked | {"words": words}
    cards, least, most = seen.card_choice
    sizes = {} if seen.stage is Stage.PLAY else {"least": least, "most": most}
    return asked | {"cards": cards, "from_pack": from_pack} | sizes


def _latest(config: Config) -> tuple[SaveFile, BotMatch] | None:
    # Damaged files are named in the list of matches, so they need no warning here.
    found = saved_matches(folder_of(config), lambda _: None)
    return next((each for each in found if each[1].day is None), None)


def _opened(config: Config, asked: _Which) -> tuple[SaveFile, BotMatch]:
    """Return the match that is asked for. Its name is never used as a path."""
    if asked.name is None and asked.daily:
        file, match = daily_match(folder_of(config), date.today(), config.rules, lambda _: None)
        if file.held is None:
            file.write(match_text(match))
        return file, match
    if asked.name is None:
        if latest := _latest(config):
            return latest
        raise InputError(msg("there is no match under way."))
    for path in matches.match_paths(folder_of(config)):
        if path.stem == asked.name:
            return open_match(path)
    raise InputError(msg("there is no saved match named {name}.", name=quoted(asked.name)))
