# forwarder
# ruff: noqa
from calabresella.views.terminal.analyses import show_table

__all__ = ["show_table"]
