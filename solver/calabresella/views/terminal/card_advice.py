# forwarder
# ruff: noqa
from calabresella.views.terminal.advice import show_cards

__all__ = ["show_cards"]
