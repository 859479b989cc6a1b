"""Today's code repeats the stored results of the study."""

from benchmarks import journal, study, study_figures
from calabresella import Solver, random_deals


def test_a_deal_of_the_study_comes_out_as_recorded():
    (deal,) = random_deals(1, seed=study.SEED)
    assert study.study_deal(Solver(1), deal) == journal.read(study.DEALS)[0]
    assert study.best_points(Solver(1), deal) == journal.read(study.BEST)[0]


def test_a_share_has_wilsons_interval():
    assert str(study_figures.share([True] * 8 + [False] * 2)) == "80% (49% to 94%)"
    assert str(study_figures.share([False] * 10)) == "0% (0% to 28%)"
