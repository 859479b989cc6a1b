"""The bot's bid: the one that pays most by a fitted guess, against what passing costs."""

from statistics import NormalDist

from calabresella.bot.exchanging import worth_for
from calabresella.bot.layouts import bits
from calabresella.bot.weights import weights_of
from calabresella.game import BRITANNICA, Bid, Contract
from calabresella.game.observation import Observation

_BLIND_DEFENCE = 2.0
"""The points that a soloist makes beyond his open-card value, since the allies must guess."""
_PASSING_COSTS = 0.12
"""For each player still to speak, in whole games: he may play, and is likely to win."""
_BIDDERS_MARGIN = 0.45
"""A player who has bid wins so much more often than he loses."""


def choose_bid(seen: Observation) -> Bid:
    auction = seen.auction
    passing, *games = auction.legal_bids
    gains = {passing: -_cost_of_passing(seen)}
    gains |= {bid: 2 * expected_payment(seen, bid.contract) for bid in games}
    return max(gains, key=gains.__getitem__)


def expected_payment(seen: Observation, contract: Contract | None) -> float:
    """From each ally, if he plays this game with the cards that he was dealt."""
    weights, game = weights_of("bids"), contract or "play"
    worth = worth_for(seen, contract)(bits(seen.dealt), 0)
    points = weights[f"{game} base"] + weights[f"{game} slope"] * worth + _BLIND_DEFENCE
    total = seen.rules.total
    scale = total / BRITANNICA.total
    if contract is None:
        return 2 * points * scale - total
    needed = seen.rules.terms(contract).target(total) - 0.5
    wins = NormalDist(0, weights[f"{game} spread"] * (scale or 1)).cdf(points * scale - needed)
    return seen.rules.stake(contract) * (2 * wins - 1)


def _cost_of_passing(seen: Observation) -> float:
    rules, to_speak = seen.rules, 2 - seen.seat.place
    if contract := seen.auction.contract:
        return _BIDDERS_MARGIN * rules.stake(contract)
    game = 2 * min(rules.stakes) if rules.has_contracts else rules.total
    return _PASSING_COSTS * to_speak * game
