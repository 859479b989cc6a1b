"""The whole exchanges that the advice compares, built from the network's best moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations
from math import isqrt
from typing import Any

from calabresella.analysis.dealing import Place
from calabresella.bot.advice_question import Question
from calabresella.bot.candidates import likely_moves
from calabresella.engine import NetworkView, Script
from calabresella.game import NO_CALL, Bid, Card, Hand, Seat, Suit
from calabresella.game.observation import Move, Observation, Stage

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
