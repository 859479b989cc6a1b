"""What the commands answer for one deal, where an answer joins several analyses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from calabresella.analysis.assumptions import Assumptions
    from calabresella.analysis.par import AuctionReview
    from calabresella.analysis.review import Review
    from calabresella.analysis.solve import Solution
    from calabresella.bot.review import HiddenReview, Judgement
    from calabresella.game import Card, Position, Result
    from calabresella.puzzles.explanation import Explanation
    from calabresella.puzzles.model import PlayPuzzle


class Solved(NamedTuple):
    """What `solve` answers for one record."""

    position: Position
    result: Result
    assumptions: Assumptions
    solution: Solution | None = None
    """The value of each card and the best line of play. None if only the result was asked for."""


class Reviewed(NamedTuple):
    """What `review` answers for one game: the review, with an explanation of each mistake."""

    review: Review
    explanations: Mapping[Card, Explanation]
    drills: Sequence[PlayPuzzle]
    auction: AuctionReview | None = None
    hidden: HiddenReview | None = None


class PassedOut(NamedTuple):
    """What any command answers for a deal in which all three players passed."""

    auction: AuctionReview | None = None
    bids: Sequence[Judgement] = ()
    """The passes as `review --hidden` judges them."""
