"""Retelling a line of play as an example of a few steps, noting the cards that matter."""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from calabresella.analysis.policies import club_player, is_master, is_safe
from calabresella.game import Card, Rank
from calabresella.puzzles.explaining.comparison import Comparison
from calabresella.puzzles.facts import Fact
from calabresella.puzzles.proving.natural_play import oddness
from calabresella.puzzles.proving.proof import Endplay
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.sentences import About


class Steps:
    """Retells the line of a comparison, in which the comparison's side succeeds.

    The reader already knows the first `known` cards. A `terse` example notes only `notable` cards.
    """

    def __init__(
        self,
        prover: Prover,
        comparison: Comparison,
        *,
        known: int = 1,
        endplay: Endplay | None = None,
        notable: Collection[Card] = (),
        terse: bool = False,
    ) -> None:
        self.prover, self.comparison, self.line = prover, comparison, comparison.line
        self.endplay, self.notable, self.terse = endplay, notable, terse
        self._kept: set[Card] = set()
        self.known = {*self.line.start.trick, *self.line.cards[:known]}

    def tell(self, numbers: Iterable[int]) -> tuple[Fact, ...]:
        """The steps for the tricks with these numbers. A run of cashed winners is one step."""
        steps: list[Fact] = []
        # A step is marked as later if tricks were skipped before it. The first step counts from the
        # last trick that the reader already knows.
        last = max(map(self.line.number, self.known), default=-1)
        for number in numbers:
            step = replace(self._step(number), parts=tuple(self._notes(number)))
            is_told = step.about is About.TAKES_TRICK and step.card in self.known
            if steps and (run := _as_one(steps[-1], step)):
                steps[-1] = replace(run, is_later=steps[-1].is_later)
            elif step.parts or not is_told:
                steps.append(replace(step, is_later=number > last + 1))
            last = number
        return tuple(steps)

    def last_only_move(self) -> int:
        """The last trick in which the winning side needs a card that does not come naturally."""
        odd = [card for card in self.line.cards if self._is_odd_and_needed(card)]
        odd = [card for card in odd if oddness(self.line.before(card), card)]
        return max(map(self.line.number, odd), default=0)

    def _step(self, number: int) -> Fact:
        line, trick, best = self.line, self.line.tricks[number], self.line.winners[number]
        lead = trick.cards[0]
        if number == len(line.tricks) - 1:
            if line.side(lead) is not line.side(best):
                return Fact(About.LEADS_LAST, lead, trick.leader, best, trick.winner)
            return Fact(About.TAKES_LAST, best, trick.winner)
        if lead in line.start.trick:
            return Fact(About.TAKES_TRICK, best, trick.winner)
        now = line.before(lead)
        if lead is best:
            if is_safe(now, lead):
                return Fact(About.CASHES, seat=trick.leader, cards=(lead,))
            return Fact(About.HOLDS, lead, trick.leader)
        step = Fact(About.LEADS_TO, lead, trick.leader, best, trick.winner)
        if self.endplay and number == self.endplay.fatal:
            return replace(step, about=About.ENDPLAYED)
        if self.endplay and number == self.endplay.entered:
            return replace(step, about=About.PUTS_IN)
        if line.side(lead) is line.side(best):
            skipped = [card for card in now.hand(trick.leader.after()) if card.beats(best)]
            if skipped and trick.winner is trick.leader.after(2):
                return replace(step, about=About.LEADS_THROUGH, cards=(skipped[0],))
        elif self.comparison.is_ours(lead) and is_master(now, best):
            later = [card for card in self.comparison.winners if line.number(card) > number]
            if any(map(best.beats, later)):
                return replace(step, about=About.DRIVES_OUT)
        return step

    def _notes(self, number: int) -> Iterator[Fact]:
        line = self.line
        for card in line.tricks[number].cards[1:]:
            if self.terse and card not in self.notable:
                continue
            if card not in self.known and (note := self._only_move(card) or self._loss(card)):
                yield note

    def _is_odd_and_needed(self, card: Card) -> bool:
        """Whether the winning side plays this card where a club player's card would fail."""
        if card in self.known or not self.comparison.is_ours(card):
            return False
        now = self.line.before(card)
        if len(now.legal_cards) == 1:
            return False
        values, goal = self.prover.values(now), self.prover.goal
        return goal.is_met(values[club_player(now)]) is not goal.is_met(values[card])

    def _only_move(self, card: Card) -> Fact | None:
        line = self.line
        if not self._is_odd_and_needed(card):
            return None
        now, seat = line.before(card), line.seat(card)
        natural = club_player(now)
        if natural in self._kept:
            return None
        self._kept.add(natural)
        if card.rank is Rank.ACE and line.scorer(card) is not line.side(card):
            return Fact(About.GIVES_UP, card, seat, natural)
        if line.is_thrown(card):
            return Fact(About.THROWS_KEEPING, card, seat, natural)
        if line.taker(card) is card:
            return None
        is_duck = natural.beats(card) and natural.beats(line.taker(card))
        return Fact(About.DUCKS if is_duck else About.PLAYS_KEEPING, card, seat, natural)

    def _loss(self, card: Card) -> Fact | None:
        """A note for a card that matters: points changing sides, or a winner or guard given up."""
        line, comparison = self.line, self.comparison
        seat, best = line.seat(card), line.taker(card)
        is_told = card in self.notable or (comparison.gains(card) and comparison.points[card] > 1)
        if card is best:
            return None
        is_bare = not line.is_thrown(card) and len(line.before(card).legal_cards) == 1
        if (
            line.side(card) is line.side(best)
            and is_told
            and comparison.points[card]
            and not is_bare
        ):
            return Fact(About.SMEARS, seat=seat, cards=(card,))
        if not line.is_thrown(card):
            return Fact(About.FALLS, card, seat) if is_told else None
        if not comparison.is_ours(card) and line.number(card) < len(line.tricks) - 1:
            if guarded := self._guarded_by(card):
                return Fact(About.UNGUARDS, card, seat, guarded)
            later = [one for one in comparison.winners if line.number(one) > line.number(card)]
            is_told |= card in comparison.other.winners and any(map(card.beats, later))
        return Fact(About.THROWS, seat=seat, cards=(card,)) if is_told else None

    def _guarded_by(self, card: Card) -> Card | None:
        """The higher card that is caught because its guard, `card`, has been thrown."""
        top = self.line.guarded_by(card)
        ours = self.line.winners_of(self.comparison.side)
        return top if top and (self.comparison.gains(top) or any(map(top.beats, ours))) else None


def _as_one(run: Fact, step: Fact) -> Fact | None:
    """Joins two steps that cash winners. None if that would hide when another card is played."""
    if run.about is not About.CASHES or run.seat is not step.seat:
        return None
    if step.about not in (About.CASHES, About.TAKES_LAST):
        return None
    notes = step.parts
    if run.parts:
        if not len(run.parts) == len(notes) == 1:
            return None
        old, new = run.parts[0], notes[0]
        if (old.about, old.seat) != (new.about, new.seat) or not old.cards:
            return None
        notes = (replace(old, cards=(*old.cards, *new.cards)),)
    if step.card:
        return Fact(About.TAKES_REST, seat=run.seat, cards=(*run.cards, step.card), parts=notes)
    return replace(step, cards=(*run.cards, *step.cards), parts=notes)


def key_steps(steps: tuple[Fact, ...], told_by: Collection[Card]) -> tuple[Fact, ...]:
    """Drops the steps that only pass the lead and name no card of `told_by`, except the last."""
    plain = (About.CASHES, About.LEADS_TO, About.TAKES_TRICK, About.HOLDS)

    def is_key(step: Fact) -> bool:
        is_named = any(card in told_by for card in (step.card, step.other, *step.cards))
        return is_named or step.about not in plain or bool(step.parts)

    return only(steps, lambda step: is_key(step) or step is steps[-1])


def only(steps: tuple[Fact, ...], is_kept: Callable[[Fact], bool]) -> tuple[Fact, ...]:
    """The steps that pass a test. A step that follows a dropped one is marked "later"."""
    kept = list(map(is_kept, steps))
    return tuple(
        replace(step, is_later=step.is_later or (place > 0 and not kept[place - 1]))
        for place, step in enumerate(steps)
        if kept[place]
    )
