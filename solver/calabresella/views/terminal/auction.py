"""An auction against par, and a deal that was passed out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.auction_review import AuctionReview, Bidding
from calabresella.game import Record
from calabresella.game.auction import Bid
from calabresella.text import Message, Remedy, msg
from calabresella.views import words
from calabresella.views.debrief import PassedOut
from calabresella.views.terminal.diagram import draw_deal, show_heading
from calabresella.views.terminal.table import par_in_words

if TYPE_CHECKING:
    from calabresella.views.terminal.screen import Screen


def show_auction(screen: Screen, review: AuctionReview) -> None:
    screen.show(msg("The auction: {bids}.", bids=words.auction_in_words(review.auction)))
    screen.show(par_in_words(review.table))
    screen.show(*map(_mistake_in_words, review.mistakes))
    if not review.mistakes:
        screen.show(msg("No bid cost anything."))
    if not review.table.proved:
        screen.show(screen.text(words.unproved_note(msg("Par may differ.")), "yellow"))
    screen.show("")


def show_passed_out(screen: Screen, record: Record, answer: PassedOut) -> None:
    show_heading(screen, record, with_contract=False)
    screen.show(draw_deal(screen, record.deal), "")
    if answer.auction:
        show_auction(screen, answer.auction)
    screen.show(screen.verdict(words.passed_out_in_words()))
    screen.show(msg("Each seat can be tried as soloist.").mended_by(Remedy.use("table")))


def _mistake_in_words(bidding: Bidding) -> Message:
    values = {"seat": bidding.seat, "bid": bidding.bid, "best": bidding.best, "cost": bidding.cost}
    if bidding.bid is Bid.PASS:
        return msg(
            "With all cards seen, {seat}'s pass cost {cost} against saying {best}.", **values
        )
    if bidding.best is Bid.PASS:
        return msg("With all cards seen, {seat}'s bid cost {cost} against passing.", **values)
    return msg("With all cards seen, {seat}'s {bid} cost {cost} against {best}.", **values)
