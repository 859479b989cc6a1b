"""Putting an explanation's facts into words. The writer has no solver, so it adds no claim."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from calabresella.game import Card, Rules, Seat
from calabresella.puzzles.facts import Claim, Event, Fact
from calabresella.puzzles.model import PlayPuzzle, Puzzle
from calabresella.puzzles.sentences import FOR_ALLIES, YOUR_CLAUSES, About
from calabresella.puzzles.words import amount, figure, seat_name
from calabresella.text import Message, joined, msg, passage, series

_EXAMPLES = (About.EXAMPLE, About.EXAMPLE_OF_CARE, About.EXAMPLE_IF)
_LAST_WORDS = (About.THREAT, About.FAILS, *_EXAMPLES)


@dataclass(frozen=True, slots=True)
class Writer:
    """Writes facts as sentences addressed to the player in the seat `you`."""

    rules: Rules
    soloist: Seat
    you: Seat
    claims: Sequence[Claim]

    def text(self, facts: Sequence[Fact]) -> Message:
        return passage(joined(map(self._sentence, part)) for part in _paragraphs(facts))

    def _sentence(self, fact: Fact) -> Message:
        for_allies = None if self.you is self.soloist else FOR_ALLIES.get(fact.about)
        values = dict(self._values(fact))
        if fact.parts:
            values["parts"] = self._parts(fact)
        return Message(for_allies or fact.about.template, values)

    def _parts(self, fact: Fact) -> Message:
        if fact.about is About.GAIN:
            return self._gain(fact)
        if fact.about is About.SQUEEZE:
            return series(map(self._clause, fact.parts), either=True)
        return joined(map(self._step, fact.parts), "; ")

    def _step(self, step: Fact) -> Message:
        told = self._clause(step)
        if step.parts:
            notes = series(map(self._clause, step.parts))
            told = msg("{step} ({meanwhile})", step=told, meanwhile=notes)
        return msg("later {step}", step=told) if step.is_later else told

    def _gain(self, gain: Fact) -> Message:
        won = series(self._clause(item) for item in gain.parts if item.points[0] > 0)
        if lost := [self._clause(item) for item in gain.parts if item.points[0] < 0]:
            return msg("{won}, at the price of {lost}", won=won, lost=series(lost))
        return won

    def _clause(self, fact: Fact) -> Message:
        yours = YOUR_CLAUSES.get(fact.about) if fact.seat is self.you else None
        return Message(yours or fact.about.template, dict(self._values(fact)))

    def _values(self, fact: Fact) -> Iterator[tuple[str, object]]:
        if fact.card:
            yield from (("card", fact.card), ("suit", fact.card.suit))
        if fact.other:
            yield from (("other", fact.other), ("other_suit", fact.other.suit))
        if fact.seat:
            yield "who", self._name(fact.seat)
        if fact.holder:
            yield "holder", self._name(fact.holder)
        if fact.card and fact.seat:
            yield "held", self._held(fact.card, fact.seat)
        if fact.other and fact.holder:
            yield "held_other", self._held(fact.other, fact.holder)
        if fact.cards:
            yield "cards", series(fact.cards)
        for name, points in zip(("first", "second", "third"), fact.points, strict=False):
            yield name, figure(self.rules, abs(points))
        if fact.tricks:
            yield from (("fewer", min(fact.tricks)), ("more", max(fact.tricks)))
        if fact.points:
            yield "cost", amount(self.rules, abs(fact.points[0]))
        if len(fact.points) > 1:
            yield "amount", amount(self.rules, fact.points[1])
        if fact.claim is not None:
            claim = self.claims[fact.claim]
            yield from (("deeds", _actions(claim.any_of, fact.cards)), ("line", claim.after))
            yield "target", figure(self.rules, claim.target)

    def _name(self, seat: Seat) -> Message:
        if self.you is self.soloist or seat is self.you:
            return seat_name(seat)
        return msg("the soloist") if seat is self.soloist else msg("your partner")

    def _held(self, card: Card, seat: Seat) -> Message:
        if seat is self.you:
            return msg("your {card}", card=card)
        return msg("{who}'s {card}", who=self._name(seat), card=card)


def _paragraphs(facts: Sequence[Fact]) -> Iterator[Sequence[Fact]]:
    """Splits the facts into a paragraph for each line of play, and one for each alternative."""
    start = 0
    for at, (before, fact) in enumerate(pairwise(facts), 1):
        is_told = before.about in _LAST_WORDS and fact.about not in _EXAMPLES
        if is_told or fact.about is About.WHY_NOT:
            yield facts[start:at]
            start = at
    yield facts[start:]


def _actions(events: Sequence[Event], own: Sequence[Card]) -> Message:
    """The events of a claim as words to follow "you can". `own` are the side's own cards."""
    deeds = series((_action(event, own) for event in events), either=True)
    return deeds if len(events) == 1 else msg("either {deeds}", deeds=deeds)


def _action(event: Event, own: Sequence[Card]) -> Message:
    if event.wins:
        return msg("win a trick with {card}", card=event.card)
    if event.last_trick:
        return msg("win the last trick")
    if event.card in own:
        return msg("bring {card} home", card=event.card)
    return msg("capture {card}", card=event.card)


def stored_explanation(puzzle: Puzzle) -> str:
    """A puzzle's explanation, translatable if its facts still give the text that it stores."""
    # Facts that were edited in a file may lack what their sentence needs.
    with suppress(LookupError, ValueError):
        if (written := _written(puzzle)) == puzzle.explanation:
            return written
    return puzzle.explanation


def in_rules(puzzle: Puzzle, rules: Rules) -> Puzzle:
    """The puzzle under other rules with the same count, its amounts in points or in thirds."""
    restated = replace(puzzle, rules=rules)
    if rules.counts_thirds == puzzle.rules.counts_thirds:
        return restated
    is_ours = isinstance(stored_explanation(puzzle), Message)
    return replace(restated, explanation=str(_written(restated))) if is_ours else restated


def _written(puzzle: Puzzle) -> Message:
    you = puzzle.position.seat_in_turn if isinstance(puzzle, PlayPuzzle) else puzzle.soloist
    return Writer(puzzle.rules, puzzle.soloist, you, puzzle.claims).text(puzzle.reasons)
