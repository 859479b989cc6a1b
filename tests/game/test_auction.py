from itertools import product

import pytest

from calabresella.game import BRITANNICA, TERZIGLIO, Auction, Bid, IllegalError


def after(rules, bids):
    auction = Auction(rules)
    for bid in bids.split():
        auction = auction.bid(Bid(bid))
    return auction


@pytest.mark.parametrize(
    ("rules", "bids", "soloist", "contract", "to_bid"),
    [
        (BRITANNICA, "", None, None, "first"),
        (BRITANNICA, "play", "first", None, None),
        (BRITANNICA, "pass pass play", "dealer", None, None),
        (TERZIGLIO, "chiamo", "first", "chiamo", "second"),
        (TERZIGLIO, "chiamo solo pass", "second", "solo", None),
    ],
)
def test_the_highest_bidder_plays(rules, bids, soloist, contract, to_bid):
    auction = after(rules, bids)
    assert (auction.soloist, auction.contract, auction.to_bid) == (soloist, contract, to_bid)
    assert not auction.is_passed_out


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO])
def test_three_passes_end_the_deal(rules):
    assert after(rules, "pass pass pass").is_passed_out
    assert not after(rules, "pass pass").is_passed_out


@pytest.mark.parametrize(
    ("rules", "bids", "words"),
    [
        (BRITANNICA, "play pass", "the auction is over"),
        (BRITANNICA, "solo", "first.*solo.*pass or play"),
        (TERZIGLIO, "solo solo", "second.*solo.*pass or solissimo"),
        (TERZIGLIO, "play", "first cannot say play"),
    ],
)
def test_an_illegal_bid_is_refused_with_the_legal_ones(rules, bids, words):
    with pytest.raises(IllegalError, match=words):
        after(rules, bids)


def test_terziglio_has_twenty_auctions():
    def is_legal(bids):
        try:
            return bool(after(TERZIGLIO, " ".join(bids)))
        except IllegalError:
            return False

    # With k bidders: which seats, times which contracts. 1 + 3*3 + 3*3 + 1.
    assert sum(map(is_legal, product(Bid, repeat=3))) == 20
