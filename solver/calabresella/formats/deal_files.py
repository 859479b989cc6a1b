"""Reading a file of deals, one at a time, in whichever form it has."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from calabresella.formats.settings import load_rules
from calabresella.formats.sheet_or_records import raw_records_of
from calabresella.formats.text import NotTextError, exists, name_of, open_bytes
from calabresella.game import (
    Account,
    AmbiguousError,
    Deal,
    InputError,
    Pack,
    Record,
    Rules,
    UnreadableError,
)
from calabresella.game.account import account_of
from calabresella.game.notation.deals import doubts, is_usual_deal, usual_hands
from calabresella.game.options import PARSERS, parse_options, seat_named
from calabresella.game.record_parser.raw_record import (
    RawRecord,
    Warnings,
    at_line,
    errors_at,
    in_worksheet,
)
from calabresella.text import Message, Remedy, joined, msg, plural

Made = TypeVar("Made", Record, Account)

_MOST_HELD = 100
_FOR_ANY_DEAL = ("rules", "contract", "soloist", "leader", "taken", "players", "auction")
"""The options whose meaning does not depend on a deal's cards, so they can be parsed once."""


@dataclass(frozen=True, slots=True)
class Row:
    """One deal of a file: its record, or else what is wrong with it."""

    line: int
    """The number of the line on which the deal starts, counting from 1."""
    extra: Mapping[str, str]
    """The row's cells in the columns that say nothing of the game, by their headers."""
    record: Record | None
    error: str | None = None
    warnings: tuple[Message, ...] = ()
    """Notes on text in or near this deal whose writer may have meant something else."""


def read_deals(path: str | Path, pack: Pack = Pack.FRENCH, **options: Any) -> Iterator[Row]:
    """Yield a `Row` for each deal of a file ("-" is standard input). `options` are defaults.

    A bad deal gives a row with its error. A file with no deal in it is refused.
    """
    yield from map(_Reader(pack, options, _rules_beside(path)).row, _of_path(path))


def read_text(
    text: str | bytes,
    pack: Pack = Pack.FRENCH,
    rules_named: Callable[[str], Rules] = Rules.named,
    **options: Any,
) -> Iterator[Row]:
    """Read deals as `read_deals` does, but from a file's contents and not from its path."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    records = _of_file(io.BufferedReader(io.BytesIO(data)), msg("the text"))
    yield from map(_Reader(pack, options, rules_named).row, records)


def read_game(
    path: str | Path, pack: Pack = Pack.FRENCH, game: int | None = None, **options: Any
) -> Record:
    """Return the `Record` of a file's only game, or of game number `game`, counting from 1."""
    reader = _Reader(pack, options, _rules_beside(path))
    return reader.one_game(_of_path(path), name_of(path), game, Record.of)


def read_account(
    path: str | Path,
    pack: Pack = Pack.FRENCH,
    game: int | None = None,
    *,
    opened: io.BufferedReader | None = None,
    **options: Any,
) -> Account:
    """Read one game as `read_game` does, but as an `Account`, whose hands may be unknown.

    `opened` is the file at `path` if the caller has opened it already, as a pipe opens only once.
    """
    records = _of_file(opened, name_of(path)) if opened else _of_path(path)
    reader = _Reader(pack, options, _rules_beside(path))
    return reader.one_game(records, name_of(path), game, lambda account: account)


def other_columns(path: str | Path) -> list[str]:
    """The headers of a sheet's columns that say nothing of the game and are copied to output."""
    names: dict[str, str] = {}
    for raw in _of_path(path):
        if not raw.is_row and not raw.worksheet:
            break
        names |= raw.extra
    return list(names)


class _Reader:
    """Makes games of the raw records of one file, with the options that were given for it."""

    def __init__(
        self, pack: Pack, options: Mapping[str, Any], rules_named: Callable[[str], Rules]
    ) -> None:
        self._pack, self._rules_named = pack, rules_named
        # The options are in the caller's pack, whichever a record names. A seat stays text, since
        # it may be the name of one of a record's players.
        texts = {key: text for key, text in options.items() if type(text) is str and key in PARSERS}
        cards = {key: text for key, text in texts.items() if key not in ("soloist", "leader")}
        self._options = {**options, **parse_options(cards, pack)}
        self._doubts = [*doubts(texts.values(), pack)]
        self._overruled: set[str] = set()
        self._suit_any_deal = options.keys() <= {*_FOR_ANY_DEAL}
        self._for_bare_deals: dict[str, Any] | None = None

    def row(self, raw: RawRecord) -> Row:
        record, fault = None, None
        try:
            record = self._record(raw)
        except InputError as error:
            fault = in_worksheet(raw.worksheet, error.message)
        return Row(raw.line, raw.extra, record, fault, tuple(raw.warnings))

    def one_game(
        self,
        raws: Iterator[RawRecord],
        name: str,
        game: int | None,
        make: Callable[[Account], Made],
    ) -> Made:
        raw = _chosen(raws, name, game)
        try:
            made = self._read(raw, make)
        except InputError as error:
            raise type(error)(_in_file(name, in_worksheet(raw.worksheet, error.message))) from None
        return replace(made, warnings=tuple(raw.warnings))

    def _read(self, raw: RawRecord, make: Callable[[Account], Made]) -> Made:
        """Read a record's `Account` and return `make(account)`. Warnings are added to `raw`."""
        raw.warnings += self._doubts
        self._doubts = []
        account = account_of(raw, self._pack, self._options, self._rules_named)
        with errors_at(raw.line):
            game = make(account)
        warnings = [at_line(raw.line, warning) for warning in game.warnings]
        warnings += self._overruled_options(raw, account)
        raw.warnings += [in_worksheet(raw.worksheet, warning) for warning in warnings]
        return game

    def _record(self, raw: RawRecord) -> Record:
        """Read one record. For bare deals, as in a long file, the options are parsed only once."""
        deal = raw.texts.get("deal", "")
        if raw.error or len(raw.texts) > 1 or not is_usual_deal(deal) or not self._suit_any_deal:
            return self._read(raw, Record.of)
        if self._for_bare_deals is None:
            record = self._read(raw, Record.of)
            self._for_bare_deals = {key: getattr(record, key) for key in (*_FOR_ANY_DEAL, "pack")}
            return record
        with errors_at(raw.line):
            return Record(deal=Deal(usual_hands(deal)), **self._for_bare_deals)

    def _overruled_options(self, raw: RawRecord, account: Account) -> Iterator[Message]:
        """Warn, once in a file, of each option that a record's own key overrules."""
        has_bidder = "auction" in raw.texts and account.auction and account.auction.soloist
        for key in (*raw.texts, *(("soloist", "contract") if has_bidder else ())):
            option = self._options.get(key)
            if option is None or key not in PARSERS or key in self._overruled:
                continue
            own = getattr(account, "supplier" if key == "from" else key)
            if key in ("soloist", "leader"):
                with suppress(InputError):
                    option = seat_named(option, account.players)
            if option != (own.bids if key == "auction" else own):
                self._overruled.add(key)
                warning = msg(
                    "the record has its own {key}, so the one given for the file is not used.",
                    key=key,
                )
                yield at_line(raw.lines.get(key, raw.line), warning.mended_by(Remedy.drop(key)))


def _of_path(path: str | Path) -> Iterator[RawRecord]:
    with open_bytes(path) as file:
        yield from _of_file(file, name_of(path))


def _of_file(file: io.BufferedReader, name: str) -> Iterator[RawRecord]:
    found, warnings = False, Warnings()
    try:
        for raw in _if_any_deal(raw_records_of(file, name, warnings)):
            found = True
            yield raw
    except NotTextError:
        raise
    except InputError as error:
        raise type(error)(_in_file(name, error.message)) from None
    if not found:
        none = msg(
            "there is no deal in {file}: write one deal a line, records that start with "
            "deal:, or a sheet with a column called deal.",
            file=name,
        )
        raise UnreadableError(joined([none, *warnings.kept[:3]]))


def _if_any_deal(records: Iterator[RawRecord]) -> Iterator[RawRecord]:
    """Pass the records on, unless they are all rows of a sheet whose deal was left empty."""
    held = []
    for raw in records:
        held.append(raw)
        if not raw.lacks_deal or len(held) > _MOST_HELD:
            return chain(held, records)
    return iter(())


def _chosen(records: Iterator[RawRecord], name: str, game: int | None) -> RawRecord:
    """Return a file's only record, or its record number `game`."""
    number, count, chosen, warnings = 1 if game is None else game, 0, None, []
    for count, raw in enumerate(records, 1):
        # Warnings about the file's top come with its first record. One about which deal a key
        # goes with may come only with the next record.
        if count in (1, number, number + 1):
            warnings += raw.warnings
        if count == number:
            chosen = raw
        elif game and chosen:
            break
    if game is None and count > 1:
        raise AmbiguousError(
            msg("{file} has {games} games: choose one, from 1 to {games}.", file=name, games=count)
        ).mended_by(Remedy.add("game", "N"))
    if chosen is None:
        raise UnreadableError(
            plural(
                "there is no game {game}: {file} has {count} game.",
                "there is no game {game}: {file} has {count} games.",
                count,
                game=game,
                file=name,
            )
        ).mended_by(Remedy.change("game"))
    return replace(chosen, warnings=warnings)


def _in_file(name: str, fault: str) -> Message:
    return msg("{file}, {fault}", file=name, fault=fault)


def _rules_beside(path: str | Path) -> Callable[[str], Rules]:
    """A loader that looks for a rule file beside `path`, and then in the current folder."""
    folder = Path(path).parent
    return lru_cache(lambda name: load_rules(name, folder if exists(folder / name) else Path()))
