"""The cards as dealt, or as they lie in an ending."""

from __future__ import annotations

from dataclasses import dataclass
from operator import index
from random import Random
from typing import TYPE_CHECKING, SupportsIndex

from calabresella.drawn import Drawn
from calabresella.game.cards import PACK, Card, Hand, Hands, refuse_repeats
from calabresella.game.contracts import Contract, Terms
from calabresella.game.errors import IllegalError, require
from calabresella.game.exchange import Exchange, ExchangeRules
from calabresella.game.notation.cards import Pack, parse_hand
from calabresella.game.notation.deals import split_deal
from calabresella.game.position import Position
from calabresella.game.rules import BRITANNICA, HAND_SIZE, Rules
from calabresella.game.seats import SEATS, Seat
from calabresella.text import Remedy, msg, plural, series

if TYPE_CHECKING:
    from numpy.random import Generator


@dataclass(frozen=True, slots=True, repr=False)
class Deal(Drawn):
    """Three hands of the same length: twelve cards each, or fewer in an ending."""

    hands: Hands

    def __post_init__(self) -> None:
        if len(self.hands) != len(Seat):
            raise TypeError("expected three hands: Deal.parse(text) reads them from one string.")
        if len(set().union(*self.hands)) < sum(map(len, self.hands)):
            self._refuse_repeats()
        lengths = [len(hand) for hand in self.hands]
        usual = HAND_SIZE if max(lengths) >= HAND_SIZE else sorted(lengths)[1] or 1
        odd = [
            plural("{seat} has {count} card", "{seat} has {count} cards", length, seat=seat)
            for seat, length in zip(Seat, lengths, strict=True)
            if length != usual
        ]
        if odd:
            raise IllegalError(
                msg(
                    "{lengths}, not {usual}: each hand has 12, "
                    "or in an ending the same smaller number.",
                    lengths=series(odd),
                    usual=usual,
                )
            )

    def _refuse_repeats(self) -> None:
        for card in PACK:
            holders = [seat for seat in Seat if card in self.hand(seat)]
            if len(holders) > 1:
                raise IllegalError(
                    msg(
                        "{seats} each have {card}, but the pack has only one.",
                        seats=series(holders),
                        card=card,
                    )
                )
        refuse_repeats(card for hand in self.hands for card in hand)

    @staticmethod
    def parse(text: str, pack: Pack = Pack.FRENCH) -> Deal:
        """Read the hands of first, second and dealer in `pack`'s letters. The stock may follow."""
        require(text, str, "write the three hands in one string")
        parts = split_deal(text)
        first, second, dealer, *stock = (parse_hand(part, pack) for part in parts)
        deal = Deal((first, second, dealer))
        if stock:
            deal.check_stock(stock[0])
        return deal

    @staticmethod
    def random(rng: Random | SupportsIndex | Generator | None = None) -> Deal:
        """Deal at random, from a seed, a `random.Random` or a NumPy generator, or else afresh."""
        # A NumPy generator is known by its method, so that NumPy need not be loaded.
        if rng is not None and hasattr(rng, "permutation"):
            cards = [PACK[place] for place in rng.permutation(len(PACK))]
        else:
            source = rng if isinstance(rng, Random) else Random(None if rng is None else index(rng))
            cards = source.sample(PACK, len(PACK))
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
        """Return the hand that was dealt to `seat`."""
        return self.hands[SEATS.index(seat)]

    def holder(self, card: Card) -> Seat | None:
        return next((seat for seat in Seat if card in self.hand(seat)), None)

    def check_stock(self, stock: Hand) -> None:
        if self.is_ending:
            raise IllegalError(
                msg("an ending has no stock: give its three hands, and the points in the discard.")
            ).mended_by(Remedy.add("discard_points"))
        if stock != self.stock:
            raise IllegalError(
                msg(
                    "the stock cannot be {given}: it is the 4 cards that are in no hand, {stock}.",
                    given=stock or msg("nothing"),
                    stock=self.stock,
                )
            )

    def exchange_rules(self, soloist: Seat, terms: Terms) -> ExchangeRules:
        if self.is_ending:
            raise IllegalError(
                msg(
                    "an exchange needs hands of 12 cards, but these have {cards}.",
                    cards=len(self.hands[0]),
                )
            )
        return ExchangeRules(terms, soloist, self.hand(soloist), self.stock)

    def hands_before_discard(self, soloist: Seat, call: Card | None, give: Card | None) -> Hands:
        """The hands once the call is answered, the soloist's with the stock in it."""

        def held(seat: Seat) -> Hand:
            hand = self.hand(seat)
            if seat is soloist:
                hand = hand.plus(*self.stock)
                return hand.plus(call).without(give) if call and give else hand
            return hand.without(call).plus(give) if call and give and call in hand else hand

        return held(Seat.FIRST), held(Seat.SECOND), held(Seat.DEALER)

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
        """Return the `Position` at the first lead, after the soloist has made `exchange`.

        Without an exchange the hands play as they stand and the stock is the discard.
        `leader`, `taken` and `discard_points` describe an ending.
        """
        require(rules, Rules, "load_rules(name) gives them")
        soloist, contract = Seat.parse(soloist), rules.contract_for(contract)
        hands, discard = self.hands, self.stock
        if exchange:
            require(exchange, Exchange, "a choice has its .exchange")
            self.exchange_rules(soloist, rules.terms(contract)).check(exchange)
            discard = exchange.discard
            before = self.hands_before_discard(soloist, exchange.call, exchange.give)
            first, second, dealer = (hand.without(*discard) for hand in before)
            hands = first, second, dealer
        buried = discard_points or rules.points.of(discard)
        score = rules.banked(buried) if taken is None else taken
        of_ending = {"leader": leader, "taken": taken, "discard_points": discard_points}
        if self.is_ending:
            self._check_score(rules, score, buried)
            leader = Seat.parse(Seat.FIRST if leader is None else leader)
        elif said := [key for key, value in of_ending.items() if value is not None]:
            raise IllegalError(
                msg(
                    "only an ending has a leader, points taken and points in the discard "
                    "to be told, but these hands have 12 cards: "
                    "give the cards already played instead."
                )
            ).mended_by(Remedy.drop(said[0]))
        else:
            leader = rules.opening_leader(soloist, contract)
        return Position(
            rules=rules,
            contract=contract,
            soloist=soloist,
            hands=hands,
            leader=leader,
            taken=score,
            discard_points=buried,
            score_known=taken is not None or not self.is_ending,
        )

    def _check_score(self, rules: Rules, taken: int, discard_points: int) -> None:
        if min(taken, discard_points) < 0:
            raise IllegalError(msg("the points taken and those in the discard cannot be negative."))
        if taken < rules.banked(discard_points):
            raise IllegalError(
                msg(
                    "under these rules the points taken include the discard's {discard}, "
                    "so they cannot be {taken}.",
                    discard=discard_points,
                    taken=taken,
                )
            ).mended_by(Remedy.change("taken"))
        discard_points -= rules.banked(discard_points)
        held = sum(map(rules.points.of, self.hands))
        points = taken + held + discard_points + rules.last_trick
        if points > rules.total:
            raise IllegalError(
                msg(
                    "{taken} taken, {held} in the hands, {discard} in the discard and "
                    "{last_trick} for the last trick make {points} points, "
                    "but the game has only {total}.",
                    taken=taken,
                    held=held,
                    discard=discard_points,
                    last_trick=rules.last_trick,
                    points=points,
                    total=rules.total,
                )
            )

    def __str__(self) -> str:
        return " ".join(map(str, self.hands))

    def __repr__(self) -> str:
        return f"Deal.parse({str(self)!r})"
