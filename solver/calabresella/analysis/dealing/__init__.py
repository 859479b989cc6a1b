"""Random deals with fixed cards and limits on each hand."""

from calabresella.analysis.dealing.dealer import Dealer, random_deals
from calabresella.analysis.dealing.wishes import Place, Wishes

__all__ = ["Dealer", "Place", "Wishes", "random_deals"]
