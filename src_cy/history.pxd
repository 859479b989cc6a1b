"""The history heuristic: move ordering that the search learns as it goes.

A card that cuts off after others have failed is tried sooner wherever the same thing recurs: the
state of its suit, the player's hand, the cards on the table, or the soloist's suit lengths. The
same answer to the same threat also leads to the same endings, which the table then knows. Rows are
found by hashing, and a collision costs only time.
"""

from libc.stdint cimport int16_t, uint64_t

from bits cimport Cards, in_every_suit, top_card
from features cimport ROLES
from board cimport Board, Trick
from suit_cache cimport Suit

# These constants were all tuned to make the search visit fewer nodes.
cdef enum:
    CONTEXTS = 3
    ROW_BITS = 8
    # MOST_ is the largest bonus that a row gives a card. A larger SHIFT_ approaches it more slowly.
    MOST_ANYWHERE = 24000
    SHIFT_ANYWHERE = 8
    MOST_IN_CONTEXT = 21000
    MOST_IN_SUIT = 30000
    SHIFT_IN_CONTEXT = 5


cdef struct History:
    int16_t anywhere[3][ROLES][64]
    int16_t in_context[CONTEXTS][1 << ROW_BITS][64]


cdef struct Rows:
    # The rows of the history that apply to one turn. Each row has a bonus for every card.
    int16_t* anywhere
    int16_t* in_context[CONTEXTS]
    int role


cdef inline int row_for(uint64_t context, int role) noexcept nogil:
    return ((context * ROLES + role) * 0x9E3779B97F4A7C15ULL) >> (64 - ROW_BITS)


cdef inline Rows rows_of(
    History* history, const Board* board, const Trick* trick, int seat, int role
) noexcept nogil:
    cdef Rows rows
    rows.anywhere, rows.role = history.anywhere[seat][role], role
    rows.in_context[0] = history.in_context[0][row_for(board.hands[seat] * 67 + trick.best, role)]
    rows.in_context[1] = history.in_context[1][row_for(trick.cards, role)]
    rows.in_context[2] = history.in_context[2][row_for(board.shape & in_every_suit(15), role)]
    return rows


cdef inline int bonus(const Rows* rows, const Suit* suit, int card) noexcept nogil:
    return (
        rows.anywhere[card] + suit.history[rows.role][card & 15] + rows.in_context[0][card]
        + rows.in_context[1][card] + rows.in_context[2][card]
    )


cdef inline void move_towards(int16_t* entry, int goal, int tricks, int shift) noexcept nogil:
    entry[0] += (goal - entry[0]) * tricks >> shift


cdef inline void learn(
    const Rows* rows, Suit** suits, int card, Cards failed, int tricks
) noexcept nogil:
    """Raise the bonus of `card`, which caused a cut-off, and lower that of the `failed` cards."""
    cdef int i, sign = 1
    while True:
        move_towards(&rows.anywhere[card], sign * MOST_ANYWHERE, tricks, SHIFT_ANYWHERE)
        move_towards(
            &suits[card >> 4].history[rows.role][card & 15], sign * MOST_IN_SUIT, tricks,
            SHIFT_IN_CONTEXT
        )
        for i in range(CONTEXTS):
            move_towards(
                &rows.in_context[i][card], sign * MOST_IN_CONTEXT, tricks, SHIFT_IN_CONTEXT
            )
        if not failed:
            return
        card, failed, sign = top_card(failed), failed & (failed - 1), -1
