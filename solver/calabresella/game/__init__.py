"""The game itself: pure, immutable, and without input or output."""

from calabresella.game.account import Account
from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import PACK, Card, Hand, Hands, Rank, Suit
from calabresella.game.contracts import Contract, Result, Sight, Terms, payments, whole_points
from calabresella.game.deal import Deal
from calabresella.game.errors import AmbiguousError, IllegalError, InputError, UnreadableError
from calabresella.game.exchange import NO_CALL, Exchange, ExchangeRules
from calabresella.game.notation.cards import Pack, parse_card, parse_cards, parse_hand
from calabresella.game.observation import CardChoice, Move, Observation, Stage
from calabresella.game.position import Position, Trick, winning_card
from calabresella.game.record import Record
from calabresella.game.rules import BRITANNICA, FOSTER, TERZIGLIO, Points, Rules
from calabresella.game.seats import Seat, Side
from calabresella.game.state import GameState, Player, play_deal

__all__ = [
    "BRITANNICA", "FOSTER", "NO_CALL", "PACK", "TERZIGLIO", "Account", "AmbiguousError", "Auction",
    "Bid", "Card", "CardChoice", "Contract", "Deal", "Exchange", "ExchangeRules", "GameState",
    "Hand", "Hands", "IllegalError", "InputError", "Move", "Observation", "Pack", "Player",
    "Points", "Position", "Rank", "Record", "Result", "Rules", "Seat", "Side", "Sight", "Stage",
    "Suit", "Terms", "Trick", "UnreadableError", "parse_card", "parse_cards", "parse_hand",
    "payments", "play_deal", "whole_points", "winning_card",
]  # fmt: skip
