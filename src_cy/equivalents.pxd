"""Equivalent cards: when one card fails, other cards of its suit often need no search.

Let cards x and y be in sequence, or both be too low to have mattered when x failed. The defence
that beat x also beats y, with the two swapped. The tricks go to the same players, and only the
points of x and y move.
"""

from bits cimport Cards, down_to, only, run_of, suit_of, top_card
from board cimport Goal, Board, Proof

cdef enum:
    NO_MARGIN = 1 << 20


cdef struct Refutation:
    # The combined result of all the cards that have failed so far at one turn.
    Cards untried
    int margin  # The fewest points that the other side had to spare.
    Proof proof


cdef inline void add_refuted(
    Refutation* refuted, int card, int margin, const Proof* proof
) noexcept nogil:
    refuted.untried ^= only(card)
    refuted.margin = min(refuted.margin, margin)
    refuted.proof.ranked |= proof.ranked
    refuted.proof.counted |= proof.counted
    refuted.proof.takes_trick &= proof.takes_trick


cdef inline int margin_change(
    const Board* board, const Proof* proof, int played, int other
) noexcept nogil:
    """Return the least that the prover gains if the cards `played` and `other` swap places."""
    cdef int richer = board.worth.of[other] - board.worth.of[played]
    if richer > 0:
        # The prover gains if this trick is surely his, and loses later if he counted on `other`.
        return richer * (proof.takes_trick - ((proof.counted & only(other)) != 0))
    return richer * ((proof.counted & only(played)) != 0)


cdef inline void skip_equivalents(
    Refutation* refuted, const Board* board, const Goal* goal, int seat, int card, int margin,
    const Proof* proof
) noexcept nogil:
    """Remove from `refuted.untried` the cards that must fail for the same reason as `card`."""
    cdef Cards equivalent = refuted.untried & suit_of(card), played = only(card), skipped
    cdef int other, spared
    if not equivalent:
        return
    cdef Cards top = down_to(proof.ranked)
    cdef Cards run = run_of(card, board.hands[seat], goal.live ^ board.hands[seat])
    equivalent &= run if played & top else run | ~top
    while equivalent:
        other = top_card(equivalent)
        skipped = only(other)
        equivalent ^= skipped
        spared = margin + margin_change(board, proof, card, other)
        if spared < 0:
            continue
        refuted.untried ^= skipped
        refuted.margin = min(refuted.margin, spared)
        # If rank mattered, the proof now also depends on the two cards being in sequence.
        refuted.proof.ranked |= played | skipped if (played | skipped) & top else 0
        refuted.proof.counted |= skipped if proof.counted & played else 0
        refuted.proof.counted |= played if proof.counted & skipped else 0
