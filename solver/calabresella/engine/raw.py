"""Searches on sets of bits, for callers who ask too many to build a Position for each."""

from calabresella.engine.query import Bits
from calabresella.engine.solver import Solver, pool_of


def collects(
    solver: Solver,
    points: bytes,
    hands: tuple[Bits, Bits, Bits],
    leader: int,
    played: bytes,
    prize: int,
    needed: int,
) -> bool:
    """Whether the soloist takes `needed` points from this trick on. See `Query` for the rest."""
    worker = pool_of(solver).workers[0]
    worker.watch()
    return (worker.searcher.bound(points, hands, leader, played, prize, needed) or 0) >= needed
