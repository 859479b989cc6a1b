"""Random deals with fixed cards and limits on each hand."""

from calabresella.analysis.dealing.constraints import Constraints, Place
from calabresella.analysis.dealing.dealer import Dealer, random_deals

__all__ = ["Constraints", "Dealer", "Place", "random_deals"]
