"""After a game: reading its record, its review and par, and what can be saved of it."""

from base64 import b64decode
from dataclasses import replace
from itertools import islice
from typing import Any

from msgspec import Struct

from calabresella.analysis.par import table
from calabresella.analysis.review import review
from calabresella.bot.review import review_hidden, seats_to_judge
from calabresella.engine import Solver
from calabresella.formats.deal_files import Row, read_text
from calabresella.game import IllegalError, InputError, Seat, UnreadableError
from calabresella.puzzles.making.own import drills
from calabresella.puzzles.stored import to_json
from calabresella.text import joined, msg, series
from calabresella.views.assumed import caveats
from calabresella.views.blocks import blocks_data
from calabresella.views.data.common import Data
from calabresella.views.par import par_blocks
from calabresella.views.phrases import rules_in_words
from calabresella.web.api.address import address_of, asked_record, record_at
from calabresella.web.api.request import Config, Request, complaint, share_done
from calabresella.web.pages.page import plain_data
from calabresella.web.pages.report import USUAL_TITLE, page_of, report_data

_MOST_GAMES = 1000
_CHIAMO_SECONDS = 20.0
"""The time limit for a chiamo, whose best exchange takes too long to prove at a page."""
_LONGER = 3
"""The factor by which the limit grows each time that the user asks for more."""
_NO_TIME = 0.001


class _Written(Struct, forbid_unknown_fields=True):
    text: str = ""
    file: str | None = None
    """The bytes of an uploaded file, in base 64."""


class _Asked(Struct, forbid_unknown_fields=True):
    game: dict[str, str]
    seat: Seat | None = None
    """The seat of the player who asks, if he played in this game."""
    judged: bool = False
    """Whether each choice is also judged by what its player had seen."""
    seconds: float = _CHIAMO_SECONDS


def games(config: Config, request: Request) -> Data:
    """List the games of a pasted text or a file, each with its address or with its fault."""
    written = request.read(_Written)
    try:
        text = written.text if written.file is None else b64decode(written.file)
    except ValueError:
        raise UnreadableError(msg("the file did not arrive whole.")) from None
    rows = read_text(
        text, request.voice.pack, config.rules_named, rules=config.rules, may_guess=True
    )
    listed = [_listed(row, config, request) for row in islice(rows, _MOST_GAMES + 1)]
    if len(listed) > _MOST_GAMES:
        cut = msg("Only the first {most} games are listed.", most=_MOST_GAMES)
        listed[-1] = {"label": cut, "notes": []}
    return {"games": listed}


def reviewed(config: Config, request: Request) -> Any:
    """Return a game's review. If its time ran out, `longer` is the time to offer next."""
    asked, solver = request.read(_Asked), request.solver or Solver()
    record, progress = (
        record_at(asked.game, config, request.voice.pack),
        request.progress(share_done),
    )
    seats = seats_to_judge(record, asked.seat) if asked.judged else []
    seconds = asked.seconds if record.terms.calls_any_card else None
    game = review(record, seconds=seconds, progress=progress, solver=solver)
    hidden = review_hidden(game, seats=seats, progress=progress, solver=solver) if seats else None
    report = report_data(game, solver, hidden, asked.seat) | _time(asked, proved=game.proved)
    return plain_data(report, request.voice.naming(record.players))


def par(config: Config, request: Request) -> Any:
    asked = request.read(_Asked)
    record = record_at(asked.game, config, request.voice.pack)
    found = table(
        record.deal,
        rules=record.rules,
        seconds=asked.seconds if record.rules.may_call_any_card else None,
        progress=request.progress(share_done),
        solver=request.solver,
    )
    blocks = blocks_data(par_blocks(record.rules, found, with_exchanges=False))
    reply = {"blocks": blocks} | _time(asked, proved=found.proved)
    return plain_data(reply, request.voice.naming(record.players))


def _time(asked: _Asked, *, proved: bool) -> Data:
    return {"seconds": asked.seconds, "longer": None if proved else round(asked.seconds * _LONGER)}


def record_text(config: Config, request: Request) -> Data:
    record = asked_record(config, request)
    record.position()
    # A guessed deal must not pass for a known one.
    notes = [f"# {complaint(note, request.voice)}\n" for note in caveats(record) if record.guessed]
    return {"text": "".join(notes) + str(record)}


def report_text(config: Config, request: Request) -> Data:
    """Return the review that a page has sent back, as a self-contained HTML file."""
    return {"text": page_of(request.read(dict[str, Any]), USUAL_TITLE, request.voice)}


def drills_text(config: Config, request: Request) -> Data:
    """Return a file of puzzles made from a game's mistakes, with the avoidable ones first."""
    asked = request.read(_Asked)
    record = record_at(asked.game, config, request.voice.pack)
    game = review(record, seconds=_NO_TIME, solver=request.solver)
    seats = seats_to_judge(record, asked.seat) if asked.judged else []
    hidden = review_hidden(game, seats=seats, solver=request.solver) if seats else None
    made = drills(game, solver=request.solver, hidden=hidden)
    if not made:
        raise IllegalError(msg("no card of this game makes a drill."))
    return {"text": "".join(f"{to_json(puzzle)}\n" for puzzle in made)}


def _listed(row: Row, config: Config, request: Request) -> Data:
    record, error = row.record, row.error
    try:
        if record and not record.is_passed_out:
            record.position()
    except InputError as fault:
        record, error = None, fault.message
    notes = [complaint(note, request.voice) for note in (error, *row.warnings) if note]
    if not record:
        return {"label": msg("Line {line}", line=row.line), "notes": notes}
    if record.is_passed_out:
        about, record = msg("all three passed"), replace(record, auction=None)
    else:
        about = msg(
            "{soloist} is the soloist", soloist=record.name_of(record.soloist) or record.soloist
        )
    parts = [series(record.players)] if record.players else []
    parts += [about, rules_in_words(record.rules, record.contract)]
    label = msg("Line {line}: {game}", line=row.line, game=joined(parts, "; "))
    return {
        "label": label,
        "notes": notes,
        "address": address_of(record, config) | {"step": "review"},
    }
