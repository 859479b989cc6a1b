# forwarder
# ruff: noqa
from calabresella.views.terminal.analyses import draw_cards, show_solved, value_in_brief

__all__ = ["draw_cards", "show_solved", "value_in_brief"]
