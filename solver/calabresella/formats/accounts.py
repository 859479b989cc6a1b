"""From the text of a record's keys to a game, with the line of each fault."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from calabresella.formats.entries import RawRecord, quoted
from calabresella.formats.layout import in_worksheet
from calabresella.formats.looks import looks_like_deal
from calabresella.formats.text import at_line
from calabresella.game import Account, Card, Deal, InputError, Pack, Record, Rules, UnreadableError
from calabresella.game.account import seat_doubts, seat_named
from calabresella.game.house_rules import rules_from_json
from calabresella.game.keys import HAND_KEYS, SEAT_KEYS, check_format
from calabresella.game.notation import doubts, is_usual_deal, usual_hands
from calabresella.game.options import PARSERS
from calabresella.game.record_text import deal_text, own_options
from calabresella.text import Message, Remedy, joined, msg

Made = TypeVar("Made", Record, Account)

# Whether these are right shows only beside the other keys.
_JUDGED_IN_CONTEXT = ("auction", "from", "take", "stock")
_OF_CARDS = ("call", "give", "discard", "play")
_NOT_FOR_EVERY_GAME = ("contract", "leader", "taken", "discard_points")
_FOR_ANY_DEAL = ("rules", "contract", "soloist", "leader", "taken", "players", "auction")
"""The options that are read alike, whatever the cards."""


class Accounts:
    """Reads the records of one file. Their warnings are added to the raw records."""

    def __init__(
        self, pack: Pack, options: Mapping[str, Any], rules_named: Callable[[str], Rules]
    ) -> None:
        self._pack, self._rules_named = pack, rules_named
        # The options are in the caller's pack, whichever a record names.
        texts = {key: text for key, text in options.items() if type(text) is str and key in PARSERS}
        seats = {key: texts.pop(key) for key in ("soloist", "leader") if key in texts}
        self._options = {
            **options,
            **{key: PARSERS[key](text, pack) for key, text in texts.items()},
        }
        self._doubts = [*doubts([*texts.values(), *seats.values()], pack)]
        self._overruled: set[str] = set()
        self._are_plain = options.keys() <= {*_FOR_ANY_DEAL}
        self._shared: dict[str, Any] | None = None

    def pack_of(self, raw: RawRecord) -> Pack:
        if "pack" in raw.texts:
            with suppress(InputError):
                return Pack.parse(raw.texts["pack"])
        return self._pack

    def record(self, raw: RawRecord) -> Record:
        """As `read`, with a short cut for the lines of a long file, which are bare deals."""
        deal = raw.texts.get("deal", "")
        if raw.fault or len(raw.texts) > 1 or not is_usual_deal(deal) or not self._are_plain:
            return self.read(raw, Record.of)
        if self._shared is None:
            record = self.read(raw, Record.of)
            self._shared = {key: getattr(record, key) for key in (*_FOR_ANY_DEAL, "pack")}
            return record
        first, second, dealer = usual_hands(deal)
        try:
            return Record(deal=Deal((first, second, dealer)), **self._shared)
        except InputError as error:
            raise type(error)(at_line(raw.line, error.message)) from None

    def read(self, raw: RawRecord, make: Callable[[Account], Made]) -> Made:
        if raw.fault:
            raise UnreadableError(raw.fault)
        raw.warnings += self._doubts
        self._doubts = []
        _drop_names(raw)
        own = self._own(raw)
        self._drop_inapplicable(raw, own)
        game: Made
        try:
            game = self._made(raw, own, make)
        except InputError as error:
            game = self._without_one(raw, own, make, error)
        if raw.tentative and raw.tentative.keys().isdisjoint(HAND_KEYS):
            game = self._without_illegal_cards(raw, own, make, game)
        for warning in (*doubts(raw.texts.values(), self.pack_of(raw)), *game.warnings):
            _warn(raw, raw.line, warning)
        # A record with a format was saved by this program, which names only seats.
        for warning in () if "format" in raw.texts else seat_doubts(raw.texts, game.players):
            _warn(raw, raw.line, warning)
        self._note_overruled(raw, own | _made_by_auction(own, game))
        return game

    def _own(self, raw: RawRecord) -> dict[str, Any]:
        own: dict[str, Any] = {}
        keys = [key for key in raw.texts if key not in HAND_KEYS]
        for key in sorted(keys, key=lambda key: key not in ("format", "pack", "players")):
            try:
                with _located(raw.lines[key]):
                    own |= self._parsed(raw, key, own)
            except InputError as error:
                if key not in raw.tentative:
                    raise
                _pass_through(raw, key, error)
        return own

    def _drop_inapplicable(self, raw: RawRecord, own: dict[str, Any]) -> None:
        """A column is not a key that these rules, or a whole deal, cannot have."""
        for key in [key for key in _NOT_FOR_EVERY_GAME if key in own and key in raw.tentative]:
            try:
                rules = own.get("rules") or self._options.get("rules")
                deal = deal_text(raw.texts)
                bare = Record.parse(deal, self.pack_of(raw), rules=rules)
            except InputError:
                return  # It is told when the game is made.
            try:
                with _located(raw.lines[key]):
                    replace(bare, **{key: own[key]}).start()
            except InputError as error:
                if key == "contract" or not bare.deal.is_ending:
                    del own[key]
                    _pass_through(raw, key, error)

    def _parsed(self, raw: RawRecord, key: str, own: Mapping[str, Any]) -> dict[str, Any]:
        text = raw.texts[key]
        if key == "format":
            check_format(text)
        elif key == "pack":
            Pack.parse(text)
        elif key == "house_rules":
            return {"rules": rules_from_json(text, raw.texts.get("rules", "of the record"))}
        elif key == "rules" and "house_rules" not in raw.texts:
            return {"rules": self._rules_named(text)}
        elif key in ("soloist", "leader"):
            return {key: seat_named(text, own.get("players") or self._options.get("players"))}
        elif key == "from" and "players" in own:
            return {key: text}
        elif key in PARSERS:
            return {key: PARSERS[key](text, self.pack_of(raw))}
        return {}

    def _made(self, raw: RawRecord, own: dict[str, Any], make: Callable[[Account], Made]) -> Made:
        with _located(raw.line):
            deal = deal_text(raw.texts).replace("\r", "")
            return make(Account.parse(deal, self.pack_of(raw), **own_options(own, self._options)))

    def _without_one(
        self,
        raw: RawRecord,
        own: dict[str, Any],
        make: Callable[[Account], Made],
        error: InputError,
    ) -> Made:
        """The game without a column that may hold something else, if that is its only fault."""
        for key in _JUDGED_IN_CONTEXT:
            if key in raw.tentative and key in raw.texts:
                text, others = raw.texts.pop(key), {k: own[k] for k in own if k != key}
                with suppress(InputError):
                    game = self._made(raw, others, make)
                    _pass_through(raw, key, error)
                    return game
                raw.texts[key] = text
        raise error

    def _without_illegal_cards(
        self, raw: RawRecord, own: dict[str, Any], make: Callable[[Account], Made], game: Made
    ) -> Made:
        """Release 0.1.0 solved a sheet with a column called deal, whatever Italian ones held."""
        for keys in (("play",), _OF_CARDS):
            doubtful = [key for key in keys if key in raw.tentative and key in raw.texts]
            if doubtful and isinstance(game, Record) and (error := _illegality(game)):
                with suppress(InputError):
                    plainer = self._made(raw, {k: own[k] for k in own if k not in doubtful}, make)
                    if isinstance(plainer, Record) and not _illegality(plainer):
                        for key in doubtful:
                            _pass_through(raw, key, type(error)(at_line(raw.line, error.message)))
                        return plainer
        return game

    def _note_overruled(self, raw: RawRecord, own: Mapping[str, Any]) -> None:
        """Once for each option that a record's own key overrules. The rules are always given."""
        for key in own:
            option = self._options.get(key)
            if key in ("soloist", "leader") and option is not None:
                with suppress(InputError):
                    option = seat_named(option, own.get("players"))
            if key != "rules" and key not in self._overruled and option not in (None, own[key]):
                self._overruled.add(key)
                warning = msg(
                    "the record has its own {key}, so the one given for the file is not used.",
                    key=key,
                )
                _warn(raw, raw.lines.get(key, raw.line), warning.mended_by(Remedy.drop(key)))


def _illegality(record: Record) -> InputError | None:
    """What is against the rules in its cards. Part of an exchange may be all that is wanted."""
    try:
        if record.play or (record.discard and (record.give or not isinstance(record.call, Card))):
            record.position()
        elif isinstance(record.call, Card):
            record.exchange_rules.check_call(record.call)
    except InputError as error:
        return error
    return None


def _made_by_auction(own: Mapping[str, Any], game: Record | Account) -> dict[str, Any]:
    if "auction" not in own or not game.auction or game.auction.is_passed_out:
        return {}
    return {"soloist": game.soloist, "contract": game.contract}


def _drop_names(raw: RawRecord) -> None:
    """Of a deal and hands by seat, those headed in Italian may be numbers or names."""
    if "deal" in raw.texts and not raw.texts.keys().isdisjoint(SEAT_KEYS):
        for key in HAND_KEYS:
            if key in raw.tentative and not looks_like_deal(raw.texts.get(key, "")):
                raw.texts.pop(key, None)


def _pass_through(raw: RawRecord, key: str, error: InputError) -> None:
    raw.texts.pop(key, None)
    passed = msg(
        "The column {name} is not read as the {key} here, but only passed through.",
        name=quoted(raw.tentative[key]),
        key=key,
    )
    raw.warnings.append(in_worksheet(raw.worksheet, joined([error.message, passed])))


def _warn(raw: RawRecord, line: int, warning: Message) -> None:
    if (located := in_worksheet(raw.worksheet, at_line(line, warning))) not in raw.warnings:
        raw.warnings.append(located)


@contextmanager
def _located(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(at_line(line, error.message)) from None
