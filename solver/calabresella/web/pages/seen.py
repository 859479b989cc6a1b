# forwarder
# ruff: noqa
from calabresella.web.pages.board import board_seen, moves_seen

__all__ = ["board_seen", "moves_seen"]
