# forwarder
# ruff: noqa
from calabresella.views.terminal.analyses import show_passed_out

__all__ = ["show_passed_out"]
