"""Sure points: what the leader's side collects by cashing winners, whatever the others do."""

from bits cimport Cards, count, only
from layout cimport (
    PRIZE, SOLOIST, Goal, Layout, Proof, cheapest, needed_by, next_seat, points_in, richest
)
from suits cimport Suit


cdef inline int sure_points(
    const Layout* layout, const Goal* goal, const Suit** suits, Proof* proof
) noexcept nogil:
    """The points that the leader's side can cash, if they are all it needs, else 0."""
    cdef int leader = goal.leader, needed = needed_by(goal, leader), seat = leader
    cdef Cards cashed = 0, ranked = 0, followers = 0, own, hand, added
    cdef int i, rounds, points, discards, _
    for i in range(4):
        own = -<Cards>(suits[i].master == leader)
        cashed |= suits[i].winners & own
        ranked |= suits[i].ranked & own
        followers |= suits[i].followers & own
    rounds = count(cashed)
    proof.ranked = ranked
    if rounds == goal.tricks:
        proof.counted = goal.live | only(PRIZE)
        return goal.left
    # A shortcut that misses a few bounds: discards seldom bring much.
    points = points_in(&layout.worth, cashed | followers)
    discards = 2 * rounds - count(followers)
    if (points + discards < needed) | (needed > goal.left - layout.prize):
        return 0
    proof.counted, points = cashed, points_in(&layout.worth, cashed)
    for _ in range(2):
        seat = next_seat(seat)
        hand = layout.hands[seat]
        added = hand & followers
        if leader != SOLOIST and seat != SOLOIST:
            added |= richest(&layout.worth, hand ^ added, rounds - count(added))
            proof.counted |= added
        else:
            added |= cheapest(&layout.worth, hand ^ added, rounds - count(added))
            # Were any of his cards worth less, he might play that one instead.
            proof.counted |= hand if added & layout.worth.more_than[0] else 0
        points += points_in(&layout.worth, added)
    return points if points >= needed else 0
