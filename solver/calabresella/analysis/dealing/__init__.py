"""Random deals with fixed cards and limits on each hand."""

from calabresella.analysis.dealing.constraints import Place, Wishes
from calabresella.analysis.dealing.dealer import Dealer, random_deals

__all__ = ["Dealer", "Place", "Wishes", "random_deals"]
