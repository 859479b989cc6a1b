"""Move ordering: which card to try first. It changes a search's time, never its answer."""

from libc.stdint cimport uint32_t

from bits cimport Cards, in_every_suit, top_card
from features cimport (
    TURN_ROWS, RoleWeights, Vector, Weights, add_vectors, outlook_row, positive_dot, turn_rows
)
from history cimport History, Rows, bonus, rows_of
from board cimport Goal, Board, Trick
from suit_cache cimport Suit, add_rows


cdef struct Order:
    const Weights* weights
    History history


cdef struct Lead:
    # The data that is worked out at the lead, and stays the same for the whole trick.
    Goal goal
    const Suit* suits[4]
    Vector context


cdef struct Moves:
    int size
    int scored[16]  # Each card's score, with the card's number in the lowest six bits.


cdef inline Cards representatives(const Board* board, Cards live, Cards legal) noexcept nogil:
    """Return one card, the highest, from each sequence of legal cards of equal points."""
    cdef Cards gaps = in_every_suit(0x3ff) & ~live, cards, repeats = 0
    cdef int points
    for points in range(4):
        cards = legal & board.worth.exactly[points]
        # The addition's carry moves each card's bit past the played cards to the next one in play.
        repeats |= (gaps + (cards << 1)) & cards
    return legal & ~repeats


cdef inline void find_context(Lead* lead) noexcept nogil:
    cdef const Vector* rows[4]
    cdef int i
    for i in range(4):
        rows[i] = &lead.suits[i].context
    add_rows(&lead.context, rows, 4)


cdef inline void score_cards(
    Moves* moves, Order* order, const Board* board, const Lead* lead, const Trick* trick,
    int turn, int seat, int role, Cards cards
) noexcept nogil:
    cdef const RoleWeights* weights = &order.weights.role[seat][role]
    cdef const Suit* led = lead.suits[trick.best >> 4]
    cdef const Vector* rows[TURN_ROWS + 1]
    cdef Rows history = rows_of(&order.history, board, trick, seat, role)
    cdef Vector shared, hidden
    cdef uint32_t score
    cdef int card, size = 0
    turn_rows(
        rows, weights, board, &lead.goal, trick, seat,
        led.master if turn else 0, led.rounds if turn else 0,
    )
    rows[TURN_ROWS] = &lead.context
    add_rows(&shared, rows, TURN_ROWS + 1)
    while cards:
        card = top_card(cards)
        cards &= cards - 1
        add_vectors(&hidden, &shared, &lead.suits[card >> 4].cards[card & 15])
        if turn:
            add_vectors(
                &hidden, &hidden, outlook_row(weights, board, &lead.goal, trick, turn, seat, card)
            )
        score = positive_dot(&hidden, &weights.output)
        score += bonus(&history, lead.suits[card >> 4], card)
        moves.scored[size] = <int>(score & ~<uint32_t>63) | card
        size += 1
    moves.size = size


cdef inline int pick_card(Moves* moves) noexcept nogil:
    """Remove and return the card with the best score."""
    cdef int i, best = moves.scored[moves.size - 1], other
    moves.size -= 1
    for i in range(moves.size):
        other = moves.scored[i]
        moves.scored[i] = min(best, other)
        best = max(best, other)
    return best & 63
