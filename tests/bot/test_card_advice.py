"""No test here pins a sampled figure or a close choice, since new weights change those."""

from dataclasses import replace
from statistics import fmean, stdev

import pytest

from calabresella.bot.advice import advise_card
from calabresella.engine import Solver, cards_at
from calabresella.game import TERZIGLIO, Account, Card, IllegalError, Record, Seat

SOLVER = Solver(1, 8)

SAFE_CARD = """
deal: KJ6.2A7.3Q765.5 254.K.2AJ.AKJ64 3A7.3QJ4.K4.32Q
rules: terziglio
contract: chiamo
soloist: dealer
call: D3
give: D4
discard: S7 HJ H4 CQ
play: D4 DJ DK
play: SQ SJ S4
play: C7 C5 CA
play: C4 C2 D5
play: H5 H7 HK
play: C6 C3 D6
play: H6 H2 DA
play: D7 D2 D3
"""
ONLY_CHANCE = """
deal: 3AQ6.AJ.32J5.36 J5.24.Q764.2KJ7 2K4.Q765.AK.AQ4
rules: terziglio
auction: chiamo pass pass
contract: chiamo
soloist: first
call: H3
discard: DJ D5 C6 C5
play: HK H2 HQ
play: D4 DK D2
play: HJ H4 H5
play: H3 S5 H6
play: HA D6 H7
play: S3 SJ S4
play: S6 DQ SK
play: C4 C3 C7
"""
ALLYS_GAME = {
    "soloist": "second",
    "call": "S3",
    "give": "S4",
    "discard": "C6 S7 C4 D4",
    "play": "C2 C3 CJ D3 D5 DJ D2 D7 DQ SK S5",
}
ALLY = Record.parse("AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ", **ALLYS_GAME)


def advice_on(text, **work):
    record = Record.parse(text)
    return advise_card(record.seen_by(record.position().to_play), solver=SOLVER, **work)


def test_the_only_safe_card_is_proved_and_no_guess_is_certain():
    best, *guesses = advice_on(SAFE_CARD)
    assert (best.card, best.is_safe, best.win_rate, best.is_worse) == (Card.HQ, True, 1, False)
    assert Card.H3 in [each.card for each in guesses]
    assert all(each.win_rate < 1 and not each.is_safe for each in guesses)


def test_the_only_chance_of_the_stake_comes_before_more_points():
    advice = advice_on(ONLY_CHANCE)
    assert advice.best.card in (Card.SA, Card.SQ, Card.S7)
    assert advice.best.win_rate > advice.of(Card.D3).win_rate == 0


def test_with_few_layouts_each_is_tried_once_and_every_legal_card_is_listed():
    advice = advice_on(SAFE_CARD)
    assert (advice.is_exact, advice.samples, advice.layouts) == (True, 10, 10)
    assert sorted(each.card for each in advice) == sorted(advice.observation.legal_cards)
    assert {each.stderr for each in advice} == {0}


def test_the_soloists_own_figures_are_the_soloists():
    for each in advice_on(SAFE_CARD):
        assert (each.own_points, each.own_win_rate) == (each.points, each.win_rate)
        assert each.gain == 2 * each.payment


def test_an_allys_own_figures_are_the_other_side_of_the_soloists():
    for each in advise_card(ALLY.seen_by("first"), samples=200, solver=SOLVER):
        assert each.payment == pytest.approx(2 * each.points - 35)
        assert (each.gain, each.gain_stderr) == (-each.payment, each.stderr)
        assert each.own_points == pytest.approx(35 - each.points)
        assert each.own_win_rate == pytest.approx(1 - each.win_rate, abs=0.011)
        assert max(each.win_rate, each.own_win_rate) < 1


def test_an_ally_expects_more_of_a_soloist_who_bid_solo():
    account = Account.parse("2J74.AKQ.Q5.K76 / ? / ?", rules="terziglio", auction="pass solo pass")
    seen = account.seen_by("first")
    wary = advise_card(seen, samples=300, solver=SOLVER)
    blind = advise_card(seen, samples=300, solver=SOLVER, weighted=False)
    assert wary.best.points > blind.best.points + 1
    threes = [wary.high_cards[card] for card in (Card.S3, Card.H3, Card.D3, Card.C3)]
    assert all(chances[Seat.SECOND] > chances[Seat.DEALER] for chances in threes)


def test_the_chances_of_a_high_card_are_its_shares_of_the_layouts():
    advice = advice_on(SAFE_CARD, weighted=False)
    with_first = fmean(Card.S2 in cards_at(one, Seat.FIRST) for one in advice.evaluation.layouts)
    chances = {Seat.FIRST: with_first, Seat.SECOND: 1 - with_first}
    assert advice.high_cards == {Card.S2: pytest.approx(chances)}
    assert "First must have ♥A." in advice.inferences


def test_swapping_unseen_cards_changes_no_advice():
    swapped = Record.parse("AQ6.275.QJ.2A75 2J74.AKJ.32.3K6 35.Q64.AK765.QJ", **ALLYS_GAME)
    one, other = (advise_card(game.seen_by("first"), samples=64) for game in (ALLY, swapped))
    assert one.choices == other.choices


def test_the_seed_decides_the_advice_whatever_the_jobs():
    def cards(seed, jobs):
        seen = ALLY.seen_by("first")
        return advise_card(seen, samples=300, seed=seed, solver=Solver(jobs, 8)).choices

    assert cards(1, 1) == cards(1, 2) != cards(2, 1)


def test_the_standard_error_is_the_spread_of_the_estimates():
    seen = replace(ALLY, play=ALLY.play[:10]).seen_by("dealer")
    runs = [advise_card(seen, samples=32, seed=n, solver=SOLVER).of(Card.S5) for n in range(25)]
    assert 0.5 < stdev(run.payment for run in runs) / fmean(run.stderr for run in runs) < 1.7


@pytest.mark.parametrize("samples", [2, 50])
def test_the_samples_reported_are_those_asked_for(samples):
    assert advise_card(ALLY.seen_by("first"), samples=samples, solver=SOLVER).samples == samples


def test_however_short_the_time_there_is_advice():
    advice = advise_card(ALLY.seen_by("first"), samples=10**9, seconds=1e-9, solver=SOLVER)
    assert 2 <= advice.samples < 100


@pytest.mark.parametrize(
    ("options", "fault"),
    [({"samples": 1}, "2 samples or more"), ({"seconds": float("nan")}, "seconds above 0")],
)
def test_bad_limits_are_refused(options, fault):
    with pytest.raises(IllegalError, match=fault):
        advice_on(SAFE_CARD, **options)


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(IllegalError, match="first is to play, not second"):
        advise_card(ALLY.seen_by("second"))


def test_a_soloist_whose_discard_reaches_the_target_is_not_safe_without_a_trick():
    rules = replace(TERZIGLIO, points_to_win=6, discard_to_soloist=True)
    game = Record.parse(
        "A654.A654.654.4 32K.32K.32K.32K QJ7.QJ7.AQJ.AQJ",
        rules=rules,
        discard="SA HA C6 C5",
        play="D4 DK DJ SK S7 S4 HK H7 H4 CK CJ C4 S2 SJ S5 S3 SQ S6 H2 HJ H5 H3 HQ",
    )
    best = advise_card(game.seen_by("first"), samples=100).best
    assert (best.is_safe, best.win_rate < 0.5, best.payment < 0) == (False, True, True)
