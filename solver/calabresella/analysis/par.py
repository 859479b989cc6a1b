"""Par: each seat's best game, the perfect auction with all cards known, and what real bids cost."""

from collections.abc import Callable
from dataclasses import dataclass

from calabresella.analysis.choice import Choice
from calabresella.analysis.exchange import ExchangeProgress, best_exchange
from calabresella.analysis.time_limits import TimeBudget
from calabresella.engine import Solver
from calabresella.game import (
    BRITANNICA,
    Contract,
    Deal,
    IllegalError,
    Record,
    Rules,
    Seat,
    payments,
)
from calabresella.game.auction import Auction, Bid
from calabresella.text import Remedy, msg


@dataclass(frozen=True, slots=True)
class Game:
    """One seat as soloist, after his best exchange. The contract is None outside Terziglio."""

    soloist: Seat
    contract: Contract | None
    choice: Choice

    @property
    def payments(self) -> dict[Seat, int]:
        return payments(self.soloist, self.choice.payment)


@dataclass(frozen=True, slots=True)
class Table:
    """Each seat's best game in each contract, and par: the result of a perfect auction."""

    rules: Rules
    games: tuple[Game, ...]
    """The games are in order of seat, and then from the lowest contract to the highest."""

    @property
    def seats(self) -> dict[Seat, Game]:
        """The game that pays each seat best. Of games that pay the same, the lowest contract."""
        return {
            seat: max(self.games_of(seat), key=lambda game: game.choice.payment) for seat in Seat
        }

    @property
    def perfect_auction(self) -> Auction:
        """The auction in which every player bids perfectly, passes included."""
        return self.best_end(Auction(self.rules))

    @property
    def par(self) -> Game | None:
        """The game that the perfect auction ends in, or None if all pass."""
        return self.outcome(self.perfect_auction)

    @property
    def payments(self) -> dict[Seat, int]:
        """What each player gains at par."""
        return self.gains(self.perfect_auction)

    @property
    def proved(self) -> bool:
        """Whether all searches finished in time. If not, a game and so par may be different."""
        return all(game.choice.proved for game in self.games)

    def games_of(self, seat: Seat) -> tuple[Game, ...]:
        return tuple(game for game in self.games if game.soloist is seat)

    def game(self, seat: Seat, bid: Bid) -> Game | None:
        """Return the game of `seat` for `bid`, or None for a pass or an untried contract."""
        return next((g for g in self.games_of(seat) if Bid.to_play(g.contract) is bid), None)

    def outcome(self, auction: Auction) -> Game | None:
        """The game that an auction ends in. None if all pass."""
        seat = auction.soloist
        return self.game(seat, Bid.to_play(auction.contract)) if seat else None

    def gains(self, auction: Auction) -> dict[Seat, int]:
        game = self.outcome(auction)
        return game.payments if game else dict.fromkeys(Seat, 0)

    def best_end(self, auction: Auction) -> Auction:
        """How an auction ends if everyone bids perfectly from here."""
        if (seat := auction.to_bid) is None:
            return auction
        bids = [bid for bid in auction.legal_bids if bid is Bid.PASS or self.game(seat, bid)]
        # Of equal outcomes `max` keeps the first: passing, and then the lower contract.
        ends = [self.best_end(auction.bid(bid)) for bid in bids]
        return max(ends, key=lambda end: self.gains(end)[seat])


def table(
    deal: Deal,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    by_payment: bool = False,
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
    on_game: Callable[[Game], None] | None = None,
    solver: Solver | None = None,
) -> Table:
    """Return a Table of each seat's best game in `deal`, in every contract or only in `contract`.

    The searches share `seconds`, and `progress` is called with the share that is done.
    `on_game` is called with each game as soon as its search ends.
    With `by_payment` each game has the best payment, but perhaps not the most points.
    """
    solver, time = solver or Solver(), TimeBudget(seconds)
    contracts = [rules.contract_for(contract)] if contract else rules.contracts
    # The quick contracts are searched first, which leaves their spare time to chiamo.
    bids = [(seat, bid) for bid in reversed(contracts) for seat in Seat]
    games: dict[tuple[Seat, Contract | None], Game] = {}

    def report(step: ExchangeProgress) -> None:
        if progress:
            progress((len(games) + step.done) / len(bids))

    for seat, bid in bids:
        limit = time.part(_share([later for _, later in bids[len(games) :]]))
        choice = best_exchange(
            deal,
            seat,
            rules=rules,
            contract=bid,
            by_payment=by_payment,
            seconds=limit,
            progress=report,
            solver=solver,
        )
        games[seat, bid] = Game(seat, bid, choice)
        if on_game:
            on_game(games[seat, bid])
    return Table(rules, tuple(games[seat, bid] for seat in Seat for bid in contracts))


@dataclass(frozen=True, slots=True)
class Bidding:
    """One bid of a real auction, compared with its player's best bid if all play on perfectly."""

    seat: Seat
    bid: Bid
    best: Bid
    cost: int
    """How much less the bidder gains from the deal than with the best bid."""


@dataclass(frozen=True, slots=True)
class AuctionReview:
    auction: Auction
    table: Table
    bids: tuple[Bidding, ...]

    @property
    def mistakes(self) -> tuple[Bidding, ...]:
        return tuple(bidding for bidding in self.bids if bidding.cost)


def review_auction(
    record: Record,
    *,
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> AuctionReview | None:
    """Compare a record's bids with par. Returns None if it lacks the bids or the dealt hands."""
    if record.auction is None or not record.exchange_known or record.deal.is_ending:
        return None
    games = table(
        record.deal,
        rules=record.rules,
        by_payment=True,
        seconds=seconds,
        progress=progress,
        solver=solver,
    )
    bids, so_far = [], Auction(record.auction.rules)
    for seat, bid in zip(Seat, record.auction.bids, strict=False):
        best, so_far = games.best_end(so_far), so_far.bid(bid)
        cost = games.gains(best)[seat] - games.gains(games.best_end(so_far))[seat]
        bids.append(Bidding(seat, bid, best.bids[seat.place] if cost else bid, cost))
    return AuctionReview(record.auction, games, tuple(bids))


def require_as_dealt(record: Record) -> None:
    if not record.exchange_known:
        raise IllegalError(
            msg("this game's exchange is not known, so neither are the hands as they were dealt.")
        ).mended_by(Remedy.add("discard"), Remedy.use("review"))


def _share(bids: list[Contract | None]) -> float:
    """Return the share of the time left for the first of `bids`. Higher contracts get more."""
    return 1 / (bids.count(bids[0]) + (bids[-1] is not bids[0]))
