"""What passing costs: another player may then play, and he pays or is paid as an ally."""

from functools import partial
from random import Random
from statistics import fmean

from calabresella.analysis.dealing import Dealer
from calabresella.bot.advice.budget import LEAST_SAMPLES, Budget, Round
from calabresella.bot.advice.means import Series
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.real_table import at_a_real_table
from calabresella.bot.advice.samples import Samples
from calabresella.bot.bot import Bot, Strength
from calabresella.bot.results import Mean
from calabresella.engine import Solver
from calabresella.game import Auction, Bid, Deal, GameState
from calabresella.game.observation import Stage

_ROUND = Round(samples=1 / 2, time=1, least=LEAST_SAMPLES)
_BY_THUMB = Bot(strength=Strength.BEGINNER)
_DRAWS = 40
"""Deals drawn in search of one that explains an earlier bid."""


def gain_by_passing(question: Question, auction: Auction, seed: int, budget: Budget) -> Mean:
    """At a real table, where the others bid and exchange much as the bot does."""
    passed = auction.bid(Bid.PASS)
    if passed.is_passed_out:
        return Mean(0.0, 0.0)
    samples = Samples(question.wishes, f"{seed} pass", budget.samples)
    work = partial(_gain, Dealer(question.wishes), passed)
    gains = list(budget.solve(_ROUND, work, samples))
    is_exact = samples.every is not None and len(gains) == len(samples.every)
    return Mean(fmean(gains), 0.0) if is_exact else Series(gains).mean()


def _gain(dealer: Dealer, passed: Auction, deal: Deal, solver: Solver) -> float:
    bot, rng = Bot(solver=solver), Random(str(deal))
    for _ in range(_DRAWS):
        state, is_likely = _after(passed, deal, bot)
        if is_likely:
            break
        deal = dealer.deal(rng)
    while state.position is None and (seat := state.to_act):
        # The bot's own put-out takes ten times as long as the solve.
        chooser = _BY_THUMB if state.stage is Stage.PUT_OUT else bot
        state = state.after(chooser.choose(state.seen_by(seat)))
    if state.position is None:
        return 0.0
    return -at_a_real_table(state.position, solver.value(state.position)).payment


def _after(auction: Auction, deal: Deal, bot: Bot) -> tuple[GameState, bool]:
    """The game after these bids, and whether each bidder has a hand that the bot would bid."""
    state, is_likely = GameState(deal, auction.rules), True
    for bid in auction.bids:
        if bid is not Bid.PASS and (seat := state.to_act):
            is_likely &= bot.choose_bid(state.seen_by(seat)) is not Bid.PASS
        state = state.after(bid)
    return state, is_likely
