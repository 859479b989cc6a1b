"""Bounds from quick tricks: the points that a side takes by cashing winners, against any play."""

from equivalents cimport NO_MARGIN, Refutation
from bits cimport Cards, count, only
from board cimport (
    PRIZE, SOLOIST, Goal, Board, Proof, cheapest, needed_by, points_in, richest
)
from suit_cache cimport Suit


cdef struct Cash:
    # The winners that one seat can cash, in all the suits whose top card it holds.
    Cards winners
    Cards ranked
    Cards followers
    Cards suits


cdef inline Cash cash_for(const Suit** suits, int seat) noexcept nogil:
    cdef Cash cash = Cash(0, 0, 0, 0)
    cdef Cards own
    cdef int i
    for i in range(4):
        own = -<Cards>(suits[i].master == seat)
        cash.winners |= suits[i].winners & own
        cash.ranked |= suits[i].ranked & own
        cash.followers |= suits[i].followers & own
        cash.suits |= (<Cards>0x3ff << 16 * i) & own
    return cash


cdef inline int cashed_points(
    const Board* board, const Goal* goal, const Cash* cash, bint by_soloist, Proof* proof
) noexcept nogil:
    """Return the points that a side takes by cashing these winners if they are enough, else 0."""
    cdef int needed = needed_by(goal, SOLOIST if by_soloist else 1), rounds = count(cash.winners)
    cdef Cards sure = cash.winners | cash.followers, hand, added
    cdef int seat, points, discards
    proof.ranked = cash.ranked
    if rounds >= goal.tricks:
        proof.counted = goal.live | only(PRIZE)
        return goal.left
    # Discards seldom bring more than a point each, so for speed give up if that is not enough.
    points = points_in(&board.worth, sure)
    discards = 2 * rounds - count(cash.followers)
    if (points + discards < needed) | (needed > goal.left - board.prize):
        return 0
    proof.counted, points = cash.winners, points_in(&board.worth, cash.winners)
    for seat in range(3):
        if by_soloist and seat == SOLOIST:
            continue
        hand = board.hands[seat] & ~cash.winners
        added = hand & cash.followers
        discards = rounds - count(board.hands[seat] & sure)
        if not by_soloist and seat != SOLOIST:
            added |= richest(&board.worth, hand ^ added, discards) if discards else 0
            proof.counted |= added
        else:
            added |= cheapest(&board.worth, hand ^ added, discards)
            # The bound depends on his whole hand: he would play any card that became cheaper.
            proof.counted |= hand if added & board.worth.more_than[0] else 0
        points += points_in(&board.worth, added)
    return points if points >= needed else 0


cdef inline Cash cash_of_side(const Board* board, const Suit** suits, int seat) noexcept nogil:
    """Return what a side cashes once `seat` leads. An ally may then cross to his partner."""
    cdef Cash cash = cash_for(suits, seat), partner
    if seat != SOLOIST:
        partner = cash_for(suits, 3 - seat)
        if board.hands[seat] & partner.suits:
            cash.winners |= partner.winners
            cash.ranked |= partner.ranked
            cash.followers |= partner.followers
    return cash


cdef inline int sure_points(
    const Board* board, const Goal* goal, const Suit** suits, Proof* proof
) noexcept nogil:
    """Return the points that the leader's side can cash if they are enough, else 0."""
    cdef Cash cash = cash_of_side(board, suits, goal.leader)
    return cashed_points(board, goal, &cash, goal.leader == SOLOIST, proof)


cdef inline void refute_leads_to(
    Refutation* refuted, const Board* board, const Goal* goal, const Suit** suits, int seat
) noexcept nogil:
    """Rule out the leads that `seat` can win, if his side can then cash all that it needs."""
    cdef Cash cash = cash_of_side(board, suits, seat)
    cdef Proof proof
    cdef int points
    if not refuted.untried & cash.suits:
        return
    points = cashed_points(board, goal, &cash, seat == SOLOIST, &proof)
    if points:
        refuted.untried &= ~cash.suits
        refuted.margin = min(refuted.margin, points - needed_by(goal, seat))
        refuted.proof.ranked |= proof.ranked
        refuted.proof.counted |= proof.counted


cdef inline Refutation refuted_leads(
    const Board* board, const Goal* goal, const Suit** suits
) noexcept nogil:
    cdef Refutation refuted = Refutation(board.hands[goal.leader], NO_MARGIN, Proof(0, 0, True))
    cdef int seat
    for seat in range(goal.leader == SOLOIST, 1 + 2 * (goal.leader == SOLOIST)):
        refute_leads_to(&refuted, board, goal, suits, seat)
    return refuted
