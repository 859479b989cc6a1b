"""The auction, which decides who is the soloist and in what contract."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from calabresella.game.contracts import Contract
from calabresella.game.errors import IllegalError, UnreadableError, require
from calabresella.game.rules import Rules
from calabresella.game.seats import SEAT_WORDS, SEATS, Seat
from calabresella.text import Message, Remedy, msg, msg_in, quoted, series


class Bid(StrEnum):
    """What a player may say. The old games have "play", and Terziglio has its contracts."""

    PASS = "pass"
    PLAY = "play"
    CHIAMO = "chiamo"
    SOLO = "solo"
    SOLISSIMO = "solissimo"

    @staticmethod
    def to_play(contract: Contract | None) -> Bid:
        return Bid(contract) if contract else Bid.PLAY

    @property
    def contract(self) -> Contract | None:
        return None if self in (Bid.PASS, Bid.PLAY) else Contract(self)

    def in_words(self, form: str) -> Message | str:
        if self.contract:
            return self.value
        return msg_in("bid", "pass") if self is Bid.PASS else msg_in("bid", "play")


@dataclass(frozen=True, slots=True)
class Auction:
    """The bids so far, in the order of the seats. Each player speaks once."""

    rules: Rules
    bids: tuple[Bid, ...] = ()

    def __post_init__(self) -> None:
        require(self.rules, Rules, "load_rules(name) gives them")

    @staticmethod
    def finished(rules: Rules, bids: Iterable[Bid]) -> Auction:
        """Check a whole auction. Passes after a bid that cannot be beaten may be left out."""
        auction = Auction(rules)
        for turn, bid in enumerate(bids):
            if bid.contract and not rules.has_contracts:
                raise IllegalError(
                    msg(
                        "{bid} is a bid of terziglio, but the rules are {rules}.",
                        bid=bid,
                        rules=rules.name,
                    )
                ).mended_by(Remedy.add("rules", "terziglio"), Remedy.change("auction"))
            if auction.to_bid or bid is not Bid.PASS or turn >= len(SEATS):
                auction = auction.bid(bid)
        while auction.legal_bids == (Bid.PASS,):
            auction = auction.bid(Bid.PASS)
        if auction.to_bid:
            raise IllegalError(
                msg("the auction stops before {seat} has spoken: add his bid.", seat=auction.to_bid)
            )
        return auction

    @property
    def soloist(self) -> Seat | None:
        """The highest bidder so far."""
        said = zip(SEATS, self.bids, strict=False)
        return next((seat for seat, bid in reversed([*said]) if bid is not Bid.PASS), None)

    @property
    def contract(self) -> Contract | None:
        return self.bids[self.soloist.place].contract if self.soloist else None

    @property
    def to_bid(self) -> Seat | None:
        """The seat that bids next, or None. In the old games the first "play" ends the auction."""
        is_over = len(self.bids) == len(SEATS) or Bid.PLAY in self.bids
        return None if is_over else SEATS[len(self.bids)]

    @property
    def is_passed_out(self) -> bool:
        return self.to_bid is None and self.soloist is None

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        """The bids that the next player may make: pass, and then the others from the lowest up."""
        if self.to_bid is None:
            return ()
        games = self.rules.contracts
        higher = games[games.index(self.contract) + 1 :] if self.soloist else games
        return Bid.PASS, *map(Bid.to_play, higher)

    def bid(self, bid: Bid) -> Auction:
        """Return the auction after the next player says `bid`, which must be legal."""
        if self.to_bid is None:
            raise IllegalError(msg("nobody can say {bid}: the auction is over.", bid=bid))
        if bid not in self.legal_bids:
            raise IllegalError(
                msg(
                    "{seat} cannot say {bid} (may say {legal}).",
                    seat=self.to_bid,
                    bid=bid,
                    legal=series(self.legal_bids, either=True),
                )
            )
        return Auction(self.rules, (*self.bids, Bid(bid)))


BID_WORDS = {
    **{bid.value: bid for bid in Bid},
    **dict.fromkeys(("passes", "passed", "passo", "passa"), Bid.PASS),
    **dict.fromkeys(("plays", "gioco", "gioca"), Bid.PLAY),
    **dict.fromkeys(("chiedo", "chiede", "chiama"), Bid.CHIAMO),
}
_ALL_PASS = ("all pass", "all passed", "passed out", "tutti passano", "passano tutti")


def parse_bids(text: str) -> tuple[Bid, ...]:
    """Read an auction's bids in order. Each may have the name of its seat before it."""
    words = re.findall(r"[^\s,;:/|=.\u2013-]+", text.lower())
    if " ".join(words) in _ALL_PASS:
        return (Bid.PASS,) * len(SEATS)
    bids: list[Bid] = []
    for word in words:
        if word in BID_WORDS:
            bids.append(BID_WORDS[word])
        elif word not in SEAT_WORDS:
            raise UnreadableError(
                msg(
                    "{text} is not a bid: write pass or play, or in terziglio pass, chiamo, "
                    "solo or solissimo.",
                    text=quoted(word),
                )
            )
        elif SEAT_WORDS[word].place != len(bids):
            raise IllegalError(
                msg(
                    "{seat} speaks out of turn: the order is first, second, dealer.",
                    seat=SEAT_WORDS[word],
                )
            )
    return tuple(bids)
