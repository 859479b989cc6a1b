# forwarder
# ruff: noqa
from calabresella.game.notation.keys import as_key

__all__ = ["as_key"]
