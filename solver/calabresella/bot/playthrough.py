# forwarder
# ruff: noqa
from calabresella.game import GameState as Playthrough

__all__ = ["Playthrough"]
