"""The game itself: pure, immutable, and without input or output."""

from calabresella.game.cards import PACK, Card, Rank, Suit, symbols
from calabresella.game.deal import Deal
from calabresella.game.errors import AmbiguousError, IllegalError, InputError, UnreadableError
from calabresella.game.exchange import Exchange, ExchangeRules, callable_cards
from calabresella.game.hand import Hand, Hands
from calabresella.game.notation import Pack, parse_card, parse_cards, parse_hand
from calabresella.game.payment import Result, payments, whole_points
from calabresella.game.position import Position, Trick, winning_card
from calabresella.game.rules import BRITANNICA, FOSTER, TERZIGLIO, Contract, Points, Rules
from calabresella.game.seats import Seat, Side

__all__ = [
    "BRITANNICA", "FOSTER", "PACK", "TERZIGLIO", "AmbiguousError", "Card", "Contract", "Deal",
    "Exchange", "ExchangeRules", "Hand", "Hands", "IllegalError", "InputError", "Pack", "Points",
    "Position", "Rank", "Result", "Rules", "Seat", "Side", "Suit", "Trick", "UnreadableError",
    "callable_cards", "parse_card", "parse_cards", "parse_hand", "payments", "symbols",
    "whole_points", "winning_card",
]  # fmt: skip
