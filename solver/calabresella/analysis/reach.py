"""Whether any exchange wins: far quicker than finding the best one."""

from calabresella.engine import Choices, Solver, any_choice_pays
from calabresella.game import Deal, Rules, Seat


def can_win(deal: Deal, soloist: Seat, rules: Rules, call: str | None, solver: Solver) -> bool:
    """Whether some exchange wins the game. `call` may be "none"."""
    return any_choice_pays(solver, Choices.of(deal, soloist, rules, None, call, None, None), 1)
