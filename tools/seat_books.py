"""Makes the books of puzzles from one seat: python -m tools.make_books britannica-seat

A book's puzzles are worded afresh, and keep their figures. New ones are then found from fixed
seeds until each decision has its quota. The book is saved after each, so a run can be stopped.
After a change to the network, delete the book first so that all are sampled again.
"""

from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from calabresella.game import Deal, GameState, Observation, Rules
from calabresella.puzzles.files import read_puzzles, write_puzzles
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.explain import reason_for
from calabresella.puzzles.seat.making import find, worked_again
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.text import Message

EACH_DECISION = 40
# Left to chance, one or two reasons would fill each chapter, and the answer could be guessed.
EACH_REASON = {
    Decision.BID: 10,
    Decision.CALL: 20,
    Decision.DISCARD: 14,
    Decision.LEAD: 28,
    Decision.CARD: 6,
}
EACH_SIDE = 28
PATIENCE = 1500
"""After this many deals without a puzzle, there is room for one more of each reason and side."""
DEALS_FOR_EACH_RUN = 1_000_000


def is_wanted(found: list[SeatPuzzle], spare: int, seen: Observation, reason: Message) -> bool:
    """Whether the puzzles `found` for a decision have room for one with this reason and side."""
    decision = Decision.at(seen)
    reasons = Counter(reason_for(p.seen, p.answers[0], p.tempting).template for p in found)
    has_two_sides = decision in (Decision.LEAD, Decision.CARD)
    is_side_full = has_two_sides and sum(p.side is seen.side for p in found) >= EACH_SIDE + spare
    return reasons[reason.template] < EACH_REASON[decision] + spare and not is_side_full


def make_seat_book(name: str) -> None:
    book = Path(__file__).parent.parent / "puzzles" / f"{name}.jsonl"
    rules, solver = Rules.named(name.removesuffix("-seat")), small_solver()
    puzzles = [worked_again(one, solver) for one in read_puzzles(book)] if book.exists() else []
    puzzles = [one for one in puzzles if one]

    def save() -> None:
        order = list(Decision).index
        puzzles.sort(key=lambda one: (one.level, order(one.decision), one.id))
        write_puzzles(book, puzzles, force=True)

    for decision in Decision:
        found = [one for one in puzzles if one.decision is decision]
        # A run that goes on from an earlier one begins with other deals.
        deals, barren, spare = count(DEALS_FOR_EACH_RUN * len(found)), 0, 0
        while len(found) < EACH_DECISION:
            rng = Random(f"{name} {decision} {next(deals)}")
            game = GameState(Deal.random(rng), rules)
            puzzle = find(game, decision, partial(is_wanted, found, spare), rng, solver)
            barren = 0 if puzzle else barren + 1
            spare += barren > 0 and barren % PATIENCE == 0
            if puzzle and all(puzzle.seen.dealt != one.seen.dealt for one in puzzles):
                found.append(puzzle)
                puzzles.append(puzzle)
                save()
                print(f"{name}: {len(found)} for the {decision}", flush=True)
    save()
