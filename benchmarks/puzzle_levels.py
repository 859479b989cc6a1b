"""How often players who see only a few tricks ahead solve the puzzles of each level.

python -m benchmarks.puzzle_levels [FILE ...], by default on the shipped books.

Such a player tries every line to the end of his horizon, and counts only the points won by then.
Among equal cards he plays the careful player's. He must play the whole puzzle, as in the trainer.
"""

import sys
from math import inf
from random import Random

from calabresella.analysis.policies import careful_player
from calabresella.game import Card, Position
from calabresella.puzzles.files import BOOKS, read_puzzles
from calabresella.puzzles.model import LEVELS, Kind
from calabresella.puzzles.proving.prover import small_solver
from calabresella.training.attempt import Attempt, Verdict

DEPTHS = (1, 2, 3)
AT_EACH_LEVEL = 120


def margin(position: Position, horizon: int, floor: float, ceiling: float) -> float:
    """The soloist's points less the allies' (but for a constant) once `horizon` tricks are left."""
    if position.tricks_left <= horizon:
        return 2 * position.taken + position.points_left
    for group in position.interchangeable():
        found = margin(position.play(group[0]), horizon, floor, ceiling)
        if position.to_play is position.soloist:
            floor = max(floor, found)
        else:
            ceiling = min(ceiling, found)
        if floor >= ceiling:
            break
    return floor if position.to_play is position.soloist else ceiling


def short_sighted(position: Position, depth: int) -> Card:
    """The best card for the next `depth` tricks, counting the one on the table."""
    horizon, best = max(position.tricks_left - depth, 0), careful_player(position)
    score = margin(position.play(best), horizon, -inf, inf)
    is_soloist = position.to_play is position.soloist
    for group in position.interchangeable():
        window = (score, inf) if is_soloist else (-inf, score)
        found = margin(position.play(group[0]), horizon, *window)
        if found > score if is_soloist else found < score:
            best, score = group[0], found
    return best


def solves(attempt: Attempt, depth: int) -> bool:
    while attempt.verdict is Verdict.OPEN:
        attempt = attempt.answer(short_sighted(attempt.position, depth))
    return attempt.verdict is Verdict.SOLVED


def main(files: list[str]) -> None:
    solver = small_solver()
    puzzles = [one for file in files for one in read_puzzles(file) if one.kind is Kind.PLAY]
    print("| Level | Puzzles | " + " | ".join(f"Depth {depth}" for depth in DEPTHS) + " |")
    print("|---:" * (2 + len(DEPTHS)) + "|")
    for level in LEVELS:
        alike = [puzzle for puzzle in puzzles if puzzle.level == level]
        drawn = Random(level).sample(alike, min(len(alike), AT_EACH_LEVEL))
        attempts = [Attempt.begin(puzzle, solver) for puzzle in drawn]
        solved = (sum(solves(attempt, depth) for attempt in attempts) for depth in DEPTHS)
        rates = " | ".join(f"{number / max(len(attempts), 1):.0%}" for number in solved)
        print(f"| {level} | {len(attempts)} | {rates} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(BOOKS))
