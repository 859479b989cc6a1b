"""The benchmarks' seeded input, as plain text that any build can read."""

from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.peers import played
from calabresella.engine import Solver, best_line
from calabresella.game import Bid, Contract, Deal, Position, Rules, Seat
from tools.played_deals import likely_soloist, rule_of_thumb

Case = dict[str, Any]
_SLIPS = 0.15
"""The share of a game's cards that are chosen at random. The others are best play."""


def played_deals(seed: str, count: int) -> list[Case]:
    """The hands at the first lead, after the strongest hand has made a usual exchange."""
    return [_case(Deal(start.hands), start.soloist) for start in played(seed, count)]


def dealt(seed: str, count: int, *, weak: bool = False) -> list[Case]:
    """Hands as dealt. The soloist has the strongest, or with `weak` sits after that player."""
    rng = Random(seed)
    deals = (Deal.random(rng) for _ in range(count))
    return [_case(deal, likely_soloist(deal).after(int(weak))) for deal in deals]


def game(seed: str, rules: Rules, contract: Contract | None = None) -> dict[str, str]:
    """The keys of a whole game's record, in which the strongest hand plays and all make slips."""
    rng = Random(seed)
    soloist = likely_soloist(deal := Deal.random(rng))
    exchange = rule_of_thumb(deal, soloist, rules.terms(contract))
    start = deal.start(soloist, exchange, rules=rules, contract=contract)
    bids = [Bid.to_play(contract) if seat is soloist else Bid.PASS for seat in Seat]
    keys = {
        "deal": deal,
        "rules": rules.name,
        "soloist": soloist,
        "contract": contract,
        # Only in Terziglio does the auction go on after a bid.
        "auction": " ".join(bids if contract else bids[: soloist.place + 1]),
        "call": exchange and exchange.call,
        "give": exchange and exchange.give,
        "discard": exchange and " ".join(exchange.discard),
        "play": " ".join(_cards(start, rng)),
    }
    return {key: str(value) for key, value in keys.items() if value}


def record_text(keys: dict[str, str]) -> str:
    return "".join(f"{key}: {value}\n" for key, value in keys.items())


def _cards(position: Position, rng: Random) -> Iterator[str]:
    solver = Solver(1)
    while not position.is_over:
        slips = rng.random() < _SLIPS
        card = rng.choice(position.legal_cards) if slips else best_line(solver, position)[0]
        yield card
        position = position.play(card)


def _case(deal: Deal, soloist: Seat) -> Case:
    return {"deal": str(deal), "soloist": soloist}
