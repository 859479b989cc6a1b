"""A real auction against par: what each bid cost its player, with all cards known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from calabresella.analysis.table import Table, table
from calabresella.engine import Solver
from calabresella.game import IllegalError, Record, Seat
from calabresella.game.auction import Auction, Bid
from calabresella.text import Remedy, msg


@dataclass(frozen=True, slots=True)
class Bidding:
    """One bid against the best that its player had, if all that follows is perfect."""

    seat: Seat
    bid: Bid
    best: Bid
    cost: int
    """In his own gain from the deal."""


@dataclass(frozen=True, slots=True)
class AuctionReview:
    auction: Auction
    table: Table
    """Of every contract."""

    @property
    def bids(self) -> tuple[Bidding, ...]:
        return tuple(self._bids())

    @property
    def mistakes(self) -> tuple[Bidding, ...]:
        return tuple(bidding for bidding in self.bids if bidding.cost)

    def _bids(self) -> Iterator[Bidding]:
        games, so_far = self.table, Auction(self.auction.rules)
        for seat, bid in zip(Seat, self.auction.bids, strict=False):
            best, so_far = games.best_end(so_far), so_far.bid(bid)
            cost = games.gains(best)[seat] - games.gains(games.best_end(so_far))[seat]
            yield Bidding(seat, bid, best.bids[seat.place] if cost else bid, cost)


def review_auction(
    record: Record,
    *,
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> AuctionReview | None:
    """None if the record has no auction, or does not tell the hands that were bid on."""
    if record.auction is None or not record.exchange_known or record.deal.is_ending:
        return None
    games = table(
        record.deal, rules=record.rules, seconds=seconds, progress=progress, solver=solver
    )
    return AuctionReview(record.auction, games)


def require_as_dealt(record: Record) -> None:
    if not record.exchange_known:
        raise IllegalError(
            msg("this game's exchange is not known, so neither are the hands as they were dealt.")
        ).mended_by(Remedy.add("discard"), Remedy.use("review"))
