from .analysis.dealing import random_deals
from .analysis.hidden.advice import Advice, Estimate, Plan, advise
from .analysis.hidden.bot import Bot, Strength
from .analysis.hidden.cards import CardAdvice, advise_card
from .analysis.hidden.match import BotMatch
from .analysis.hidden.review import HiddenReview, review_hidden
from .analysis.open.assumptions import Assumptions, assumptions
from .analysis.open.choice import Choice
from .analysis.open.exchange import ExchangeProgress, Ranking, best_exchange, rank_exchanges
from .analysis.open.match import Match
from .analysis.open.review import ExchangeReview, Play, Review, review
from .analysis.open.solve import Solution, evaluate, solve
from .analysis.open.table import Game, Table, table
from .analysis.running.batch import Results, solve_many
from .analysis.running.workers import Workers
from .engine import OutOfTime, Solver, Stopped
from .formats.deal_files import Row, read_deals, read_game
from .formats.rule_files import load_rules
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
from .puzzles.making.check import check_puzzle
from .puzzles.making.generate import generate_puzzles
from .puzzles.making.own import drills, explain_mistake, make_puzzle
from .puzzles.model import ExchangePuzzle, Kind, PlayPuzzle, Puzzle, SafetyPuzzle, Theme
from .puzzles.training.attempt import Attempt, Verdict
from .puzzles.training.progress import Outcome, Progress
from .puzzles.training.schedule import Stats, Training, stats
from .views.html.export import puzzle_page
from .views.html.report import report_page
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
    "drills",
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
