"""A match against the bots. It is saved after every move, where the command line finds it too."""

from itertools import islice
from pathlib import Path
from random import Random

from msgspec import Struct

from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.game import NO_CALL, Card, Hand, InputError, Observation, Stage
from calabresella.text import Message, msg
from calabresella.views import match as told
from calabresella.views.data.common import Data
from calabresella.views.data.match import match_text, parse_match
from calabresella.views.hidden import hint_in_words
from calabresella.views.phrases import result_in_words, rules_in_words, signed
from calabresella.web.api.address import address_of
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request
from calabresella.web.pages.board import board_at, board_seen, moves, moves_seen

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


class _Turn(_Which):
    turn: str
    """The point of the match that the page shows. If another tab has gone on, nothing is moved."""
    move: str | list[Card] = ""
    """The user's move, if it is his turn: a bid, a card, "none" for no call, or several cards."""


def current(config: Config, request: Request) -> Data:
    """Return the named match, or else the latest readable one, with a list of the others."""
    name = request.read(_Which).name
    if name is None and _latest(config) is None:
        return _among_others(None, config)
    file, match = _opened(config, name)
    return _shown(match, config) | _among_others(file, config)


def begin(config: Config, request: Request) -> Data:
    new = request.read(_New)
    if new.text is None:
        seed = Random().randrange(_SEEDS)
        match = BotMatch(config.rules_named(new.rules), seed, Strength.parse(new.strength))
    else:
        match = parse_match(new.text)
    file = matches.new_file(_folder(config))
    file.write(match_text(match))
    return _shown(match, config) | _among_others(file, config)


def go_on(config: Config, request: Request) -> Data:
    """Make the user's move if it is his turn, or a bot's move, or else deal the next deal."""
    asked = request.read(_Turn)
    file, match = _opened(config, asked.name)
    if asked.turn != _turn(match):
        return _shown(match, config)
    if match.is_deal_over:
        after, events = match.next_deal(), []
    else:
        move = Hand(asked.move) if isinstance(asked.move, list) else asked.move
        after = match.after(move if match.is_players_turn else match.reply(request.solver))
        events = told.happened(match.observation, after.observation)
    file.write(match_text(after))
    return _shown(after, config) | {"events": events}


def hint(config: Config, request: Request) -> Data:
    _, match = _opened(config, request.read(_Which).name)
    return {"hint": hint_in_words(match.evaluation(request.solver))}


def text(config: Config, request: Request) -> Data:
    _, match = _opened(config, request.read(_Which).name)
    return {"text": match_text(match)}


def _among_others(file: SaveFile | None, config: Config) -> Data:
    """Return a match's name, the latest other matches, and a warning for each damaged file."""
    others, damaged = [], list[Message]()
    saved = matches.readable_matches(_folder(config), parse_match, damaged.append)
    for other, match in islice((each for each in saved if each[0] != file), _MOST_LISTED):
        about = msg(
            "{rules:cap}, deal {number}. Your score: {score}.",
            rules=rules_in_words(match.rules, None),
            number=match.number,
            score=signed(match.score[0]),
        )
        path = Path(other.path)
        others.append({"name": path.stem, "time": path.stat().st_mtime, "about": about})
    return {"name": file and Path(file.path).stem, "others": others, "damaged": damaged}


def _turn(match: BotMatch) -> str:
    return f"{match.seed} {match.number} {len(match.state.moves)}"


def _shown(match: BotMatch, config: Config) -> Data:
    seen = match.observation
    shown = {
        "turn": _turn(match),
        "number": match.number,
        "seat": match.seat,
        "rules": rules_in_words(match.rules, seen.contract),
        "strength": match.strength,
        "gains": [match.gains_in(number) for number in range(1, len(match.finished) + 1)],
        "score": match.score,
        "players": told.players(match.rules),
        "recap": told.recap(seen) if match.state.position or not match.is_deal_over else [],
    }
    if match.is_deal_over:
        return shown | _ended(match, config) | {"is_over": match.is_over}
    asked = _asked(seen) if match.is_players_turn else None
    return shown | {"board": board_seen(seen), "moves": moves_seen(seen), "asked": asked}


def _ended(match: BotMatch, config: Config) -> Data:
    """Return a finished deal, which is the first reply to show the other players' hands."""
    state = match.state
    if not state.result:
        auction = Observation(seat=match.seat, dealt=match.observation.dealt, rules=match.rules)
        result = msg("All have passed, and nobody pays.")
        return {"result": result, "board": board_seen(auction), "moves": []}
    start = state.record.start()
    return {
        "result": result_in_words(start, state.result, past=True),
        "board": board_at(start),
        "moves": moves(start, state.play),
        "address": address_of(state.record, config),
    }


def _asked(seen: Observation) -> Data:
    """Return the user's legal moves: buttons (`words`), or `least` to `most` of `cards` to pick."""
    asked: Data = {"prompt": told.request(seen), "words": [], "cards": []}
    from_pack = seen.stage is Stage.CALL and seen.terms.calls_any_card
    if seen.stage in (Stage.AUCTION, Stage.CALL) and not from_pack:
        words = [
            (msg("No call") if move == NO_CALL else msg("{thing:cap}", thing=move), move)
            for move in seen.legal_moves
        ]
        return asked | {"words": words}
    cards, least, most = seen.card_choice
    sizes = {"least": least, "most": most} if isinstance(seen.legal_moves[0], Hand) else {}
    return asked | {"cards": cards, "from_pack": from_pack} | sizes


def _folder(config: Config) -> Path:
    return config.training.progress.path.parent / "matches"


def _latest(config: Config) -> tuple[SaveFile, BotMatch] | None:
    # Damaged files are named in the list of other matches, so they need no warning here.
    return next(matches.readable_matches(_folder(config), parse_match, lambda _: None), None)


def _opened(config: Config, name: str | None) -> tuple[SaveFile, BotMatch]:
    """Return the saved match of this name, or the latest. The name is never used as a path."""
    if name is None:
        if latest := _latest(config):
            return latest
        raise InputError(msg("there is no match under way."))
    for path in matches.match_paths(_folder(config)):
        if path.stem == name:
            return matches.open_match(path, parse_match)
    raise InputError(msg("there is no saved match named {name}.", name=repr(name[:40])))
