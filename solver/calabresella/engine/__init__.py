"""The compiled search, behind the game's own types. Other packages import this module alone."""

from calabresella.engine._search import NO_MERIT
from calabresella.engine.exchange.choices import Choices
from calabresella.engine.exchange.search import any_choice_pays, best_choice, rank_choices
from calabresella.engine.many import (
    card_payments,
    card_values,
    each_card_results,
    reaching,
    results,
    values,
)
from calabresella.engine.play import best_line, best_play, card_results, result
from calabresella.engine.query import bits, result_for
from calabresella.engine.raw import PACKED_FIELDS, collects, estimate, pack, solve_buffer
from calabresella.engine.solver import DEFAULT_MEMORY, Solver, solver_beside
from calabresella.engine.threads import (
    SECONDS_A_WAIT,
    OutOfTime,
    Stopped,
    all_cores,
    check_sizes,
    threads_for,
)

__all__ = [
    "DEFAULT_MEMORY",
    "NO_MERIT",
    "PACKED_FIELDS",
    "PLACES",
    "SECONDS_A_WAIT",
    "Choices",
    "Layout",
    "Layouts",
    "NetworkView",
    "OutOfTime",
    "Outcomes",
    "Script",
    "Solver",
    "Stopped",
    "all_cores",
    "any_choice_pays",
    "best_choice",
    "best_line",
    "best_play",
    "bits",
    "card_payments",
    "card_results",
    "card_values",
    "cards_at",
    "check_sizes",
    "collects",
    "each_card_results",
    "estimate",
    "pack",
    "rank_choices",
    "reaching",
    "result",
    "result_for",
    "results",
    "solve_buffer",
    "solver_beside",
    "threads_for",
    "values",
]
from calabresella.engine.layouts import PLACES, Layout, Layouts, cards_at
from calabresella.engine.player import NetworkView, Outcomes, Script
