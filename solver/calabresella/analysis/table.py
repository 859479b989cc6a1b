# forwarder
# ruff: noqa
from calabresella.analysis.par import Game, Table, table

__all__ = ["Game", "Table", "table"]
