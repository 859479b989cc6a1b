"""Near-equal cards: what the refutation of one card proves about others of its suit.

Let x and y touch, or both be too low to have mattered in x's refutation. The same defence then
meets y, with the two cards' parts exchanged. The tricks go to the same players, and only the
points of x and y move.
"""

from bits cimport Cards, down_to, only, run_of, suit_of, top_card
from layout cimport Goal, Layout, Proof

cdef enum:
    NO_MARGIN = 1 << 20


cdef struct Refutation:
    # Of all the cards that a player has tried or skipped so far.
    Cards untried
    int margin  # The fewest points that the other side had to spare.
    Proof proof


cdef inline void add_refuted(
    Refutation* whole, int card, int margin, const Proof* proof
) noexcept nogil:
    whole.untried ^= only(card)
    whole.margin = min(whole.margin, margin)
    whole.proof.ranked |= proof.ranked
    whole.proof.counted |= proof.counted
    whole.proof.takes_trick &= proof.takes_trick


cdef inline int margin_change(
    const Layout* layout, const Proof* proof, int played, int other
) noexcept nogil:
    """The least that the prover gains if `other` is played now, and `played` in its place."""
    cdef int richer = layout.worth.of[other] - layout.worth.of[played]
    if richer > 0:
        # He gains now if this trick is surely his, and loses later if he counted on `other`.
        return richer * (proof.takes_trick - ((proof.counted & only(other)) != 0))
    return richer * ((proof.counted & only(played)) != 0)


cdef inline void skip_alike(
    Refutation* whole, const Layout* layout, const Goal* goal, int seat, int card, int margin,
    const Proof* proof
) noexcept nogil:
    """Take from `whole.untried` the cards that fail as `card` did."""
    cdef Cards alike = whole.untried & suit_of(card), played = only(card), skipped
    cdef int other, spared
    if not alike:
        return
    cdef Cards top = down_to(proof.ranked)
    cdef Cards run = run_of(card, layout.hands[seat], goal.live ^ layout.hands[seat])
    alike &= run if played & top else run | ~top
    while alike:
        other = top_card(alike)
        skipped = only(other)
        alike ^= skipped
        spared = margin + margin_change(layout, proof, card, other)
        if spared < 0:
            continue
        whole.untried ^= skipped
        whole.margin = min(whole.margin, spared)
        # Where rank mattered, the proof now also rests on the two cards' touching.
        whole.proof.ranked |= played | skipped if (played | skipped) & top else 0
        whole.proof.counted |= skipped if proof.counted & played else 0
        whole.proof.counted |= played if proof.counted & skipped else 0
