"""The bot's call, give, put-out, take and discard: those that leave the hand of most `Worth`."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

from calabresella.bot.layouts import bits, cards_of
from calabresella.bot.worth import Worth
from calabresella.game import PACK, Card, Contract, Hand, Suit
from calabresella.game.observation import Observation
from calabresella.game.rules import STOCK_SIZE

_SPARE = 8
"""Only so many of the least useful cards are thought of as cards to part with."""
_ROUNDS = ((5, 16), (40, 1))
"""Put-outs are tried on so many stocks, and so many go on."""


def worth_for(seen: Observation, contract: Contract | None = None) -> Worth:
    """With this seat as the soloist, in `contract` or else in the one that is being played."""
    leader = seen.rules.opening_leader(seen.seat, contract or seen.contract)
    return Worth(seen.rules, leader is seen.seat)


def choose_call(seen: Observation) -> Card:
    worth, dealt = worth_for(seen), bits(seen.dealt)
    allowed = seen.terms.callable_cards(seen.dealt)
    highest = [cards[0] for suit in Suit if (cards := allowed.of_suit(suit))]

    def promise(call: Card) -> float:
        return max(worth(dealt ^ give | bits([call]), 0) for give in _singly(dealt))

    return max(highest, key=promise)


def choose_give(seen: Observation) -> Card:
    worth, hand = worth_for(seen), bits(seen.hand)
    gives = [give for give in _spare(worth, hand) if give & bits(seen.exchange_rules.gives)]

    def promise(give: int) -> float:
        if seen.terms.is_blind:
            return worth(hand ^ give, 0)
        rest = hand ^ give
        return max(worth(rest ^ out, out) for out in _sets(_spare(worth, rest), STOCK_SIZE))

    return cards_of(max(gives, key=promise))[0]


def choose_put_out(seen: Observation, rng: Random) -> Hand:
    """Blind: the cards whose loss is best made good, on average, by the stocks that may come."""
    worth, hand = worth_for(seen), bits(seen.hand)
    in_stock = bits([seen.call] if seen.call and not seen.supplier else [])
    unseen = _singly(bits(PACK) & ~hand & ~bits(seen.dealt) & ~in_stock)
    spare = _spare(worth, hand)
    totals = {out: 0.0 for size in range(1, STOCK_SIZE + 1) for out in _sets(spare, size)}
    for stocks, going_on in _ROUNDS:
        for _ in range(stocks):
            stock = _singly(in_stock) + rng.sample(unseen, STOCK_SIZE - bool(in_stock))
            for out in totals:
                totals[out] += _best_take(worth, hand ^ out, out, stock)[0]
        totals = dict(sorted(totals.items(), key=lambda item: -item[1])[:going_on])
    return cards_of(next(iter(totals)))


def choose_take(seen: Observation) -> Hand:
    stock, out = _singly(bits(seen.stock or ())), bits(seen.put_out or ())
    return cards_of(_best_take(worth_for(seen), bits(seen.hand), out, stock)[1])


def choose_discard(seen: Observation) -> Hand:
    worth, hand = worth_for(seen), bits(seen.hand)
    discards = _sets(_singly(hand), STOCK_SIZE)
    return cards_of(max(discards, key=lambda out: worth(hand ^ out, out)))


def _best_take(worth: Worth, kept: int, out: int, stock: list[int]) -> tuple[float, int]:
    left = out | sum(stock)
    return max((worth(kept | take, left ^ take), take) for take in _sets(stock, out.bit_count()))


def _spare(worth: Worth, hand: int) -> list[int]:
    return sorted(_singly(hand), key=lambda card: -worth(hand ^ card, card))[:_SPARE]


def _sets(cards: Iterable[int], size: int) -> Iterator[int]:
    return map(sum, combinations(cards, size))


def _singly(cards: int) -> list[int]:
    return [1 << card.order for card in cards_of(cards)]
