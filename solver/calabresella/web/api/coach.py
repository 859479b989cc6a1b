"""The coach's page: the user's own matches, or one player's games in a file."""

from pathlib import Path
from time import monotonic

from msgspec import Struct

from calabresella.formats.deal_files import read_text
from calabresella.game import Seat
from calabresella.training.coach import Coach, Coaching, JudgedDeal, Loss, by_rules
from calabresella.views import coach as told
from calabresella.views.blocks import blocks_data
from calabresella.views.data.common import Data
from calabresella.views.data.match import finished_games
from calabresella.web.api.address import address_of
from calabresella.web.api.match import folder_of
from calabresella.web.api.request import Config, Request

_SECONDS = 1
"""A request judges new games for about this long, so that other questions get their turn."""


class _Asked(Struct, forbid_unknown_fields=True):
    file: bytes | None = None
    """The contents of a file of games. Without one, the user's matches are read."""
    player: str | None = None
    done: int = 0
    """How many games the last reply had judged, which makes each question a new one."""


def report(config: Config, request: Request) -> Data:
    """Return the reports. If `done` is less than `games`, the page must ask again for them."""
    asked, faults, pack = request.read(_Asked), list[str](), request.voice.pack
    if asked.file is None:
        games = finished_games(folder_of(config), faults.append)
    else:
        rows = [
            *read_text(asked.file, pack, config.rules_named, rules=config.rules, may_guess=True)
        ]
        faults += [row.error for row in rows if row.error]
        games = [(row.record, ("", number)) for number, row in enumerate(rows, 1) if row.record]
    names = [*dict.fromkeys(name for record, _ in games for name in record.players or Seat)]
    player = asked.player or (next(iter(names), None) if asked.file else None)
    deals, stop = [], monotonic() + _SECONDS
    for deal in Coach(config.progress, request.solver).follow(player, games, faults.append):
        deals.append(deal)
        if asked.done < len(deals) < len(games) and monotonic() > stop:
            return {"done": len(deals), "games": len(games)}
    reports = [_shown(each, config) for each in by_rules(deals)]
    return {"reports": reports, "faults": faults, "players": names, "player": player}


def _shown(report: Coaching, config: Config) -> Data:
    def error(deal: JudgedDeal, loss: Loss) -> Data:
        """A match's deal links to the match, where he can try again. Others link to the review."""
        name, number = Path(deal.source[0]).stem, deal.source[1]
        review = address_of(deal.record, config) | {"step": "review", "seat": deal.seat}
        link = ("match", {"name": name, "number": number}) if name else ("explore", review)
        return {"text": told.error_in_words(deal, loss), "number": number, "link": link}

    leaks = [
        {
            "text": told.leak_in_words(report, leak),
            "chapter": {"step": leak.habit.chapter, "rules": report.rules.base},
            "errors": [error(*each) for each in leak.errors],
        }
        for leak in report.leaks
    ]
    return {
        "blocks": blocks_data(told.summary_blocks(report)),
        "trend": told.trend(report),
        "leaks": leaks,
    }
