"""The benchmark's seeded input, as plain text that any build can read."""

from itertools import islice
from random import Random
from typing import Any

from benchmarks.peers import listed, played
from calabresella.engine import Solver, best_line
from calabresella.game import PACK, Deal, Hand, Position, Seat

Case = dict[str, Any]
LAYOUTS = 100


def played_deals(count: int) -> list[Case]:
    return [_case(position) for position in played("versus", count)]


def layouts(hands: int, trick: int, count: int = LAYOUTS) -> list[Case]:
    """Played deals at the lead to a trick, with the cards that the leader cannot see redealt."""
    rng, solver, cases = Random(trick), Solver(1), []
    for start in played("versus layouts", hands):
        play = best_line(solver, start)[: 3 * (trick - 1)] if trick > 1 else ()
        redealt = [_redealt(start.play(play), rng) for _ in range(count)]
        cases.append(_case(start) | {"play": play, "layouts": redealt})
    return cases


def endings(count: int) -> list[Case]:
    rng = Random("versus endings")
    draws = (rng.sample(PACK, 15) for _ in range(count))
    return [
        {"deal": " ".join(str(Hand(cards[n::3])) for n in range(3)), "soloist": rng.choice([*Seat])}
        for cards in draws
    ]


def exchanges(count: int) -> list[Case]:
    rows = islice(listed("exchanges"), count)
    return [{"deal": str(deal), "soloist": soloist} for deal, soloist, _ in rows]


def _case(start: Position) -> Case:
    return {"deal": str(Deal(start.hands)), "soloist": start.soloist, "rules": start.rules.name}


def _redealt(position: Position, rng: Random) -> str:
    unseen = [card for seat in Seat if seat is not position.leader for card in position.hand(seat)]
    rng.shuffle(unseen)
    hands = [Hand(unseen[::2]), Hand(unseen[1::2])]
    hands.insert(position.leader.place, position.hand(position.leader))
    return " ".join(map(str, hands))
