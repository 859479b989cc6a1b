"""Explaining a card: from the right card and a wrong one to the facts of an explanation."""

from collections.abc import Iterator
from functools import cached_property

from calabresella.analysis.policies import is_master
from calabresella.game import Card, Seat, Suit
from calabresella.puzzles.explaining.alternatives import Alternative, alternatives
from calabresella.puzzles.explaining.comparison import Case, Comparison, briefly
from calabresella.puzzles.explaining.counting import count
from calabresella.puzzles.explaining.drawbacks import drawbacks
from calabresella.puzzles.explaining.examples import Steps, key_steps, only
from calabresella.puzzles.explaining.promises import Outline, Promiser, is_relevant, other_defence
from calabresella.puzzles.explaining.purposes import aims, purpose
from calabresella.puzzles.facts import Claim, Event, Fact, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.natural_play import natural_line, oddness
from calabresella.puzzles.proving.proof import Endplay, PlayProof, endplay
from calabresella.puzzles.proving.prover import can_take
from calabresella.puzzles.sentences import About
from calabresella.puzzles.themes.play import play_themes

_MOST_STEPS = 6
_MOST_CHANGES = 6
_FEW_CHANGES = 3
_FEW_STEPS = 3
_LONGEST_SQUEEZE = 7
_ENTRIES = (About.ENTRY, About.ENTRY_FOR_LAST)
_MOST_FINE_POINTS = 3
_VAGUE = (About.PLAY, About.CASH, About.REACH_PARTNER, About.LOSE_NOW, About.KNOCK_OUT)
"""The purposes that say what to play but not why, so that another fact must give the reason."""
_THROW_INS = {About.THROW_IN_AWAY: takes, About.THROW_IN_TO: wins}
"""For each kind of throw-in, the kind of event that it is meant to bring about."""
_ONLY_MOVES = (About.GIVES_UP, About.THROWS_KEEPING, About.DUCKS, About.PLAYS_KEEPING)
_SELF_EVIDENT = (About.OFFERS_TRICK, About.OFFERS_ACE, About.OPENS_SUIT)
_THEME_OF = {
    About.BANK: Theme.BANK,
    About.SMEAR: Theme.SMEAR,
    About.UNBLOCK: Theme.UNBLOCK,
    About.FINESSE: Theme.FINESSE,
    About.LEAD_THROUGH: Theme.FINESSE,
    About.SQUEEZE: Theme.SQUEEZE,
    About.THROW_IN_AWAY: Theme.THROW_IN,
    About.THROW_IN_TO: Theme.THROW_IN,
    About.DUCK: Theme.DUCK,
    About.DRIVE_OUT: Theme.LONG_SUIT,
    About.SET_UP: Theme.LONG_SUIT,
    About.OVERTAKE: Theme.ENTRY,
    About.PARTNER_CASHES: Theme.ENTRY,
    About.LOSE_WITH_STOPPER: Theme.EXIT,
    About.SITS_OVER_ACE: Theme.ACE_CAPTURE,
    About.FOR_LAST_TRICK: Theme.LAST_TRICK,
}


class CardExplainer:
    """Explains why a proof's right card works and its wrong card fails.

    Most positions are rejected by a cheap test, so the costly parts are worked out on demand.
    """

    def __init__(self, proof: PlayProof) -> None:
        self.proof = proof
        self.case = Case(proof, play_themes(proof))
        self.drawback, self.purpose = next(drawbacks(self.case), None), purpose(self.case)
        is_entry = self.drawback and self.drawback.fact.about is About.ENTRY
        repeated = About.WAY_BACK if is_entry else None
        self.aims = [aim for aim in aims(self.case) if aim.about is not repeated]
        self._chief_reasons = [reason for reason in (self.drawback, self.purpose) if reason]
        self._promiser = Promiser(proof.prover)

    @property
    def themes(self) -> tuple[Theme, ...]:
        """The puzzle's themes, beginning with those that the explanation talks about."""
        facts = [self.purpose.fact, *self.aims, *(reason.fact for reason in self._chief_reasons)]
        told = [_THEME_OF.get(fact.about) for fact in facts]
        return tuple(sorted(self.case.themes, key=lambda one: [*told, one].index(one)))

    def doubts(self) -> Iterator[str]:
        """The ways in which the explanation, though true, might fail to make its point."""
        case = self.case
        if not case.themes:
            yield "no theme"
        if not self.drawback:
            yield "no drawback"
        elif self._is_vague(self.drawback.fact):
            yield "no purpose"
        if len(case.won.gain().parts) > _MOST_CHANGES + (case.won.difference > _MOST_CHANGES + 2):
            yield "scattered gain"
        if 2 * case.won.difference < self.proof.gap:
            yield "hidden gain"
        if not self._is_to_the_point(self.threat, case.lost):
            yield "no threat"
        elif self.threat and self._is_idle(self.threat.any_of[0]):
            yield "idle threat"
        if not self._is_to_the_point(self.promise, case.won):
            yield "no promise"
        if max(len(self._refuting_steps), len(self._planned_steps)) > _MOST_STEPS:
            yield "long line"
        notes = (note for step in self._planned_steps for note in step.parts)
        if sum(note.other is not None for note in notes) > _MOST_FINE_POINTS:
            yield "many fine points"
        if self.drawback and self.drawback.fact.about in _ENTRIES and self._has_second_master:
            yield "two entries"
        if not self._is_plain_squeeze:
            yield "tangled squeeze"
        if not all(alternative.is_explained for alternative in self._alternatives):
            yield "unexplained alternative"

    @cached_property
    def outline(self) -> Outline:
        case, outline = self.case, Outline()
        values = self.proof.prover.values(case.position)
        outline.facts.append(count(case.position, self.proof.goal))
        if self.drawback:
            outline.facts.append(self.drawback.fact)
        if self.threat:
            outline.promise(About.THREAT, self.threat, case.refutation, case.wrong)
        else:
            outline.facts.append(Fact(About.FAILS, case.wrong, points=(values[case.wrong],)))
        self._add_example(outline, self._refuting_steps, case.lost)
        outline.facts += [self.purpose.fact, *self.aims]
        if self.promise and self._is_decided_at_once and len(case.position.trick) == len(Seat) - 1:
            outline.promise(About.SAFE_AT_ONCE, self.promise, case.main, case.right)
        elif self.promise:
            outline.promise(About.PROMISE, self.promise, case.main)
        else:
            outline.facts.append(Fact(About.SUCCEEDS, points=(values[case.right],)))
        self._add_example(outline, self._planned_steps, case.won)
        outline.facts.append(briefly(case.won.gain()))
        exact = values[case.right], values[case.wrong]
        if exact != (case.main.points, case.refutation.points):
            outline.facts.append(Fact(About.BEST_PLAY, points=exact))
        if self._other_discard and not self._is_decided_at_once:
            outline.facts.append(self._other_discard)
        elif not self._is_decided_at_once:
            self._add_other_defence(outline)
        for alternative in self._alternatives:
            alternative.add_to(outline)
        return outline

    @cached_property
    def threat(self) -> Claim | None:
        """What the opponents are proved to achieve after the wrong card."""
        hoped = [event for reason in self._chief_reasons for event in reason.theirs]
        return self._promiser.promise(self.case.lost, 1, hoped)

    @cached_property
    def promise(self) -> Claim | None:
        """What our side is proved to achieve after the right card."""
        lost = self.threat.any_of[:1] if self.threat else ()
        hoped = [event for reason in reversed(self._chief_reasons) for event in reason.ours]
        return self._promiser.promise(self.case.won, 1, [*self._aimed_at(), *lost, *hoped])

    @property
    def _is_decided_at_once(self) -> bool:
        """Whether the whole point of the right card is to score its own points in this trick."""
        scoring = (About.BANK, About.SMEAR, About.SMEAR_AHEAD, About.FINESSE)
        is_scored = self.purpose.fact.about in scoring and self.case.won.gains(self.case.right)
        is_at_risk = self.drawback is not None and self.drawback.fact.card is self.case.right
        return is_scored and is_at_risk and not self.aims

    def _is_idle(self, threat: Event) -> bool:
        """Whether a threat is only a master's trick, which they get after the right card too."""
        case, card = self.case, threat.card
        if not card or threat != wins(card) or not is_master(case.position, card):
            return False
        after = case.position.play(case.right)
        is_held = any(card in hand for hand in after.hands)
        return is_held and can_take(after, case.them, threat, self.proof.prover.solver)

    @property
    def _has_second_master(self) -> bool:
        """Whether the tempting card's suit has a second master, which looks like an entry too."""
        suit = self.case.hand.of_suit(self.case.wrong.suit)
        return sum(is_master(self.case.position, card) for card in suit) > 1

    @property
    def _is_plain_squeeze(self) -> bool:
        """Whether any squeeze is a simple one against a guard, with both discards shown."""
        costs = [one.about for aim in self.aims if aim.about is About.SQUEEZE for one in aim.parts]
        if not costs or self.case.position.tricks_left > _LONGEST_SQUEEZE:
            return not costs
        guarding = [cost for cost in costs if cost is not About.A_WINNER]
        is_plain = About.A_GUARD in costs and About.A_LAST_CARD not in costs and len(guarding) <= 2
        is_banked = self.case.won.gains(self.case.right)
        return is_plain and not is_banked and self._other_discard is not None

    def _add_example(
        self, outline: Outline, steps: tuple[Fact, ...], comparison: Comparison
    ) -> None:
        case, shown, about = self.case, steps, About.EXAMPLE
        if self._is_decided_at_once and comparison is case.won:
            shown = only(steps, lambda step: any(one.about in _ONLY_MOVES for one in step.parts))
            about = About.EXAMPLE_OF_CARE
        elif self._is_decided_at_once:
            terse = Steps(self.proof.prover, comparison, notable=[case.right], terse=True)
            shown = terse.tell(_rounds_to(case.refutation, case.right))
        elif len(steps) > _FEW_STEPS:
            line = comparison.line
            leads = [trick.cards[0] for trick in line.tricks if comparison is case.won]
            given = [one for one in leads if case.is_ours(one) and line.scorer(one) is case.them]
            needed = [one for one in leads if self._is_only_move(line, one)]
            shown = key_steps(steps, [case.right, case.wrong, *comparison.winners, *given, *needed])
        outline.example(shown, about)

    def _is_only_move(self, line: Line, card: Card) -> bool:
        if card not in line.cards or not self.case.is_ours(card):
            return False
        now = line.before(card)
        return 0 < len(self.proof.prover.wrong_groups(now)) == len(now.interchangeable()) - 1

    def _aimed_at(self) -> list[Event]:
        if self._is_decided_at_once:
            return [takes(self.case.right)]
        aimed = (aim for aim in self.aims if aim.about in _THROW_INS)
        return [_THROW_INS[aim.about](aim.other) for aim in aimed if aim.other]

    def _is_vague(self, drawback: Fact) -> bool:
        about = self.purpose.fact.about
        if drawback.about is About.GIVES_LEAD:
            return about not in (About.TAKE_TO_CASH, About.BANK, About.PARTNER_CASHES)
        is_throw_in = any(aim.about in _THROW_INS for aim in self.aims)
        if is_throw_in and about in (*_VAGUE, About.PARTNER_CASHES):
            return True
        if about not in _VAGUE or self.aims:
            return False
        if about is About.LOSE_NOW:
            return drawback.about not in _SELF_EVIDENT
        return self.proof.is_lead and len(self.case.position.interchangeable()) > 2

    def _is_to_the_point(self, claim: Claim | None, comparison: Comparison) -> bool:
        """Whether a claim is about the points that change sides, if any do after this trick."""
        if claim is None:
            return False
        story = [*(reason.fact for reason in self._chief_reasons), *self.aims]
        feared = (event for reason in self._chief_reasons for event in reason.theirs)
        is_foretold = comparison.side is self.case.us or any(
            one in comparison.events for one in feared
        )
        if (
            is_foretold
            and not self._is_decided_at_once
            and not is_relevant(claim, story, comparison)
        ):
            return False
        at_once = [card for card in comparison.cards if not comparison.line.number(card)]
        if comparison.explains_half(comparison.points.of(at_once)):
            return True
        hoped = [
            event for reason in self._chief_reasons for event in (*reason.ours, *reason.theirs)
        ]
        hoped = [event for event in (*hoped, *self._aimed_at()) if event in comparison.events]
        first = claim.any_of[0]
        return first in (*hoped, *comparison.events[:1]) or (
            first in comparison.events and comparison.explains_half(comparison.stake(first))
        )

    @cached_property
    def _refuting_steps(self) -> tuple[Fact, ...]:
        return self._steps(self.case.lost, self.threat, self.proof.stuck)

    @cached_property
    def _planned_steps(self) -> tuple[Fact, ...]:
        thrown_in = self.proof.throw_in if Theme.THROW_IN in self.case.themes else None
        return self._steps(self.case.won, self.promise, thrown_in)

    def _steps(
        self, comparison: Comparison, claim: Claim | None, stuck: Endplay | None, known: int = 1
    ) -> tuple[Fact, ...]:
        """An example that runs up to the promised event, the main gain and our last hard card."""
        line = comparison.line
        promised = [one for one in (claim.any_of[:1] if claim else ()) if one in comparison.events]
        events = [*promised, *comparison.events[:1]]
        notable = [one.card for one in events if one.card]
        if not comparison.has_last_trick and len(comparison.cards) <= _FEW_CHANGES:
            notable += comparison.cards
        numbers = [line.number(card) for card in notable]
        numbers += [len(line.tricks) - 1 for one in events if not one.card]
        notable += [reason.fact.other for reason in self._chief_reasons if reason.fact.other]
        if discard := self.case.themes.get(Theme.SQUEEZE):
            notable += [discard] * (line is self.case.main)
            numbers += [line.number(discard)] * (line is self.case.main)
        steps = Steps(self.proof.prover, comparison, known=known, endplay=stuck, notable=notable)
        if stuck:
            numbers.append(stuck.fatal)
        if comparison.side is self.case.us:
            numbers += [steps.last_only_move(), comparison.halfway]
        first = line.number(line.cards[known - 1])
        winner = line.winners[first]
        is_plain = known > 1 and comparison.is_ours(winner) and winner in line.cards[:known]
        return steps.tell(range(first + is_plain, max(numbers, default=0) + 1))

    @cached_property
    def _alternatives(self) -> list[Alternative]:
        cards = alternatives(self.case, self.purpose.fact.about)
        return [Alternative(self.proof.against(card), self._promiser) for card in cards]

    @cached_property
    def _other_discard(self) -> Fact | None:
        """The second example of a squeeze, in which the victim throws from another suit."""
        case, prover = self.case, self.proof.prover
        notes = (note for step in self._planned_steps for note in step.parts)
        guards = (note.card for note in notes if note.about is About.UNGUARDS)
        discard = case.squeezed or next(guards, None)
        if not discard:
            return None
        now = case.main.before(discard)
        values = prover.values(now)
        others = [card for card in now.legal_cards if card.suit is not discard.suit]
        if not others:
            return None
        card = min(
            others, key=lambda one: (prover.goal.score(values[one]), oddness(now, one), -one.rank)
        )
        before = case.main.cards[: case.main.cards.index(discard)]
        line = natural_line(prover, case.position, *before, card, like=case.main.cards[1:])
        if self._leads(line) == self._leads(case.main):
            return None
        comparison = Comparison(case.us, line, case.refutation)
        stuck = endplay(line, case.them, self.proof.gap, prover.solver)
        steps = self._steps(comparison, None, stuck, len(before) + 1)
        if len(steps) < (1 if case.squeezed else 2):
            return None
        return Fact(About.EXAMPLE_IF, card, line.seat(card), discard, parts=steps)

    def _leads(self, line: Line) -> list[tuple[Suit, bool]]:
        """Our side's leads in turn: the suit of each, and whether it keeps the lead."""
        is_ours = self.case.is_ours
        pairs = zip((trick.cards[0] for trick in line.tricks), line.winners, strict=True)
        return [(lead.suit, is_ours(best)) for lead, best in pairs if is_ours(lead)]

    def _add_other_defence(self, outline: Outline) -> None:
        case = self.case
        defence = self.promise and other_defence(self._promiser, case.main, self.promise)
        if not defence or not self.promise:
            return
        line, told = defence
        comparison = Comparison(case.us, line, case.refutation)
        claim = self._promiser.promise(comparison, told, self.promise.any_of[::-1])
        stuck = endplay(line, case.them, self.proof.gap, self.proof.prover.solver)
        steps = self._steps(comparison, claim, stuck, told)
        if not claim or not self._is_to_the_point(claim, comparison) or len(steps) > _MOST_STEPS:
            return
        card = line.cards[told - 1]
        chosen = [one for one in line.cards[1 : told - 1] if len(line.before(one).legal_cards) > 1]
        if chosen or line.number(card):
            outline.promise(About.OTHER_PLAY, claim, line)
        else:
            outline.promise(About.OTHER_CARD, claim, line, card, line.seat(card))
        outline.example(steps)


def _rounds_to(line: Line, card: Card) -> list[int]:
    """The numbers of the tricks that draw a card's guards, and of the trick in which it falls."""
    last = line.number(card)
    drawing = (n for n in range(1, last) if line.winners[n].beats(card))
    return [*drawing, last]
