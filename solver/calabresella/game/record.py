"""A deal and what is known of its game: what the options, a record or a row of a sheet say."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from calabresella.game.account import Account
from calabresella.game.cards import PACK, Hand, Suit
from calabresella.game.contracts import Sight
from calabresella.game.deal import Deal
from calabresella.game.deal_inference import infer_deal
from calabresella.game.details import GameDetails
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import NO_CALL, Exchange, ExchangeRules
from calabresella.game.notation.cards import Pack
from calabresella.game.notation.keys import FORMAT
from calabresella.game.observation import Observation
from calabresella.game.options import OPTIONS
from calabresella.game.position import Position
from calabresella.game.rules import HAND_SIZE, RULE_SETS, STOCK_SIZE
from calabresella.game.seats import Seat
from calabresella.text import Remedy, msg


class Assumed(StrEnum):
    """Something that a record leaves open, and that its result rests on."""

    NO_EXCHANGE = "no_exchange"
    DISCARD_POINTS = "discard_points"
    SMALL_CARDS = "small_cards"
    LAST_CARDS = "last_cards"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Record(GameDetails):
    """A deal with every hand known, and its rules, auction, exchange and play as far as told."""

    deal: Deal
    exchange_known: bool = True
    """Whether the exchange is told. If not, `deal` holds the hands at the first lead."""
    account: Account | None = field(default=None, compare=False, repr=False)
    """The game as its writer saw it, which is kept only if the exchange is not known."""

    def __post_init__(self) -> None:
        if str in map(type, (self.deal, self.rules, self.soloist, self.discard, self.play)):
            raise TypeError("expected the game's own types, not text: Record.parse reads text.")

    @staticmethod
    def parse(deal: str, pack: Pack = Pack.FRENCH, **options: Any) -> Record:
        """Read a typed deal with `options` for the other fields, or what `str(record)` writes.

        x may stand for a small card, and ? for a hand that follows from the play.
        """
        return Record.of(Account.parse(deal, pack, **options))

    @staticmethod
    def of(account: Account) -> Record:
        """Work out an account's unknown hands, or raise an error that names the cards in doubt."""
        deal, whole = infer_deal(account)
        if "discard" in whole.unknown:
            return Record(deal=deal, exchange_known=False, account=account, **whole._details())
        return Record(deal=deal, **whole._details())

    @property
    def is_passed_out(self) -> bool:
        return self.auction is not None and self.auction.is_passed_out

    @property
    def assumed(self) -> tuple[Assumed, ...]:
        """The gaps in the record that a result may rest on. `assumptions` measures their effect."""
        rules, assumed = self.rules, [Assumed.LAST_CARDS] if self.guessed else []
        if self.is_passed_out:
            return ()
        if not self.deal.is_ending:
            if self.discard is None and self.exchange_known and self.terms.exchanges:
                assumed.append(Assumed.NO_EXCHANGE)
        elif self.discard_points is None:
            if rules.discard_counts:
                matters = not rules.discard_to_soloist  # His discard is counted in `taken`.
            else:
                # The discard counts for nobody, but lowers the total that the payment rests on.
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
        """The exchange that was made, if any. A call or a give without a discard is refused."""
        if self.discard is not None:
            return Exchange(self.discard, self.called, self.give)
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
    def exchange_rules(self) -> ExchangeRules:
        self._require_game()
        return self.deal.exchange_rules(self.soloist, self.terms)

    def start(self) -> Position:
        """The position at the first lead, after the exchange if there is one."""
        self._require_game()
        is_unknown = self.deal.is_ending and Assumed.DISCARD_POINTS in self.assumed
        return self.deal.start(
            self.soloist,
            self.exchange,
            rules=self.rules,
            contract=self.contract,
            leader=self.leader,
            taken=self.taken,
            discard_points=self._least_discard() if is_unknown else self.discard_points,
        )

    def _least_discard(self) -> int:
        """The fewest points that an ending's discard can hold, or 0 if no discard fits."""
        gone = sorted(map(self.rules.points.__getitem__, set(PACK).difference(*self.deal.hands)))
        return sum(gone[:STOCK_SIZE]) if (self.taken or 0) <= sum(gone[STOCK_SIZE:]) else 0

    def position(self) -> Position:
        """The position after the cards that were played."""
        return self.start().play(self.play) if self.play else self.start()

    def seen_by(self, seat: Seat) -> Observation:
        """Return the `Observation` of what `seat` has seen after the record's last card."""
        self._require_game()
        seat = Seat.parse(seat)
        if seat in self.guessed:
            raise IllegalError(msg("the record does not tell all of {seat}'s cards.", seat=seat))
        if self.exchange_known:
            return self._whole_account().seen_by(seat)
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
        cards = {"call": told.call, "from": told.supplier, "give": told.give}
        hands = {"stock": told.stock, "take": told.take, "discard": told.discard or "?"}
        return {
            "deal": " ".join(_with_x(hand, unnamed) if hand else "?" for hand in told.hands),
            **{key: str(card) for key, card in cards.items() if card},
            **{key: " ".join(hand) for key, hand in hands.items() if hand},
        }

    def _whole_account(self) -> Account:
        """Spell out what follows from the deal: the stock, the take, and who answered the call."""
        deal, exchange = self.deal, self.exchange
        if deal.is_ending:
            raise IllegalError(
                msg(
                    "an ending does not tell what a seat has seen: "
                    "give the whole deal and the cards played."
                )
            )
        deal.start(self.soloist, exchange, rules=self.rules, contract=self.contract).play(self.play)
        account = Account(hands=deal.hands, **self._details())
        # With no exchange the soloist has put the stock back, if the rules always allow that.
        if exchange is None and self.terms.may_call and not self.terms.calls_any_card:
            return account
        discard, supplier = self.discarded, deal.holder(self.called) if self.called else None
        take = deal.stock.without(*discard)
        return replace(account, stock=deal.stock, supplier=supplier, take=take, discard=discard)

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
            # House rules are written out in full, so that the record outlives their file.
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
