# forwarder
# ruff: noqa
from calabresella.views.answers import Solved
from calabresella.views.data.analyses import SOLUTION, VALUE

__all__ = ["Solved", "SOLUTION", "VALUE"]
