# forwarder
# ruff: noqa
from calabresella.views.data.analyses import summary_data

__all__ = ["summary_data"]
