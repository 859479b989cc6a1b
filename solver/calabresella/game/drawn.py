"""The mark of things that a notebook draws."""

from calabresella.drawn import Drawn

__all__ = ["Drawn"]
