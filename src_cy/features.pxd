"""The features that move ordering uses. Each feature selects one row of fitted weights.

A card's score is a network of one hidden layer: the rows of the four suits, of the turn and of the
card are added up, and the positive part of the sum is weighed by the row of the player's role.
"""

from libc.stdint cimport int16_t, uint32_t

from bits cimport Cards, above, count, highest, only
from board cimport (
    SOLOIST, SPARE, Goal, Board, Trick, length, needed_by, next_seat, points_in, previous_seat
)

cdef extern from "intrinsics.h" nogil:
    enum: VECTOR_WIDTH
    ctypedef struct Vector:
        int16_t at[1]
    void add_vectors(Vector* total, const Vector* a, const Vector* b) noexcept
    uint32_t positive_dot(const Vector* a, const Vector* b) noexcept

cdef enum:
    # A player's role is his turn in the trick (0, 1 or 2), plus 2 if he cannot follow suit.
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
    Vector trick[5][3][3]
    Vector outlook[2][4][WORTHS][2]


cdef struct Weights:
    SuitWeights suit
    CardWeights card[3]
    RoleWeights role[3][ROLES]


cdef struct SuitFeatures:
    # The features of one suit, each as an index into its rows of weights.
    int lengths
    int top_owners
    int ace
    int riches
    int master  # The seat with the top card.
    int winners  # How many winners the seat with the top card can cash.
    int spare
    int kept  # How many cards of the suit the soloist can still play.


cdef inline int holder(const Board* board, Cards card) noexcept nogil:
    return ((card & board.hands[1]) != 0) + 2 * ((card & board.hands[2]) != 0)


cdef inline SuitFeatures features_of(
    const Board* board, Cards live, int suit, Cards winners
) noexcept nogil:
    cdef SuitFeatures features = SuitFeatures(
        0, 0, 0, 0, holder(board, highest(live)), count(winners), 0, 0
    )
    cdef Cards rest = live, ace = highest(live & board.worth.more_than[2]), own
    cdef int seat, _
    for seat in range(3):
        features.lengths = 6 * features.lengths + min(length(board, seat, suit), 5)
        features.riches = (
            5 * features.riches + min(points_in(&board.worth, board.hands[seat] & live), 4)
        )
    for _ in range(min(count(live), 4)):
        features.top_owners = 3 * features.top_owners + 1 + holder(board, highest(rest))
        rest &= rest - 1
    if ace:
        seat = holder(board, ace)
        own = board.hands[seat] & live
        features.ace = 1 + 12 * seat + 4 * min(count(live & ~own & (ace - 1)), 2)
        features.ace += min(count(own) - 1, 3)
    features.spare = length(board, SPARE, suit)
    features.kept = min(length(board, SOLOIST, suit), 5)
    return features


cdef inline void suit_rows(
    const Vector** rows, const Weights* weights, const SuitFeatures* features
) noexcept nogil:
    rows[0] = &weights.suit.lengths[features.lengths]
    rows[1] = &weights.suit.top_owners[features.top_owners]
    rows[2] = &weights.suit.ace[features.ace]
    rows[3] = &weights.suit.riches[features.riches]
    rows[4] = &weights.suit.winners[features.master][min(features.winners, 7)]
    rows[5] = &weights.suit.spare[features.spare][features.kept]


cdef inline int standing(Cards card, Cards holding) noexcept nogil:
    return 2 * min(count(holding & (card - 1)), 3) + (holding > card)


cdef inline void card_rows(
    const Vector** rows, const Weights* weights, const Board* board, const SuitFeatures* features,
    Cards live, int number
) noexcept nogil:
    cdef Cards card = only(number)
    cdef int seat = holder(board, card), worth = min(board.worth.of[number], WORTHS - 1)
    cdef const CardWeights* own = &weights.card[seat]
    cdef Cards holding = board.hands[seat] & live
    cdef int high = (live & ~holding & (card - 1) & ~above(holding)) == 0
    cdef int lower = count(holding >> number) - 1, place = high + 2 * (lower == 0)
    cdef int after = standing(card, board.hands[next_seat(seat)] & live)
    cdef int before = standing(card, board.hands[previous_seat(seat)] & live)
    rows[0] = &own.standing[after][before][place]
    rows[1] = &own.depth[min(count(live & (card - 1)), 5)][min(lower, 3)][worth][high]
    rows[2] = &own.lengths[features.lengths][high]
    rows[3] = &own.top_owners[features.top_owners][high]
    rows[4] = &own.ace[features.ace][2 if worth == WORTHS - 1 else high]
    rows[5] = &own.riches[features.riches]
    rows[6] = &own.spare[min(features.spare, 2)][features.kept][place]


cdef inline int role_of(
    const Board* board, const Trick* trick, int turn, int seat
) noexcept nogil:
    return turn if turn == 0 or board.hands[seat] & trick.suit else turn + 2


cdef inline void turn_rows(
    const Vector** rows, const RoleWeights* weights, const Board* board, const Goal* goal,
    const Trick* trick, int seat, int master, int winners
) noexcept nogil:
    """Select the rows that describe a turn. `master` and `winners` describe the suit led."""
    cdef int needed = needed_by(goal, seat), slack = goal.left - needed
    rows[0] = &weights.needed[min(needed - 1, 11)][<int>(needed <= board.prize)]
    rows[1] = &weights.slack[min(slack, 11)][<int>(slack < board.prize)]
    rows[2] = &weights.tricks[goal.tricks]
    rows[3] = &weights.trick[min(trick.points, 4)][master][min(winners >> 1, 2)]


cdef inline const Vector* outlook_row(
    const RoleWeights* weights, const Board* board, const Goal* goal, const Trick* trick,
    int turn, int seat, int number
) noexcept nogil:
    """Select the row that says whether a card played second or third may win the trick."""
    cdef Cards card = only(number), best = only(trick.best), holding, over
    cdef int wins = (card & trick.suit & (best - 1)) != 0, threat
    if turn == 2:
        threat = trick.winner == goal.leader
    else:
        holding = board.hands[next_seat(seat)] & trick.suit
        over = holding & ((card if wins else best) - 1)
        threat = (over != 0) + 2 * (over == holding)
    return &weights.outlook[wins][threat][min(board.worth.of[number], WORTHS - 1)][
        <int>(trick.points > 1)
    ]
