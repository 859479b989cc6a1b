from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import comb, sqrt
from random import Random

import pytest

from calabresella.bot.inferences import inferences
from calabresella.engine import PLACES, Layouts
from calabresella.engine.query import bits
from calabresella.game import (
    PACK,
    Account,
    Card,
    Deal,
    Hand,
    IllegalError,
    Record,
    Seat,
    parse_hand,
)
from tests.bot.games import GAMES, HOUSE_GAMES, cut, finished, seen_by


def told_by(seat, hand, **game):
    return Account.parse(f"{seat}: {hand}", **game).seen_by(seat)


def games_behind(record, hands, discard, seen):
    """Every way in which the cards could have been dealt to give these hands at the first lead."""
    soloist, supplier, call = record.soloist, seen.supplier, seen.call
    stock = seen.stock or discard
    for give in hands[supplier] if supplier else [None]:
        dealt = {**hands, soloist: hands[soloist].plus(*discard)}
        if give:
            dealt[soloist] = dealt[soloist].without(call).plus(give)
            dealt[supplier] = dealt[supplier].without(give).plus(call)
        dealt[soloist] = dealt[soloist].without(*stock)
        with suppress(IllegalError):
            deal = Deal(tuple(dealt[seat] for seat in Seat))
            yield replace(record, deal=deal, give=give, discard=record.discard and discard)


def looks_the_same(record, seen):
    with suppress(IllegalError):
        return seen_by(record, seen.seat) == seen
    return False


def by_brute_force(record, seen):
    one, other = seen.seat.after(1), seen.seat.after(2)
    played = {seat: [card for player, card in seen.plays if player is seat] for seat in Seat}
    rest = Hand(PACK).without(*seen.hand, *seen.play)
    for his in combinations(rest, 12 - len(played[one])):
        for hers in combinations(rest.without(*his), 12 - len(played[other])):
            now = {seen.seat: seen.hand, one: Hand(his), other: Hand(hers)}
            discard = rest.without(*his, *hers)
            hands = {seat: now[seat].plus(*played[seat]) for seat in Seat}
            if any(looks_the_same(g, seen) for g in games_behind(record, hands, discard, seen)):
                yield *(bits(now[seat]) for seat in Seat), bits(discard)


def assert_all_are_found(record):
    for seat in Seat:
        seen = seen_by(record, seat)
        assert sorted(Layouts(seen).all()) == sorted(by_brute_force(record, seen))


@pytest.mark.parametrize("game", GAMES)
def test_the_layouts_are_those_of_the_games_that_look_the_same(game):
    assert_all_are_found(cut(finished(game).record, 34))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_layouts_are_right_earlier_too(game):
    assert_all_are_found(cut(finished(game, 1).record, 33))


@pytest.mark.parametrize("game", GAMES | HOUSE_GAMES)
def test_the_true_layout_fits_at_every_card(game):
    record = finished(game).record
    for cards in range(0, 36, 5):
        position = cut(record, cards).position()
        layouts = Layouts(seen_by(cut(record, cards)))
        truth = (*map(bits, position.hands), bits(record.discarded))
        held = zip(PLACES, (*position.hands, record.discarded), strict=True)
        assert all(place in layouts.possible[card] for place, cards in held for card in cards)
        assert layouts.position(truth) == position


def test_one_stock_card_at_most_was_the_give():
    record = finished("chiamo").record
    assert record.give
    third = next(s for s in Seat if s not in (record.soloist, record.deal.holder(record.call)))
    # The supplier has 12 of the 23 free cards, or 11 and one of the four from the stock.
    supplied = comb(23, 12) + 4 * comb(23, 11)
    assert Layouts(seen_by(cut(record, 0), third)).count == supplied * comb(16, 4)


def test_a_call_of_a_two_places_the_threes():
    stock, take = parse_hand("..4.654"), parse_hand("..4.")
    seen = told_by(
        Seat.DEALER,
        parse_hand("KQJ.KQJ.KQJ.KQJ"),
        soloist=Seat.FIRST,
        call=Card.S2,
        stock=stock,
        take=take,
    )
    layouts, threes = Layouts(seen), bits(parse_hand("3.3.3.3"))
    given = {(layouts.uniform(Random(n))[1] & threes).bit_count() for n in range(100)}
    assert given == {0, 1}
    assert any("first was dealt ♠3 ♥3 ♦3 ♣3" in each for each in inferences(seen))


def few_layouts():
    views = (seen_by(cut(finished("chiamo").record, n), s) for n in range(27, 33) for s in Seat)
    return next(each for each in map(Layouts, views) if 20 <= each.count <= 150)


def test_the_uniform_sampler_is_uniform():
    layouts, rng = few_layouts(), Random(0)
    drawn = Counter(layouts.uniform(rng) for _ in range(60 * layouts.count))
    assert set(drawn) == set(layouts.all())
    chi_square, freedom = sum((n - 60) ** 2 / 60 for n in drawn.values()), layouts.count - 1
    assert chi_square < freedom + 4 * sqrt(2 * freedom)


def test_inferences_name_the_voids_and_what_follows():
    deal = Deal.parse("32AKQJ7654.32.. .AKQJ7654.32AK. ..QJ7654.32AKQJ")
    said = inferences(seen_by(Record(deal=deal, play=(Card.H3, Card.H4, Card.CJ)), Seat.FIRST))
    assert "Dealer has no hearts." in said
    assert not any("Second has no" in each for each in said)


def test_an_observation_that_no_deal_fits_is_refused():
    # Neither has a spade, so all nine would have to lie in the discard.
    hand = parse_hand("3.32AKQJ7654.3.")
    seen = told_by(Seat.FIRST, hand, soloist=Seat.FIRST, play="S3 C4 C5")
    with pytest.raises(IllegalError, match="no deal fits what first has seen"):
        Layouts(seen)
