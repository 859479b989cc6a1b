from statistics import fmean, stdev

import pytest

from calabresella.bot.cards import advise_card
from calabresella.bot.layouts import Layouts
from calabresella.bot.sampling import every_layout
from calabresella.engine import Solver
from calabresella.game import Card, IllegalError, Record, Side
from tests import oracle
from tests.bot.games import GAMES, cut, finished, seen_by

SOLVER = Solver(1, 8)


def small(game):
    """A choice that matters, among few layouts."""
    records = (finished(game, seed).record for seed in range(20))
    for seen in (seen_by(cut(record, n)) for record in records for n in range(27, 32)):
        if len(seen.legal_cards) > 1 and 5 < Layouts(seen).count < 150:
            advice = advise_card(seen, solver=SOLVER)
            if advice.best.points != advice[-1].points:
                return seen
    raise AssertionError(game)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("weighted", [False, True])
def test_with_few_layouts_the_estimates_are_the_exact_means(game, weighted):
    seen = small(game)
    layouts = Layouts(seen)
    chances = every_layout(layouts, weighted=weighted)
    positions = list(map(layouts.position, chances))
    values, weights = list(map(oracle.card_values, positions)), list(chances.values())
    advice = advise_card(seen, solver=SOLVER, weighted=weighted)
    assert (advice.is_exact, advice.samples) == (True, layouts.count)
    assert sorted(each.card for each in advice) == list(seen.legal_cards)
    sign = 1 if seen.side is Side.SOLOIST else -1
    for each in advice:
        points = [value[each.card] for value in values]
        assert each.points == pytest.approx(fmean(points, weights))
        assert each.win_rate == pytest.approx(fmean([n >= 18 for n in points], weights))
        assert each.behind == pytest.approx(sign * (advice.best.payment - each.payment), abs=1e-6)
        assert each.stderr == 0
        if game == "britannica":
            assert each.payment == pytest.approx(2 * each.points - 35)


def test_the_standard_error_is_the_spread_of_the_estimates():
    seen = seen_by(cut(finished("britannica").record, 22))
    card = seen.legal_cards[0]
    runs = [advise_card(seen, samples=20, seed=n, solver=SOLVER).of(card) for n in range(20)]
    mean = fmean(run.payment for run in runs)
    spread = fmean((run.payment - mean) ** 2 for run in runs) ** 0.5
    assert 0.5 < spread / fmean(run.stderr for run in runs) < 1.7


def slow_to_mix():
    """First cannot tell whether two spades lie together in the soloist's hand or elsewhere."""
    return Record.parse(
        "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ",
        soloist="second",
        call="S3",
        give="S4",
        discard="C6 S7 C4 D4",
        play="C2 C3 CJ D3 D5 DJ D2 D7 DQ SK S5 SA CA CK CQ C5 S2 DK",
    ).seen_by("first")


def test_the_standard_error_allows_for_a_walk_whose_layouts_are_alike():
    seen = slow_to_mix()
    runs = [advise_card(seen, samples=60, seed=n, solver=SOLVER).of(Card.SQ) for n in range(25)]
    assert 0.7 < stdev(run.payment for run in runs) / fmean(run.stderr for run in runs) < 1.4


def test_a_time_limit_holds_however_many_samples_are_allowed(monkeypatch):
    monkeypatch.delattr(Layouts, "all")
    assert not advise_card(slow_to_mix(), samples=10**9, seconds=0.01, solver=SOLVER).is_exact


def test_however_short_the_time_there_is_advice():
    advice = advise_card(small("solo"), seconds=1e-9, solver=SOLVER)
    assert advice.samples >= 2
    assert advice.is_exact or not any(each.is_worse for each in advice)


@pytest.mark.parametrize(
    ("options", "fault"),
    [({"samples": 1}, "2 samples or more"), ({"seconds": float("nan")}, "seconds above 0")],
)
def test_bad_limits_are_refused(options, fault):
    with pytest.raises(IllegalError, match=fault):
        advise_card(small("solo"), **options)


def test_there_is_no_advice_out_of_turn():
    record = finished("solo").record
    with pytest.raises(IllegalError, match="first is to play, not second"):
        advise_card(seen_by(cut(record, 0), "second"))
    with pytest.raises(IllegalError, match="the game is over"):
        advise_card(seen_by(record, "first"))
