"""Where a record ends, and so which deal each key belongs to.

A record ends where the next deal starts. The keys that stand above that deal in its paragraph go
with it, unless they touch an earlier deal too. Keys above all the paragraphs with deals are the
defaults of every record.
"""

from collections.abc import Iterable, Iterator

from calabresella.game.errors import AmbiguousError, UnreadableError
from calabresella.game.notation.keys import HAND_KEYS, SEAT_KEYS
from calabresella.game.record_parser.key_lines import KeyLine, key_lines, raw_record
from calabresella.game.record_parser.line_kinds import hand_size
from calabresella.game.record_parser.raw_record import Line, RawRecord, Warnings, at_line
from calabresella.text import msg

_MOST_LINES = 200
_FOR_AN_EVENING = ("format", "pack", "rules", "house_rules", "players")
_FOR_ONE_GAME = ("stock", "call", "from", "give", "take", "discard", "play")


def raw_records(lines: Iterable[Line], warnings: Warnings) -> Iterator[RawRecord]:
    """Split numbered lines into records, each with the warnings that arose while it was read."""
    return _Records(warnings).read(key_lines(lines, warnings))


def only_record(text: str) -> RawRecord:
    """The record in a text that must have exactly one."""
    records = raw_records(enumerate(text.splitlines(), 1), Warnings())
    if (record := next(records, None)) is None:
        defaults_in(key_lines(enumerate(text.splitlines(), 1), Warnings()))
        raise UnreadableError(msg("the deal is missing."))
    if (another := next(records, None)) and not record.error:
        twice = msg("{key} is given twice, but a record has one.", key="deal")
        raise AmbiguousError(another.error or at_line(another.line, twice))
    return record


def defaults_in(lines: Iterable[KeyLine]) -> RawRecord:
    """Collect the keys above a file's first deal. An error there refuses the whole file."""
    defaults = raw_record([*lines])
    if defaults.error:
        raise UnreadableError(defaults.error)
    return defaults


class _Records:
    def __init__(self, warnings: Warnings) -> None:
        self._warnings = warnings
        self._defaults: list[KeyLine] = []
        self._record: list[KeyLine] = []
        self._waiting: list[KeyLine] = []
        """Keys that go with the next deal, if their paragraph turns out to have one."""
        self._records = 0
        self._deals_in_paragraph = 0
        self._keys_come_first = False
        """Whether the paragraph has keys above its first deal."""
        self._between: KeyLine | None = None
        """A key with a deal directly above and below it, so that it might belong to either."""
        self._loose: KeyLine | None = None
        """A setting in a paragraph to itself, which may be meant for the deals below."""

    def read(self, lines: Iterable[KeyLine]) -> Iterator[RawRecord]:
        for line in lines:
            if line.starts_paragraph:
                self._end_paragraph()
            if not self._starts_record(line):
                self._keep(line)
                continue
            if self._deals_in_paragraph:
                self._warn_of_shared_paragraph()
            else:
                self._keys_come_first = bool(self._waiting)
            if self._record:
                self._warn_of_loose_setting()
                yield self._finished()
            self._record, self._waiting = [*self._waiting, line], []
            self._deals_in_paragraph += 1
        self._end_paragraph()
        if self._records:
            self._warn_of_loose_setting()
        if self._record:
            yield self._finished()
        elif any(line.error and hand_size(line.text) for line in self._defaults):
            defaults_in(self._defaults)  # A mistyped hand is a better error than "no deal".

    def _starts_record(self, line: KeyLine) -> bool:
        if line.key in SEAT_KEYS:
            # Hands by seat come in any order, and a player may have written only his own.
            keys = {each.key for each in self._record}
            if not keys or line.key in keys:
                return True
            if self._deals_in_paragraph:
                return line.key == "first" and "deal" in keys
            is_over = not keys.isdisjoint(("deal", "play")) or self._record[0].error is not None
            return line.key == "first" or is_over or bool(self._waiting)
        if line.key:
            return line.key == "deal"
        # Stray text below a key may be a mistyped key, so it must make that record an error.
        above = self._waiting or self._record or self._defaults
        return line.starts_paragraph or not above or not above[-1].is_keyed

    def _keep(self, line: KeyLine) -> None:
        """Add a line to the record, or let it wait if it may belong to the next one."""
        self._between = None
        _append(self._waiting, line)
        if line.key in SEAT_KEYS:
            self._deals_in_paragraph = self._deals_in_paragraph or 1
            self._stop_waiting()
        elif self._deals_in_paragraph:
            # Where records begin with their keys, a key that comes again begins the next record.
            key = self._waiting[0].key
            comes_again = key != "play" and any(key == each.key for each in self._record)
            if not (self._keys_come_first and comes_again):
                self._stop_waiting()

    def _end_paragraph(self) -> None:
        self._warn_of_key_between()
        if self._record and not self._deals_in_paragraph:
            settings = {*_FOR_AN_EVENING, *(line.key for line in self._defaults)}
            self._loose = next((s for s in self._waiting if s.key in settings), self._loose)
        self._stop_waiting()
        self._deals_in_paragraph, self._keys_come_first = 0, False

    def _stop_waiting(self) -> None:
        for line in self._waiting:
            _append(self._record or self._defaults, line)
        self._waiting = []

    def _finished(self) -> RawRecord:
        raw = raw_record(self._record)
        self._records += 1
        if self._defaults:
            raw.fill_in(defaults := defaults_in(self._defaults))
            for key in _FOR_ONE_GAME if self._records == 2 else ():
                if key in defaults.texts:
                    note = msg("{key} stands above all the deals, and so goes with each.", key=key)
                    self._warnings.add(defaults.lines[key], note)
        raw.warnings = self._warnings.take()
        return raw

    def _warn_of_shared_paragraph(self) -> None:
        """Warn which deal a key is given to, when two deals share a paragraph."""
        if not self._keys_come_first:
            self._warn_of_key_between()
            *above, last = self._record
            if last.is_keyed and last.key not in (*HAND_KEYS, "play"):
                self._between = last
                # Below the play or a comment, a key looks like the start of the next record.
                if above and (above[-1].key == "play" or last.line > above[-1].line + 1):
                    self._warn_of_key_between()
        elif self._deals_in_paragraph == 1:
            keys = [line.key for line in self._record + self._waiting if line.key not in HAND_KEYS]
            self._warnings.add(
                self._record[0].line,
                msg(
                    "this paragraph has several deals, and each of its keys ({keys}) goes with "
                    "one only. Put an empty line between records, and after keys for all.",
                    keys=[*dict.fromkeys(keys)],
                ),
            )

    def _warn_of_key_between(self) -> None:
        if line := self._between:
            self._between = None
            self._warnings.add(
                line.line,
                msg(
                    "{key} stands between two deals, and goes with the one above. "
                    "An empty line between them would leave no doubt.",
                    key=line.key,
                ),
            )

    def _warn_of_loose_setting(self) -> None:
        if line := self._loose:
            self._loose = None
            self._warnings.add(
                line.line,
                msg(
                    "{key} goes with the deal above it only. To give it to another deal, "
                    "put it in that deal's paragraph.",
                    key=line.key,
                ),
            )


def _append(kept: list[KeyLine], line: KeyLine) -> None:
    """Add a line to a record, up to a limit, so that one endless record cannot fill the memory."""
    if len(kept) == _MOST_LINES:
        line.error = msg("the record is too long for one game.")
    if len(kept) <= _MOST_LINES:
        kept.append(line)
