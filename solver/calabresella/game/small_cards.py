"""Half-remembered hands and plays, in which x stands for a small card."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import TypeVar

from calabresella.game.cards import Card, Rank, Suit
from calabresella.game.errors import IllegalError
from calabresella.game.hand import Hand
from calabresella.game.known import Blanks, Known
from calabresella.game.notation import split_hands
from calabresella.game.position import players_of, trick_winner
from calabresella.game.seats import Seat
from calabresella.game.settling import is_legal
from calabresella.game.spelling import Pack, parse_remembered
from calabresella.text import Message, msg

Remembered = Sequence[Card | Suit]
Written = TypeVar("Written", bound=Known)

_SMALL_RANKS = (Rank.FOUR, Rank.FIVE, Rank.SIX, Rank.SEVEN)
_MOST_PLAYS = 200
_MOST_STEPS = 20_000


def fill_small_cards(text: str, pack: Pack = Pack.FRENCH) -> tuple[str, Hand]:
    """The hands with each x made the lowest free card of its suit, and the cards so chosen."""
    if "x" not in text.lower():
        return text, Hand()
    hands = [parse_remembered(part, pack) for part in split_hands(text)]
    filled = _filled(hands, {})
    return " ".join(map(str, filled)), Hand(set().union(*filled) - _named(*hands))


def name_small_cards(
    known: Written, hands: Sequence[Remembered | None], play: Remembered
) -> tuple[Written, Hand]:
    """`known` with these hands, stock and play, and the cards that were chosen for each x.

    They are the lowest that make the game legal. If none do, its error is for the caller to meet.
    """
    known = _with_hands(known, hands, {})
    plays = [*islice(_Namer(known, hands, play).plays(), _MOST_PLAYS)]
    lowest = tuple(_lowest(play, _named(play)))
    tries = [replace(known, play=named) for named in plays or [lowest]]
    fits = (each for game in tries for each in _fillings(game, hands) if is_legal(each))
    game = next(fits, None) or _fillings(tries[0], hands)[-1]
    chosen = {card for hand in (*game.hands, game.stock) for card in hand or ()} - _named(*hands)
    placed = _named(*hands, known.take) | {known.call if known.holder else None}
    blanks = Blanks(
        in_hands=Hand(card for suit in Suit for card in small_cards(suit, placed)),
        in_play=Hand(set(game.play) - _named(play)),
        has_all_hands=None not in hands[: len(Seat)],
        has_stock=hands[-1] is not None,
    )
    return replace(game, blanks=blanks), Hand(chosen.union(blanks.in_play))


class _Namer:
    """Tries the small cards for each x of a play, as far as their players could hold them."""

    def __init__(self, known: Known, hands: Sequence[Remembered | None], play: Remembered) -> None:
        self._known, self._hands, self._play = known, hands, play
        self._owners = {card: seat for seat in Seat for card in _named(hands[seat.place])}
        self._barred = _named(play, known.discard)
        self._steps = count()

    def plays(self) -> Iterator[tuple[Card, ...]]:
        return self._after((), self._known.opening_leader)

    def _after(self, played: tuple[Card, ...], leader: Seat) -> Iterator[tuple[Card, ...]]:
        turn = len(played) % len(Seat)
        if played and not turn:
            leader = trick_winner(played[-len(Seat) :], leader)
        if len(played) == len(self._play):
            yield played
        elif next(self._steps) < _MOST_STEPS:
            card, seat = self._play[len(played)], leader.after(turn)
            cards = (
                [card] if isinstance(card, Card) else small_cards(card, {*self._barred, *played})
            )
            for each in cards:
                if self._may_play(seat, each, played):
                    yield from self._after((*played, each), leader)

    def _may_play(self, seat: Seat, card: Card, played: tuple[Card, ...]) -> bool:
        known, hand = self._known, self._hands[seat.place]
        turns = [*players_of(played, known.opening_leader)]
        for turn, (player, earlier) in enumerate(turns):
            led = played[turn - turn % len(Seat)].suit
            if player is seat and led is card.suit and earlier.suit is not led:
                return False
        if card in (known.call, known.give):
            return (seat is known.soloist) == (card == known.call)
        may_have_moved = hand is None or None in self._hands[: len(Seat)]
        if card in self._owners:
            is_unsaid = may_have_moved and not (known.call and known.give)
            return self._owners[card] is seat or (is_unsaid and card in self._barred)
        if card in _named(*self._hands[len(Seat) :]):
            return seat is known.soloist
        if hand is None or (seat is known.soloist and (known.discard or may_have_moved)):
            return True
        unnamed = Counter(c.suit for s, c in turns if s is seat and c not in (*hand, known.give))
        return unnamed[card.suit] < hand.count(card.suit) or card in self._barred


def _fillings(known: Written, hands: Sequence[Remembered | None]) -> list[Written]:
    """With the lowest cards, and then with those that the game itself shows."""
    seen = {card: seat for seat, card in players_of(known.play, known.opening_leader)}
    seen |= dict.fromkeys(filter(None, [known.give, *(known.discard or ())]), known.soloist)
    seen = {card: seat for card, seat in seen.items() if card != known.call}
    try:
        return [known, _with_hands(known, hands, seen)]
    except IllegalError:
        return [known]


def _with_hands(
    known: Written, hands: Sequence[Remembered | None], seen: Mapping[Card, Seat]
) -> Written:
    filled = _filled([hand or () for hand in hands], seen)
    first, second, dealer, stock = (
        None if hand is None else cards for hand, cards in zip(hands, filled, strict=True)
    )
    return replace(known, hands=(first, second, dealer), stock=stock)


def _filled(remembered: Sequence[Remembered], seen: Mapping[Card, Seat]) -> list[Hand]:
    """A small card that was `seen` with a player is one of his, or else it came from the stock."""
    hands, named = [list(hand) for hand in remembered], _named(*remembered)
    for card, seat in seen.items():
        if card.rank in _SMALL_RANKS and card not in named:
            _place(card, [hands[seat.place], *hands[len(Seat) :]] if hands[seat.place] else [])
    used = named.union(seen)
    return [Hand(_lowest(hand, used)) for hand in hands]


def _place(card: Card, hands: list[list[Card | Suit]]) -> None:
    for hand in hands:
        if card.suit in hand:
            hand[hand.index(card.suit)] = card
            return


def _named(*lists: Remembered | None) -> set[Card]:
    return {card for cards in lists for card in cards or () if isinstance(card, Card)}


def small_cards(suit: Suit, used: Container[object]) -> list[Card]:
    """The small cards of a suit that are not `used`, lowest first."""
    return [card for rank in _SMALL_RANKS if (card := Card.of(suit, rank)) not in used]


def _lowest(cards: Remembered, used: set[Card]) -> Iterator[Card]:
    """The cards with the lowest free one for each x, which is added to `used`."""
    for card in cards:
        if isinstance(card, Card):
            yield card
        elif free := small_cards(card, used):
            used.add(free[0])
            yield free[0]
        else:
            raise IllegalError(_too_many(card))


def _too_many(suit: Suit) -> Message:
    return msg("there is one x too many in {suit}: only the 7, 6, 5 and 4 are small.", suit=suit)
