"""What `review` answers for one game, and any command for a deal that nobody played."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from calabresella.analysis.auction_review import AuctionReview
    from calabresella.analysis.review import Review
    from calabresella.bot.review import HiddenReview
    from calabresella.game import Card
    from calabresella.puzzles.explaining.reasons import Explanation
    from calabresella.puzzles.model import PlayPuzzle


@dataclass(frozen=True, slots=True)
class Debrief:
    """A review, with what can be learnt from it."""

    review: Review
    explanations: Mapping[Card, Explanation]
    drills: Sequence[PlayPuzzle]
    auction: AuctionReview | None = None
    hidden: HiddenReview | None = None


@dataclass(frozen=True, slots=True)
class PassedOut:
    auction: AuctionReview | None = None
