"""The cards that a learner might try next, once he knows what is wrong with the tempting one."""

from collections.abc import Callable
from functools import cached_property, partial
from operator import attrgetter

from calabresella.analysis.policies import beginner, club_player, is_master, is_safe
from calabresella.game import Card, winning_card
from calabresella.puzzles.explaining.comparison import Case
from calabresella.puzzles.explaining.drawbacks import drawbacks
from calabresella.puzzles.explaining.promises import Outline, Promiser, is_relevant
from calabresella.puzzles.facts import Claim, Fact, takes
from calabresella.puzzles.proving.natural_play import Oddness, oddness
from calabresella.puzzles.proving.proof import PlayProof
from calabresella.puzzles.sentences import About, Sentence

_SMEARING = (About.SMEAR, About.SMEAR_AHEAD)
_SCORING = (*_SMEARING, About.BANK)
_ANY_LOSER = (About.EXIT, About.LOSE_NOW, About.LOSE_WITH_STOPPER, About.PLAY)


class Alternative:
    """A short explanation of why a second wrong card, the `wrong` of this proof, also fails."""

    def __init__(self, proof: PlayProof, promiser: Promiser) -> None:
        self.case, self.promiser = Case(proof, {}), promiser
        self.card = proof.wrong
        own = (reason for reason in drawbacks(self.case) if reason.fact.card is self.card)
        self.drawback = next(own, None)

    @property
    def can_wait(self) -> bool:
        """Whether the card only saves points that are safe anyway, and loses the right card's."""
        case = self.case
        is_scored = all(line.scorer(self.card) is case.us for line in (case.main, case.refutation))
        is_lost = case.won.gains(case.right) and case.won.explains_half(case.points[case.right])
        return is_scored and is_lost and case.points[self.card] > 0 and not case.proof.is_lead

    @property
    def is_explained(self) -> bool:
        return self.can_wait or self._threat is not None

    @cached_property
    def _threat(self) -> Claim | None:
        if not self.drawback:
            return None
        claim = self.promiser.promise(self.case.lost, 1, self.drawback.theirs)
        return claim if claim and is_relevant(claim, [self.drawback.fact], self.case.lost) else None

    def add_to(self, outline: Outline) -> None:
        """Adds the reason against this card, unless that repeats the tempting card's reason."""
        threat = self._threat
        is_told = threat and threat.any_of[0] == takes(self.case.right)
        if self.drawback and threat and not is_told:
            outline.facts += [Fact(About.WHY_NOT, self.card), self.drawback.fact]
            outline.promise(About.THREAT, threat, self.case.refutation, self.card)
        elif self.can_wait:
            waits = Fact(About.CAN_WAIT, self.card, other=self.case.right)
            outline.facts += [Fact(About.WHY_NOT, self.card), waits]


def alternatives(case: Case, purpose: Sentence) -> list[Card]:
    """The wrong cards that seem to serve the right card's purpose, the most plausible first.

    For a lead they are at most one master and one low card. For a discard there is one for each
    other suit. In any other case there is at most one.
    """
    # No other card unblocks, and a learner who chose an unusual card wants to hear only of that.
    if purpose is About.UNBLOCK or case.wrong is not beginner(case.position):
        return []
    position, prover = case.position, case.proof.prover
    if purpose is About.DUCK:
        return _cheaper_winner(case)
    values, natural = prover.values(position), club_player(position)
    groups = [
        group
        for group in prover.wrong_groups(position)
        if case.wrong not in group
        if purpose in _SMEARING or not _repeats_mistake(case, group[-1])
        if purpose not in _SCORING or case.points[group[-1]] >= case.points[case.right]
        if natural in group or _is_alike(case, purpose, group[-1])
    ]
    score = prover.goal.score
    groups.sort(key=lambda one: (natural not in one, -score(values[one[-1]]), -one[-1].rank))
    cards = _first_of_each([group[-1] for group in groups], attrgetter("suit"))
    if case.proof.is_lead:
        return _first_of_each(cards, partial(is_master, position))
    return cards if case.proof.is_discard and purpose not in _SCORING else cards[:1]


def _first_of_each(cards: list[Card], sort_of: Callable[[Card], object]) -> list[Card]:
    firsts: dict[object, Card] = {}
    for card in cards:
        firsts.setdefault(sort_of(card), card)
    return list(firsts.values())


def _cheaper_winner(case: Case) -> list[Card]:
    """The lowest card that would win the trick, which a learner tries before he thinks to duck."""
    position = case.position
    cards = (group[-1] for group in position.interchangeable() if case.wrong not in group)
    winners = [card for card in cards if card.beats(winning_card(position.trick))]
    return [card for card in winners if case.wrong.beats(card) and is_safe(position, card)][-1:]


def _repeats_mistake(case: Case, card: Card) -> bool:
    """Whether a card is of the tempting card's suit and, like it, too high or too low."""
    right, wrong = case.right, case.wrong
    return card.suit is wrong.suit and card.beats(right) is wrong.beats(right)


def _is_alike(case: Case, purpose: Sentence, card: Card) -> bool:
    """Whether a card looks like another way of doing what the right card does."""
    position, right = case.position, case.right
    is_stranger = oddness(position, card) > max(oddness(position, right), Oddness.THOUGHTFUL)
    if is_stranger and purpose is not About.SACRIFICE:
        return False
    if case.proof.is_lead:
        if is_master(position, card):
            return True
        is_alike = card.suit is right.suit or purpose in _ANY_LOSER
        return is_alike and not is_master(position, right)
    if case.proof.is_discard:
        is_cheaper = case.points[card] < case.points[right] and purpose is About.SACRIFICE
        return card.suit is not right.suit or is_cheaper
    best = winning_card(position.trick)
    return card.beats(best) is right.beats(best)
