"""Working out the whole deal from some of the hands, the exchange and the cards played."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from calabresella.game.cards import PACK, Card, Hand, Rank, check_size, refuse_repeats
from calabresella.game.deal import Deal
from calabresella.game.details import WrittenGame
from calabresella.game.errors import AmbiguousError, IllegalError
from calabresella.game.exchange import STOCK, check_source, check_take
from calabresella.game.position import players_of, voids
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.seats import SEATS, Seat
from calabresella.text import Message, Remedy, msg, plural

Holder = Seat | None
"""Who has a card. None is out of play: in the discard, or in an ending's earlier tricks."""
Inferred = tuple[Deal, WrittenGame]

_LEAST_PLAYED_FOR_A_GUESS = len(Seat) * HAND_SIZE // 2


def infer_deal(account: WrittenGame) -> Inferred:
    """Return the deal, and the account with the call, give and discard that follow from it.

    If the exchange cannot be worked out, the deal holds the hands at the first lead, and the
    returned account has "discard" among its unknown keys.
    """
    first, second, dealer = account.hands
    if first is None or second is None or dealer is None:
        _check_hands(account)
        deal, whole = _but_for_one_hand(account) or _from_play(account)
    else:
        deal, whole = _of_whole_deal(account, Deal((first, second, dealer)))
    if "discard" not in whole.unknown:
        _check_supplier(deal, whole)
        if account.take is not None:
            check_take(account.take, deal.stock, whole.discard or deal.stock)
    return deal, whole


def _of_whole_deal(account: WrittenGame, deal: Deal) -> Inferred:
    if account.stock is not None:
        deal.check_stock(account.stock)
    if account.take and not deal.is_ending:
        check_take(account.take, deal.stock)
    lacks_discard = account.take is not None and account.discard is None
    if not lacks_discard and account.unknown.isdisjoint(("call", "give", "discard")):
        return deal, account
    played = players_of(account.play, account.opening_leader)
    exchange = (account.call, account.give, account.take, account.discard, account.stock)
    if not any(exchange) and all(card in deal.hand(seat) for seat, card in played):
        is_unknown = account.terms.exchanges and not deal.is_ending
        return deal, _without_exchange(account, is_unknown=is_unknown)
    return _from_play(account if deal.is_ending else replace(account, stock=deal.stock))


def _without_exchange(account: WrittenGame, *, is_unknown: bool) -> WrittenGame:
    unknown = frozenset(["discard"] if is_unknown else [])
    return replace(account, call=None, give=None, discard=None, unknown=unknown)


def _but_for_one_hand(account: WrittenGame) -> Inferred | None:
    """Two hands and the stock leave the third, and no play is needed to show it."""
    is_played_out = len(account.play) == len(Seat) * HAND_SIZE
    if account.stock is None or account.hands.count(None) > 1 or is_played_out:
        return None
    rest = Hand(set(PACK).difference(account.stock, *filter(None, account.hands)))
    first, second, dealer = (rest if hand is None else hand for hand in account.hands)
    hands = first, second, dealer
    return _of_whole_deal(replace(account, hands=hands), Deal(hands))


def _check_hands(account: WrittenGame) -> None:
    refuse_repeats(card for hand in (*account.hands, account.stock) for card in hand or ())
    is_full = account.stock or account.discard or len(account.play) > len(Seat) * (HAND_SIZE - 1)
    size = HAND_SIZE if is_full else min(account.tricks, HAND_SIZE)
    for seat, hand in zip(SEATS, account.hands, strict=True):
        if hand is not None:
            check_size(seat, hand, size)
    if account.stock is not None:
        check_size(msg("the stock"), account.stock, STOCK_SIZE)


def _from_play(told: WrittenGame) -> Inferred:
    if not told.play and None in told.hands:
        raise IllegalError(
            msg(
                "{seat}'s hand is missing: give first, second and dealer, or the whole play.",
                seat=SEATS[told.hands.index(None)],
            )
        )
    if told.tricks < HAND_SIZE or not told.terms.exchanges:
        cards, told = _place_cards(told)
        return _deal_of(cards), replace(told, unknown=frozenset())
    cards, account = _place_cards(_with_call_and_give(told))
    warnings = (*account.warnings, *_inferences(told, account))
    stock = account.stock or _stock_shown_by_hand(account, cards)
    noted = replace(account, warnings=warnings)
    if stock is None or not _is_call_known(account, stock):
        return _deal_of(cards), _without_exchange(noted, is_unknown=True)
    if stock == cards[None] and not (account.discard or account.called):
        return _deal_of(cards), _without_exchange(noted, is_unknown=account.terms.is_blind)
    if not (account.stock or account.discard):
        warnings += (msg("the stock is not given, and is taken to be {cards}.", cards=stock),)
    whole = replace(account, discard=cards[None], unknown=frozenset(), warnings=warnings)
    return _as_dealt(account, cards, stock), whole


def _deal_of(cards: dict[Holder, Hand]) -> Deal:
    return Deal((cards[Seat.FIRST], cards[Seat.SECOND], cards[Seat.DEALER]))


def _with_call_and_give(account: WrittenGame) -> WrittenGame:
    """Infer the call and the give from the cards that changed hands between deal and play."""
    if not account.terms.may_call or (account.call and not account.called):
        return account
    played = {card: seat for seat, card in players_of(account.play, account.opening_leader)}
    his = {card for card, seat in played.items() if seat is account.soloist}
    is_played_out = len(played) == len(Seat) * HAND_SIZE
    his.update(set(PACK).difference(played) if is_played_out else account.discard or ())
    allies = {seat: account.hands[seat.place] for seat in Seat if seat is not account.soloist}
    dealt, theirs = account.hands[account.soloist.place], set(played) - his
    calls = his & {card for hand in allies.values() for card in hand or ()}
    gives = theirs & {*(dealt or ()), *(account.stock or ())}
    gives |= {card for card in theirs if card not in (allies[played[card]] or PACK)}
    if dealt and account.stock:
        calls |= his.difference(dealt, account.stock)
    if account.terms.is_blind:
        calls = {card for card in calls if card.rank in (Rank.THREE, Rank.TWO)}
    return replace(account, call=account.call or _only(calls), give=account.give or _only(gives))


def _only(cards: set[Card]) -> Card | None:
    return next(iter(cards)) if len(cards) == 1 else None


def _inferences(told: WrittenGame, account: WrittenGame) -> Iterator[Message]:
    if account.call != told.call and "call" not in told.unknown:
        yield msg("{card} changed hands, and is taken to be the call.", card=account.call)
    if account.give != told.give and "give" not in told.unknown:
        yield msg("{card} changed hands, and is taken to be the give.", card=account.give)


def _sixteen(account: WrittenGame, cards: dict[Holder, Hand]) -> Hand:
    """The soloist's sixteen cards before any call: those dealt to him, and the stock."""
    held = cards[account.soloist].plus(*cards[None])
    return (
        held.plus(account.give).without(account.called) if account.give and account.called else held
    )


def _stock_shown_by_hand(account: WrittenGame, cards: dict[Holder, Hand]) -> Hand | None:
    if not (dealt := account.hands[account.soloist.place]):
        return None
    stock = _sixteen(account, cards).without(*dealt)
    return stock if len(stock) == STOCK_SIZE else None


def _is_call_known(account: WrittenGame, stock: Hand) -> bool:
    if not account.terms.may_call:
        return True
    if account.called:
        return account.give is not None or account.called in stock
    sees_all = account.hands[account.soloist.place] or account.hands.count(None) == 1
    has_no_call = account.call or sees_all or (account.discard and "call" not in account.unknown)
    return account.give is None and bool(has_no_call)


def _as_dealt(account: WrittenGame, cards: dict[Holder, Hand], stock: Hand) -> Deal:
    dealt = {**cards, account.soloist: _sixteen(account, cards).without(*stock)}
    for seat in Seat:
        if account.called and account.give and account.give in cards[seat]:
            dealt[seat] = cards[seat].without(account.give).plus(account.called)
    deal = _deal_of(dealt)
    deal.check_stock(stock)
    return deal


def _check_supplier(deal: Deal, account: WrittenGame) -> None:
    if account.supplier is None:
        return
    if account.called is None:
        raise IllegalError(
            msg("it is said where the called card was, but not which card was called.")
        ).mended_by(Remedy.add("call"), Remedy.drop("from"))
    check_source(account.called, account.supplier, [deal.holder(account.called) or STOCK])


def _place_cards(account: WrittenGame) -> tuple[dict[Holder, Hand], WrittenGame]:
    """Find where each card lay at the first lead, by elimination.

    If that is in doubt, raise an error, or where a guess is allowed note it in the account.
    """
    places = {card: _possible_places(account, card) for card in PACK}
    _follow_play(account, places)
    if lost := [card for card in PACK if not places[card]]:
        raise IllegalError(
            msg(
                "the hands, the stock and the exchange do not agree on {cards}: "
                "give the hands as they were dealt.",
                cards=lost,
            )
        )
    room: dict[Holder, int] = dict.fromkeys(SEATS, account.tricks)
    room[None] = len(PACK) - len(Seat) * account.tricks
    unplaced = _narrow_down(places, room)
    if unplaced and account.may_guess and len(account.play) >= _LEAST_PLAYED_FOR_A_GUESS:
        guessed = tuple(seat for seat in Seat if any(seat in places[card] for card in unplaced))
        warning = msg(
            "the play stops before it shows who held {cards}, so that is guessed. What a card "
            "cost with all cards seen may depend on the guess.",
            cards=unplaced,
        )
        account = replace(account, guessed=guessed, warnings=(*account.warnings, warning))
        places = _one_layout(places, room)
    elif unplaced:
        raise AmbiguousError(
            plural(
                "the play does not settle the deal: {count} card is still unplaced ({cards}). "
                "Give the rest of the play, or the other hands.",
                "the play does not settle the deal: {count} cards are still unplaced ({cards}). "
                "Give the rest of the play, or the other hands.",
                len(unplaced),
                cards=unplaced,
            )
        )
    return {place: Hand(card for card in PACK if place in places[card]) for place in room}, account


def _narrow_down(places: dict[Card, set[Holder]], room: dict[Holder, int]) -> Hand:
    """Eliminate places until no more can be, and return the cards that are still in doubt."""
    while any([_eliminate(places, place, size) for place, size in room.items()]):  # noqa: C419
        pass
    return Hand(card for card in PACK if len(places[card]) > 1)


def _one_layout(
    places: dict[Card, set[Holder]], room: dict[Holder, int]
) -> dict[Card, set[Holder]]:
    """Settle every card in doubt on one of its places, by a depth-first search."""
    if not (unplaced := _narrow_down(places, room)):
        return places
    *others, last = (places | {unplaced[0]: {at}} for at in room if at in places[unplaced[0]])
    for tried in others:
        with suppress(IllegalError):
            return _one_layout(tried, room)
    return _one_layout(last, room)


def _possible_places(account: WrittenGame, card: Card) -> set[Holder]:
    """Where a card may have been at the first lead, whatever was played."""
    soloist, allies = account.soloist, set(SEATS) - {account.soloist}
    dealt = _possible_origins(account, card)
    if account.tricks < HAND_SIZE or not account.terms.exchanges:
        return dealt
    places: set[Holder] = {*(dealt & allies)} if card != account.call else set()
    is_his = bool(dealt - allies)
    if (is_his or card == account.call) and card != account.give:
        places |= {soloist, None}
    may_be_given = soloist in dealt or (is_his and not account.terms.is_blind)
    if may_be_given and card != account.call and account.give in (card, None):
        places = places | _suppliers(account) if account.give is None else _suppliers(account)
    if account.discard is not None:
        places = places & {None} if card in account.discard else places - {None}
    if (
        account.take is not None
        and account.terms.is_blind
        and card in (account.stock or account.take)
    ):
        places &= {soloist} if card in account.take else {None}
    return places


def _possible_origins(account: WrittenGame, card: Card) -> set[Holder]:
    """The seats to which a card may have been dealt, with None for the stock."""
    written = dict(zip((*SEATS, None), (*account.hands, account.stock), strict=True))
    holders = {place for place, hand in written.items() if hand and card in hand}
    return holders or {place for place, hand in written.items() if hand is None}


def _suppliers(account: WrittenGame) -> set[Holder]:
    """The allies who may have answered a call, and so hold the give."""
    allies: set[Holder] = {seat for seat in Seat if seat is not account.soloist}
    if account.called:
        allies &= _possible_origins(account, account.called)
    elif account.call or not account.terms.may_call or not account.give:
        return set()
    return allies & {Seat(account.supplier)} if account.supplier in SEATS else allies


def _follow_play(account: WrittenGame, places: dict[Card, set[Holder]]) -> None:
    if extra := account.play[len(Seat) * account.tricks :]:
        raise IllegalError(msg("{card} cannot be played: the last trick is over.", card=extra[0]))
    for turn, (seat, card) in enumerate(players_of(account.play, account.opening_leader)):
        values = {"trick": turn // len(Seat) + 1, "seat": seat, "card": card}
        if card in account.play[:turn]:
            raise IllegalError(msg("trick {trick}: {card} is played a second time.", **values))
        if places[card] and seat not in places[card]:
            raise IllegalError(
                msg("trick {trick}: {seat} is to play and cannot hold {card}.", **values)
            ).mended_by(Remedy.change("play"), Remedy.change("soloist"))
        places[card] &= {seat}
    for seat, suit in voids(account.play, account.opening_leader):
        for card in Hand(PACK).of_suit(suit):
            # If only this seat can hold the card, he revoked, and playing through reports it.
            places[card] = places[card] - {seat} or places[card]


def _eliminate(places: dict[Card, set[Holder]], place: Holder, size: int) -> bool:
    """One step of elimination. Returns whether it narrowed down where any card may be.

    A hand that is full can hold no doubtful card, and one that needs them all must hold them.
    """
    possible = [card for card in PACK if place in places[card]]
    doubtful = [card for card in possible if len(places[card]) > 1]
    sure = len(possible) - len(doubtful)
    if sure > size or len(possible) < size:
        raise IllegalError(
            msg(
                "the hands, the exchange and the play do not fit: they leave {cards} to {place}, "
                "which is not {size} cards.",
                cards=[card for card in possible if sure <= size or card not in doubtful],
                place=place or msg("the discard"),
                size=size,
            )
        )
    if size not in (sure, len(possible)):
        return False
    for card in doubtful:
        places[card] = places[card] - {place} if sure == size else {place}
    return bool(doubtful)
