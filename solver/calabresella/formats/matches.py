"""Saved matches: the format of one, and the folder that the terminal and the pages share."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache, reduce
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import msgspec

from calabresella.formats.output import SaveFile, unwritable
from calabresella.game import (
    PACK,
    Card,
    Deal,
    GameState,
    InputError,
    Record,
    Rules,
    Seat,
    UnreadableError,
)
from calabresella.game.house_rules import rules_from_dict
from calabresella.text import msg

FORMAT = 1
LARGEST_MATCH = 1 << 24
PLAYERS = ("Player", "Bot 1", "Bot 2")
"""The names in a match's records: the person's, and then the bots' in order of play."""
_CARDS: dict[object, Card] = {card: card for card in PACK}


class StoredDeal(msgspec.Struct, frozen=True):
    deal: str
    moves: tuple[str | tuple[Card, ...], ...]


class _Versioned(msgspec.Struct):
    match: int


class StoredMatch(_Versioned):
    rules: str
    house_rules: dict[str, Any]
    seed: int
    strength: str
    first_seat: Seat
    length: int | None
    deals: Annotated[list[StoredDeal], msgspec.Meta(min_length=1)]
    day: date | None = None
    retry: tuple[int, StoredDeal] | None = None


def read_match(text: str) -> tuple[StoredMatch, Rules, list[GameState]]:
    """Return what a match's file says, with its rules and its games. An illegal move is refused."""
    with refusing_damage():
        data = json.loads(text.removeprefix("\ufeff"))
        if msgspec.convert(data, _Versioned).match <= FORMAT:
            stored = msgspec.convert(data, StoredMatch)
            rules = rules_from_dict(stored.house_rules, stored.rules)
            return stored, rules, [*_games(stored, rules)]
    raise UnreadableError(msg("the match is in a newer format: upgrade calabresella to read it."))


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Report any fault that the block finds in a match's file as damage to that file."""
    try:
        yield
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        fault = error.message if isinstance(error, InputError) else str(error)[:200]
        raise UnreadableError(
            msg("this is not a saved match, or it is damaged: {fault}", fault=fault)
        ) from None


def _games(stored: StoredMatch, rules: Rules) -> Iterator[GameState]:
    for number, each in enumerate(stored.deals, 1):
        try:
            yield (game := replayed(each, rules))
        except InputError as error:
            raise error.within(msg("Deal {number}", number=number)) from None
        if game.to_act and number < len(stored.deals):
            raise InputError(msg("deal {number} is not finished.", number=number))
        if number > 1 and number - 1 == stored.length:
            raise InputError(msg("the match is over."))


@lru_cache(4096)
def replayed(stored: StoredDeal, rules: Rules) -> GameState:
    """Return the game after its moves.

    A page reads its match's file for every move, and the cache spares it the earlier deals.
    """
    moves = (_CARDS.get(move, move) for move in stored.moves)
    return reduce(GameState.after, moves, GameState(Deal.parse(stored.deal), rules))


def named_record(game: GameState, seat: Seat) -> Record:
    """Return the record of a match's deal, with the names of the person at `seat` and the bots."""
    first, second, dealer = (PLAYERS[each.place - seat.place] for each in Seat)
    return replace(game.record, players=(first, second, dealer))


def usual_folder() -> Path:
    """The folder of matches in the user's data folder."""
    from platformdirs import user_data_path

    return user_data_path("calabresella", appauthor=False) / "matches"


def new_file(folder: Path, suffix: str = ".json", name: str | None = None) -> SaveFile:
    """An unused file in the folder, named by default after the present time. Makes the folder."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(OSError):  # Some disks have no permissions.
            folder.chmod(0o700)  # An existing folder may be open to other accounts.
        used = {path.stem for path in folder.iterdir()}
    except OSError as error:
        raise unwritable(folder, error) from None
    stem = name or time.strftime("%Y-%m-%d-%H%M%S")
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return SaveFile(str(folder / next(each for each in names if each not in used)) + suffix)


def match_paths(folder: Path, pattern: str = "*") -> list[Path]:
    """The folder's matches, starting with the one that was played last."""
    paths = folder.glob(f"{pattern}.json")
    return sorted(paths, key=lambda path: (path.lstat().st_mtime, path.stem), reverse=True)


def looks_like_match(start: bytes) -> bool:
    """Whether a file begins as a saved match does, in any encoding, even with its keys sorted."""
    return re.sub(rb"[\0\s\x80-\xff]", b"", start[:256]).startswith((b'{"match":', b'{"deals":'))


def is_match(path: str) -> bool:
    """Whether the file begins as a saved match does, and not as a record."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():  # A pipe could not be read again.
            with Path(path).open("rb") as file:
                return looks_like_match(file.read(256))
    return False
