"""The themes of the exchange. As in `themes`, each returns the card that it is about."""

from calabresella.analysis.reach import can_win
from calabresella.game import Card, Rank, Side
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.proof import ExchangeProof

_LONG = 4


def exchange_themes(proof: ExchangeProof) -> dict[Theme, Card]:
    return {theme: card for theme, pattern in PATTERNS.items() if (card := pattern(proof))}


def bury(proof: ExchangeProof) -> Card | None:
    """The card that is lost if he keeps it, and comes back with the last trick if he does not."""
    if proof.swap is None or not proof.rules.discard_counts:
        return None
    out, kept = proof.swap
    if proof.rules.points[out] <= proof.rules.points[kept] or not proof.depends_on_points({out: 0}):
        return None
    comes_back = proof.main.side(proof.main.winners[-1]) is Side.SOLOIST
    return out if comes_back and proof.refutation.scorer(out) is Side.ALLIES else None


def shape(proof: ExchangeProof) -> Card | None:
    """The card that makes an extra trick because its suit is kept long, or it is guarded."""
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
    """The tempting call, which loses with every give and every discard."""
    call = proof.wrong.call
    if call is None or proof.right.call in (None, call) or proof.right.give is not proof.wrong.give:
        return None
    # Where the discard's points belong to nobody, each discard has a target of its own.
    if not proof.rules.discard_counts:
        return None
    return None if can_win(proof.deal, proof.seat, proof.rules, call, proof.prover.solver) else call


PATTERNS = {Theme.RIGHT_CALL: right_call, Theme.BURY: bury, Theme.SHAPE: shape}
