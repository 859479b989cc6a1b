"""Whether shipped puzzles from one seat keep their answers with ten times the samples.

python -m benchmarks.seat_puzzles [DECISION ...] draws 20 of each decision from the three books.

Each is judged again on layouts from a new seed. It keeps its answer if the best move is still one
that it accepts, its first answer is not clearly worse, and its tempting move still is.
"""

import sys
from random import Random

from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.making import judged
from calabresella.puzzles.seat.model import Decision

EACH_DECISION, TIMES = 20, 10
SEED = 2**40
"""The books' own seeds have 32 bits, so this one is new to them all."""


def main(decisions: list[Decision]) -> None:
    shipped = [puzzle for rules in RULE_SETS for puzzle in read_puzzles(f"{rules}-seat")]
    drawn = []
    for decision in decisions:
        drawn += Random(0).sample([p for p in shipped if p.decision is decision], EACH_DECISION)
    solver, kept, same_best = small_solver(), 0, 0
    for done, puzzle in enumerate(drawn, 1):
        found = judged(puzzle.seen, list(puzzle.odds), SEED, solver, TIMES)
        answer, tempting = found.of(puzzle.answers[0]), found.of(puzzle.tempting)
        is_kept = found.best.move in puzzle.answers and tempting.is_worse and not answer.is_worse
        kept += is_kept
        same_best += found.best is answer
        note = "" if is_kept else f", but not {puzzle!r}"
        print(f"{kept} of {done} keep their answer{note}", flush=True)
    print(f"In {same_best} the first answer is still the very best.")


if __name__ == "__main__":
    main([*map(Decision, sys.argv[1:] or Decision)])
