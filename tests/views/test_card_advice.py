from dataclasses import replace

import pytest

from calabresella.bot.cards import advise_card
from calabresella.engine import Solver
from calabresella.views.terminal.card_advice import show_cards
from calabresella.views.terminal.screen import Screen
from tests.bot.games import cut, finished, seen_by


@pytest.mark.parametrize(
    ("payment", "stderr", "points", "shown"),
    [(0.5, 0.25, 2.0, "0.50 ± 0.25"), (0.001, 0.001, 1.26, "1.3 thirds"), (0, 0, 0.01, "level")],
)
def test_a_card_is_behind_in_payment_or_else_in_points(capsys, payment, stderr, points, shown):
    seen = seen_by(cut(finished("solo").record, 30))
    advice = advise_card(seen, solver=Solver(1, 1))
    best, other = advice.cards
    other = replace(other, behind=payment, behind_stderr=stderr, points_behind=points)
    show_cards(Screen(), replace(advice, cards=(best, other), is_exact=False))
    assert f"  {shown}\n" in capsys.readouterr().out
