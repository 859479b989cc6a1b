"""Who should have played: each seat as soloist, and the auction with all cards known."""

from collections.abc import Callable
from dataclasses import dataclass

from calabresella.analysis.choice import Choice
from calabresella.analysis.exchange import ExchangeProgress, best_exchange
from calabresella.analysis.limits import Allowance
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, TERZIGLIO, Contract, Deal, Rules, Seat, payments
from calabresella.game.auction import Auction, Bid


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
    games: tuple[Game, ...]
    """By seat, and then from the lowest contract to the highest."""

    @property
    def seats(self) -> dict[Seat, Game]:
        """The game that pays each seat best. Among equals it is the lowest contract."""
        return {
            seat: max(self.games_of(seat), key=lambda game: game.choice.payment) for seat in Seat
        }

    @property
    def auction(self) -> tuple[Game, ...]:
        """The bids of a perfect auction, in order. The other seats pass."""
        bids = zip(Seat, self.perfect_auction.bids, strict=False)
        return tuple(game for seat, bid in bids if (game := self.game(seat, bid)))

    @property
    def perfect_auction(self) -> Auction:
        """Every bid of it, the passes too."""
        # Rules bear on the auction only by having contracts or not, which the games show.
        return self.best_end(Auction(TERZIGLIO if self.games[0].contract else BRITANNICA))

    @property
    def par(self) -> Game | None:
        """The game that it ends in. None if all pass."""
        return self.outcome(self.perfect_auction)

    @property
    def payments(self) -> dict[Seat, int]:
        """What each player gains at par."""
        return self.gains(self.perfect_auction)

    @property
    def proved(self) -> bool:
        """False if time ran out, so that a game may be worth more and par may be another."""
        return all(game.choice.proved for game in self.games)

    def games_of(self, seat: Seat) -> tuple[Game, ...]:
        return tuple(game for game in self.games if game.soloist is seat)

    def game(self, seat: Seat, bid: Bid) -> Game | None:
        """None for a pass, or for a contract that was not tried."""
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
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> Table:
    """Each seat's best game, and par. In Terziglio: in every contract, or only in `contract`.

    The searches share `seconds`, and `progress` is told the share that is done.
    """
    solver, time = solver or Solver(), Allowance(seconds)
    # The quick contracts go first, which leaves their time to chiamo.
    bids = [(seat, bid) for bid in reversed(_contracts(rules, contract)) for seat in Seat]
    games: dict[tuple[Seat, Contract | None], Game] = {}

    def report(step: ExchangeProgress) -> None:
        if progress:
            progress((len(games) + step.done) / len(bids))

    for seat, bid in bids:
        limit = time.part(_share([later for _, later in bids[len(games) :]]))
        choice = best_exchange(
            deal, seat, rules=rules, contract=bid, seconds=limit, progress=report, solver=solver
        )
        games[seat, bid] = Game(seat, bid, choice)
    return Table(tuple(games[seat, bid] for seat in Seat for bid in _contracts(rules, contract)))


def _contracts(rules: Rules, contract: Contract | None) -> list[Contract | None]:
    return [rules.contract_for(contract)] if contract else list(rules.contracts)


def _share(bids: list[Contract | None]) -> float:
    """Of the time left, for the first of these. A proved solo matters more than longer chiamos."""
    return 1 / (bids.count(bids[0]) + (bids[-1] is not bids[0]))
