"""A teacher's and a player's own puzzles: from a typed position, or from a game's mistakes."""

from collections.abc import Sequence
from dataclasses import replace

from calabresella.analysis.policies import beginner, careful_player
from calabresella.analysis.review import Play, Review
from calabresella.bot.review import CardJudgement, HiddenReview
from calabresella.engine import Solver
from calabresella.game import Card, IllegalError, Position, Side
from calabresella.puzzles.explaining.play import any_lesson, slip
from calabresella.puzzles.explanation import Explanation
from calabresella.puzzles.making.compose import play_puzzle
from calabresella.puzzles.model import Goal, PlayPuzzle
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.text import Message, Remedy, Voice, joined, msg, series

_LONGEST_NOTE = 4000


def make_puzzle(
    position: Position,
    *,
    target: int | None = None,
    note: str | None = None,
    solver: Solver | None = None,
) -> PlayPuzzle:
    """A puzzle for whoever is to play. It is refused, with the reason, unless one idea wins.

    The soloist must reach `target`, and the allies must keep him below it. By default it is what
    wins the game.
    """
    if note and len(note) > _LONGEST_NOTE:
        raise IllegalError(
            msg(
                "the note has {length} characters: keep it to {most}.",
                length=len(note),
                most=_LONGEST_NOTE,
            )
        )
    if position.to_play is None:
        raise IllegalError(msg("this is not a puzzle, since the last trick is over.")).mended_by(
            Remedy.change("play")
        )
    goal = Goal(position.side(position.to_play), position.target if target is None else target)
    prover = Prover(goal, solver or small_solver())
    if fault := why_no_puzzle(prover, position):
        raise IllegalError(msg("this is not a puzzle: {fault}", fault=fault))
    lesson = any_lesson(prover, position, _most_tempting(prover, position))
    # Bytes that were not text on the command line cannot be written as JSON.
    return replace(
        play_puzzle(prover, position, lesson), note=note and note.encode(errors="replace").decode()
    )


def explain_mistake(
    play: Play, *, solver: Solver | None = None, hidden: HiddenReview | None = None
) -> str | None:
    """Return why a card of a review cost points, in a puzzle's words, or None if it cost none.

    With the game's `hidden` review, it teaches only a card that was wise from the player's seat.
    """
    reason = reason_for(play, solver=solver, hidden=hidden)
    return reason.text if reason else None


def reason_for(
    play: Play, *, solver: Solver | None = None, hidden: HiddenReview | None = None
) -> Explanation | None:
    """Return the text of `explain_mistake` together with its lines of play and its claims."""
    if not play.cost:
        return None
    prover, taught = Prover(_goal_missed(play), solver or small_solver()), None
    if hidden and (judged := hidden.of(play)):
        right = (prover.best_card(play.position), *prover.right_cards(play.position))
        if not (teachable := _teachable(judged, right)):
            return Explanation(_why_wise(judged))
        taught = teachable[0]
    if play.payment_cost == 0:
        better = taught or prover.best_card(play.position)
        return slip(play.position.rules, play.card, better, play.cost)
    return any_lesson(prover, play.position, play.card, taught).explanation


def drills(
    review: Review, *, solver: Solver | None = None, hidden: HiddenReview | None = None
) -> list[PlayPuzzle]:
    """Return a puzzle from each card that cost points. Any card that meets its target is an answer.

    With the game's `hidden` review the errors come first, and there is no puzzle that would reward
    a card which was clearly worse from the player's seat.
    """
    solver, errors = solver or small_solver(), [e.play for e in hidden.errors] if hidden else []
    puzzles = []
    for play in sorted(review.mistakes, key=lambda play: play not in errors):
        if not play.cost:
            continue
        prover = Prover(_goal_missed(play), solver)
        answers, judged = prover.right_cards(play.position), hidden and hidden.of(play)
        if judged and (any(map(judged.is_against, answers)) or not _teachable(judged, answers)):
            continue
        lesson = any_lesson(prover, play.position, play.card)
        puzzles.append(replace(play_puzzle(prover, play.position, lesson), note=_note(play)))
    return puzzles


def _teachable(judged: CardJudgement, right: Sequence[Card]) -> list[Card]:
    """Those `right` cards that a player can be told to choose. For an error it is the wise one."""
    wise = [card for card in right if card in judged.wise]
    return wise if wise or judged.is_worse else [c for c in right if not judged.is_against(c)]


def _why_wise(judged: CardJudgement) -> Message:
    """What is said of a mistake when the best card with open cards is not one to teach."""
    play, wise = judged.play, Card(str(judged.wise[-1]))
    if not (judged.is_worse and judged.evaluation):
        return msg(
            "The best card with all cards seen was clearly worse from his seat, so there is "
            "nothing to learn from it."
        )
    own, best = judged.evaluation.of(play.card), judged.evaluation.best
    if judged.seen.terms.pays_stake and best.own_win_rate - own.own_win_rate >= 0.02:
        why = msg("From his seat {wise} was wise, for its better chance of winning.", wise=wise)
    else:
        why = msg("From his seat {wise} was wise, for what it makes on average.", wise=wise)
    as_they_lay = msg(
        "It is not the best card with all cards seen: with best play the soloist takes {after} "
        "after it, and {points} after {card}.",
        after=play.cards[wise].points,
        points=play.points,
        card=play.card,
    )
    return joined([why, as_they_lay])


def why_no_puzzle(prover: Prover, position: Position) -> Message | None:
    """None if exactly one idea meets the goal, and another does not."""
    ideas, right = position.interchangeable(), prover.right_cards(position)
    winning = [idea for idea in ideas if idea[0] in right]
    if len(ideas) == 1:
        only = series(ideas[0], either=True)
        return msg("{seat} has no choice but {cards}.", seat=position.to_play, cards=only)
    if len(winning) == 1:
        return None
    values, target = prover.values(position), prover.goal.target
    if not winning:
        fault = msg("nothing wins when the target is {target}.", target=target)
    elif len(winning) == len(ideas):
        fault = msg("every card wins when the target is {target}.", target=target)
    else:
        fault = msg(
            "more than one card wins when the target is {target}: {cards}.",
            target=target,
            cards=series(right),
        )
    scores = joined((joined(pair) for pair in values.items()), ", ")
    advice = _target_advice(prover.goal.side, [values[idea[0]] for idea in ideas])
    return joined([fault, msg("The soloist's points are {scores}.", scores=scores), advice])


def _target_advice(side: Side, values: list[int]) -> Message:
    best = max(values) if side is Side.SOLOIST else min(values)
    if values.count(best) > 1:
        return msg("No target leaves just one of them: change the position.")
    target = Goal.tightest(side, best).target
    advice = msg("With the target {target} one card would be right.", target=target)
    return advice.mended_by(Remedy.add("target", str(target)))


def _most_tempting(prover: Prover, position: Position) -> Card:
    """The natural card if it fails, or else the one that fails by least."""
    values, right = prover.values(position), prover.right_cards(position)
    naturals = (beginner(position), careful_player(position))
    by_merit = sorted(
        position.legal_cards, key=lambda card: (-prover.goal.score(values[card]), -card.rank)
    )
    return next(card for card in (*naturals, *by_merit) if card not in right)


def _goal_missed(play: Play) -> Goal:
    """The game if the card threw that away, and otherwise the most that was there."""
    goal = Goal(play.side, play.position.target)
    if goal.is_met(play.after.points) or not goal.is_met(play.before.points):
        goal = Goal.tightest(play.side, play.before.points)
    return goal


def _note(play: Play) -> str:
    note = msg(
        "From trick {trick} of a reviewed game, in which {seat} went wrong here.",
        trick=play.trick,
        seat=play.seat,
    )
    return Voice().say(note)
