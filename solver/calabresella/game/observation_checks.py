"""Checking that what a player says he has seen could have happened."""

from dataclasses import replace

from calabresella.game.auction import Bid
from calabresella.game.cards import Hand, Suit, check_size, refuse_repeats
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import (
    STOCK,
    Exchange,
    ExchangeRules,
    check_source,
    check_take,
    rule_of_calls,
)
from calabresella.game.observation import Observation, Stage
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.seats import Seat, Side
from calabresella.text import Message, Remedy, msg


def check_turn(seen: Observation) -> None:
    """Refuse an observation that no game gives the seat in turn, such as one made by hand.

    Compiled code trusts its input, so this quick check comes before every use of the network.
    """
    terms, stock, put_out = seen.terms, seen.stock or Hand(), seen.put_out or Hand()
    picked_up = 0 if terms.is_blind else STOCK_SIZE
    exchanged = bool(seen.supplier) == bool(seen.give) and terms.exchanges
    fits, more = {
        Stage.AUCTION: (not (seen.call or seen.give or stock or put_out), 0),
        Stage.CALL: (terms.may_call and not (seen.call or seen.give or stock or put_out), 0),
        Stage.GIVE: (bool(seen.supplier) and not (seen.give or put_out), picked_up + 1),
        Stage.PUT_OUT: (exchanged and terms.is_blind and not (stock or put_out), 0),
        Stage.TAKE: (exchanged and bool(stock) and 0 < len(put_out) <= STOCK_SIZE, -len(put_out)),
        Stage.DISCARD: (exchanged and not (terms.is_blind or seen.discard), picked_up),
    }.get(seen.stage, (len(set(seen.play)) == len(seen.play), 0))
    hand = seen.before(0).hand if seen.stage is Stage.PLAY else seen.hand
    if not (
        fits
        and len(hand) == HAND_SIZE + more
        and len({*stock} - {*seen.dealt}) == len(stock) in (0, STOCK_SIZE)
        and (seen.supplier is None or (seen.call and seen.supplier is not seen.soloist))
        and (seen.stage is Stage.PLAY or not (seen.play or seen.take))
        and {*(seen.take or ())} <= ({*stock} if terms.is_blind else set())
        and (not seen.discard or put_out == seen.discard.without(*stock) or not terms.is_blind)
        and all(bid is Bid.PASS or bid.contract in seen.rules.contracts for bid in seen.bids)
        and all(card in hand for seat, card in seen.plays if seat is seen.seat)
        and len(seen.hand) == len(hand) - sum(seat is seen.seat for seat, _ in seen.plays)
    ):
        raise IllegalError(
            msg("no game looks like this observation: take one from seen_by of a game or a record.")
        )


def checked(told: Observation, supplier: str | None) -> Observation:
    """Drop what the seat could not have seen, add what follows from the rest, and check it all.

    `supplier` is where the called card is said to have been: with a seat, or in the "stock".
    """
    terms, is_soloist = told.terms, told.side is Side.SOLOIST
    seen = replace(
        told,
        stock=told.stock if told.sees_stock else None,
        take=told.take if terms.is_blind else None,
        discard=told.discard if is_soloist and terms.exchanges else None,
    )
    _check_hand_and_stock(seen)
    seen = replace(seen, supplier=_supplier(seen, supplier))
    if not is_soloist:
        sees_give = seen.supplier and terms.shows_give(seen.seat, seen.soloist, seen.supplier)
        seen = replace(seen, give=seen.give if sees_give else None)
        _check_as_ally(seen)
    elif seen.stock and terms.exchanges:
        seen = _checked_as_soloist(seen, seen.stock)
    _check_play(seen)
    return seen


def _check_hand_and_stock(seen: Observation) -> None:
    if len(seen.dealt) != HAND_SIZE:
        raise IllegalError(
            msg(
                "{seat} was dealt 12 cards, not {given}: give his hand as it was dealt.",
                seat=seen.seat,
                given=len(seen.dealt),
            )
        )
    refuse_repeats(seen.dealt)
    if seen.call and not seen.terms.may_call:
        ExchangeRules(seen.terms, seen.soloist, Hand(), Hand()).check_call(seen.call)
    if seen.stock is None:
        if seen.sees_stock and (seen.call or seen.take or seen.discard or seen.give):
            raise _missing(msg("{seat} has seen the stock: name it.", seat=seen.seat), "stock")
        return
    refuse_repeats(seen.stock)
    check_size(msg("the stock"), seen.stock, STOCK_SIZE)
    if both := Hand(set(seen.stock) & set(seen.dealt)):
        raise IllegalError(
            msg(
                "{cards} cannot be both in the stock and in the hand dealt to {seat}.",
                cards=both,
                seat=seen.seat,
            )
        )


def _supplier(seen: Observation, said: str | None) -> Seat | None:
    """Find the ally who answered the call. An ally need not name him, since there are only two."""
    if (call := seen.call) is None:
        if said and said != STOCK:
            fault = msg("{seat} cannot answer if there is no call.", seat=Seat(said))
            raise _missing(fault, "call")
        return None
    if call in seen.dealt and seen.side is Side.SOLOIST:
        return None  # The check of the exchange will say that he cannot call his own card.
    holders = [seat for seat in Seat if (seat is seen.seat) == (call in seen.dealt)]
    allies: list[str] = [seat for seat in holders if seat is not seen.soloist]
    sources = [STOCK] if call in (seen.stock or ()) else allies
    if not said and len(sources) > 1:
        raise _missing(msg("everyone saw who handed over {call}: name him.", call=call), "from")
    source = said or sources[0]
    check_source(call, source, sources)
    return None if source == STOCK else Seat(source)


def _checked_as_soloist(seen: Observation, stock: Hand) -> Observation:
    if seen.discard is None:
        raise _missing(msg("the soloist knows his discard: name it."), "discard")
    seen.exchange_rules.check(Exchange(seen.discard, seen.call, seen.give))
    if not seen.terms.is_blind:
        return seen
    if seen.take is not None:
        check_take(seen.take, stock, seen.discard)
    return replace(seen, take=stock.without(*seen.discard), put_out=seen.discard.without(*stock))


def _check_as_ally(seen: Observation) -> None:
    terms, implied, stock = seen.terms, seen.implied, seen.stock or Hand()
    may_hold = len(implied) <= HAND_SIZE and {*seen.dealt, *stock}.isdisjoint(implied)
    if not may_hold or seen.call not in (None, *terms.callable_cards(implied)):
        values = {"call": seen.call or msg("a card of the stock"), "rule": rule_of_calls(terms)}
        fault = msg("{soloist} cannot have called {call}: {rule}.", soloist=seen.soloist, **values)
        raise IllegalError(fault).mended_by(Remedy.change("call"))
    sees_give = seen.supplier and terms.shows_give(seen.seat, seen.soloist, seen.supplier)
    if sees_give and seen.give is None:
        fault = msg("{seat} got a card for {call}: name it.", seat=seen.supplier, call=seen.call)
        raise _missing(fault, "give")
    if seen.give and seen.give in (seen.call, *seen.dealt, *(stock if terms.is_blind else ())):
        fault = msg("the soloist did not hold {give}, so he cannot have given it.", give=seen.give)
        raise IllegalError(fault).mended_by(Remedy.change("give"))
    if terms.is_blind and stock:
        if seen.take is None:
            raise _missing(msg("everyone saw what the soloist took: name it."), "take")
        check_take(seen.take, stock)


def _check_play(seen: Observation) -> None:
    refuse_repeats(seen.play)
    if len(seen.play) > HAND_SIZE * len(Seat):
        extra = seen.play[HAND_SIZE * len(Seat)]
        raise IllegalError(msg("{card} cannot be played: the last trick is over.", card=extra))
    for turn, (seat, card) in enumerate(seen.plays):
        values = {"trick": turn // len(Seat) + 1, "seat": seat, "card": card}
        if seat not in seen.whereabouts[card]:
            raise IllegalError(
                msg("trick {trick}: {seat} is to play and cannot hold {card}.", **values)
            )
        suit = seen.play[turn - turn % len(Seat)].suit
        if card.suit is not suit and (held := _surely_held(seen, seat, suit, turn)):
            raise IllegalError(
                msg(
                    "trick {trick}: {seat} played {card} but must follow {suit} (holds {legal}).",
                    suit=suit,
                    legal=held,
                    **values,
                )
            )


def _surely_held(seen: Observation, seat: Seat, suit: Suit, turn: int) -> Hand:
    later = {card for player, card in seen.plays[turn:] if player is seat}
    known = {card for card, places in seen.whereabouts.items() if places == {seat}}
    return Hand((later | known).difference(seen.play[:turn])).of_suit(suit)


def _missing(fault: Message, setting: str) -> IllegalError:
    return IllegalError(fault).mended_by(Remedy.add(setting))
