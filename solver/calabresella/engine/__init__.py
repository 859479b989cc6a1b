"""The compiled search, behind the game's own types. Other packages import this module alone."""

from calabresella.engine.arrays import array_results
from calabresella.engine.events import EventSearch, TooHard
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
from calabresella.engine.solver import DEFAULT_MEMORY, Solver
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
    "EventSearch",
    "Layout",
    "Layouts",
    "NetworkView",
    "OutOfTime",
    "Outcomes",
    "Script",
    "Solver",
    "Stopped",
    "TooHard",
    "all_cores",
    "any_choice_pays",
    "array_results",
    "best_line",
    "best_play",
    "card_results",
    "cards_at",
    "check_sizes",
    "each_card_results",
    "rank_choices",
    "result",
    "results",
    "threads_for",
    "values",
]
