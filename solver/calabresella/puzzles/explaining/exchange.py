"""Explaining why the tempting exchange fails and the right one makes the game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import mode

from msgspec.structs import replace

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Hand, Rank, Side
from calabresella.puzzles.explaining.comparison import Comparison, briefly
from calabresella.puzzles.explaining.drawbacks import is_exposed
from calabresella.puzzles.explaining.examples import Steps
from calabresella.puzzles.explaining.promises import Outline, Promiser
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, Fact, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import Line, cards_of
from calabresella.puzzles.proving.proof import ExchangeProof
from calabresella.puzzles.sentences import About

_MOST_STEPS = 5
_MOST_CARDS = 4
_MOST_SLACK = 3
"""The most points by which the two example lines may understate the wrong exchange's cost."""


def exchange_outline(
    proof: ExchangeProof, themes: Mapping[Theme, Card], choices: Sequence[Choice]
) -> Outline:
    """The facts of an exchange's explanation: its theme, two examples and each choice's score."""
    theme, card = next(iter(themes.items()))
    main, outline = proof.main, Outline()
    key = proof.right.call or card if theme is Theme.RIGHT_CALL else card
    by_exchange = {one.exchange: one for one in choices}
    right, wrong = by_exchange[proof.right], by_exchange[proof.wrong]
    outline.facts.append(makes(proof, wrong))
    outline.facts.append(_drawback(proof, theme, card))
    outline.example(refuting_steps(proof, _lost(proof, theme, key), key))
    outline.facts.append(_purpose(proof, theme, key))
    won = [main.winners[-1]] if theme is Theme.BURY else main.winners_of(Side.SOLOIST, key.suit)
    events = [LAST_TRICK] if theme is Theme.BURY else [wins(key)] * (theme is Theme.SHAPE)
    if claim := _promise(proof, events):
        outline.promise(About.PROMISE, claim, main)
    else:
        outline.facts.append(Fact(About.SUCCEEDS, points=(right.points,)))
    comparison = Comparison(Side.SOLOIST, main, proof.refutation)
    gained = comparison.cards[:_MOST_CARDS] if theme is Theme.SHAPE else ()
    steps = Steps(proof.prover, comparison, known=0, notable=gained, terse=True)
    numbers = sorted({*map(main.number, won), *_rounds_before(proof, won)})
    outline.example(steps.tell(numbers))
    outline.facts += [*_tricks(proof, theme, key), briefly(_gain(proof))]
    if (right.points, wrong.points) != (main.points, proof.refutation.points):
        outline.facts.append(Fact(About.BEST_PLAY, points=(right.points, wrong.points)))
    for other in (one for one in choices if one not in (right, wrong)):
        outline.facts.append(makes(proof, other))
        if theme is Theme.BURY:
            buried = other.exchange.discard.without(*proof.right.discard)
            safe = (card for card in buried if card.rank is Rank.ACE and card in main.winners)
            outline.facts += [Fact(About.SAFE_IN_HAND, card) for card in safe]
    return outline


def theme_explains_gain(proof: ExchangeProof, themes: Mapping[Theme, Card]) -> bool:
    """Whether an exchange's first theme accounts for the points that the right exchange gains."""
    theme, card = next(iter(themes.items()))
    if proof.gap - (proof.main.points - proof.refutation.points) > _MOST_SLACK:
        return False
    if theme is Theme.BURY:
        is_shown = proof.refutation.is_thrown(card) or is_exposed(proof.refutation.start, card)
        is_gained = any(item.card is card for item in _gain(proof).parts)
        return card.rank is Rank.ACE and is_shown and is_gained
    if theme is Theme.RIGHT_CALL:
        return _purpose(proof, theme, proof.right.call or card).about is About.STOPPING_CALL
    comparison = Comparison(Side.SOLOIST, proof.main, proof.refutation)
    run = proof.main.winners_of(Side.SOLOIST, card.suit)
    thrown = proof.rules.points.of(one for one in comparison.cards if proof.main.taker(one) in run)
    return 2 * max(thrown, *(comparison.stake(wins(one)) for one in run)) >= comparison.difference


def _lost(proof: ExchangeProof, theme: Theme, key: Card) -> list[Card]:
    """The cards whose tricks show what goes wrong after the tempting exchange."""
    refutation = proof.refutation
    if theme is Theme.BURY:
        return [key]
    theirs = refutation.winners_of(Side.ALLIES, key.suit)
    if theme is Theme.RIGHT_CALL or key in refutation:
        return theirs
    run = refutation.winners_of(Side.SOLOIST, key.suit)
    after = refutation.winners[refutation.number(run[-1]) + 1 :] if run else ()
    return [*theirs, *run, *(one for one in after[:1] if refutation.side(one) is Side.ALLIES)]


def _tricks(proof: ExchangeProof, theme: Theme, card: Card) -> Iterator[Fact]:
    """How many tricks change sides in the suit that was kept long or called in."""
    lines = proof.main, proof.refutation
    his, theirs = (
        tuple(len(line.winners_of(side, card.suit)) for line in lines)
        for side in (Side.SOLOIST, Side.ALLIES)
    )
    if theme is Theme.RIGHT_CALL and theirs[1] - theirs[0] > 1:
        yield Fact(About.FEWER_TRICKS, card, tricks=theirs)
    elif theme is not Theme.BURY and his[0] > his[1]:
        yield Fact(About.MORE_TRICKS, card, tricks=his)


def _gain(proof: ExchangeProof) -> Fact:
    """The points that the right exchange gains, with a card of either discard named by itself."""
    main, refutation, points = proof.main, proof.refutation, proof.rules.points
    gain = Comparison(Side.SOLOIST, main, refutation).gain()
    items = [item for item in gain.parts if item.card]

    def is_his(card: Card, line: Line) -> bool:
        if card in line:
            return line.scorer(card) is Side.SOLOIST
        return proof.rules.discard_counts and line.last_side is Side.SOLOIST

    for card in sorted({*proof.right.discard} ^ {*proof.wrong.discard}):
        if change := points[card] * (is_his(card, main) - is_his(card, refutation)):
            items.append(Fact(About.CARD_POINTS, card, points=(change,)))
    items.sort(key=lambda item: -abs(item.points[0]))
    if prize := main.points - refutation.points - sum(item.points[0] for item in items):
        items.append(Fact(About.LAST_TRICK_POINTS, points=(prize,)))
    return replace(gain, parts=tuple(items))


def makes(proof: ExchangeProof, choice: Choice) -> Fact:
    """The fact that gives a wrong exchange's exact score, naming it by its own call or discard."""
    exchange, points = choice.exchange, (choice.points,)
    if exchange.call is proof.right.call:
        cards = exchange.discard.without(*proof.right.discard) or exchange.discard
        return Fact(About.DISCARD_MAKES, cards=cards, points=points)
    about = About.CALL_MAKES if exchange.call else About.NO_CALL_MAKES
    return Fact(about, exchange.call, points=points)


def refuting_steps(proof: ExchangeProof, cards: Iterable[Card], *notable: Card) -> tuple[Fact, ...]:
    """The example steps for those tricks of the refutation in which `cards` are played."""
    comparison = Comparison(Side.ALLIES, proof.refutation, proof.main)
    steps = Steps(proof.prover, comparison, known=0, notable=notable, terse=True)
    return steps.tell(sorted(set(map(proof.refutation.number, cards))))[:_MOST_STEPS]


def _rounds_before(proof: ExchangeProof, won: Sequence[Card]) -> list[int]:
    """The numbers of the tricks that the soloist loses in a suit before his last winner in it."""
    lost = (card for one in won[-1:] for card in proof.main.winners_of(Side.ALLIES, one.suit))
    return [n for n in map(proof.main.number, lost) if n < proof.main.number(won[-1])]


def _drawback(proof: ExchangeProof, theme: Theme, card: Card) -> Fact:
    start = proof.refutation.start
    if theme is Theme.RIGHT_CALL:
        call = proof.right.call
        assert call, "the theme needs another call"
        holder = proof.refutation.seat(call)
        return Fact(About.TEMPTING_CALL, card, None, call, holder, points=(proof.goal.target,))
    assert proof.swap, "these themes need one card changed"
    _, kept = proof.swap
    theirs = cards_of(start, Side.ALLIES)
    higher = tuple(one for one in theirs if one.beats(card))
    if theme is Theme.BURY:
        is_caught = is_exposed(start, card) and not proof.refutation.is_thrown(card)
        return Fact(About.EXPOSED if is_caught else About.CROWDED_OUT, card, cards=higher)
    if card is not kept:
        return Fact(About.GUARD, kept, None, card, proof.seat, higher)
    return Fact(About.KEEP_LENGTH, card)


def _purpose(proof: ExchangeProof, theme: Theme, card: Card) -> Fact:
    if theme is Theme.RIGHT_CALL:
        main, refutation = proof.main, proof.refutation
        run, stopped = (line.winners_of(Side.ALLIES, card.suit) for line in (refutation, main))
        if len(run) - len(stopped) > 1:
            return Fact(About.STOPPING_CALL, card, holder=mode(map(refutation.seat, run)))
        made = main.winners_of(Side.SOLOIST, card.suit)
        if own := Hand(one for one in made if one not in refutation.winners and one is not card):
            return Fact(About.RIGHT_CALL, card, cards=own)
        return Fact(About.ENTRY_CALL, card)
    assert proof.swap
    return Fact(About.BURY if theme is Theme.BURY else About.LET_GO, proof.swap[0])


def _promise(proof: ExchangeProof, events: Sequence[Event]) -> Claim | None:
    claims = (Claim((), Side.SOLOIST, proof.goal.target, (event,)) for event in events)
    promiser = Promiser(proof.prover)
    return next((claim for claim in claims if promiser.decide(proof.main.start, claim)), None)
