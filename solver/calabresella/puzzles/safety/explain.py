"""Why one card is safe: what it saves, and the lie of the cards that punishes its rival.

A reason is a pattern in the learner's own cards together with a stake: an ace, a winner or the
last trick. It is given only if the safe plan wins the stake, and the opponents are proved to win
it after the rival card in every layout that the text describes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from calabresella.engine import Solver
from calabresella.game import Card, Hand, Position, Rank, Seat, Side, Suit, winning_card
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.proving.prover import Line, Prover, holds
from calabresella.puzzles.safety.problem import Cards, Problem
from calabresella.puzzles.safety.words import name_of
from calabresella.text import Message, joined, msg, series

_MOSTLY = 0.75
"""A stake is the reason only if it is lost in this share of the layouts in which the game is."""
_RARELY = 0.3
_MANY_CHOICES = 4


class Idea(NamedTuple):
    """What the safe card may be for. It needs `winner` to win a later trick of the plan."""

    purpose: Message
    stake: Event
    winner: Card | None
    marks: tuple[Mark, ...]
    level: int
    or_else: tuple[Event, ...] = ()
    """What the opponents must allow if they refuse the learner his stake."""


class Lesson(NamedTuple):
    explanation: Explanation
    level: int


def explanation(
    problem: Problem, answers: Hand, tempting: Card, shown: Position, solver: Solver
) -> str:
    """A puzzle's text, worked out afresh so that the danger it names is true of `shown`."""
    if lesson := Rivals(problem, answers, tempting, solver).lesson(shown):
        return lesson.explanation.text
    # A puzzle of an older release may have no reason that can be named.
    play = msg("Play {cards}, the only safe way.", cards=series(answers, either=True))
    return Explanation(joined([play, reason(problem, (tempting,), shown, solver)])).text


def reason(problem: Problem, cards: Cards, shown: Position, solver: Solver) -> str:
    """Why the last of `cards` is not safe, to be read beside the layout `shown`."""
    failing, card = problem.failing(cards, solver), cards[-1]
    if not failing:
        said = [msg("{card:cap} leaves you a guess: no one plan wins in every layout.", card=card)]
    else:
        said = [_count(problem, cards, failing)]
        if holdings := _danger(problem, cards, shown, failing, {card.suit}):
            said.append(msg("You lose the game if {holdings}.", holdings=holdings))
    return Explanation(joined(said)).text


@dataclass(frozen=True)
class Rivals:
    """The one safe card of a problem, beside a `wrong` one that fails in the problem's layout."""

    problem: Problem
    answers: Hand
    wrong: Card
    solver: Solver

    def lesson(self, shown: Position) -> Lesson | None:
        """The explanation and its level, or None if no reason can be both named and proved."""
        problem, side, target = self.problem, self.problem.goal.side, self.problem.goal.target
        for idea in self._ideas():
            if self._scores(self._refutation, idea.stake):
                continue
            plan = self._plan(idea.stake)
            is_used = idea.winner is None or idea.winner in plan.winners[1:]
            if not is_used or not self._scores(plan, idea.stake):
                continue
            won = Claim(plan.cards[:1], side, target, (idea.stake, *idea.or_else))
            lost = Claim((self.wrong,), side.other, target, (idea.stake,))
            if not all(holds(problem.position, claim, self.solver) for claim in (won, lost)):
                continue
            losing = [layout for layout in self._failing if holds(layout, lost, self.solver)]
            if len(losing) < _MOSTLY * len(self._failing):
                continue
            text = joined([idea.purpose, self._warning(idea.stake, losing, shown)])
            lines = plan.cards, self._refutation.cards
            told = Explanation(text, *lines, (won, lost), idea.marks, more=self._more())
            # Any danger is rare for an ally, who cannot place the discard either.
            is_rare = problem.knows_discard and len(self._failing) < _RARELY * len(problem.layouts)
            return Lesson(told, idea.level + is_rare + (len(problem.groups()) >= _MANY_CHOICES))
        return None

    def _warning(self, stake: Event, losing: Sequence[Position], shown: Position) -> Message:
        """What the wrong card loses, and when: in a lie of the suits concerned, or so often."""
        problem, values = self.problem, {"card": self.wrong, "loss": self._loss(stake.card)}
        suits = {self.wrong.suit, (stake.card or self._refutation.winners[-1]).suit}
        if holdings := _danger(problem, (self.wrong,), shown, losing, suits):
            return msg("After {card}, if {holdings}, {loss}.", holdings=holdings, **values)
        counts = {"losing": len(losing), "layouts": len(problem.layouts)}
        return msg(
            "After {card}, in {losing} of the {layouts} layouts, {loss}.", **values, **counts
        )

    def _ideas(self) -> Iterator[Idea]:
        """The patterns that the cards show, the plainest first."""
        now, right, wrong = self.problem.position, self.answers[-1], self.wrong
        hand, key = now.hand(self.problem.seat), Mark(MarkKind.KEY, (right,))
        if right.rank is Rank.ACE and (saving := self._saving(right)):
            yield Idea(saving, takes(right), None, (key, *self._threat(right)), 1)
        top = next((card for card in hand.of_suit(right.suit) if self._above(card)), right)
        if not now.trick and top is not right and len(above := self._above(top)) == 1:
            purpose = msg(
                "Lead {card} to drive out {above} and set up {top}.",
                card=right,
                above=above[0],
                top=top,
            )
            marks: tuple[Mark, ...] = (
                Mark(MarkKind.KEY, (right,), above[0]),
                Mark(MarkKind.WINNERS, (top,)),
            )
            yield Idea(purpose, takes(top), top, marks, 3, (wins(right),))
        values = {"move": self._move(), "card": wrong}
        held = hand.of_suit(wrong.suit)
        if wrong.suit is not right.suit and 0 < len(self._above(held[0])) == len(held) - 1:
            purpose = msg("{move}, and keep {card} to guard {top}.", top=held[0], **values)
            marks = key, Mark(MarkKind.GUARD, (wrong,), held[0])
            yield Idea(purpose, takes(held[0]), held[0], (*marks, *self._threat(held[0])), 1)
        if self._above(wrong) or right.beats(wrong) or self._has_other_exit():
            return
        theirs = self._refutation.winners_of(self.problem.goal.side.other, wrong.suit)
        is_ace = right.rank is Rank.ACE
        if (ace := Card.of(wrong.suit, Rank.ACE)) in theirs:
            purpose = msg("{move}, and keep {card} to catch {ace}.", ace=ace, **values)
            yield Idea(purpose, takes(ace), wrong, (key, Mark(MarkKind.TARGET, (ace,))), 2 + is_ace)
        if theirs:
            purpose = msg("{move}, and keep {card} to stop {suit}.", suit=wrong.suit, **values)
            marks = key, Mark(MarkKind.STOPPER, (wrong,)), Mark(MarkKind.DANGER, tuple(theirs))
            aces = (one for one in hand.without(right) if one.rank is Rank.ACE)
            for stake in (LAST_TRICK, *map(takes, aces)):
                yield Idea(purpose, stake, wrong, marks, 2)
        plan = self._plan(LAST_TRICK)
        marks = key, Mark(MarkKind.ENTRY, (wrong,))
        if plan.winners[-1] is wrong:
            purpose = msg("{move}, and keep {card} for the last trick.", **values)
            yield Idea(purpose, LAST_TRICK, wrong, marks, 2)
        elif plan.side(plan.trick(wrong).cards[0]) is not self.problem.goal.side:
            purpose = msg("{move}, and keep {card} to get back in for the last trick.", **values)
            yield Idea(purpose, LAST_TRICK, wrong, marks, 3)

    def _saving(self, ace: Card) -> Message | None:
        """The advice to play an ace, if that is sure to bring it home in this trick."""
        if (best := self._sure_winner(ace)) is None:
            return None
        if best is not ace:
            return msg("Save {card} now, on a trick that is sure to be your partner's.", card=ace)
        if above := self._above(ace):
            return msg(
                "Win with {card} now, while {above} cannot catch it.", card=ace, above=above[-1]
            )
        if any(one.beats(ace) for one in self.problem.may_hold(self.problem.others)):
            return msg("Play {card} now, while the soloist cannot beat it.", card=ace)
        return msg("Take a trick with {card} now: you may get no second chance.", card=ace)

    def _sure_winner(self, card: Card) -> Card | None:
        """The card of the learner's side that is sure to win this trick, if he plays `card`."""
        now, side = self.problem.position, self.problem.goal.side
        trick = (*now.trick, card)
        best = winning_card(trick)
        later = [now.leader.after(turn) for turn in range(len(trick), len(Seat))]
        behind = self.problem.may_hold([seat for seat in later if now.side(seat) is not side])
        is_ours = now.side(now.leader.after(trick.index(best))) is side
        return best if is_ours and not any(one.beats(best) for one in behind) else None

    def _move(self) -> Message:
        now, card = self.problem.position, self.answers[-1]
        if not now.trick:
            if self._above(card):
                return msg("Give up a trick with {card}", card=card)
            return msg("Cash {card}", card=card)
        best = winning_card(now.trick)
        if card.suit is not best.suit:
            if card.rank is Rank.ACE and (above := self._above(card)):
                return msg("Throw {card}, which lies under {above}", card=card, above=above[-1])
            return msg("Throw {card}", card=card)
        if self.wrong.beats(best) and not card.beats(best):
            return msg("Duck with {card}", card=card)
        if self._sure_winner(card) is card:
            return msg("Win with {card}", card=card)
        return msg("Play {card}", card=card)

    def _has_other_exit(self) -> bool:
        """Whether there is another low loser to lead, so that "give up a trick" says too little."""
        now, right = self.problem.position, self.answers[-1]
        others = (c for c in now.legal_cards if c.suit is not right.suit or right.beats(c))
        return not now.trick and any(map(self._above, others))

    def _loss(self, card: Card | None) -> Message:
        if card is None:
            return msg("you lose the last trick and the game")
        if card not in self.problem.position.hand(self.problem.seat):
            return msg("the ace gets home and you lose the game")
        if card.rank is Rank.ACE:
            return msg("you lose {card} and the game", card=card)
        return msg("you never make {card} and lose the game", card=card)

    def _more(self) -> tuple[Message, ...]:
        problem, right = self.problem, self.answers[-1]
        sure, rules = problem.assured((right,)), problem.position.rules
        if problem.goal.side is Side.SOLOIST:
            points = rules.amount(sure)
            score = msg("After {card} you are sure of {points}.", card=right, points=points)
        else:
            points = rules.amount(rules.total - sure)
            score = msg("After {card} he can take at most {points}.", card=right, points=points)
        rivals = [(group[-1],) for group in problem.groups() if group != self.answers]
        counts = [(one, problem.failing(one, self.solver)) for one in rivals]
        return score, joined(_count(problem, one, failing) for one, failing in counts if failing)

    def _plan(self, aim: Event) -> Line:
        """The safe plan, against the best defence in the problem's own layout."""
        problem, prover = self.problem, Prover(self.problem.goal, self.solver)
        now, cards = problem.position.play(self.answers[-1]), [self.answers[-1]]
        while not now.is_over:
            is_his = now.to_play is problem.seat
            reply = iter(prover.natural_line(now).cards)
            cards.append(problem.safest_card(cards, aim) if is_his else next(reply))
            now = now.play(cards[-1])
        return Line(problem.position, tuple(cards))

    def _scores(self, line: Line, stake: Event) -> bool:
        return (line.scorer(stake.card) if stake.card else line.last_side) is self.problem.goal.side

    def _above(self, card: Card) -> list[Card]:
        """The higher cards of its suit that an opponent may hold."""
        return [other for other in self._theirs if other.beats(card)]

    def _threat(self, card: Card) -> list[Mark]:
        return [Mark(MarkKind.DANGER, tuple(above))] if (above := self._above(card)) else []

    @cached_property
    def _theirs(self) -> Hand:
        problem, side = self.problem, self.problem.goal.side
        return problem.may_hold([seat for seat in Seat if problem.position.side(seat) is not side])

    @cached_property
    def _failing(self) -> list[Position]:
        return self.problem.failing((self.wrong,), self.solver)

    @cached_property
    def _refutation(self) -> Line:
        prover = Prover(self.problem.goal, self.solver)
        return prover.natural_line(self.problem.position, self.wrong)


def _count(problem: Problem, cards: Cards, failing: Sequence[Position]) -> Message:
    layouts = len(problem.layouts_after(cards))
    if len(failing) == layouts:
        return msg("{card:cap} fails however the cards lie.", card=cards[-1])
    return msg(
        "{card:cap} fails in {failing} of the {layouts} layouts.",
        card=cards[-1],
        failing=len(failing),
        layouts=layouts,
    )


def _danger(
    problem: Problem, cards: Cards, shown: Position, bad: Sequence[Position], suits: Iterable[Suit]
) -> Message | None:
    """A holding of `shown` in these suits that only `bad` layouts have, and half of them do."""
    layouts, is_bad = problem.layouts_after(cards), set(bad)
    good = {at for at, layout in enumerate(layouts) if layout not in is_bad}
    found = []
    for seat in problem.others if good else ():
        hands = [set(one.hand(seat)).difference(cards) for one in layouts]
        facts = [
            [*_holdings(shown.hand(seat).of_suit(suit).without(*cards), hands)]
            for suit in sorted(suits)
        ]
        singly = [(fact,) for of_suit in facts for fact in of_suit]
        for chosen in (*singly, *product(*facts)):
            where = set.intersection(*(where for _, where in chosen))
            if where.isdisjoint(good) and 2 * len(where) >= len(bad):
                found.append((len(where), seat, [what for what, _ in chosen]))
    if not found:
        return None
    _, seat, held = max(found, key=lambda one: one[0])
    return msg("{seat} has {cards}", seat=name_of(problem, seat), cards=series(held))


def _holdings(held: Hand, hands: Sequence[set[Card]]) -> Iterator[tuple[Card | Message, set[int]]]:
    """The ways to describe a holding in one suit, each with the numbers of the `hands` that fit."""
    for top in held[:1]:
        lengths = [sum(card.suit is top.suit for card in hand) for hand in hands]
        has_top = {at for at, hand in enumerate(hands) if top in hand}
        yield top, has_top
        if held[1:]:
            yield msg("{card} guarded", card=top), {at for at in has_top if lengths[at] > 1}
        for least in range(2, len(held) + 1):
            what = msg("{count} {suit}", count=least, suit=top.suit)
            if least < max(lengths):
                what = msg("at least {cards}", cards=what)
            yield what, {at for at, length in enumerate(lengths) if length >= least}
