"""What a result assumes, against every filling and every discard tried one by one."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest

from calabresella import (
    BRITANNICA,
    TERZIGLIO,
    Card,
    Deal,
    Hand,
    InputError,
    Points,
    Record,
    Solver,
    assumptions,
    evaluate,
)
from calabresella.game import parse_hand
from calabresella.views.assumed import verdict
from tools.trick_rules import TRICK_RULES

SMALL_POINTS = replace(BRITANNICA, points=Points.by_rank([2, 0, 3, 1, 1, 1, 2, 0, 1, 0]))
NO_DISCARD = replace(BRITANNICA, discard_counts=False)
ENDING = "..KQ6.2 2Q...AK ..AJ.Q7"
DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
SOLVER = Solver(1, 16)


def named_in_every_way(lists):
    """Lists of cards such as "Sx", with each x named in all ways that repeat no card."""
    cards = [card for each in lists for card in each]
    by_suit = [
        permutations([suit + r for r in "7654" if suit + r not in cards], cards.count(suit + "x"))
        for suit in "SHDC"
    ]
    for chosen in product(*by_suit):
        free = dict(zip("SHDC", map(iter, chosen), strict=True))
        yield [[next(free[c[0]]) if c[1] == "x" else c for c in each] for each in lists]


def record_of(hands, play, options):
    return Record.parse(" / ".join(map(" ".join, hands)), play=" ".join(play) or None, **options)


def check_against_brute_force(hands, play, options):
    """Returns whether the x mattered."""
    results, by_discard = set(), {}
    for named, (played,) in product(named_in_every_way(hands), named_in_every_way([play])):
        with suppress(InputError):
            real = record_of(named, played, options)
            results.add(evaluate(real.position(), solver=SOLVER))
            for held, result in with_every_discard(real).items():
                by_discard.setdefault(held, set()).add(result)
    record = record_of(hands, play, options)
    found, points = assumptions(record, solver=SOLVER), [result.points for result in results]
    assert found.points_range == (min(points), max(points))
    matters = any(len(each) > 1 for each in by_discard.values())
    assert ("small_cards" in found.assumed) == matters
    assert {
        held: [end.result.points for end in ends] for held, ends in found.ends_by_discard.items()
    } == {
        held: [pick(result.points for result in each) for pick in (min, max)]
        for held, each in by_discard.items()
    }
    check_who_wins(record, found, by_discard)
    for end, result in found.range_ends:
        assert evaluate(Record.parse(str(end)).position(), solver=SOLVER) == result
    assert assumptions(Record.parse(str(record)), solver=SOLVER) == found
    return matters


@cache
def sums_of_four(points):
    return set(map(sum, combinations(points, 4)))


def with_every_discard(record):
    """The result for the points of any four cards that are gone, or for the discard given."""
    if "discard_points" not in record.assumed:
        return {record.start().discard_points: evaluate(record.position(), solver=SOLVER)}
    results = {}
    gone = [record.rules.points[card] for card in set(Card).difference(*record.deal.hands)]
    for points in sums_of_four(tuple(sorted(gone))):
        with suppress(InputError):
            position = replace(record, discard_points=points).position()
            results[points] = evaluate(position, solver=SOLVER)
    return results


def check_who_wins(record, found, by_discard):
    """Each sentence on the winner is there exactly when it is true of all the cases."""
    result = evaluate(record.position(), solver=SOLVER)
    text = " ".join(map(str, verdict(record, result, found)))
    wins = {held: {one.payment > 0 for one in each} for held, each in sorted(by_discard.items())}
    may = [held for held in wins if True in wins[held]]
    sure = [held for held in wins if wins[held] == {True}]
    assert ("decide who wins" in text) == (may != sure)
    if len(wins) > 1:
        assert ("cannot win" in text) == (not may)
        assert ("wins in every case" in text) == (sure == list(wins))
        assert (f"wins with {may and may[0]} " in text) == ([] != may == sure != list(wins))
        assert (f"needs at least {may and may[0]} " in text) == (sure != may != list(wins))
        assert (f"win with at least {sure and sure[0]} " in text) == ([] != sure != may)


def forgetting(cards, forgotten):
    return [card[0] + "x" if card in forgotten else str(card) for card in cards]


def random_play(position, length, rng):
    for _ in range(length):
        yield (card := rng.choice(position.legal_cards))
        position = position.play([card])


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO, SMALL_POINTS], ids=["b", "t", "small"])
@pytest.mark.parametrize("played", [0, 4])
def test_the_range_of_an_ending_is_that_of_all_its_fillings(rules, played):
    mattered = 0
    for seed in range(15):
        rng = Random(seed)
        # With few high cards in a suit, its small ones decide tricks.
        cards = rng.sample([*parse_hand("AQ7654.K7654.J76."), Card.CA], 12)
        deal = Deal((Hand(cards[:4]), Hand(cards[4:8]), Hand(cards[8:])))
        play = list(random_play(deal.start(rules=rules), played, rng))
        small = [card for card in cards if card[1] in "7654"]
        hands = [forgetting(hand, small[:4]) for hand in deal.hands]
        play = forgetting(play, small[seed % 3 : 5])
        mattered += check_against_brute_force(hands, play, {"rules": rules, "taken": seed})
    assert mattered


@pytest.mark.parametrize("rules", [BRITANNICA, SMALL_POINTS], ids=["b", "small"])
@pytest.mark.parametrize("seed", range(6))
def test_the_range_allows_for_the_stock_the_exchange_and_the_play(rules, seed):
    rng = Random(seed)
    deal = Deal.random(rng)
    discard = Hand([*rng.sample(deal.hands[0], 2), *deal.stock[:2]]) if seed % 3 else None
    options = {"rules": rules, "discard": discard}
    play = list(random_play(Record(deal=deal, **options).start(), 12, rng))
    hands = [*deal.hands, deal.stock][: 3 + seed % 2]
    spades = ["S7", "S6", "S5", "S4"]
    unplayed = [card for card in spades if card not in (discard or ())]
    hands = [forgetting(hand, spades) for hand in hands]
    check_against_brute_force(hands, forgetting(play, unplayed[:2]), options)


@pytest.mark.parametrize("hands", ["Sx S2 Cx/Sx SA C2/SK Sx Cx", "HK Dx/H3 Dx/HJ Hx"])
@pytest.mark.parametrize("taken", [0, 12, 15])
def test_the_x_may_matter_only_with_points_in_the_discard(hands, taken):
    hands = [hand.split() for hand in hands.split("/")]
    assert check_against_brute_force(hands, [], {"taken": taken})


def test_too_many_fillings_give_no_range_and_stay_assumed():
    record = Record.parse("3Ax.K2x.2Qx.Axx 2Kx.3Ax.KJx.3Kx QJx.QJx.3Ax.2QJ")
    found = assumptions(record, solver=SOLVER)
    assert (found.points_range, found.assumed) == (None, ("no_exchange", "small_cards"))


def test_a_hand_that_the_play_settles_leaves_the_x_of_that_play_unproved():
    found = assumptions(Record.parse("? ? ?", play="Sx Sx Sx HA H3 H2", leader="first"))
    assert found.points_range is None
    assert "small_cards" in found.assumed


@pytest.mark.parametrize("rules", [BRITANNICA, NO_DISCARD, SMALL_POINTS], ids=["b", "no", "small"])
@pytest.mark.parametrize("taken", [9, 18])
def test_an_unknown_discard_is_tried_with_all_that_it_can_hold(rules, taken):
    record = Record.parse(ENDING, taken=taken, rules=rules)
    results = with_every_discard(record)
    assert assumptions(record).by_discard == results
    assert len(set(results.values())) > 1


@pytest.mark.parametrize(
    ("deal", "options", "assumed"),
    [
        (DEAL, {}, ("no_exchange",)),
        (DEAL, {"discard": "S6 H3 D4 C4"}, ()),
        (DEAL, {"discard": "?"}, ()),
        (DEAL, {"rules": "terziglio", "contract": "solissimo"}, ()),
        (DEAL, {"auction": "pass pass pass"}, ()),
        (ENDING, {}, ("discard_points",)),
        (ENDING, {"discard_points": 0}, ()),
        (ENDING, {"rules": NO_DISCARD}, ()),
        (ENDING, {"rules": TRICK_RULES, "taken": 9}, ()),
        (ENDING, {"rules": replace(BRITANNICA, discard_to_soloist=True), "taken": 9}, ()),
    ],
)
def test_only_what_the_rules_make_matter_is_assumed(deal, options, assumed):
    assert Record.parse(deal, **options).assumed == assumed
