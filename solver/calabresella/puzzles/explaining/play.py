"""Explaining a card: the ways in for the generator, the trainer and a review."""

from collections.abc import Sequence
from typing import NamedTuple

from calabresella.analysis.policies import beginner, careful_player, is_master
from calabresella.engine import Solver
from calabresella.game import Card, Position, Rank, Rules
from calabresella.puzzles.explaining import following, keeping, planning
from calabresella.puzzles.explaining.case import Case, Reason
from calabresella.puzzles.explaining.planning import squeeze
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind
from calabresella.puzzles.facts import Claim
from calabresella.puzzles.model import Goal, Theme
from calabresella.puzzles.proving.prover import Prover
from calabresella.text import Message, joined, msg

MOST_WORDS = 60

# In a long ending a point or two can go astray in many ways, so no one idea accounts for them,
# unless that idea is to save an ace.
_CLEAR_GAP = 3
_COUNTABLE_TRICKS = 4
_GIVING_UP = (Theme.EXIT, Theme.LAST_TRICK, Theme.ACE_CAPTURE, Theme.ACE_GUARD)
"""A lead with one of these themes gives up a trick, which a loser in another suit would do too."""

_IDEAS = (
    following.finesse,
    following.smear,
    following.unblock,
    following.second_hand_high,
    following.bank,
    squeeze,
    following.entry,
    planning.throw_in,
    planning.set_up,
    keeping.keep,
)
"""The tests for an idea, in the order in which they are tried. The first that holds is told."""


class Lesson(NamedTuple):
    themes: tuple[Theme, ...]
    """The idea that the text tells, if it has a name."""
    explanation: Explanation


def lesson_in(
    prover: Prover, position: Position, tempting: Card, wanted: tuple[Theme, ...] = ()
) -> Lesson | None:
    """Return a position's lesson, or None if it has none that is worth printing.

    One card or its equals must be right, and `tempting` must be wrong. If any themes are `wanted`,
    the lesson must have one of them.
    """
    case = Case(prover, position, _answer(prover, position), tempting)
    reason = _idea(case)
    if not reason or reason.theme not in (wanted or tuple(Theme)):
        return None
    is_murky = case.gap < _CLEAR_GAP and position.tricks_left > _COUNTABLE_TRICKS
    if is_murky and case.right not in case.aces_gained:
        return None
    others = (g[-1] for g in position.interchangeable() if not {case.right, tempting} & {*g})
    rivals = [card for card in others if _is_close_rival(case, reason, card)]
    objections = [keeping.why_not(case.against(rival)) for rival in rivals]
    said = [sentence for one in objections if one for sentence in one.sentences]
    if None in objections or len(said) > 2:
        return None
    lesson = _lesson(case, reason, *filter(None, objections))
    told = lesson.explanation
    has_both_claims = [claim.after for claim in told.claims[:2]] == [(tempting,), (case.right,)]
    return lesson if has_both_claims and len(told.text.split()) <= MOST_WORDS else None


def any_lesson(
    prover: Prover, position: Position, wrong: Card, right: Card | None = None
) -> Lesson:
    """Return a true lesson for any position in which `wrong` fails. It may have no theme."""
    case = Case(prover, position, right or _answer(prover, position), wrong)
    if reason := _idea(case):
        return _lesson(case, reason)
    opening = Reason(None, [_plainly(case)], marks=[Mark(MarkKind.KEY, (case.right,))])
    return _lesson(case, opening, *_faults(case))


def refute(position: Position, card: Card, goal: Goal, solver: Solver) -> Explanation | None:
    """Return why a learner's card fails, without naming the answer. None if it does not fail."""
    position.play(card)
    prover = Prover(goal, solver)
    right = prover.right_cards(position) if goal.is_our_turn(position) else ()
    if not right or card in right:
        return None
    case = Case(prover, position, _answer(prover, position), card)
    return _lesson(case, _faults(case)[0]).explanation


def slip(rules: Rules, card: Card, better: Card, cost: int) -> Explanation:
    """Return the one line that a review gives to a mistake which changes no payment."""
    said = msg(
        "{better:cap} was {cost} better than {card}, for the same payment.",
        better=better,
        cost=rules.amount(cost),
        card=card,
    )
    return Explanation(said, marks=(Mark(MarkKind.KEY, (better,)),))


def explain_turn(position: Position, goal: Goal, solver: Solver) -> Explanation | None:
    """Return why the one right card of a later turn is right.

    None if there is nothing to explain: several ideas win, or the natural card is the right one.
    """
    if not goal.is_our_turn(position):
        return None
    prover = Prover(goal, solver)
    right = prover.right_cards(position)
    wrong = [card for card in (beginner(position), careful_player(position)) if card not in right]
    if not wrong or len(position.interchangeable(right)) != 1:
        return None
    return any_lesson(prover, position, wrong[0]).explanation


def _answer(prover: Prover, position: Position) -> Card:
    """The best card. Of equal masters a player leads the highest."""
    best = prover.best_card(position)
    equals = next(group for group in position.interchangeable() if best in group)
    return equals[0] if not position.trick and is_master(position, best) else best


def _plainly(case: Case) -> Message:
    if case.plan.winners[0] is case.right and not case.is_ours(case.refutation.winners[0]):
        return msg("Win this trick with {card}.", card=case.right)
    if case.is_lead:
        return msg("Lead {card}.", card=case.right)
    if case.is_discard:
        return msg("Throw {card}.", card=case.right)
    return msg("Play {card}.", card=case.right)


def _faults(case: Case) -> list[Reason]:
    """What is wrong with the wrong card, in sentences that leave the answer unsaid."""
    if objection := keeping.why_not(case):
        return [objection]
    if loss := case.first_proved(case.losses()):
        return [loss, Reason(None, [case.scores()])]
    cost = case.position.rules.amount(case.gap)
    return [Reason(None, [msg("With best play {card} costs {cost}.", card=case.wrong, cost=cost)])]


def _idea(case: Case) -> Reason | None:
    return case.first_proved(idea(case) for idea in _IDEAS)


def _is_close_rival(case: Case, reason: Reason, card: Card) -> bool:
    """Whether another wrong card seems to do what the text says that the right card does."""
    right, points = case.right, case.points
    if reason.theme is Theme.SMEAR:
        return points[card] >= points[right] and card.rank >= Rank.ACE
    if case.is_lead and reason.theme in _GIVING_UP and card.suit is not right.suit:
        return card is case.hand.of_suit(card.suit)[-1] and not case.is_master(card)
    if not case.is_discard:
        is_given_up = case.wrong.beats(right) and not case.is_ours(case.plan.winners[0])
        return right.beats(card) and (is_given_up or case.wrong.suit is not right.suit)
    if reason.theme is Theme.UNBLOCK or card.suit is case.wrong.suit:
        return False
    is_as_cheap = points[card] <= points[right] and not case.is_master(card)
    return card is case.hand.of_suit(card.suit)[-1] and (is_as_cheap or right.rank <= Rank.KING)


def _claims(case: Case, reasons: Sequence[Reason]) -> tuple[Claim, ...]:
    """The reasons' claims, led by one about the wrong card and then one about the right card."""
    claims = [claim for reason in reasons for claim in reason.claims if case.is_ahead(claim)]
    for card, others in ((case.right, case.gains()), (case.wrong, case.threats())):
        if own := [claim for claim in claims if claim.after == (card,)]:
            claims.insert(0, own[0])
        elif found := case.first_proved(one for one in others if case.is_ahead(one.claims[0])):
            claims.insert(0, found.claims[0])
    return tuple(dict.fromkeys(claims))


def _lesson(case: Case, *reasons: Reason) -> Lesson:
    explanation = Explanation(
        joined(sentence for reason in reasons for sentence in reason.sentences),
        case.plan.cards,
        case.refutation.cards,
        _claims(case, reasons),
        tuple(mark for reason in reasons for mark in reason.marks),
        tuple(reasons[0].branches),
    )
    return Lesson(tuple(filter(None, [reasons[0].theme])), explanation)
