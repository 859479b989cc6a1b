"""A cache of each suit's winners and move-ordering features, by the cards still in play.

While the owners stay the same, the cards still in play say all about a suit: 1,024 states at most.
"""

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memset

from bits cimport Cards, above, count, highest, suit_of, top_card, top_few
from features cimport (
    CARD_ROWS, ROLES, SUIT_ROWS, SuitFeatures, Vector, Weights, add_vectors, card_rows, holder,
    features_of, suit_rows
)
from board cimport (
    SOLOIST, SPARE, Board, cheapest, length, next_seat, previous_seat, richest
)

cdef enum:
    STATES = 1024


cdef struct Suit:
    Cards winners  # The cards that the holder of the top card can cash.
    Cards ranked  # The winners that win by rank, and not just by the suit's length.
    Cards followers  # The cards that fall on the winners: a partner's richest, others' cheapest.
    int master
    int rounds
    int16_t history[ROLES][10]
    int16_t padding[14]  # This padding keeps each vector within one cache line.
    Vector context
    Vector cards[10]


cdef struct Suits:
    Suit known[4][STATES + 1]
    uint16_t place[4][STATES]  # Each state's index in `known`, or 0 if it is not cached.
    int size[4]
    Cards owners[3]
    int spare[4]


cdef inline void forget_suit(Suits* suits, int suit) noexcept nogil:
    cdef int seat
    memset(suits.place[suit], 0, sizeof(suits.place[suit]))
    suits.size[suit] = 0
    for seat in range(3):
        suits.owners[seat] &= ~suit_of(16 * suit)


cdef inline void drop_stale_suits(Suits* suits, const Board* board) noexcept nogil:
    """Empty the cache of each suit in which a card's owner or the spare count has changed."""
    cdef Cards owned = suits.owners[0] | suits.owners[1] | suits.owners[2], moved = 0
    cdef int seat, suit, spare
    for seat in range(3):
        moved |= board.hands[seat] & owned & ~suits.owners[seat]
    for suit in range(4):
        spare = length(board, SPARE, 16 * suit)
        if moved & suit_of(16 * suit) or spare != suits.spare[suit]:
            forget_suit(suits, suit)
        suits.spare[suit] = spare
    for seat in range(3):
        suits.owners[seat] |= board.hands[seat]


cdef inline void add_rows(Vector* total, const Vector** rows, int number) noexcept nogil:
    cdef Vector partial = rows[0][0]
    cdef int i
    for i in range(1, number):
        add_vectors(&partial, &partial, rows[i])
    total[0] = partial


cdef inline void find_winners(
    Suit* suit, const Board* board, Cards live, int first
) noexcept nogil:
    cdef int master = holder(board, highest(live)), seat = master, follows, _
    cdef int rounds = max(
        length(board, next_seat(master), first), length(board, previous_seat(master), first)
    )
    cdef Cards own = board.hands[master] & live, winners = own & above(live ^ own)
    # Once the other players are out of the suit, the top card's holder wins with small cards too.
    winners = own if count(winners) >= rounds else winners
    suit.winners = top_few(winners, length(board, master, first))
    suit.ranked = top_few(suit.winners, rounds)
    suit.master, suit.rounds, suit.followers = master, count(suit.winners), 0
    for _ in range(2):
        seat = next_seat(seat)
        follows = min(suit.rounds, length(board, seat, first))
        if master != SOLOIST and seat != SOLOIST:
            suit.followers |= richest(&board.worth, board.hands[seat] & live, follows)
        else:
            suit.followers |= cheapest(&board.worth, board.hands[seat] & live, follows)


cdef inline void analyse_suit(
    Suit* suit, const Weights* weights, const Board* board, Cards live, int first
) noexcept nogil:
    """Fill a suit's cache entry. `first` is the number of its three, `live` its cards in play."""
    cdef const Vector* rows[CARD_ROWS]
    cdef Cards rest = live
    find_winners(suit, board, live, first)
    memset(suit.history, 0, sizeof(suit.history))
    cdef SuitFeatures features = features_of(board, live, first, suit.winners)
    suit_rows(rows, weights, &features)
    add_rows(&suit.context, rows, SUIT_ROWS)
    while rest:
        card_rows(rows, weights, board, &features, live, top_card(rest))
        add_rows(&suit.cards[top_card(rest) & 15], rows, CARD_ROWS)
        rest &= rest - 1
