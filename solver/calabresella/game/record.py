"""A deal and what is known of its game: what the options, a record or a row of a sheet say."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any, Literal

from calabresella.game.account import Account
from calabresella.game.auction import Auction, parse_bids
from calabresella.game.cards import Card, Suit
from calabresella.game.deal import Deal
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import NO_CALL, Exchange, ExchangeRules
from calabresella.game.hand import Hand
from calabresella.game.keys import FORMAT
from calabresella.game.known import Blanks
from calabresella.game.observation import Observation
from calabresella.game.options import OPTIONS, PARSERS, Players
from calabresella.game.position import Position
from calabresella.game.rules import BRITANNICA, HAND_SIZE, RULE_SETS, Rules
from calabresella.game.seats import Seat
from calabresella.game.settling import settle
from calabresella.game.spelling import Pack, as_cards
from calabresella.game.terms import Contract, Sight, Terms
from calabresella.text import Message, Remedy, msg

_MAY_BE_TEXT = ("deal", "rules", *OPTIONS, "auction", "players")
_texts_of = attrgetter(*_MAY_BE_TEXT)


class Assumed(StrEnum):
    """Something that a record leaves open, and that its result rests on."""

    NO_EXCHANGE = "no_exchange"
    DISCARD_POINTS = "discard_points"
    SMALL_CARDS = "small_cards"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Record:
    """A deal with its options. What is None was left unsaid."""

    deal: Deal
    rules: Rules = BRITANNICA
    contract: Contract | None = None
    soloist: Seat = Seat.FIRST
    call: Card | Literal["none"] | None = None
    give: Card | None = None
    discard: Hand | None = None
    play: tuple[Card, ...] = ()
    leader: Seat | None = None
    taken: int | None = None
    discard_points: int | None = None
    filled: Hand = field(default=Hand(), compare=False)
    """The small cards that were written as x."""
    auction: Auction | None = None
    players: Players | None = None
    """The names of first, second and dealer."""
    exchange_known: bool = True
    """False in an ally's record, whose deal is the hands at the first lead."""
    pack: Pack = field(default=Pack.FRENCH, compare=False)
    """The one that it was written in."""
    warnings: tuple[Message, ...] = field(default=(), compare=False)
    """What may have been meant otherwise than it was read."""
    account: Account | None = field(default=None, compare=False, repr=False)
    """What was written, kept if the exchange is not known."""
    blanks: Blanks | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if str not in map(type, _texts_of(self)) and type(self.play) is tuple:
            return
        for key in _MAY_BE_TEXT:
            value = getattr(self, key)
            if type(value) is str or (key == "play" and type(value) is not tuple):
                object.__setattr__(self, key, _parsed(self, key))
                if key == "auction" and self.auction and self.auction.soloist:
                    object.__setattr__(self, "soloist", self.auction.soloist)
                    object.__setattr__(self, "contract", self.auction.contract)

    @staticmethod
    def parse(deal: str, pack: Pack = Pack.FRENCH, **options: Any) -> Record:
        """From a typed deal and the other fields, or from what `str(record)` writes.

        x may stand for a small card, and ? for a hand that the play settles.
        """
        return Record.of(Account.parse(deal, pack, **options))

    @staticmethod
    def of(account: Account) -> Record:
        """The record that an account settles. If it does not, the error names the cards."""
        settled = settle(account)
        return Record(
            deal=settled.deal,
            rules=account.rules,
            contract=account.contract,
            soloist=account.soloist,
            call=settled.call,
            give=settled.give,
            discard=settled.discard,
            play=account.play,
            leader=account.leader,
            taken=account.taken,
            discard_points=account.discard_points,
            filled=account.filled,
            auction=account.auction,
            players=account.players,
            exchange_known=settled.exchange_known,
            pack=account.pack,
            warnings=account.warnings + settled.inferences,
            account=None if settled.exchange_known else account,
            blanks=account.blanks,
        )

    @property
    def is_passed_out(self) -> bool:
        return self.auction is not None and self.auction.is_passed_out

    @property
    def assumed(self) -> tuple[Assumed, ...]:
        """What the result of `position()` may rest on. `assumptions` finds out how much."""
        rules, assumed = self.rules, []
        if self.is_passed_out:
            return ()
        if not self.deal.is_ending:
            if self.discard is None and self.exchange_known and self.terms.exchanges:
                assumed.append(Assumed.NO_EXCHANGE)
        elif self.discard_points is None:
            if rules.discard_counts:
                matters = not rules.discard_to_soloist  # If it is his, it is part of `taken`.
            else:
                # Its points go to nobody, but they lower the total on which the payment rests.
                matters = self.taken is not None and len(set(rules.points.by_card)) > 1
            if matters:
                assumed.append(Assumed.DISCARD_POINTS)
        return (*assumed, Assumed.SMALL_CARDS) if self.filled else tuple(assumed)

    @property
    def written_deal(self) -> str:
        """The deal with an x wherever one was written, so that it reads back as open as it was."""
        if not self.blanks:
            return str(self.deal)
        hands = [*self.deal.hands]
        if self.blanks.has_stock and self.exchange_known:
            hands.append(self.deal.stock)
        return " ".join(_with_x(hand, self.blanks.in_hands) for hand in hands)

    @property
    def written_play(self) -> tuple[str, ...]:
        """The play with an x wherever one was written."""
        unnamed = self.blanks.in_play if self.blanks else ()
        return tuple(f"{card.suit.letter}x" if card in unnamed else card for card in self.play)

    def name_of(self, seat: Seat) -> str | None:
        return self.players[seat.place] if self.players else None

    @property
    def exchange(self) -> Exchange | None:
        """The exchange that was made. Half of one is refused."""
        if self.discard is not None:
            return Exchange(self.discard, None if self.call == NO_CALL else self.call, self.give)
        if self.call == NO_CALL and not self.give and not self.terms.exchanges:
            return None
        if self.call or self.give:
            raise IllegalError(
                msg("a call or a give needs the discard too, the four cards left out of the play.")
            ).mended_by(Remedy.add("discard"), Remedy.use("exchange"))
        return None

    @property
    def discarded(self) -> Hand:
        """The four cards out of play. An ending does not name them."""
        return self.discard or self.deal.stock

    @property
    def is_chiamo(self) -> bool:
        return self.contract is Contract.CHIAMO

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def exchange_rules(self) -> ExchangeRules:
        self._require_game()
        return self.deal.exchange_rules(self.soloist, self.terms)

    def start(self) -> Position:
        """The position at the first lead, after the exchange if there is one."""
        self._require_game()
        return self.deal.start(
            self.soloist,
            self.exchange,
            rules=self.rules,
            contract=self.contract,
            leader=self.leader,
            taken=self.taken,
            discard_points=self.discard_points,
        )

    def position(self) -> Position:
        """The position after the cards that were played."""
        return self.start().play(self.play) if self.play else self.start()

    def seen_by(self, seat: Seat) -> Observation:
        """What `seat` has seen after the last card."""
        self._require_game()
        seat = Seat.parse(seat)
        if self.exchange_known:
            return Observation.of(
                self.deal,
                seat,
                soloist=self.soloist,
                exchange=self.exchange,
                rules=self.rules,
                contract=self.contract,
                play=self.play,
                bids=self.auction.bids if self.auction else (),
            )
        is_stock_seen = seat == self.soloist or self.terms.stock_seen_by is Sight.EVERYONE
        if self.account is None or (is_stock_seen and self.account.stock is None):
            raise IllegalError(
                msg("the record does not say what {seat} saw of the exchange.", seat=seat)
            ).mended_by(Remedy.add("stock"))
        return replace(self.account, play=self.play).seen_by(seat)

    def as_seen(self) -> dict[str, str]:
        """A record's keys for what its writer saw before the play, if the exchange is not known."""
        if (told := self.account) is None:
            return {}
        unnamed = self.blanks.in_hands if self.blanks else Hand()
        cards = {"call": told.call, "from": told.holder, "give": told.give}
        hands = {"stock": told.stock, "take": told.take, "discard": told.discard or "?"}
        return {
            "deal": " ".join(_with_x(hand, unnamed) if hand else "?" for hand in told.hands),
            **{key: str(card) for key, card in cards.items() if card},
            **{key: " ".join(hand) for key, hand in hands.items() if hand},
        }

    def _require_game(self) -> None:
        if self.is_passed_out:
            raise IllegalError(
                msg("all three passed, so this deal has no soloist and no play.")
            ).mended_by(Remedy.use("table"))

    def __repr__(self) -> str:
        said = {key: getattr(self, key) for key in OPTIONS if key != "play"}
        keys = [f"{key}={value}" for key, value in said.items() if value is not None]
        game = ["passed out"] if self.is_passed_out else [*keys, f"{len(self.play)} played"]
        return f"<Record {self.deal}, {', '.join([self.rules.name, *game])}>"

    def __str__(self) -> str:
        """The record as a file holds it, a trick to a line."""
        # One player's account settles the other hands only together with the whole play.
        seen = self.as_seen() if len(self.play) == len(Seat) * HAND_SIZE else {}
        deal = seen.pop("deal", self.written_deal)
        lines = [f"deal: {deal}", f"format: {FORMAT}", "pack: french"]
        lines.append(f"rules: {_one_line(self.rules.name)}")
        if self.rules != RULE_SETS.get(self.rules.name):
            # Stored whole, so that the record outlives the rule file.
            lines.append(f"house-rules: {json.dumps(self.rules.as_settings())}")
        if self.players:
            between = "; " if any(set(name) & set(",/|") for name in self.players) else ", "
            lines.append(f"players: {_one_line(between.join(self.players))}")
        if self.auction:
            lines.append(f"auction: {' '.join(self.auction.bids)}")
        for key in () if self.is_passed_out else OPTIONS:
            value = getattr(self, key)
            if key == "play":
                value = self.written_play
                lines += [f"play: {' '.join(value[i : i + 3])}" for i in range(0, len(value), 3)]
            elif key == "discard" and not self.exchange_known:
                lines += [f"{name}: {text}" for name, text in seen.items()] or ["discard: ?"]
            elif value is not None:
                text = " ".join(value) if key == "discard" else value
                lines.append(f"{key.replace('_', '-')}: {text}")
        return "\n".join(lines) + "\n"


def _with_x(hand: Hand, unnamed: Hand) -> str:
    named = str(hand.without(*unnamed)).split(".")
    return ".".join(named[suit].ljust(len(hand.of_suit(suit)), "x") for suit in Suit)


def _one_line(text: str) -> str:
    return " ".join(text.replace("#", " ").split())


def _parsed(record: Record, key: str) -> object:
    """A field that a caller gave as text."""
    text = getattr(record, key)
    if key == "deal":
        return Deal.parse(text)
    if key == "play":
        return as_cards(text)
    value = Rules.named(text) if key == "rules" else PARSERS[key](text, Pack.FRENCH)
    return Auction.finished(record.rules, parse_bids(text)) if key == "auction" else value
