"""A match against the bots as the text of its file: JSON, with one line for each deal."""

import json
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch, Retry
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.formats.text import open_bytes, open_text, reason
from calabresella.game import GameState, InputError, Record, Rules
from calabresella.text import Message, msg

Warn = Callable[[Message], object]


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


def open_match(path: str | Path) -> tuple[SaveFile, BotMatch]:
    """The file, ready for the next move to be saved, and its match. An error names the file."""
    with open_bytes(path) as raw, open_text(path) as text:
        try:
            file = SaveFile(str(path), raw.read(matches.LARGEST_MATCH))
            return file, parse_match(text.read(matches.LARGEST_MATCH))
        except InputError as error:
            raise error.within(str(path)) from None
        except OSError as error:
            fault = msg("cannot read {path}: {reason}.", path=str(path), reason=reason(error))
            raise InputError(fault) from None


def saved_matches(folder: Path, warn: Warn, name: str = "*") -> Iterator[tuple[SaveFile, BotMatch]]:
    """The folder's matches, the latest first. Any other file is skipped and named to `warn`."""
    for path in matches.match_paths(folder, name):
        try:
            yield open_match(path)
        except InputError as error:
            warn(msg("Skipped, and left as it is: {fault}", fault=error.message))


def finished_games(folder: Path, warn: Warn) -> list[tuple[Record, tuple[str, int]]]:
    """The finished deals of the folder's matches, the oldest first, with their file and number."""
    return [
        (match.record(number), (file.path, number))
        for file, match in reversed([*saved_matches(folder, warn)])
        for number in range(1, len(match.finished) + 1)
    ]


def daily_match(folder: Path, day: date, rules: Rules, warn: Warn) -> tuple[SaveFile, BotMatch]:
    """Return the deals of the day as far as they are saved in the folder, or else a fresh start."""
    name = f"{day}-daily-{rules.base}"
    begun = saved_matches(folder, warn, f"{name}*")
    return next(begun, None) or (matches.new_file(folder, name=name), BotMatch.daily(day, rules))
