"""Half-remembered hands and plays, in which x stands for a small card."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import TypeVar

from calabresella.game.cards import Card, Hand, Rank, Suit, refuse_repeats
from calabresella.game.deal_inference import infer_deal
from calabresella.game.details import Blanks, WrittenGame
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import Exchange
from calabresella.game.notation.cards import Pack, parse_remembered
from calabresella.game.notation.deals import split_hands
from calabresella.game.position import players_of, trick_winner, voids
from calabresella.game.seats import Seat
from calabresella.text import msg

Written = TypeVar("Written", bound=WrittenGame)
Remembered = Sequence[Card | Suit]

_SMALL_RANKS = (Rank.FOUR, Rank.FIVE, Rank.SIX, Rank.SEVEN)
_MOST_PLAYS = 200
_MOST_STEPS = 20_000


def fill_small_cards(text: str, pack: Pack = Pack.FRENCH) -> tuple[str, Hand]:
    """Replace each x in the hands by its suit's lowest free card. Also return the cards chosen."""
    if "x" not in text.lower():
        return text, Hand()
    hands = [parse_remembered(part, pack) for part in split_hands(text)]
    filled = _filled(hands, {})
    return " ".join(map(str, filled)), Hand(set().union(*filled) - _named(*hands))


def with_cards(account: Written, hands: Sequence[Remembered | None], play: Remembered) -> Written:
    """Give the account these three hands, stock and play, with a card chosen for each x.

    The cards chosen are the lowest that make the game legal. If none do, the lowest are used,
    and the error comes when the game is played through.
    """
    for hand in hands:
        refuse_repeats(card for card in hand or () if isinstance(card, Card))
    account = _with_hands(account, hands, {})
    if all(isinstance(card, Card) for cards in (*hands, play) for card in cards or ()):
        return replace(account, play=tuple(_lowest(play, set())))
    plays = [*islice(_plays(account, hands, play), _MOST_PLAYS)]
    lowest = tuple(_lowest(play, _named(play)))
    tries = [replace(account, play=named) for named in plays or [lowest]]
    fits = (each for game in tries for each in _fillings(game, hands) if _is_legal(each))
    game = next(fits, None) or _fillings(tries[0], hands)[-1]
    chosen = {card for hand in (*game.hands, game.stock) for card in hand or ()} - _named(*hands)
    placed = _named(*hands, account.take) | {account.call if account.supplier else None}
    blanks = Blanks(
        in_hands=Hand(card for suit in Suit for card in small_cards(suit, placed)),
        in_play=Hand(set(game.play) - _named(play)),
        has_all_hands=None not in hands[: len(Seat)],
        has_stock=hands[-1] is not None,
    )
    return replace(game, blanks=blanks, filled=Hand(chosen.union(blanks.in_play)))


def _is_legal(account: WrittenGame) -> bool:
    try:
        deal, game = infer_deal(account)
        exchange = Exchange(game.discard, game.called, game.give) if game.discard else None
        deal.start(
            game.soloist, exchange, rules=game.rules, contract=game.contract, leader=game.leader
        ).play(game.play)
    except ValueError:
        return False
    return True


def _plays(
    account: WrittenGame, hands: Sequence[Remembered | None], play: Remembered
) -> Iterator[tuple[Card, ...]]:
    """Search depth first for the small cards that each x of a play could stand for."""
    owners = {card: seat for seat in Seat for card in _named(hands[seat.place])}
    barred, steps = _named(play, account.discard), count()

    def after(played: tuple[Card, ...], leader: Seat) -> Iterator[tuple[Card, ...]]:
        turn = len(played) % len(Seat)
        if played and not turn:
            leader = trick_winner(played[-len(Seat) :], leader)
        if len(played) == len(play):
            yield played
        elif next(steps) < _MOST_STEPS:
            card = play[len(played)]
            for each in [card] if isinstance(card, Card) else small_cards(card, {*barred, *played}):
                if may_play(leader.after(turn), each, played):
                    yield from after((*played, each), leader)

    def may_play(seat: Seat, card: Card, played: tuple[Card, ...]) -> bool:
        hand = hands[seat.place]
        if (seat, card.suit) in voids(played, account.opening_leader):
            return False
        if card in (account.call, account.give):
            return (seat is account.soloist) == (card == account.call)
        may_have_moved = hand is None or None in hands[: len(Seat)]
        if card in owners:
            is_unsaid = may_have_moved and not (account.call and account.give)
            return owners[card] is seat or (is_unsaid and card in barred)
        if card in _named(*hands[len(Seat) :]):
            return seat is account.soloist
        if hand is None or (seat is account.soloist and (account.discard or may_have_moved)):
            return True
        turns = players_of(played, account.opening_leader)
        unnamed = Counter(c.suit for s, c in turns if s is seat and c not in (*hand, account.give))
        return unnamed[card.suit] < hand.count(card.suit) or card in barred

    return after((), account.opening_leader)


def _fillings(account: Written, hands: Sequence[Remembered | None]) -> list[Written]:
    """Two ways to fill each x of the hands: with the lowest cards, and with those played."""
    seen = {card: seat for seat, card in players_of(account.play, account.opening_leader)}
    seen |= dict.fromkeys(filter(None, [account.give, *(account.discard or ())]), account.soloist)
    seen = {card: seat for card, seat in seen.items() if card != account.call}
    try:
        return [account, _with_hands(account, hands, seen)]
    except IllegalError:
        return [account]


def _with_hands(
    account: Written, hands: Sequence[Remembered | None], seen: Mapping[Card, Seat]
) -> Written:
    filled = _filled([hand or () for hand in hands], seen)
    first, second, dealer, stock = (
        None if hand is None else cards for hand, cards in zip(hands, filled, strict=True)
    )
    return replace(account, hands=(first, second, dealer), stock=stock)


def _filled(remembered: Sequence[Remembered], seen: Mapping[Card, Seat]) -> list[Hand]:
    """Name each x in the hands, first with the small cards `seen` with that player."""
    hands, named = [list(hand) for hand in remembered], _named(*remembered)
    for card, seat in seen.items():
        if card.rank in _SMALL_RANKS and card not in named and hands[seat.place]:
            # The card takes the place of an x in the player's hand, or else of one in the stock.
            for hand in (hands[seat.place], *hands[len(Seat) :]):
                if card.suit in hand:
                    hand[hand.index(card.suit)] = card
                    break
    used = named.union(seen)
    return [Hand(_lowest(hand, used)) for hand in hands]


def _named(*lists: Remembered | None) -> set[Card]:
    return {card for cards in lists for card in cards or () if isinstance(card, Card)}


def small_cards(suit: Suit, used: Container[object]) -> list[Card]:
    """The small cards of a suit that are not `used`, lowest first."""
    return [card for rank in _SMALL_RANKS if (card := Card.of(suit, rank)) not in used]


def cards_for_x(suit: Suit, used: Container[object]) -> list[Card]:
    """Return the `small_cards` that an x may stand for, or raise an error if none is left."""
    if free := small_cards(suit, used):
        return free
    raise IllegalError(
        msg("there is one x too many in {suit}: only the 7, 6, 5 and 4 are small.", suit=suit)
    )


def _lowest(cards: Remembered, used: set[Card]) -> Iterator[Card]:
    """Yield the cards, with the lowest free small card for each x. Those are added to `used`."""
    for card in cards:
        if isinstance(card, Card):
            yield card
        else:
            used.add(lowest := cards_for_x(card, used)[0])
            yield lowest
