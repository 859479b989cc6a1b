"""A soloist's safety puzzle, dealt again so that the allies hold another of its layouts."""

from dataclasses import replace

from calabresella.game import Deal, Seat
from calabresella.puzzles.making.compose import deal_of
from calabresella.puzzles.proving.prover import Prover
from tests.puzzles.positions import SOLVER


def laid_out(puzzle, layout):
    origin = puzzle.origin
    unplayed = [card for seat in Seat if seat is not puzzle.soloist for card in layout.hand(seat)]
    moved = [card for card in unplayed if card is not origin.exchange.give]
    hands = (
        hand.without(*moved).plus(*(card for card in moved if card in layout.hand(seat)))
        for seat, hand in zip(Seat, origin.deal.hands, strict=True)
    )
    lines = {"line": Prover(puzzle.goal, SOLVER).plain_line(layout), "plan": (), "refutation": ()}
    origin = replace(origin, deal=Deal(tuple(hands)))
    return replace(puzzle, deal=deal_of(layout), origin=origin, **lines)
