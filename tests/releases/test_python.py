"""A Python program that follows the manual of a release keeps working."""

import inspect
from operator import attrgetter

import numpy as np
import pytest

import calabresella
from calabresella import (
    FOSTER,
    Bot,
    BotMatch,
    Card,
    Deal,
    Exchange,
    Record,
    Seat,
    Solver,
    advise,
    advise_card,
    best_exchange,
    rank_exchanges,
    solve,
    solve_many,
)

NAMES = """
    Account Advice AmbiguousError Attempt Auction BRITANNICA Bid Bot BotMatch Card CardAdvice Choice
    Contract Deal Estimate Exchange ExchangeProgress ExchangePuzzle ExchangeReview FOSTER Game Hand
    HiddenReview IllegalError InputError Kind Match Observation OutOfTime Outcome Pack Plan Play
    PlayPuzzle Points Position Progress Puzzle Rank Ranking Record Result Results Review Row Rules
    SafetyPuzzle Seat Side Solution Solver Stage Stats Stopped Strength Suit TERZIGLIO Table Theme
    Training Trick UnreadableError Verdict Workers
"""

# The members that are not called, or that take no argument. The others are in CALLS.
MEMBERS = {
    "Advice": "best bid decision games is_exact passing samples",
    "Auction": "legal_bids",
    "BotMatch": "is_players_turn next_deal observation score seat",
    "CardAdvice": "inferences",
    "Choice": "exchange proved",
    "Estimate": "stderr",
    "Match": "undo",
    "Observation": "hand legal_cards",
    "Position": "legal_cards taken to_play",
    "Ranking": "choices",
    "Result": "cappotto payment points",
    "Results": "cards columns payments points",
    "Row": "warnings",
    "Solution": "best_cards cards line payment points",
    "Solver": "stop",
}

# The manual promises the arguments of every call that it names. Those after `*` are keywords.
EXCHANGE = "rules contract call give discard seconds progress solver"
CALLS = {
    "Account.parse": "deal pack",
    "Account.seen_by": "self seat",
    "Attempt.begin": "puzzle solver",
    "Auction.bid": "self bid",
    "Bot": "seed solver strength",
    "Bot.choose": "self observation",
    "Bot.choose_card": "self observation",
    "BotMatch": "rules seed strength first_seat length",
    "BotMatch.after": "self move",
    "BotMatch.hint": "self solver",
    "BotMatch.reply": "self solver",
    "Deal.hand": "self seat",
    "Deal.parse": "text pack",
    "Deal.random": "rng",
    "Deal.start": "self soloist exchange * rules contract leader taken discard_points",
    "Exchange": "discard call give",
    "Match": "record side",
    "Match.play": "self card",
    "Match.reply": "self solver",
    "Position.play": "self cards",
    "Position.tricks": "self cards",
    "Progress": "path",
    "Record.parse": "deal pack * play",
    "Record.seen_by": "self seat",
    "Solver": "jobs memory",
    "Solver.reaches": "self position target",
    "Solver.time_limit": "self seconds",
    "Solver.value": "self position",
    "Training": "puzzles progress",
    "Workers": "jobs memory scheduler",
    "advise": """hand seat * rules contract call give put_out stock discard auction known samples
        seconds seed jobs memory progress""",
    "advise_card": "observation * samples seconds seed solver weighted",
    "best_exchange": f"deal soloist * {EXCHANGE}",
    "book": "rules",
    "check_puzzle": "puzzle * solver",
    "drills": "review * solver",
    "evaluate": "position * solver",
    "explain_mistake": "play * solver",
    "generate_puzzles": "count * seed rules kind side themes levels tricks seconds unlike workers",
    "load_rules": "name folder",
    "make_puzzle": "position * target note solver",
    "puzzle_page": "puzzles * title pack workers",
    "random_deals": "count * seed first second dealer stock rules pack tricks",
    "rank_exchanges": f"deal soloist * top every {EXCHANGE}",
    "read_deals": "path pack",
    "read_game": "path pack game",
    "read_puzzles": "path",
    "report_page": "game * title pack solver hidden",
    "review": "record * seconds progress solver",
    "review_hidden": "review * samples seconds seed seats progress solver",
    "safety_book": "rules",
    "serve": "* port rules pack puzzles progress jobs memory language",
    "solve": "position * solver",
    "solve_many": """deals soloist * rules contract exchange cards leader taken discard_points jobs
        memory scheduler""",
    "stats": "progress now * among",
    "table": "deal * rules contract seconds progress solver",
    "write_puzzles": "path puzzles * force",
}

STRINGS = {
    "Contract": "chiamo solo solissimo",
    "Kind": "play exchange safety",
    "Pack": "french italian",
    "Seat": "first second dealer",
    "Side": "soloist allies",
    "Strength": "beginner club expert",
    "Theme": """last-trick exit long-suit duck throw-in squeeze finesse second-hand-high keep-guard
        ace-guard ace-capture bank smear unblock entry bury shape right-call""",
}

DEAL = Deal.parse("AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ")


def test_the_names_are_public():
    names = {*NAMES.split(), *(call.partition(".")[0] for call in CALLS)}
    assert names - set(calabresella.__all__) == set()


@pytest.mark.parametrize("name", MEMBERS)
def test_a_class_keeps_its_members(name):
    kind = getattr(calabresella, name)
    members = {*dir(kind), *inspect.signature(kind).parameters}
    assert set(MEMBERS[name].split()) - members == set()


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_arguments(name):
    positional, _, keywords = (part.split() for part in CALLS[name].partition("*"))
    signature = inspect.signature(attrgetter(name)(calabresella))
    bound = signature.bind(*positional, **dict.fromkeys(keywords))
    assert list(bound.arguments)[: len(positional)] == positional


@pytest.mark.parametrize("name", STRINGS)
def test_an_enumeration_keeps_its_strings(name):
    assert set(STRINGS[name].split()) - set(getattr(calabresella, name)) == set()


@pytest.mark.parametrize("name", ["UnreadableError", "IllegalError", "AmbiguousError"])
def test_bad_input_is_an_input_error(name):
    assert issubclass(getattr(calabresella, name), calabresella.InputError)


def test_one_deal():
    exchange = Exchange("C6 S7 C4 D4", call="S3", give="S4")
    position = DEAL.start(Seat.SECOND, exchange).play("C2 C3 CJ D3 D5 DJ D2 D7 DQ")
    solution = solve(position)
    assert (solution.points, solution.payment, list(solution.best_cards)) == (21, 7, [Card.CK])
    assert solution.cards["SK"].points == 17
    assert position.play(solution.line).taken == 21
    with pytest.raises(calabresella.IllegalError):
        position.play("SA")
    solver = Solver(jobs=1, memory=64)
    assert (solver.value(position), solver.reaches(position, 22)) == (21, False)
    solver.stop()
    with pytest.raises(calabresella.Stopped):
        solver.value(DEAL.start())
    threes = [card for card in DEAL.hand(Seat.SECOND) if card.rank is calabresella.Rank.THREE]
    assert threes == ["D3", "C3"]


def test_the_exchange():
    ranking = rank_exchanges(DEAL, Seat.SECOND, solver=Solver(jobs=1, memory=64))
    assert solve(DEAL.start(Seat.SECOND, ranking.choices[0].exchange)).points == 25
    assert not best_exchange(DEAL, Seat.SECOND, rules=FOSTER, seconds=0).proved


def test_many_deals():
    results = solve_many([str(DEAL), DEAL, DEAL], soloist=["first", "second", "dealer"])
    assert (results.points.tolist(), results.payments.tolist()) == ([2, 15, 2], [-31, -5, -31])
    holders = np.full((2, 40), -1)
    holders[:, :6] = [[0, 1, 2, 0, 1, 2], [1, 0, 2, 0, 1, 2]]
    results = solve_many(holders, soloist="first", leader="first", taken=[12, 14], cards=True)
    assert results.points.tolist() == [18, 14]
    assert list(results.columns())[:5] == ["points", "payment", "cappotto", "S3", "S2"]


def test_advice_on_a_hand():
    known = {"second": "4.3AKQJ765.4.5", "dealer": "..2KQJ76.2KQJ7", "stock": "...3A6"}
    advice = advise("2AKQJ765.4.A5.4", Seat.FIRST, known=known, samples=6, jobs=1)
    assert (advice.decision, advice.samples, advice.is_exact) == ("play", 6, True)
    assert advice.best.stderr == 0


def test_advice_on_a_card():
    deal = "32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7"
    seen = Record.parse(deal, play="S3 S6 S4 S2 S7 S5 SA SJ C7 SK").seen_by("second")
    advice = advise_card(seen, samples=1000)
    assert (advice.of(Card.CA).is_worse, advice[-1].is_worse) == (True, True)
    figures = "points payment win_rate stderr behind behind_stderr points_behind"
    assert np.isfinite(attrgetter(*figures.split())(advice[-1])).all()
    assert "spades" in str(advice.inferences[0])
    assert Bot(seed=0).choose_card(seen) in seen.legal_cards


def test_a_match():
    match = BotMatch(seed=1)
    assert (match.seat, match.is_players_turn, len(match.observation.hand)) == ("first", True, 12)
    assert match.after(match.hint()).score == match.after("play").score == (0, 0, 0)
