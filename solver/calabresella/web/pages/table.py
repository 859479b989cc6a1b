# forwarder
# ruff: noqa
from calabresella.web.pages.board import Board, board_at, board_before_play, moves

__all__ = ["Board", "board_at", "board_before_play", "moves"]
