# forwarder
# ruff: noqa
from calabresella.views.data.hidden import bids_cells, bids_data

__all__ = ["bids_cells", "bids_data"]
