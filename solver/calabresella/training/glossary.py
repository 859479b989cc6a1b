# forwarder
# ruff: noqa
from calabresella.training.progress import new_terms

__all__ = ["new_terms"]
