"""What the move order sees. Each feature picks one row of fitted weights.

A card's score is a network of one hidden layer: the rows of the four suits, of the turn and of the
card are added up, and the positive part of the sum is weighed by the row of the player's role.
"""

from libc.stdint cimport int16_t, uint32_t

from bits cimport Cards, above, count, highest, only
from layout cimport (
    SOLOIST, SPARE, Goal, Layout, Trick, length, needed_by, next_seat, points_in, previous_seat
)

cdef extern from "intrinsics.h" nogil:
    enum: VECTOR_WIDTH
    ctypedef struct Vector:
        int16_t at[1]
    void add_vectors(Vector* total, const Vector* a, const Vector* b) noexcept
    uint32_t positive_dot(const Vector* a, const Vector* b) noexcept

cdef enum:
    # A role is the turn in the trick, or 2 more for a player who cannot follow suit.
    ROLES = 5
    SUIT_ROWS = 6
    CARD_ROWS = 7
    TURN_ROWS = 4

    LENGTHS = 6 * 6 * 6
    TOP_OWNERS = 1 + 3 + 9 + 27 + 81
    ACES = 1 + 3 * 3 * 4
    RICHES = 5 * 5 * 5
    STANDINGS = 8
    PLACES = 4
    WORTHS = 4


cdef struct SuitWeights:
    Vector lengths[LENGTHS]
    Vector top_owners[TOP_OWNERS]
    Vector ace[ACES]
    Vector riches[RICHES]
    Vector winners[3][8]
    Vector spare[5][6]


cdef struct CardWeights:
    Vector standing[STANDINGS][STANDINGS][PLACES]
    Vector depth[6][4][WORTHS][2]
    Vector lengths[LENGTHS][2]
    Vector top_owners[TOP_OWNERS][2]
    Vector ace[ACES][3]
    Vector riches[RICHES]
    Vector spare[3][6][PLACES]


cdef struct RoleWeights:
    Vector output
    Vector needed[12][2]
    Vector slack[12][2]
    Vector tricks[13]
    Vector table[5][3][3]
    Vector outlook[2][4][WORTHS][2]


cdef struct Weights:
    SuitWeights suit
    CardWeights card[3]
    RoleWeights role[3][ROLES]


cdef struct Outline:
    # One suit, as indices into the weights.
    int lengths
    int top_owners
    int ace
    int riches
    int master  # The seat with the top card.
    int winners  # How many he can cash.
    int spare
    int kept  # The soloist's length.


cdef inline int holder(const Layout* layout, Cards card) noexcept nogil:
    return ((card & layout.hands[1]) != 0) + 2 * ((card & layout.hands[2]) != 0)


cdef inline Outline outline_of(
    const Layout* layout, Cards live, int suit, Cards winners
) noexcept nogil:
    cdef Outline outline = Outline(0, 0, 0, 0, holder(layout, highest(live)), count(winners), 0, 0)
    cdef Cards rest = live, ace = highest(live & layout.worth.more_than[2]), own
    cdef int seat, _
    for seat in range(3):
        outline.lengths = 6 * outline.lengths + min(length(layout, seat, suit), 5)
        outline.riches = (
            5 * outline.riches + min(points_in(&layout.worth, layout.hands[seat] & live), 4)
        )
    for _ in range(min(count(live), 4)):
        outline.top_owners = 3 * outline.top_owners + 1 + holder(layout, highest(rest))
        rest &= rest - 1
    if ace:
        seat = holder(layout, ace)
        own = layout.hands[seat] & live
        outline.ace = 1 + 12 * seat + 4 * min(count(live & ~own & (ace - 1)), 2)
        outline.ace += min(count(own) - 1, 3)
    outline.spare = length(layout, SPARE, suit)
    outline.kept = min(length(layout, SOLOIST, suit), 5)
    return outline


cdef inline void suit_rows(
    const Vector** rows, const Weights* weights, const Outline* outline
) noexcept nogil:
    rows[0] = &weights.suit.lengths[outline.lengths]
    rows[1] = &weights.suit.top_owners[outline.top_owners]
    rows[2] = &weights.suit.ace[outline.ace]
    rows[3] = &weights.suit.riches[outline.riches]
    rows[4] = &weights.suit.winners[outline.master][min(outline.winners, 7)]
    rows[5] = &weights.suit.spare[outline.spare][outline.kept]


cdef inline int standing(Cards card, Cards holding) noexcept nogil:
    return 2 * min(count(holding & (card - 1)), 3) + (holding > card)


cdef inline void card_rows(
    const Vector** rows, const Weights* weights, const Layout* layout, const Outline* outline,
    Cards live, int number
) noexcept nogil:
    cdef Cards card = only(number)
    cdef int seat = holder(layout, card), worth = min(layout.worth.of[number], WORTHS - 1)
    cdef const CardWeights* own = &weights.card[seat]
    cdef Cards holding = layout.hands[seat] & live
    cdef int high = (live & ~holding & (card - 1) & ~above(holding)) == 0
    cdef int lower = count(holding >> number) - 1, place = high + 2 * (lower == 0)
    cdef int after = standing(card, layout.hands[next_seat(seat)] & live)
    cdef int before = standing(card, layout.hands[previous_seat(seat)] & live)
    rows[0] = &own.standing[after][before][place]
    rows[1] = &own.depth[min(count(live & (card - 1)), 5)][min(lower, 3)][worth][high]
    rows[2] = &own.lengths[outline.lengths][high]
    rows[3] = &own.top_owners[outline.top_owners][high]
    rows[4] = &own.ace[outline.ace][2 if worth == WORTHS - 1 else high]
    rows[5] = &own.riches[outline.riches]
    rows[6] = &own.spare[min(outline.spare, 2)][outline.kept][place]


cdef inline int role_of(
    const Layout* layout, const Trick* trick, int turn, int seat
) noexcept nogil:
    return turn if turn == 0 or layout.hands[seat] & trick.suit else turn + 2


cdef inline void turn_rows(
    const Vector** rows, const RoleWeights* weights, const Layout* layout, const Goal* goal,
    const Trick* trick, int seat, int master, int winners
) noexcept nogil:
    """`master` and `winners` are those of the suit led."""
    cdef int needed = needed_by(goal, seat), slack = goal.left - needed
    rows[0] = &weights.needed[min(needed - 1, 11)][<int>(needed <= layout.prize)]
    rows[1] = &weights.slack[min(slack, 11)][<int>(slack < layout.prize)]
    rows[2] = &weights.tricks[goal.tricks]
    rows[3] = &weights.table[min(trick.points, 4)][master][min(winners >> 1, 2)]


cdef inline const Vector* outlook_row(
    const RoleWeights* weights, const Layout* layout, const Goal* goal, const Trick* trick,
    int turn, int seat, int number
) noexcept nogil:
    """What a card played second or third does to the trick."""
    cdef Cards card = only(number), best = only(trick.best), holding, over
    cdef int wins = (card & trick.suit & (best - 1)) != 0, threat
    if turn == 2:
        threat = trick.winner == goal.leader
    else:
        holding = layout.hands[next_seat(seat)] & trick.suit
        over = holding & ((card if wins else best) - 1)
        threat = (over != 0) + 2 * (over == holding)
    return &weights.outlook[wins][threat][min(layout.worth.of[number], WORTHS - 1)][
        <int>(trick.points > 1)
    ]
