"""A match against the bots as the text of its file: JSON, with one line for each deal."""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path

from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch, Retry
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.game import GameState, Rules
from calabresella.text import Message


def match_text(match: BotMatch) -> str:
    """Return a match's file. It holds the deals and the rules whole, and so needs no other file."""
    head: dict[str, object] = {
        "match": matches.FORMAT,
        "rules": match.rules.name,
        "house_rules": match.rules.as_settings(),
        "seed": match.seed,
        "strength": match.strength,
        "first_seat": match.first_seat,
        "length": match.length,
    }
    if match.day:
        head["day"] = match.day.isoformat()
    if match.retry:
        head["retry"] = match.retry.number, _deal_data(match.retry.state)
    deals = (json.dumps(_deal_data(game)) for game in match.played)
    return json.dumps(head)[:-1] + ', "deals": [\n' + ",\n".join(deals) + "\n]}\n"


def _deal_data(game: GameState) -> dict[str, object]:
    return {"deal": str(game.deal), "moves": game.moves}


def parse_match(text: str) -> BotMatch:
    """Read a match's file. One that is damaged, or has an illegal move, is refused."""
    stored, rules, games = matches.read_match(text)
    with matches.refusing_damage():
        retry = None
        if stored.retry:
            retry = Retry(stored.retry[0], matches.replayed(stored.retry[1], rules))
        settings = stored.seed, Strength.parse(stored.strength), stored.first_seat, stored.length
        return BotMatch(rules, *settings, tuple(games), stored.day, retry)


def daily_match(
    folder: Path, day: date, rules: Rules, warn: Callable[[Message], object]
) -> tuple[SaveFile, BotMatch]:
    """Return the deals of the day as far as they are saved in the folder, or else a fresh start."""
    name = f"{day}-daily-{rules.base}"
    begun = matches.readable_matches(folder, parse_match, warn, f"{name}*")
    return next(begun, None) or (matches.new_file(folder, name=name), BotMatch.daily(day, rules))
