"""A match against the bots. It is saved after every move, where the command line finds it too."""

from itertools import islice
from pathlib import Path
from random import Random

from msgspec import Struct

from calabresella.bot.bot import Strength
from calabresella.bot.match import BotMatch
from calabresella.bot.playthrough import Move
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.game import NO_CALL, Bid, Card, Hand, InputError, Observation, Stage
from calabresella.text import Message, joined, msg
from calabresella.views import match as told
from calabresella.views.data.common import Data
from calabresella.views.data.match import match_text, parse_match
from calabresella.views.words import result_in_words, rules_in_words, signed
from calabresella.web.api.address import address_of
from calabresella.web.api.request import Request
from calabresella.web.api.site import Site
from calabresella.web.pages.seen import board_seen, moves_seen
from calabresella.web.pages.table import board_at, moves

_SEEDS = 10**9
_MOST_LISTED = 12


class _New(Struct, forbid_unknown_fields=True):
    rules: str | None = None
    strength: str = Strength.CLUB
    text: str | None = None
    """A saved match to take up instead."""


class _Which(Struct, forbid_unknown_fields=True, kw_only=True):
    name: str | None = None
    """By default the match that was played last."""


class _Turn(_Which):
    turn: str
    """Where the page believes the match to be. Another tab may have gone on."""
    bid: Bid | None = None
    card: Card | None = None
    cards: list[Card] | None = None

    @property
    def move(self) -> Move:
        return Hand(self.cards) if self.cards is not None else self.bid or self.card or NO_CALL


def current(site: Site, request: Request) -> Data:
    """The match that is named, or else the latest that can be read, with a list of the others."""
    name = request.read(_Which).name
    if name is None and _latest(site) is None:
        return _among_others(None, site)
    file, match = _opened(site, name)
    return _shown(match, site) | _among_others(file, site)


def begin(site: Site, request: Request) -> Data:
    new = request.read(_New)
    if new.text is None:
        seed = Random().randrange(_SEEDS)
        match = BotMatch(site.rules_named(new.rules), seed, Strength.parse(new.strength))
    else:
        match = parse_match(new.text)
    file = matches.new_file(_folder(site))
    file.write(match_text(match))
    return _shown(match, site) | _among_others(file, site)


def go_on(site: Site, request: Request) -> Data:
    """His move, or else a bot's, or else the next deal."""
    asked = request.read(_Turn)
    file, match = _opened(site, asked.name)
    if asked.turn != _turn(match):
        return _shown(match, site)
    if match.is_deal_over:
        after, events = match.next_deal(), []
    else:
        after = match.after(asked.move if match.is_players_turn else match.reply(request.solver))
        events = told.happened(match.observation, after.observation)
    file.write(match_text(after))
    return _shown(after, site) | {"events": events}


def hint(site: Site, request: Request) -> Data:
    _, match = _opened(site, request.read(_Which).name)
    return {"hint": told.hint(match.observation, match.advice(request.solver))}


def text(site: Site, request: Request) -> Data:
    _, match = _opened(site, request.read(_Which).name)
    return {"text": match_text(match)}


def _among_others(file: SaveFile | None, site: Site) -> Data:
    """This match's name, the latest other matches, and a warning for each damaged file."""
    others, damaged = [], list[Message]()
    saved = matches.readable_matches(_folder(site), parse_match, damaged.append)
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
    return f"{match.seed} {match.number} {len(match.playthrough.moves)}"


def _shown(match: BotMatch, site: Site) -> Data:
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
        "recap": told.recap(seen) if match.playthrough.record or not match.is_deal_over else [],
    }
    if match.is_deal_over:
        return shown | _ended(match, site)
    asked = _asked(seen) if match.is_players_turn else None
    return shown | {"board": board_seen(seen), "moves": moves_seen(seen), "asked": asked}


def _ended(match: BotMatch, site: Site) -> Data:
    """Only now are the other hands shown."""
    record, result = match.playthrough.record, match.playthrough.result
    if not (record and result):
        auction = Observation(seat=match.seat, dealt=match.observation.dealt, rules=match.rules)
        board = board_seen(auction)
        ended = {"result": msg("All have passed, and nobody pays."), "board": board, "moves": []}
        return ended | {"is_over": match.is_over}
    start = record.start()
    return {
        "result": result_in_words(start, result, past=True),
        "board": board_at(start),
        "moves": moves(start, record.play),
        "address": address_of(record, site),
        "is_over": match.is_over,
    }


def _asked(seen: Observation) -> Data:
    """What he may do: say one of `words`, or pick one of `cards`, or from `least` to `most`."""
    cards, least, most = seen.card_choice
    asked: Data = {"prompt": told.request(seen), "words": [], "cards": cards}
    match seen.stage:
        case Stage.AUCTION:
            asked["words"] = [(msg("{bid:cap}", bid=bid), {"bid": bid}) for bid in seen.legal_moves]
        case Stage.CALL if seen.terms.calls_any_card:
            asked["from_pack"] = True
        case Stage.CALL:
            asked["cards"] = []
            asked["words"] = [
                (msg("No call"), {}) if call == NO_CALL else (joined([call]), {"card": call})
                for call in seen.legal_moves
            ]
        case Stage.PUT_OUT | Stage.TAKE | Stage.DISCARD:
            asked |= {"least": least, "most": most}
    return asked


def _folder(site: Site) -> Path:
    return site.training.progress.path.parent / "matches"


def _latest(site: Site) -> tuple[SaveFile, BotMatch] | None:
    # Damaged files are named in the list of other matches, so they need no warning here.
    return next(matches.readable_matches(_folder(site), parse_match, lambda _: None), None)


def _opened(site: Site, name: str | None) -> tuple[SaveFile, BotMatch]:
    """The match of that name, or the latest. A name is only looked up, never opened as a file."""
    if name is None:
        if latest := _latest(site):
            return latest
        raise InputError(msg("there is no match under way."))
    for path in matches.match_paths(_folder(site)):
        if path.stem == name:
            return matches.open_match(path, parse_match)
    raise InputError(msg("there is no saved match named {name}.", name=repr(name[:40])))
