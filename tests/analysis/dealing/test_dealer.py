from collections import Counter
from itertools import combinations, islice
from math import comb, sqrt
from random import Random

import pytest

from calabresella.analysis.dealing import Constraints, Dealer, Place, random_deals
from calabresella.analysis.dealing.dealer import CountedDeals
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    Card,
    Deal,
    IllegalError,
    Rank,
    Seat,
    Suit,
    parse_cards,
    parse_hand,
)

# Eight cards are left: two for each place, so 2,520 deals.
FIXED = {
    "first": "A7.K54.2QJ.65",
    "second": "K6.A7.K76.3K4",
    "dealer": "QJ.2QJ.A5.2QJ",
    "stock": ".6..7",
}
FREE = parse_cards("S3 S2 S5 S4 H3 D3 D4 CA")


def is_even(counts, expected):
    """Pearson's test. A fair sampler fails it about once in 30,000 seeds."""
    assert set(counts) <= set(expected)
    chi_squared = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    freedom = len(expected) - 1
    spread = 2 / (9 * freedom)
    return ((chi_squared / freedom) ** (1 / 3) - (1 - spread)) / sqrt(spread) < 4


def length(hand, suit):
    return len(hand.of_suit(suit))


def threes(hand):
    return sum(card.rank is Rank.THREE for card in hand)


def small_deals():
    first, second, dealer = (parse_hand(FIXED[seat]) for seat in Seat)
    for a in combinations(FREE, 2):
        for b in combinations([card for card in FREE if card not in a], 2):
            for c in combinations([card for card in FREE if card not in a + b], 2):
                yield Deal((first.plus(*a), second.plus(*b), dealer.plus(*c)))


def meets_small_limits(deal):
    first, second, _ = deal.hands
    return (
        length(first, Suit.SPADES) >= 3
        and BRITANNICA.points.of(second) in (11, 12)
        and threes(deal.stock) == 1
    )


def small_constraints():
    limits = {"first": "spades=3+", "second": "points=11-12", "dealer": "", "stock": "threes=1"}
    return Constraints.parse({place: f"{FIXED[place]} {limits[place]}" for place in Place})


def test_the_test_of_uniformity_notices_a_slight_bias():
    counts = Counter(Random(0).choices(range(40), [1.3] * 4 + [1] * 36, k=10_000))
    assert not is_even(counts, dict.fromkeys(range(40), 250))


def test_every_card_is_as_likely_in_one_place_as_its_size_says():
    counts = Counter(
        (card, deal.holder(card) or "stock") for deal in random_deals(4000, seed=1) for card in PACK
    )
    assert is_even(counts, {(card, place): 100 * place.size() for card in PACK for place in Place})


def test_every_deal_that_meets_the_constraints_is_equally_likely():
    possible = list(filter(meets_small_limits, small_deals()))
    dealer, rng = Dealer(small_constraints()), Random(1)
    counts = Counter(dealer.deal(rng) for _ in range(10 * len(possible)))
    assert len(possible) > 200
    assert is_even(counts, dict.fromkeys(possible, 10))


def test_counting_alone_favours_no_deal():
    possible = [deal.hands for deal in small_deals() if meets_small_limits(deal)]
    constraints, rng = small_constraints(), Random(2)
    layouts = CountedDeals(constraints, constraints.limits)
    draws = (layouts.draw(rng) for _ in range(20 * len(possible)))
    counts = Counter(tuple(tuple(sorted(cards[seat])) for seat in Seat) for cards in draws)
    assert is_even(counts, dict.fromkeys(possible, 20))


def test_rare_suit_lengths_come_in_their_true_proportions():
    deals = random_deals(5000, seed=3, second="hearts=6-8")
    counts = Counter(length(deal.hands[1], Suit.HEARTS) for deal in deals)
    ways = {number: comb(10, number) * comb(30, 12 - number) for number in (6, 7, 8)}
    assert is_even(counts, {number: 5000 * ways[number] / sum(ways.values()) for number in ways})


def test_constraints_too_rare_for_trial_and_error_are_met():
    constraints = {"first": "spades=9 threes=4", "second": "hearts=9", "dealer": "D2 diamonds=8+"}
    for deal in random_deals(20, seed=4, **constraints):
        first, second, dealer = deal.hands
        assert (length(first, Suit.SPADES), threes(first), length(second, Suit.HEARTS)) == (9, 4, 9)
        assert Card.D2 in dealer
        assert length(dealer, Suit.DIAMONDS) >= 8


def test_points_are_those_of_the_rules():
    for deal in random_deals(5, seed=5, first="points=15", rules=FOSTER):
        assert FOSTER.points.of(deal.hands[0]) == 15


def test_the_seed_decides_the_deals_and_more_begin_with_the_same():
    deals = list(random_deals(5, seed=6, first="threes=3"))
    assert deals == list(islice(random_deals(9, seed=6, first="threes=3"), 5))
    assert set(deals).isdisjoint(random_deals(5, seed=7, first="threes=3"))


@pytest.mark.parametrize(
    ("constraints", "named"),
    [
        ({"first": "spades=11"}, "first has spades=11"),
        ({"first": "spades=7 hearts=6"}, "first has spades=7 hearts=6"),
        ({"first": "spades=10 threes=4"}, "first has spades=10 threes=4"),
        ({"first": "S3 threes=0"}, "first has ♠3 threes=0"),
        ({"stock": "points=13"}, "the stock has points=13"),
        ({"first": "threes=3 clubs=2", "dealer": "threes=2"}, "threes=3 and dealer has threes=2."),
        (dict.fromkeys(Seat, "points=11+"), "32 points"),
        (dict.fromkeys(Seat, "spades<=1"), "second has spades<=1"),
        ({"first": "spades=10", "second": "threes=4"}, "spades=10 and second has threes=4"),
    ],
)
def test_impossible_constraints_are_refused_by_naming_the_contradiction(constraints, named):
    with pytest.raises(IllegalError, match="it is impossible") as refusal:
        random_deals(**constraints)
    assert named in str(refusal.value)


def test_constraints_that_cannot_be_counted_or_met_by_chance_are_not_called_proved(monkeypatch):
    monkeypatch.setattr("calabresella.analysis.dealing.dealer._MOST_STEPS", 3)
    monkeypatch.setattr("calabresella.analysis.dealing.dealer._LAST_TRIALS", 100)
    with pytest.raises(IllegalError, match="impossible or very rare"):
        random_deals(first="spades=10")


def shape(hand):
    return sorted((length(hand, suit) for suit in Suit), reverse=True)


@pytest.mark.parametrize(
    ("limit", "holds"),
    [
        ("shape=4332", lambda hand: shape(hand) == [4, 3, 3, 2]),
        ("shape=0-1-10-1", lambda hand: shape(hand) == [10, 1, 1, 0]),
        ("shape=66 S3", lambda hand: shape(hand) == [6, 6, 0, 0] and Card.S3 in hand),
        ("longest>=9 threes=3", lambda hand: shape(hand)[0] >= 9 and threes(hand) == 3),
        ("shortest=3", lambda hand: shape(hand) == [3, 3, 3, 3]),
        ("34xx...", lambda hand: sum(c.rank >= Rank.SEVEN for c in hand.of_suit(Suit.SPADES)) > 2),
    ],
)
def test_shapes_and_small_cards(limit, holds):
    assert all(holds(deal.hands[0]) for deal in random_deals(10, seed=1, first=limit))


def test_every_long_suit_is_as_likely_as_it_should_be():
    """With ♠3 given, nine cards of a suit are spades far more often than of another."""
    ways = [comb(9, 8) * comb(30, 3), *[comb(10, 9) * comb(29, 2)] * 3]
    deals = random_deals(800, seed=1, first="S3 longest=9")
    counts = Counter(max(Suit, key=lambda suit: length(deal.hands[0], suit)) for deal in deals)
    assert is_even(counts, {suit: 800 * ways[suit] / sum(ways) for suit in Suit})


def test_fewer_tricks_give_endings():
    for deal in random_deals(5, seed=1, tricks=4, dealer="S3 shape=31"):
        assert [len(hand) for hand in deal.hands] == [4, 4, 4]
        assert shape(deal.hands[2]) == [3, 1, 0, 0]


@pytest.mark.parametrize(
    ("constraints", "words"),
    [
        ({"first": "shape=4333"}, "not a shape of 12 cards"),
        ({"first": "shape=4332 spades=5"}, "impossible"),
        ({"first": "longest<=2"}, "impossible"),
        ({"first": "xxx...", "second": "xx..."}, "impossible.*first.*♠xxx.*second"),
        ({"tricks": 3, "stock": "S3"}, "no stock"),
    ],
)
def test_a_shape_or_an_ending_that_cannot_be_is_refused(constraints, words):
    with pytest.raises(ValueError, match=words):
        random_deals(**constraints)
