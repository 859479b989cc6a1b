"""Par, and an auction compared with it, as the terminal and the pages both word them.

Par is the game to which the bidding leads when all three players see every card.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from calabresella.game import Bid, Rules
from calabresella.text import Message, joined, msg, msg_in
from calabresella.views import phrases
from calabresella.views.blocks import Block, Caution, Verdict

if TYPE_CHECKING:
    from calabresella.analysis.par import AuctionReview, Bidding, Table


def par_blocks(rules: Rules, table: Table, *, with_exchanges: bool = True) -> Iterator[Block]:
    """Yield what each seat would make as soloist, and then par and its payments."""
    yield msg("Each seat as soloist after his best exchange, and what each ally pays him:")
    games, par = table.games, table.par
    names = [joined(filter(None, [game.soloist, game.contract])) for game in games]
    choices = [game.choice for game in games]
    grid = phrases.choices_grid(rules, choices, mark_unproved=True, with_cards=with_exchanges)
    grid = grid.labelled(msg_in("heading", "Soloist"), names)
    yield from (grid._replace(bold=[games.index(par)] if par else []), "")
    yield Verdict(_par_in_words(table))
    if par:
        gains = {seat: phrases.signed(gain) for seat, gain in table.payments.items()}
        yield msg("Payments: {gains}.", gains=phrases.by_seat(gains))
    sweeps = [
        msg("{seat}'s {contract}", seat=game.soloist, contract=game.contract)
        for game in games
        if game.choice.result.cappotto
    ]
    if sweeps:
        yield msg("Cappotto multiplies the stake of {games}.", games=joined(sweeps, ", "))
    if not table.proved:
        doubt = msg("A game marked + may be worth more, and par may differ.")
        yield from ("", Caution(phrases.unproved_note(doubt)))


def auction_blocks(review: AuctionReview) -> Iterator[Block]:
    """Yield the bids that were made, par, and what each wrong bid cost."""
    yield msg("The auction: {bids}.", bids=phrases.auction_in_words(review.auction))
    yield _par_in_words(review.table)
    yield from map(_mistake_in_words, review.mistakes)
    if not review.mistakes:
        yield msg("No bid cost anything.")
    if not review.table.proved:
        yield Caution(phrases.unproved_note(msg("Par may differ.")))


def _par_in_words(table: Table) -> Message:
    par = table.par
    bids = phrases.auction_in_words(table.perfect_auction)
    if not par:
        bids = msg("all pass, and nobody pays")
    said = msg("Par: {bids}.", bids=bids) if table.proved else msg("Par so far: {bids}.", bids=bids)
    if par and par.choice.payment < 0:
        why = msg("{seat:cap} loses, but passing would cost him more.", seat=par.soloist)
        return joined([said, why])
    return said


def _mistake_in_words(bidding: Bidding) -> Message:
    values = {"seat": bidding.seat, "bid": bidding.bid, "best": bidding.best, "cost": bidding.cost}
    if bidding.bid is Bid.PASS:
        return msg(
            "With all cards seen, {seat}'s pass cost {cost} against saying {best}.", **values
        )
    if bidding.best is Bid.PASS:
        return msg("With all cards seen, {seat}'s bid cost {cost} against passing.", **values)
    return msg("With all cards seen, {seat}'s {bid} cost {cost} against {best}.", **values)
