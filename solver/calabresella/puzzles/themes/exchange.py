"""Recognising the themes of the exchange, and checking that an answer keeps to its theme.

A theme's function returns the card that the theme is about, or None.
"""

from collections.abc import Iterator

from calabresella.analysis.exchange import can_win
from calabresella.game import Card, Exchange, Rank, Side
from calabresella.puzzles.facts import takes
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.proof import ExchangeProof
from calabresella.puzzles.proving.prover import can_take
from calabresella.text import Message, msg

_LONG = 4


def exchange_themes(proof: ExchangeProof) -> dict[Theme, Card]:
    return {theme: card for theme, pattern in PATTERNS.items() if (card := pattern(proof))}


def bury(proof: ExchangeProof) -> Card | None:
    """Finds a card that the soloist loses if he keeps it, but wins back from the discard."""
    if proof.swap is None or not proof.rules.discard_counts:
        return None
    out, kept = proof.swap
    if proof.rules.points[out] <= proof.rules.points[kept] or not proof.depends_on_points({out: 0}):
        return None
    comes_back = proof.main.last_side is Side.SOLOIST
    return out if comes_back and proof.refutation.scorer(out) is Side.ALLIES else None


def shape(proof: ExchangeProof) -> Card | None:
    """Finds a card that makes an extra trick because its suit is kept long, or it is guarded."""
    if proof.swap is None:
        return None
    out, kept = proof.swap
    if out.suit is kept.suit or proof.rules.points[out] > proof.rules.points[kept] + 1:
        return None
    main, refutation = proof.main, proof.refutation
    made, otherwise = (line.winners_of(Side.SOLOIST, kept.suit) for line in (main, refutation))
    if len(made) <= len(otherwise):
        return None
    held = main.start.hand(proof.seat).of_suit(kept.suit)
    if len(held) >= _LONG and kept in made and kept.rank >= Rank.KNAVE:
        return kept
    top = held[0]
    higher = [card for hand in main.start.hands for card in hand if card.beats(top)]
    is_guard = top is not kept and len(held) == len(higher) + 1
    return top if is_guard and top in made and top not in otherwise else None


def right_call(proof: ExchangeProof) -> Card | None:
    """Finds a tempting call that loses the game with every give and every discard."""
    call = proof.wrong.call
    if call is None or proof.right.call in (None, call) or proof.right.give is not proof.wrong.give:
        return None
    # Where the discard's points belong to nobody, each discard has a target of its own.
    if not proof.rules.discard_counts:
        return None
    return None if can_win(proof.deal, proof.seat, proof.rules, call, proof.prover.solver) else call


PATTERNS = {Theme.RIGHT_CALL: right_call, Theme.BURY: bury, Theme.SHAPE: shape}


def unsoundness(proof: ExchangeProof) -> Message | None:
    """A fault if the answer goes against its own theme, or an obvious exchange beats it."""
    themes, solver = exchange_themes(proof), proof.prover.solver
    if (card := themes.get(Theme.SHAPE)) and proof.right.discard.of_suit(card.suit):
        return msg("the answer discards from the suit that it means to keep")
    if (card := themes.get(Theme.BURY)) and not can_take(
        proof.refutation.start, Side.ALLIES, takes(card), solver
    ):
        return msg("{card} need not be buried to be safe", card=card)
    best = solver.value(proof.main.start)
    for exchange in _obvious(proof):
        if solver.reaches(proof.deal.start(proof.seat, exchange, rules=proof.rules), best + 1):
            return msg("discarding {cards} beats the answer", cards=exchange.discard)
    return None


def _obvious(proof: ExchangeProof) -> Iterator[Exchange]:
    """The exchanges that swap one card of the answer's discard for an ace or a suit's lowest."""
    right, start = proof.right, proof.main.start
    hand = start.hand(proof.seat)
    forbidden = proof.deal.exchange_rules(proof.seat, start.terms).forbidden_discard
    lowest = {card.suit: card for card in hand}.values()
    for card in hand:
        if card.rank is Rank.ACE or (card.rank > Rank.ACE and card in lowest):
            discards = (right.discard.without(kept).plus(card) for kept in right.discard)
            yield from (
                Exchange(one, right.call, right.give) for one in discards if one != forbidden
            )
