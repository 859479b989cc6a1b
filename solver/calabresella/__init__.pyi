from .analysis.assumptions import Assumptions, assumptions
from .analysis.batches.batch import Results, solve_many
from .analysis.batches.workers import Workers
from .analysis.choice import Choice
from .analysis.dealing import random_deals
from .analysis.exchange import ExchangeProgress, Ranking, best_exchange, rank_exchanges
from .analysis.open_match import Match
from .analysis.par import Game, Table, table
from .analysis.review import ExchangeReview, Play, Review, review
from .analysis.solve import Solution, evaluate, solve
from .bot.advice import Advice, CardAdvice, advise, advise_card
from .bot.advice_plans import Plan
from .bot.bots import Bot, Strength
from .bot.duplicate import Margin, duplicate
from .bot.estimates import Estimate
from .bot.match import BotMatch
from .bot.review import HiddenReview, review_hidden
from .engine import OutOfTime, Solver, Stopped
from .formats.deal_files import Row, read_deals, read_game
from .formats.settings import load_rules
from .game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Account,
    AmbiguousError,
    Auction,
    Bid,
    Card,
    CardChoice,
    Contract,
    Deal,
    Exchange,
    GameState,
    Hand,
    IllegalError,
    InputError,
    Move,
    Observation,
    Pack,
    Player,
    Points,
    Position,
    Rank,
    Result,
    Rules,
    Seat,
    Side,
    Stage,
    Suit,
    Trick,
    UnreadableError,
    play_deal,
)
from .game.record import Assumed, Record
from .puzzles.files import book, read_puzzles, safety_book, write_puzzles
from .puzzles.making.compose import check_puzzle
from .puzzles.making.generate import generate_puzzles
from .puzzles.making.own import drills, explain_mistake, make_puzzle
from .puzzles.model import ExchangePuzzle, Kind, PlayPuzzle, Puzzle, SafetyPuzzle, Theme
from .puzzles.seat.model import SeatPuzzle
from .training.attempt import Attempt, Verdict
from .training.coach import Coaching, coach
from .training.progress import Outcome, Progress
from .training.trainer import Stats, Training, stats
from .web.pages.export import puzzle_page
from .web.pages.report import report_page
from .web.server import serve

__all__ = [
    "BRITANNICA",
    "FOSTER",
    "TERZIGLIO",
    "Account",
    "Advice",
    "AmbiguousError",
    "Assumed",
    "Assumptions",
    "Attempt",
    "Auction",
    "Bid",
    "Bot",
    "BotMatch",
    "Card",
    "CardAdvice",
    "CardChoice",
    "Choice",
    "Coaching",
    "Contract",
    "Deal",
    "Estimate",
    "Exchange",
    "ExchangeProgress",
    "ExchangePuzzle",
    "ExchangeReview",
    "Game",
    "GameState",
    "Hand",
    "HiddenReview",
    "IllegalError",
    "InputError",
    "Kind",
    "Margin",
    "Match",
    "Move",
    "Observation",
    "OutOfTime",
    "Outcome",
    "Pack",
    "Plan",
    "Play",
    "PlayPuzzle",
    "Player",
    "Points",
    "Position",
    "Progress",
    "Puzzle",
    "Rank",
    "Ranking",
    "Record",
    "Result",
    "Results",
    "Review",
    "Row",
    "Rules",
    "SafetyPuzzle",
    "Seat",
    "SeatPuzzle",
    "Side",
    "Solution",
    "Solver",
    "Stage",
    "Stats",
    "Stopped",
    "Strength",
    "Suit",
    "Table",
    "Theme",
    "Training",
    "Trick",
    "UnreadableError",
    "Verdict",
    "Workers",
    "advise",
    "advise_card",
    "assumptions",
    "best_exchange",
    "book",
    "check_puzzle",
    "coach",
    "drills",
    "duplicate",
    "evaluate",
    "explain_mistake",
    "generate_puzzles",
    "load_rules",
    "make_puzzle",
    "play_deal",
    "puzzle_page",
    "random_deals",
    "rank_exchanges",
    "read_deals",
    "read_game",
    "read_puzzles",
    "report_page",
    "review",
    "review_hidden",
    "safety_book",
    "serve",
    "solve",
    "solve_many",
    "stats",
    "table",
    "write_puzzles",
]
