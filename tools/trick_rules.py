"""Rules in which only tricks count, for fitting the search and comparing it with DDS."""

from dataclasses import replace

from calabresella.game import BRITANNICA, Points, Rank

TRICK_RULES = replace(
    BRITANNICA, points=Points.by_rank([1] * len(Rank)), last_trick=0, discard_counts=False
)
