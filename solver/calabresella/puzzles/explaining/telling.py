"""Telling a stored puzzle's explanation again in the reader's language, and what lies behind it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from calabresella.game import Position, Side
from calabresella.puzzles.explaining.play import any_lesson
from calabresella.puzzles.explanation import Branch, Explanation, in_prose, unpacked
from calabresella.puzzles.facts import Claim, Event
from calabresella.puzzles.model import Kind, PlayPuzzle, Puzzle
from calabresella.puzzles.proving.prover import Line, Prover, small_solver
from calabresella.text import Message, joined, language, msg, series


def explanation_of(puzzle: Puzzle) -> Explanation:
    """Return a puzzle's stored explanation.

    A text that a teacher has edited, or that an older release wrote, is given as it stands,
    without marks or branches. But release 0.2.0's own text of a play puzzle has no translation
    any more, so a reader of another language gets today's.
    """
    plain = Explanation(puzzle.explanation, puzzle.main_line, puzzle.refutation, puzzle.claims)
    # A file that was edited by hand may hold anything under `told`.
    with suppress(AttributeError, LookupError, RecursionError, TypeError, ValueError):
        if (told := puzzle.told) and (text := unpacked(told.text)) == puzzle.explanation:
            branches = tuple(Branch(unpacked(label), cards) for label, cards in told.branches)
            for branch in branches:
                puzzle.position.play(branch.cards)
            more = tuple(map(unpacked, told.more))
            return replace(plain, text=text, marks=told.marks, branches=branches, more=more)
        is_old = puzzle.reasons and puzzle.explanation.startswith("You need ")
        if is_old and isinstance(puzzle, PlayPuzzle) and language.chosen() not in (None, "en"):
            prover = Prover(puzzle.goal, small_solver())
            return any_lesson(prover, puzzle.position, puzzle.tempting).explanation
    return plain


def more_about(puzzle: Puzzle) -> tuple[str, ...]:
    """Return the paragraphs behind "more".

    For a play puzzle they are its claims, the points that change sides, and every card's score.
    """
    stored = explanation_of(puzzle).more
    if puzzle.kind is not Kind.PLAY or not isinstance(puzzle, PlayPuzzle):
        return stored
    # The text itself tells the claims that follow a particular defence.
    claims = [_claim_in_words(puzzle, claim) for claim in puzzle.claims if len(claim.after) == 1]
    worked_out = [*claims, *_ledger(puzzle), _scores(puzzle.position)]
    return (*stored, *map(in_prose, worked_out))


def _claim_in_words(puzzle: PlayPuzzle, claim: Claim) -> Message:
    deeds = series(map(_deed, claim.any_of), either=True)
    values = {"card": claim.after[0], "deeds": deeds}
    if claim.side is Side.SOLOIST:
        return msg(
            "After {card}, against any defence, the soloist can make {points} and {deeds}.",
            points=puzzle.rules.amount(claim.target),
            **values,
        )
    return msg(
        "After {card}, whatever he plays, the allies can hold him to {points} and {deeds}.",
        points=puzzle.rules.amount(claim.target - 1),
        **values,
    )


def _deed(event: Event) -> Message:
    if event.wins:
        return msg("win a trick with {card}", card=event.wins)
    return msg("score {card}", card=event.takes) if event.takes else msg("win the last trick")


def _ledger(puzzle: PlayPuzzle) -> Iterator[Message]:
    """What our side scores in the plan and not in the refutation, and the other way round."""
    if not (puzzle.plan and puzzle.refutation):
        return
    position = puzzle.position
    plan, refutation = Line(position, puzzle.plan), Line(position, puzzle.refutation)
    cards = sorted(card for card in (*position.trick, *puzzle.plan) if puzzle.rules.points[card])

    def only_in(line: Line, other: Line) -> list[object]:
        side = puzzle.side
        won: list[object] = [c for c in cards if line.scorer(c) is side is not other.scorer(c)]
        return won + [msg("the last trick")] * (line.last_side is side is not other.last_side)

    values = {"card": puzzle.plan[0], "wrong": puzzle.refutation[0]}
    if gained := only_in(plan, refutation):
        said = [
            msg(
                "In the lines shown, {card} instead of {wrong} gains {gains}.",
                gains=series(gained),
                **values,
            )
        ]
        if lost := only_in(refutation, plan):
            said.append(msg("It gives up {losses}.", losses=series(lost)))
        yield joined(said)


def _scores(position: Position) -> Message:
    values = small_solver().card_values(position)
    each = (
        msg("{points} after {cards}", points=values[group[0]], cards=series(group, either=True))
        for group in position.interchangeable()
    )
    if position.rules.counts_thirds:
        return msg("The soloist's thirds with best play: {scores}.", scores=joined(each, "; "))
    return msg("The soloist's points with best play: {scores}.", scores=joined(each, "; "))
