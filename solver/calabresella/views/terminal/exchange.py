# forwarder
# ruff: noqa
from calabresella.views.terminal.analyses import progress_note, show_ranking

__all__ = ["progress_note", "show_ranking"]
