"""Results in the words that players use, as messages for any medium."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from calabresella.analysis.choice import Choice
from calabresella.game import (
    Contract,
    Exchange,
    Hand,
    Position,
    Record,
    Result,
    Rules,
    Seat,
    whole_points,
)
from calabresella.game.auction import Auction, Bid
from calabresella.text import Message, Remedy, joined, msg, msg_in, number, plural
from calabresella.views.blocks import Grid, Right


def rules_in_words(rules: Rules, contract: Contract | None = None) -> Message:
    """Return the name of the rules and the contract, as in "terziglio rules, solo"."""
    if rules.name == rules.base:
        name = msg("{name} rules", name=rules.name)
    else:
        name = msg("house rules {name}", name=PurePath(rules.name).name)
    return joined([name, contract], ", ") if contract else name


def points_in_words(rules: Rules, points: int) -> Message:
    """Return a total, as in "21 points", or in Terziglio "21 thirds (7 points)"."""
    amount = rules.amount(points)
    if not rules.counts_thirds:
        return amount
    whole = plural("{count} point", "{count} points", whole_points(points))
    return msg("{thirds} ({points})", thirds=amount, points=whole)


def result_in_words(
    position: Position, result: Result, *, past: bool = False, one_unit: bool = False
) -> Message:
    """Return a sentence or two on what the soloist takes and who pays whom.

    With `one_unit`, thirds are not also given as whole points.
    """
    rules, total = position.rules, Rules.amount if one_unit else points_in_words
    values: dict[str, object] = {"soloist": position.soloist, "taken": total(rules, result.points)}
    if result.payment is None:
        values["left"] = position.points_left
        if past:
            return msg("{soloist:cap} took {taken} of the {left} left.", **values)
        return msg("{soloist:cap} takes {taken} of the {left} left.", **values)
    rest = position.total - result.points
    values["rest"] = total(rules, rest) if rules.counts_thirds else rest
    if past:
        shares = msg("{soloist:cap} took {taken}, the allies {rest}.", **values)
    else:
        shares = msg("{soloist:cap} takes {taken}, the allies {rest}.", **values)
    payment = _payment_in_words(position.soloist, result.payment)
    return joined([shares, *_cappotto(position, result), payment])


def _cappotto(position: Position, result: Result) -> list[Message]:
    if not result.cappotto:
        return []
    if not position.terms.pays_for_all_tricks:
        if (result.payment or 0) > 0:
            return [msg("Cappotto: the soloist takes every point.")]
        return [msg("Cappotto: the allies take every point.")]
    if (result.payment or 0) > 0:
        return [msg("Cappotto: the soloist wins every trick.")]
    return [msg("Cappotto: the allies win every trick.")]


def _payment_in_words(soloist: Seat, from_each_ally: int) -> Message:
    values = {"soloist": soloist, "payment": abs(from_each_ally)}
    if from_each_ally > 0:
        return msg("Each ally pays {soloist:him} {payment}.", **values)
    if from_each_ally < 0:
        return msg("{soloist:he} pays each ally {payment}.", **values)
    return msg("Nobody pays.")


def choice_in_words(choice: Choice) -> Message:
    """Return an exchange, as in "call ♠3 and give ♣4, put out ♠6 ♥6 and take ♥Q ♦J"."""
    return steps_of_exchange(choice.exchange, choice.put_out, choice.take)


def steps_of_exchange(exchange: Exchange, put_out: Hand, take: Hand) -> Message:
    steps = []
    if exchange.call and exchange.give:
        steps.append(msg("call {call} and give {give}", call=exchange.call, give=exchange.give))
    elif exchange.call:
        steps.append(msg("call {call}", call=exchange.call))
    return joined([*steps, _swap_in_words(put_out, take)], ", ")


def _swap_in_words(put_out: Hand, take: Hand) -> Message:
    if put_out and take:
        return msg("put out {put_out} and take {take}", put_out=put_out, take=take)
    if put_out:
        return msg("put out {put_out}", put_out=put_out)
    return msg("take {take}", take=take) if take else msg("leave the stock as it is")


def choices_grid(
    rules: Rules, choices: Sequence[Choice], *, mark_unproved: bool = False, with_cards: bool = True
) -> Grid:
    """Return a table of exchanges: the points and the payment of each, and then its cards."""
    points = [
        points_in_brief(rules, choice.points) + "+" * (mark_unproved and not choice.proved)
        for choice in choices
    ]
    columns: dict[str | Right, Sequence[str]] = {
        Right(points_heading(rules)): points,
        Right(msg("Payment")): [signed(choice.payment) for choice in choices],
    }
    if with_cards:
        if any(choice.exchange.call for choice in choices):
            columns[msg_in("heading", "Call")] = [_call_in_brief(one.exchange) for one in choices]
        columns[msg_in("heading", "Put out")] = [_listed(choice.put_out) for choice in choices]
        columns[msg_in("heading", "Take")] = [_listed(choice.take) for choice in choices]
    return Grid(list(columns), list(zip(*columns.values(), strict=True)))


def _listed(cards: Hand) -> str:
    return joined(cards) if cards else "-"


def _call_in_brief(exchange: Exchange) -> str:
    if not exchange.call:
        return msg_in("call", "none")
    if exchange.give:
        return msg("{call} give {give}", call=exchange.call, give=exchange.give)
    return joined([exchange.call])


def signed(amount: int) -> Message:
    return number(amount, "+" if amount else "")


def points_in_brief(rules: Rules, points: int) -> str:
    """Return a cell for the column of `points_heading`: 21, or in Terziglio 21 (7)."""
    return f"{points} ({whole_points(points)})" if rules.counts_thirds else str(points)


def points_heading(rules: Rules) -> Message:
    return msg("Thirds (pts)") if rules.counts_thirds else msg_in("heading", "Points")


def turn_in_words(position: Position) -> Message:
    seat, trick = position.seat_in_turn, position.trick
    if seat is position.soloist:
        if trick:
            return msg("{seat:cap}, the soloist, is to play after {trick}:", seat=seat, trick=trick)
        return msg("{seat:cap}, the soloist, is to lead:", seat=seat)
    if trick:
        return msg("{seat:cap}, an ally, is to play after {trick}:", seat=seat, trick=trick)
    return msg("{seat:cap}, an ally, is to lead:", seat=seat)


def exchange_note(record: Record) -> Message | None:
    """Return a note on the exchange that led to the hands in play, or None if it needs none."""
    if record.deal.is_ending:
        return _ending_note(record)
    if exchange := record.exchange:
        allowed = record.exchange_rules
        steps = steps_of_exchange(exchange, allowed.put_out(exchange), allowed.take(exchange))
        return msg("The exchange: {steps}.", steps=steps)
    if not record.terms.exchanges:
        return None
    if not record.exchange_known:
        return msg("The exchange is not known, but the cards played show the hands after it.")
    return msg(
        "No discard was given: the hands play as they stand, and the other four cards are the "
        "discard. If they are as dealt, the result leaves out the exchange."
    ).mended_by(Remedy.add("discard"), Remedy.use("exchange"))


def _ending_note(record: Record) -> Message:
    prize = record.start().prize
    if record.taken is None:
        return msg(
            "An ending: the last trick is worth {prize} besides its cards. "
            "The payment depends on the points taken so far.",
            prize=prize,
        ).mended_by(Remedy.add("taken"))
    return msg(
        "An ending, with {taken} taken by {soloist}: "
        "the last trick is worth {prize} besides its cards.",
        taken=record.taken,
        soloist=record.soloist,
        prize=prize,
    )


def unproved_note(consequence: str) -> Message:
    """Return a warning that time ran out. `consequence` is a sentence on what may be wrong."""
    note = joined([msg("Not proved: time ran out."), consequence])
    return note.mended_by(Remedy.change("seconds"))


def passed_out_in_words() -> Message:
    return msg("Passed out: nobody plays, and nobody pays.")


def by_seat(figures: Mapping[Seat, object]) -> Message:
    """Return a figure for each seat, as in "first 0, second 8, dealer 0"."""
    return joined(figures.items(), ", ")


def auction_in_words(auction: Auction) -> Message:
    """Return the bids, as in "first passes, second plays solo, dealer passes"."""
    return joined(map(_bid_in_words, Seat, auction.bids), ", ")


def _bid_in_words(seat: Seat, bid: Bid) -> Message:
    if bid.contract:
        return msg("{seat} plays {contract}", seat=seat, contract=bid.contract)
    return msg("{seat} passes", seat=seat) if bid is Bid.PASS else msg("{seat} plays", seat=seat)
