# forwarder
# ruff: noqa
from calabresella.analysis.exchange import can_win

__all__ = ["can_win"]
