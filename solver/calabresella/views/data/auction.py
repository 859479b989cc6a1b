"""An auction against par, and a deal that was passed out, as data."""

from calabresella.analysis.auction_review import AuctionReview
from calabresella.game import Record, Seat
from calabresella.views.data.common import Data, Form, deal_data, question_cells
from calabresella.views.data.table import par_data
from calabresella.views.debrief import PassedOut

AUCTION_COLUMNS = ("auction", "par_soloist", "par_contract", *(f"{seat}_bid_cost" for seat in Seat))


def auction_data(record: Record, review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    bids = [
        {"seat": bidding.seat, "bid": bidding.bid, "best": bidding.best, "cost": bidding.cost}
        for bidding in review.bids
    ]
    par = par_data(record.rules, review.table)
    return {"auction": {"bids": bids, "par": par, "proved": review.table.proved}}


def auction_cells(review: AuctionReview | None) -> Data:
    if review is None:
        return {}
    par = review.table.par
    return {
        "auction": review.auction.bids,
        "par_soloist": par and par.soloist,
        "par_contract": par and par.contract,
        **{f"{bidding.seat}_bid_cost": bidding.cost for bidding in review.bids},
    }


def passed_out_data(record: Record, answer: PassedOut) -> Data:
    unplayed = {"passed_out": True, "soloist": None, "points": None, "payment": 0}
    return deal_data(record) | unplayed | auction_data(record, answer.auction)


def _passed_out_cells(record: Record, answer: PassedOut) -> Data:
    return passed_out_data(record, answer) | question_cells(record) | auction_cells(answer.auction)


PASSED_OUT: Form[PassedOut] = Form(passed_out_data, (), _passed_out_cells)
