# forwarder
# ruff: noqa
from calabresella.analysis.par import AuctionReview, Bidding, require_as_dealt, review_auction

__all__ = ["AuctionReview", "Bidding", "require_as_dealt", "review_auction"]
