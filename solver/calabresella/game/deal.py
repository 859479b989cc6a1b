"""The cards as dealt, or as they lie in an ending."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from calabresella.game.cards import PACK, Card, symbols
from calabresella.game.errors import IllegalError, UnreadableError, require
from calabresella.game.exchange import Exchange, ExchangeRules
from calabresella.game.grammar import counted
from calabresella.game.hand import Hand, Hands
from calabresella.game.notation import Pack, parse_hand, refuse_repeats, split_hands
from calabresella.game.position import Position
from calabresella.game.rules import BRITANNICA, HAND_SIZE, STOCK_SIZE, Contract, Rules
from calabresella.game.seats import SEATS, Seat


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """Three hands of the same length: twelve cards each, or fewer in an ending."""

    hands: Hands

    def __post_init__(self) -> None:
        if len(set().union(*self.hands)) < sum(map(len, self.hands)):
            self._refuse_repeats()
        lengths = [len(hand) for hand in self.hands]
        usual = HAND_SIZE if max(lengths) >= HAND_SIZE else sorted(lengths)[1] or 1
        odd = [
            f"{seat} has {counted(length, 'card')}"
            for seat, length in zip(Seat, lengths, strict=True)
            if length != usual
        ]
        if odd:
            raise IllegalError(
                f"{' and '.join(odd)}, not {usual}: each hand has 12, "
                "or in an ending the same smaller number."
            )

    def _refuse_repeats(self) -> None:
        for card in PACK:
            holders = [seat for seat in Seat if card in self.hand(seat)]
            if len(holders) > 1:
                raise IllegalError(
                    f"{' and '.join(holders)} each have {card.symbol}, but the pack has only one."
                )
        refuse_repeats(card for hand in self.hands for card in hand)

    @staticmethod
    def parse(text: str, pack: Pack = Pack.FRENCH) -> Deal:
        """The hands of first, second and dealer, and then the stock if it is given."""
        parts = split_hands(text)
        if len(parts) not in (3, 4):
            raise UnreadableError(
                f"a deal has 3 hands (first, second, dealer) and perhaps the stock, but this has "
                f"{len(parts)}. Put / between hands that contain spaces."
            )
        first, second, dealer, *stock = (parse_hand(part, pack) for part in parts)
        deal = Deal((first, second, dealer))
        if stock:
            deal.check_stock(stock[0])
        return deal

    @staticmethod
    def random(rng: Random) -> Deal:
        cards = rng.sample(PACK, len(PACK))
        return Deal((Hand(cards[:12]), Hand(cards[12:24]), Hand(cards[24:36])))

    @property
    def is_ending(self) -> bool:
        return len(self.hands[0]) < HAND_SIZE

    @property
    def stock(self) -> Hand:
        """The four cards in no hand. An ending has none."""
        if self.is_ending:
            return Hand()
        return Hand(set(PACK).difference(*self.hands))

    def hand(self, seat: Seat) -> Hand:
        return self.hands[SEATS.index(seat)]

    def holder(self, card: Card) -> Seat | None:
        return next((seat for seat in Seat if card in self.hand(seat)), None)

    def check_stock(self, stock: Hand) -> None:
        if self.is_ending:
            raise IllegalError("an ending has no stock: give its three hands and --discard-points.")
        for card in stock:
            if seat := self.holder(card):
                raise IllegalError(
                    f"{card.symbol} is both in the stock and in {seat}'s hand: "
                    f"the stock must be {symbols(self.stock)}."
                )
        if len(stock) != STOCK_SIZE:
            raise IllegalError(
                f"the stock has {counted(len(stock), 'card')}, not 4: "
                f"it must be {symbols(self.stock)}."
            )

    def start(
        self,
        soloist: Seat = Seat.FIRST,
        exchange: Exchange | None = None,
        *,
        rules: Rules = BRITANNICA,
        contract: Contract | None = None,
        leader: Seat | None = None,
        taken: int | None = None,
        discard_points: int | None = None,
    ) -> Position:
        """The position at the first lead.

        Without an exchange the hands play as they stand and the stock is the discard.
        `leader`, `taken` and `discard_points` describe an ending.
        """
        require(rules, Rules, "load_rules(name) gives them")
        soloist, contract = Seat.parse(soloist), rules.contract_for(contract)
        hands, discard = self.hands, self.stock
        if exchange:
            require(exchange, Exchange, "a choice has its .exchange")
            hands = ExchangeRules(self, soloist, contract).hands_after(exchange)
            discard = exchange.discard
        if self.is_ending:
            self._check_score(rules, taken or 0, discard_points or 0)
            leader = Seat.parse(leader or Seat.FIRST)
        else:
            _refuse_on_full_deal(leader=leader, taken=taken, discard_points=discard_points)
            leader = soloist if rules.soloist_leads else Seat.FIRST
        return Position(
            rules=rules,
            contract=contract,
            soloist=soloist,
            hands=hands,
            leader=leader,
            taken=taken or 0,
            discard_points=discard_points or rules.points.of(discard),
            score_known=taken is not None or not self.is_ending,
        )

    def _check_score(self, rules: Rules, taken: int, discard_points: int) -> None:
        if min(taken, discard_points) < 0:
            raise IllegalError("--taken and --discard-points cannot be negative.")
        held = sum(map(rules.points.of, self.hands))
        points = taken + held + discard_points + rules.last_trick
        if points > rules.total:
            raise IllegalError(
                f"{taken} taken, {held} in the hands, {discard_points} in the discard and "
                f"{rules.last_trick} for the last trick make {points} points, "
                f"but the game has only {rules.total}."
            )

    def __str__(self) -> str:
        return " ".join(map(str, self.hands))

    def __repr__(self) -> str:
        return f"Deal.parse({str(self)!r})"


def _refuse_on_full_deal(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise IllegalError(
                f"--{name.replace('_', '-')} describes an ending, but these hands have 12 cards: "
                "drop it, and use --play for cards already played."
            )
