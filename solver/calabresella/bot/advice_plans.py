"""What a player knows when he asks for advice, and the whole exchanges that it compares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, combinations
from math import isqrt
from typing import Any, Self

from calabresella.analysis.dealing import Constraints, Place
from calabresella.bot.evaluator import likely_moves
from calabresella.engine import NetworkView, Script
from calabresella.game import (
    NO_CALL,
    Auction,
    Bid,
    Card,
    Contract,
    ExchangeRules,
    Hand,
    IllegalError,
    Rules,
    Seat,
    Suit,
    Terms,
)
from calabresella.game.cards import check_size, refuse_repeats
from calabresella.game.notation.cards import as_cards
from calabresella.game.observation import Move, Observation, Stage
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.small_cards import cards_for_x
from calabresella.text import Remedy, msg, plural


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A question about one contract, in which the player who asks would be the soloist."""

    seat: Seat
    rules: Rules
    contract: Contract | None
    bids: tuple[Bid, ...]
    """The bids that were made before the player's turn."""
    hand: Hand = field(default_factory=Hand)
    """The player's twelve cards as they were dealt."""
    filled: Hand = field(default_factory=Hand)
    """The small cards of the hand that were written as x."""
    call: Card | None = None
    no_call: bool = False
    """Whether the player has decided not to call."""
    give: Card | None = None
    put_out: Hand | None = None
    stock: Hand | None = None
    """The stock's four cards, or None until they are shown."""
    discard: Hand | None = None
    known: Mapping[Place, Hand] = field(default_factory=dict)
    """Unseen cards whose place is taken as known."""

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def bid(self) -> Bid:
        return Bid.to_play(self.contract)

    @property
    def constraints(self) -> Constraints:
        """The cards that lie in the same place in every layout."""
        seen = {Place(self.seat): self.hand, Place.STOCK: self.stock or Hand()}
        return Constraints({p: Hand({*seen.get(p, ()), *self.known.get(p, ())}) for p in Place})

    @property
    def places(self) -> dict[Card, Seat | None]:
        """The seat that holds each card whose place is known, with None for the stock."""
        return {
            card: None if place is Place.STOCK else Seat(place)
            for place in Place
            for card in self.constraints.fixed(place)
        }

    @property
    def is_playing(self) -> bool:
        """Whether it is too late to pass, since his call is answered or the stock is shown."""
        return self.stock is not None or any(self.call in cards for cards in self.known.values())

    @property
    def is_take(self) -> bool:
        """Whether he has put cards out and seen the stock, so that only the take is left."""
        return bool(self.stock) and self.terms.is_blind

    @property
    def may_be_outbid(self) -> bool:
        """Whether the bid is a chiamo that later players may outbid. Its plans assume not."""
        is_open = self.seat is not Seat.DEALER and not self.is_playing
        return self.contract is Contract.CHIAMO and is_open

    def answers(self, call: Card | None) -> list[Place]:
        """Return where the called card may be: the allies in order of play, then the stock."""
        if call is None:
            return []
        constraints = self.constraints
        places = Place(self.seat.after(1)), Place(self.seat.after(2)), Place.STOCK
        fixed = [place for place in places if call in constraints.fixed(place)]
        return fixed or [place for place in places if constraints.room(place)]

    def holding(self, written: Sequence[str | Suit]) -> Self:
        """Return the question with this hand, in which a suit stands for a card written as x.

        An x is a small card that he says that he parts with, or else the lowest that is free.
        """
        named = as_cards([card for card in written if not isinstance(card, Suit)])
        used = {*named, self.call, *(self.stock or ()), *chain(*self.known.values())}
        parted_with = {self.give, *(self.put_out or ()), *(self.discard or ())}
        filled: list[Card] = []
        for suit in (each for each in written if isinstance(each, Suit)):
            free = cards_for_x(suit, {*used, *filled})
            filled.append(min(free, key=lambda card: card not in parted_with))
        return replace(self, hand=Hand([*named, *filled]), filled=Hand(filled))

    def check(self) -> None:
        """Refuse a question that no game could have come to."""
        for cards in (self.hand, self.stock, self.put_out, self.discard, *self.known.values()):
            refuse_repeats(cards or ())
        check_size(msg("the hand"), self.hand, HAND_SIZE)
        if self.stock is not None:
            check_size(msg("the stock"), self.stock, STOCK_SIZE)
        call, give, stock = self.call, self.give, self.stock or Hand()
        allowed = ExchangeRules(self.terms, self.seat, self.hand, stock)
        allowed.check_call(call)
        for place, cards in self.known.items():
            if call and call in cards:
                allowed.check_supplier(call, place)
        in_stock = self.constraints.fixed(Place.STOCK)
        if self.terms.must_call and not call and (self.no_call or give or stock):
            raise IllegalError(
                msg("in {contract} he calls a card that he lacks.", contract=self.contract)
            ).mended_by(Remedy.add("call", "CARD"))
        self._check_steps()
        # Until the rest of his choice is named, the give may be left to the advice.
        if give or self.put_out is not None or self.discard is not None:
            replace(allowed, stock=in_stock).check_give(call, give)
        if self.put_out is not None:
            allowed.check_put_out(self.put_out, call, give)
        if self.discard is not None:
            allowed.check_discard(self.discard, allowed.holding(call, give))

    def _check_steps(self) -> None:
        """Refuse a stock, a put-out or a discard that this game lacks, or has only later."""
        named = [key for key in ("put_out", "discard", "stock") if getattr(self, key) is not None]
        if named and not self.terms.exchanges:
            raise IllegalError(
                msg("there is no exchange in {contract}.", contract=self.contract)
            ).mended_by(Remedy.drop(named[0]))
        if self.terms.is_blind and ("discard" in named or named == ["stock"]):
            raise IllegalError(
                msg(
                    "under {rules} he puts cards out before he sees the stock: "
                    "name those, with the call and the give if he called, and no discard.",
                    rules=self.rules.name,
                )
            ).mended_by(Remedy.add("put_out"))
        if not self.terms.is_blind and ("put_out" in named or named == ["discard"]):
            raise IllegalError(
                msg(
                    "in {contract} he sees the stock before he discards: a choice of his own "
                    "names the stock and the discard, and no put-out.",
                    contract=self.contract,
                )
            ).mended_by(Remedy.add("discard" if self.stock else "stock"), Remedy.drop(named[0]))


def auction_before(seat: Seat, rules: Rules, bids: Iterable[Bid] | None) -> Auction:
    """Return the auction when `seat` is to speak. Without `bids`, the earlier seats passed."""
    auction = reduce(Auction.bid, [Bid.PASS] * seat.place if bids is None else bids, Auction(rules))
    if len(auction.bids) != seat.place:
        raise IllegalError(
            plural(
                "{seat} speaks after {count} bid, but the auction has {given}.",
                "{seat} speaks after {count} bids, but the auction has {given}.",
                seat.place,
                seat=seat,
                given=len(auction.bids),
            )
        ).mended_by(Remedy.change("auction"))
    if len(auction.legal_bids) < 2:
        raise IllegalError(
            msg(
                "there is nothing to advise: {seat} cannot outbid {soloist}.",
                seat=seat,
                soloist=auction.soloist,
            )
        )
    return auction


_MOST_PLANS = 12
_MOST_CALLS = 3


@dataclass(frozen=True, slots=True)
class Plan:
    """The part of an exchange that the soloist can settle from what he has seen so far."""

    call: Card | None = None
    give: Card | None = None
    """In chiamo the soloist gives after he has seen the stock, so until then this is None."""
    put_out: Hand = field(default_factory=Hand)
    """The cards that the soloist lays aside. In Terziglio there are none until he has the stock."""
    put_out_instead: Hand | None = None
    """Another put-out, for when the called card turns out to be in the stock."""
    take: Hand | None = None
    """The cards taken from the stock. Like `discard`, this is None until the stock is shown."""
    discard: Hand | None = None

    def put_out_if(self, answer: Place) -> Hand:
        """Return the put-out for when the called card was in this place."""
        return (answer is Place.STOCK and self.put_out_instead) or self.put_out


def likely_plans(question: Question) -> list[Plan]:
    """Return the network's best plans that keep to what the player has settled already."""
    seen, stock = _as_soloist(question), question.stock
    if stock and (put_out := question.put_out):
        left = combinations(stock, len(stock) - len(put_out))
        return [_with_discard(question.call, question.give, put_out.plus(*c), stock) for c in left]
    is_named = (question.call or question.no_call) and not own_plan(question)
    calls = [question.call] if is_named or question.is_playing else _likely_calls(seen)
    if not (stock or question.terms.is_blind):
        return [Plan(call, question.give) for call in calls]
    room = _MOST_PLANS // len(calls)
    return [
        plan for call in calls for plan in _plans_after(replace(seen, call=call), question, room)
    ]


def own_plan(question: Question) -> Plan | None:
    """Return the exchange that the player proposed himself, if he named all of it."""
    call, give, put_out = question.call, question.give, question.put_out
    if question.discard and question.stock:
        return _with_discard(call, give, question.discard, question.stock)
    if question.stock or not put_out:
        return None
    if call and give and call in put_out and Place.STOCK in question.answers(call):
        # If the called card does not come, he still has the card that he would have given.
        return Plan(call, give, put_out, put_out.without(call).plus(give))
    return Plan(call, give, put_out)


def script_of(question: Question, plan: Plan) -> Script:
    """Return the bid and the plan as the moves that the evaluator is to make for him."""
    moves: dict[Stage, Move | None] = {
        Stage.AUCTION: question.bid,
        Stage.CALL: plan.call or NO_CALL,
        Stage.GIVE: plan.give,
        Stage.PUT_OUT: plan.put_out_if(Place.STOCK),
        Stage.TAKE: plan.take,
        Stage.DISCARD: plan.discard,
    }
    put_outs = tuple((seat, plan.put_out) for seat in Seat)
    return Script(tuple((stage, move) for stage, move in moves.items() if move), put_outs)


def seen_in_auction(question: Question) -> Observation:
    """Return what the player has seen when it is his turn to bid."""
    return Observation(
        seat=question.seat, dealt=question.hand, rules=question.rules, bids=question.bids
    )


def seen_before_plan(question: Question) -> Observation:
    """Return the observation from which his plans are played out.

    That is his first turn as the soloist, or his bid if that turn needs a stock which he has not
    seen. Whatever else he knows reaches the evaluator as cards in known places.
    """
    if question.terms.callable_cards(question.hand):
        return replace(_as_soloist(question), stage=Stage.CALL, stock=None)
    if question.stock and not question.terms.is_blind:
        return replace(_as_soloist(question), stage=Stage.DISCARD)
    return seen_in_auction(question)


def _as_soloist(question: Question) -> Observation:
    """Return the player's view once he has won the auction. The caller sets its stage."""
    passes = (len(Seat) - 1 - question.seat.place) * question.rules.has_contracts
    return replace(
        seen_in_auction(question),
        bids=(*question.bids, question.bid, *[Bid.PASS] * passes),
        soloist=question.seat,
        contract=question.contract,
        stock=question.stock,
    )


def _likely_calls(seen: Observation) -> list[Card | None]:
    """Return the calls to compare, where None is no call."""
    allowed = seen.terms.callable_cards(seen.dealt)
    if not allowed:
        return [None]
    if seen.terms.must_call:
        # A lower card of the same suit would only be worth less to him.
        return [cards[0] for suit in Suit if (cards := allowed.of_suit(suit))]
    calls = _best_moves([replace(seen, stage=Stage.CALL)], _MOST_CALLS)
    return [None if call == NO_CALL else call for call in calls]


def _plans_after(called: Observation, question: Question, room: int) -> Iterator[Plan]:
    """Yield up to `room` gives, each with a put-out or a discard, for one call."""
    answers = question.answers(called.call)
    answered = [replace(called, supplier=Seat(at)) for at in answers if at is not Place.STOCK]
    # A whole choice of his own is scored beside the advice, and does not narrow it.
    fixed_give = None if own_plan(question) else question.give
    gives: list[Any] = [fixed_give]
    if answered and not fixed_give:
        gives = _best_moves([replace(each, stage=Stage.GIVE) for each in answered], isqrt(room))
    stage, instead = Stage.DISCARD if called.stock else Stage.PUT_OUT, None
    if answered and Place.STOCK in answers:
        (instead,) = _best_moves([replace(called, stage=stage)], 1)
    for give in gives:
        parting = [replace(each, stage=stage, give=give) for each in answered or [called]]
        for cards in _best_moves(parting, room // len(gives)):
            if called.stock:
                yield _with_discard(called.call, give, cards, called.stock)
            else:
                yield Plan(called.call, give, cards, None if instead == cards else instead)


def _best_moves(observations: Sequence[Observation], most: int) -> list[Any]:
    """Return the moves that score best over these observations, one for each ally who may answer.

    One move for both allies is easier to remember, and they seldom call for different ones.
    """
    rankings = [likely_moves(NetworkView(seen), most) for seen in observations]

    def behind(move: Move) -> float:
        return sum(ranking.get(move, max(ranking.values())) for ranking in rankings)

    return sorted(dict.fromkeys(chain(*rankings)), key=behind)[:most]


def _with_discard(call: Card | None, give: Card | None, discard: Hand, stock: Hand) -> Plan:
    return Plan(call, give, discard.without(*stock), take=stock.without(*discard), discard=discard)
