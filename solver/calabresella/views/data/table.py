# forwarder
# ruff: noqa
from calabresella.views.data.analyses import TABLE

__all__ = ["TABLE"]
