"""Reading cards, hands, deals and plays in all the ways that players write them."""

from calabresella.game.cards import refuse_repeats
from calabresella.game.notation.cards import (
    Pack,
    as_cards,
    parse_card,
    parse_cards,
    parse_hand,
    split_cards,
)
from calabresella.game.notation.deals import UNKNOWN, split_hands

__all__ = [
    "UNKNOWN", "Pack", "as_cards", "parse_card", "parse_cards", "parse_hand", "refuse_repeats",
    "split_cards", "split_hands",
]  # fmt: skip
