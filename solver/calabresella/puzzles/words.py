"""The phrases that puzzles share: tasks, scores, seats and lists of cards."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Position, Rules, Seat, Side
from calabresella.puzzles.explaining.telling import Teller
from calabresella.puzzles.model import ExchangePuzzle, Goal, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.naming import amount as amount
from calabresella.puzzles.naming import figure as figure
from calabresella.puzzles.naming import seat_name as seat_name
from calabresella.puzzles.terms import Term, terms_in
from calabresella.text import Message, joined, msg, series


def listed(cards: Iterable[Card], joint: str = "and") -> Message:
    """♠3, ♥A and ♦K."""
    return series(cards, either=joint == "or")


def sentence(text: str) -> Message:
    return msg("{clause:cap}.", clause=text)


def explanation(puzzle: Puzzle) -> str:
    """A message, or for a puzzle in other words than these the English that it stores."""
    # Facts that were edited in a file may lack what their sentence needs.
    with suppress(LookupError, ValueError):
        if (told := _told(puzzle)) == puzzle.explanation:
            return told
    return puzzle.explanation


def in_rules(puzzle: Puzzle, rules: Rules) -> Puzzle:
    """The puzzle under rules that count alike, with its amounts named as they name them."""
    restated = replace(puzzle, rules=rules)
    if rules.counts_thirds == puzzle.rules.counts_thirds:
        return restated
    is_told = isinstance(explanation(puzzle), Message)
    return replace(restated, explanation=str(_told(restated))) if is_told else restated


def _told(puzzle: Puzzle) -> Message:
    you = puzzle.position.seat_in_turn if isinstance(puzzle, PlayPuzzle) else puzzle.soloist
    return Teller(puzzle.rules, puzzle.soloist, you, puzzle.claims).text(puzzle.reasons)


def terms(puzzle: Puzzle) -> tuple[Term, ...]:
    """The terms that its explanation uses."""
    return terms_in(explanation(puzzle))


def task(puzzle: Puzzle) -> Message:
    """Who the learner is and what he must do."""
    if not puzzle.rules.counts_thirds:
        return _task(puzzle)
    return joined([_task(puzzle), msg("In terziglio three thirds make a point.")])


def _task(puzzle: Puzzle) -> Message:
    rules, soloist = puzzle.rules, seat_name(puzzle.soloist)
    if puzzle.side is Side.ALLIES:
        return msg(
            "You play both allies, {allies}. Hold {soloist} to {points}.",
            allies=series(seat_name(seat) for seat in Seat if seat is not puzzle.soloist),
            soloist=soloist,
            points=amount(rules, puzzle.target - 1),
        )
    you = msg("You are {soloist}, the soloist.", soloist=soloist)
    share = {"target": figure(rules, puzzle.target), "total": amount(rules, puzzle.position.total)}
    if isinstance(puzzle, SafetyPuzzle):
        safely = msg("Take {target} of the {total}, however the unseen cards lie.", **share)
        return joined([you, safely])
    if not isinstance(puzzle, ExchangePuzzle):
        return joined([you, msg("Take {target} of the {total}.", **share)])
    bonus = figure(rules, rules.last_trick)
    return joined(
        [
            you,
            msg("Which exchange takes {target} of the {total}?", **share),
            msg("The last trick is worth {bonus} and the discard.", bonus=bonus)
            if rules.discard_counts
            else msg("The last trick is worth {bonus}.", bonus=bonus),
            msg("The stock is shown, as it would not be at the table."),
        ]
    )


def standing(goal: Goal, position: Position) -> Message:
    """How many more points are needed, and what the last trick is worth."""
    return joined([_score(goal, position), last_trick_worth(position)])


def _score(goal: Goal, position: Position) -> Message:
    rules, needed = position.rules, goal.needed(position)
    taken, left = figure(rules, position.taken), amount(rules, position.points_left)
    values = {"taken": taken, "needed": figure(rules, needed), "left": left}
    if goal.side is Side.SOLOIST:
        if needed <= 0:
            return msg("You have {taken} and need no more.", taken=taken)
        if needed == position.points_left:
            return msg("You have {taken} and need all {left} left.", taken=taken, left=left)
        return msg("You have {taken} and need {needed} of the {left} left.", **values)
    if needed <= 0:
        return msg("He has {taken}, so you need no more.", taken=taken)
    if needed == position.points_left:
        return msg("He has {taken}, so you need all {left} left.", taken=taken, left=left)
    return msg("He has {taken}, so you need {needed} of the {left} left.", **values)


def last_trick_worth(position: Position) -> Message:
    rules = position.rules
    prize = figure(rules, position.prize)
    if position.prize == rules.last_trick:
        return msg("The last trick is worth {prize} besides its cards.", prize=prize)
    return msg(
        "The last trick is worth {prize} besides its cards ({bonus}, and {rest} in the discard).",
        prize=prize,
        bonus=figure(rules, rules.last_trick),
        rest=figure(rules, position.prize - rules.last_trick),
    )


def outcome(goal: Goal, points: int, rules: Rules | None = None) -> Message:
    """How the game ends, as the learner sees it."""
    made = figure(rules, points)
    if goal.side is Side.SOLOIST:
        if goal.is_met(points):
            return msg("you make {points}", points=made)
        return msg("you make only {points}", points=made)
    if goal.is_met(points):
        return msg("you hold him to {points}", points=made)
    return msg("he makes {points}", points=made)


def verdict(goal: Goal, points: int, rules: Rules) -> Message:
    """The same as a sentence."""
    return sentence(outcome(goal, points, rules))


def answer(puzzle: Puzzle) -> Message:
    """The right cards, or the right exchange with its number."""
    if isinstance(puzzle, PlayPuzzle):
        return listed(puzzle.answers, "or")
    assert isinstance(puzzle, ExchangePuzzle)
    return msg("choice {number}", number=puzzle.choices.index(puzzle.answers[0]) + 1)


def choice_label(choice: Choice) -> Message:
    """An exchange, as a player would say it."""
    call, give, discard = choice.exchange.call, choice.exchange.give, choice.exchange.discard
    if give:
        return msg("Call {call}, give {give}, discard {cards}", call=call, give=give, cards=discard)
    if call:
        return msg("Call {call} (in the stock), discard {cards}", call=call, cards=discard)
    return msg("No call, discard {cards}", cards=discard)
