# forwarder
# ruff: noqa
from calabresella.game.cards import refuse_repeats
from calabresella.game.notation.cards import (
    RANK_LETTERS,
    SUIT_LETTERS,
    looks_like_card,
    parse_remembered,
)
from calabresella.game.notation import Pack, as_cards, parse_card, parse_cards

__all__ = [
    "refuse_repeats",
    "RANK_LETTERS",
    "SUIT_LETTERS",
    "looks_like_card",
    "parse_remembered",
    "Pack",
    "as_cards",
    "parse_card",
    "parse_cards",
]
