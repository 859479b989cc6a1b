# forwarder
# ruff: noqa
from calabresella.views.answers import Reviewed as Debrief, PassedOut

__all__ = ["Debrief", "PassedOut"]
