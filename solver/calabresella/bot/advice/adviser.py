"""Advice from start to end: shortlist, halve, and score the finalists on fresh samples."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import reduce

from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.dealing import Place
from calabresella.bot.advice import halving, shortlist
from calabresella.bot.advice.budget import LEAST_SAMPLES, Budget, Round
from calabresella.bot.advice.estimates import ENOUGH_SAMPLES, Advice, estimates
from calabresella.bot.advice.passing import gain_by_passing
from calabresella.bot.advice.plan import Declaration
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.samples import Samples
from calabresella.bot.advice.scores import scores
from calabresella.bot.advice.trial import Trial
from calabresella.engine import DEFAULT_MEMORY
from calabresella.game import (
    BRITANNICA,
    NO_CALL,
    Auction,
    Bid,
    Contract,
    Hand,
    IllegalError,
    Rules,
    Seat,
    Terms,
    parse_card,
    parse_hand,
)
from calabresella.game.notation import as_cards
from calabresella.text import Remedy, msg, plural

Cards = str | Iterable[str]

_FRESH_ROUND = Round(samples=1, time=0.88, least=LEAST_SAMPLES)
_GUESSES_A_SOLVE = 10
_TIME_FOR_PASSING = 0.08


def advise(
    hand: Cards,
    seat: Seat,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    call: str | None = None,
    give: str | None = None,
    put_out: Cards | None = None,
    stock: Cards | None = None,
    discard: Cards | None = None,
    auction: Iterable[Bid] | None = None,
    known: Mapping[str, Cards] | None = None,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[float], None] | None = None,
) -> Advice:
    """Whether to play with these twelve dealt cards, and the best call, give and put-out.

    `call` (a card or "none") and `give` fix that part. With `put_out` they are a choice of his
    own, which is scored beside the advised ones. With `stock` too, the advice is what to take.
    In Terziglio, `stock` asks what to discard, and `discard` is a choice of his own.

    `auction` is the bids before his, which are otherwise passes. If he names no contract and no
    part of the exchange, all that he may bid are compared.

    `known` puts unseen cards in a seat or the "stock". The work ends after `seconds` (20 by
    default), or else is fixed by `samples`, the number of deals behind the figures.
    `progress` is told the share that is done.
    """
    budget = Budget.of(samples, seconds, Workers(jobs, memory), progress)
    seat = Seat.parse(seat)
    is_settled = any(part is not None for part in (contract, call, give, put_out, stock, discard))
    bids = _auction_before(seat, rules, auction)
    first, *others = _contracts(bids, rules.contract_for(contract), is_settled)
    no_call = call is not None and call.strip().lower() == NO_CALL
    question = Question(
        game=Declaration(seat, rules, first),
        hand=_hand(hand),
        call=None if call is None or no_call else parse_card(call),
        no_call=no_call,
        give=None if give is None else parse_card(give),
        put_out=None if put_out is None else _hand(put_out),
        stock=None if stock is None else _hand(stock),
        discard=None if discard is None else _hand(discard),
        known={Place.parse(place): _hand(cards) for place, cards in (known or {}).items()},
    )
    passing = None
    if not question.is_playing:
        passing = gain_by_passing(question, bids, seed, budget.part(_TIME_FOR_PASSING))
    asked = [question, *(replace(question, game=Declaration(seat, rules, c)) for c in others)]
    efforts = [_effort(each.game.terms) for each in asked]
    advice, *rest = (
        _answer(each, seed, budget.part(efforts[place] / sum(efforts[place:])))
        for place, each in enumerate(asked)
    )
    return replace(advice, others=tuple(rest), passing=passing)


def _auction_before(seat: Seat, rules: Rules, bids: Iterable[Bid] | None) -> Auction:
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


def _contracts(auction: Auction, usual: Contract | None, is_settled: bool) -> list[Contract | None]:
    """Those to be compared. The first is the one that the advice's own `choices` are for."""
    if is_settled:
        auction.bid(Bid.to_play(usual))
        return [usual]
    legal = [bid.contract for bid in auction.legal_bids if bid is not Bid.PASS]
    return sorted(legal, key=lambda contract: contract is not usual)


def _effort(terms: Terms) -> int:
    """A game's share of the time, which goes by how much there is to choose."""
    return 1 + 2 * terms.exchanges + 6 * terms.may_call


def _answer(question: Question, seed: int, budget: Budget) -> Advice:
    listed = shortlist.plans(question)
    is_take = question.stock and question.game.terms.is_blind
    # There are at most six ways to take from the stock, so all of them are scored.
    plans = list(listed) if is_take else halving.finalists(question, listed, seed, budget)
    own = question.own
    fresh = Samples(question.wishes, f"{seed} fresh", budget.samples)
    trial = Trial(question.game, fresh, [*plans, own] if own else plans, scores)
    trial.run(_FRESH_ROUND, budget)
    # A slope from fewer deals would be too rough to help, and a stake follows no straight line.
    if trial.size >= ENOUGH_SAMPLES and not fresh.every and not question.game.terms.pays_stake:
        trial.guess(_GUESSES_A_SOLVE * trial.size, budget.deadline)
    budget.progress(1)
    return Advice(
        question=question,
        choices=estimates(trial, own),
        samples=trial.size,
        is_exact=trial.is_exact,
        compared=len(listed),
    )


def _hand(cards: Cards) -> Hand:
    return parse_hand(cards) if isinstance(cards, str) else Hand(as_cards(cards))
