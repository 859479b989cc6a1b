# forwarder
# ruff: noqa
from calabresella.views.data.analyses import RANKING

__all__ = ["RANKING"]
