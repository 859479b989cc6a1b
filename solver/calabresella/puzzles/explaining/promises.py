"""Choosing what an explanation promises: the most relevant event that no reply can stop."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from msgspec.structs import replace

from calabresella.analysis.policies import is_master
from calabresella.engine import TooHard
from calabresella.game import Card, Position, Rank, Seat
from calabresella.puzzles.explaining.comparison import Comparison
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, Fact, takes, wins
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.natural_play import Oddness, natural_line, natural_play, oddness
from calabresella.puzzles.proving.prover import Prover, events_in, holds
from calabresella.puzzles.sentences import About, Sentence

_EFFORT = 1500
_TRIED = 4
_EARLY = 2 * len(Seat)
"""A second defence is looked for only among this many cards at the start of the main line."""


class Promiser:
    """Finds and proves the claims of one explanation, and remembers each verdict."""

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self._known: dict[Claim, bool | None] = {}

    def promise(
        self, comparison: Comparison, told: int, hoped: Sequence[Event] = ()
    ) -> Claim | None:
        """A claim that is proved after the line's first `told` cards, and that the line shows.

        The `hoped` events, which would confirm the reasons given, are tried first.
        """
        line, side = comparison.line, comparison.side
        after = line.cards[:told]
        for events in _candidates(comparison, after, hoped):
            claim = Claim(after, side, self.prover.goal.target, events)
            if self.decide(line.start, claim) and not self._is_padded(line.start, claim):
                return claim
        return None

    def _is_padded(self, start: Position, claim: Claim) -> bool:
        """Whether an "either, or" claim has an event in another suit that is certain by itself."""
        first, *others = claim.any_of
        apart = [
            one
            for one in others
            if not (one.card and first.card and one.card.suit is first.card.suit)
        ]
        return any(self.decide(start, replace(claim, any_of=(one,))) for one in apart)

    def decide(self, start: Position, claim: Claim) -> bool | None:
        """Whether a claim is true, or None if the search gave up."""
        if claim not in self._known:
            try:
                self._known[claim] = holds(start, claim, self.prover.solver, _EFFORT)
            except TooHard:
                self._known[claim] = None
        return self._known[claim]


def _candidates(
    comparison: Comparison, after: Sequence[Card], hoped: Sequence[Event]
) -> Iterator[tuple[Event, ...]]:
    """The events to try to prove, singly or as pairs of alternatives, the most relevant first."""
    line, side = comparison.line, comparison.side
    now = line.start.play(after)
    held = {card for hand in now.hands for card in hand} | set(now.trick)
    shown, anyway = (events_in(line.start, one.cards, side) for one in (line, comparison.other))

    def is_open(event: Event) -> bool:
        return event.card is None or event.card in held

    def is_plain(event: Event) -> bool:
        """Whether an event falls in the current trick, and so says little of the play to come."""
        return event.card in now.trick and event not in hoped[:1]

    hoped = [
        one
        for one in hoped
        if one in comparison.events or (one.card and comparison.gains(one.card) and one in shown)
    ]
    most = max(map(comparison.weight, comparison.events), default=0)
    weighty = [one for one in (*hoped, *comparison.events) if 2 * comparison.weight(one) >= most]
    # A card or last trick that a reason names comes first, even if another event is worth more.
    weighty = [one for one in hoped if not one.wins] + weighty
    chief = sorted(filter(is_open, dict.fromkeys([*weighty[:_TRIED], *hoped])), key=is_plain)
    changed = [one for one in dict.fromkeys([*chief, *comparison.events]) if is_open(one)]
    yield from ((one,) for one in chief)
    ours = [card for card in sorted(held) if line.side(card) is side and not is_master(now, card)]
    spare = [LAST_TRICK, *(takes(card) for card in sorted(held) if card.rank is Rank.ACE)]
    spare += [wins(card) for card in ours]
    spare = [one for one in spare if one not in anyway]
    for first in chief[:1]:
        others = [one for one in dict.fromkeys([*changed, *spare]) if one.card is not first.card]
        suit = first.card and first.card.suit
        others.sort(
            key=lambda one: one not in chief and bool(one.card and one.card.suit is not suit)
        )
        yield from ((first, one) for one in others[: 2 * _TRIED])
    yield from ((one,) for one in changed[: 2 * _TRIED] if one not in chief)
    # If the whole gain is in the first trick, any later event serves to show that the goal is met.
    rest = [LAST_TRICK, *(wins(card) for card in reversed(line.winners_of(side)))]
    rest += [takes(card) for card in sorted(held) if comparison.points[card]]
    yield from islice(((one,) for one in rest if is_open(one) and one in shown), 2 * _TRIED)


def other_defence(promiser: Promiser, main: Line, claim: Claim) -> tuple[Line, int] | None:
    """The first early change of the opponents' play that stops the claim or needs a new reply.

    Returns the line that follows, and the number of its cards up to the changed one.
    """
    prover, now = promiser.prover, main.start
    for place, card in enumerate(main.cards[:_EARLY]):
        if not prover.goal.is_our_turn(now) and not prover.goal.is_settled(now):
            others = [group[-1] for group in now.interchangeable() if card not in group]
            for other in sorted(others, key=lambda other: oddness(now, other)):
                after = (*main.cards[:place], other)
                first = replace(claim, after=after, any_of=claim.any_of[:1])
                rest = replace(claim, after=after, any_of=claim.any_of[1:])
                is_stopped = rest.any_of and promiser.decide(main.start, first) is False
                escapes = is_stopped and promiser.decide(main.start, rest)
                is_likely = oddness(now, other) is Oddness.NATURAL
                if escapes or (is_likely and _needs_new_lead(prover, main, after)):
                    return natural_line(prover, main.start, *after, like=main.cards[1:]), len(after)
        now = now.play(card)
    return None


def _needs_new_lead(prover: Prover, main: Line, after: tuple[Card, ...]) -> bool:
    """Whether, after the cards `after`, the main line's next lead would miss the goal."""
    now = main.start.play(after)
    rest = -len(now.trick) % len(Seat)
    now = now.play(islice(natural_play(prover, now, main.cards[1:]), rest))
    planned = main.cards[len(after) + rest :][:1]
    if not planned or not prover.goal.is_our_turn(now) or planned[0] not in now.legal_cards:
        return False
    return planned[0] not in prover.right_cards(now)


@dataclass(slots=True)
class Outline:
    """An explanation's facts in the order of writing, and the claims that its promises rest on."""

    facts: list[Fact] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    def promise(
        self,
        about: Sentence,
        claim: Claim,
        line: Line,
        card: Card | None = None,
        seat: Seat | None = None,
    ) -> None:
        named = (event.card for event in claim.any_of if event.card)
        own = tuple(one for one in named if line.side(one) is claim.side)
        self.facts.append(Fact(about, card, seat, cards=own, claim=len(self.claims)))
        self.claims.append(claim)

    def example(self, steps: tuple[Fact, ...], about: Sentence = About.EXAMPLE) -> None:
        if steps:
            self.facts.append(Fact(about, parts=steps))


def is_relevant(claim: Claim, facts: Iterable[Fact], comparison: Comparison) -> bool:
    """Whether a claim is about the last trick, an ace that changes sides, or these facts' suits."""
    card = claim.any_of[0].card
    if card is None or (card.rank is Rank.ACE and comparison.gains(card)):
        return True
    named = (one for fact in facts for one in (fact.card, fact.other, *fact.cards) if one)
    return any(one.suit is card.suit for one in named)
