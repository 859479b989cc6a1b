"""The compiled search, behind the game's own types. Other packages import this module alone."""

from calabresella.engine.arrays import array_results
from calabresella.engine.exchange.choices import Choices
from calabresella.engine.exchange.search import any_choice_pays, rank_choices
from calabresella.engine.layouts import PLACES, Layout, Layouts, cards_at
from calabresella.engine.player import NetworkView, Outcomes, Script
from calabresella.engine.positions import (
    best_line,
    best_play,
    card_results,
    each_card_results,
    result,
    results,
    values,
)
from calabresella.engine.query import bits
from calabresella.engine.raw import collects, estimate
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
    "array_results",
    "best_line",
    "best_play",
    "bits",
    "card_results",
    "cards_at",
    "check_sizes",
    "collects",
    "each_card_results",
    "estimate",
    "rank_choices",
    "result",
    "results",
    "solver_beside",
    "threads_for",
    "values",
]
