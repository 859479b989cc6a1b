"""Sure points: what the leader's side collects by cashing winners, whatever the others do."""

from bits cimport Cards, above, count, only, suit_of, top_card, top_few
from layout cimport (
    PRIZE, SOLOIST, Layout, Proof, Trick, Worth, length, next_seat, points_in, previous_seat
)
from table cimport OPT


cdef inline Cards cheapest(const Worth* worth, Cards cards, int number) noexcept nogil:
    cdef Cards chosen = 0, more
    cdef int points = 0
    while number > 0:
        more = top_few(cards & worth.exactly[points], number)
        chosen |= more
        number -= count(more)
        points += 1
    return chosen


cdef inline Cards richest(const Worth* worth, Cards cards, int number) noexcept nogil:
    return cards ^ cheapest(worth, cards, count(cards) - number)


cdef inline Cards cards_added(
    const Layout* layout, int seat, Cards cashed, bint willing
) noexcept nogil:
    """The cards that `seat` plays on `cashed`: his richest if willing, else his cheapest."""
    cdef Cards hand = layout.hands[seat], rest = cashed, added = 0, suit
    cdef int card, follows, discards
    while rest:
        card = top_card(rest)
        suit = suit_of(card)
        rest &= ~suit
        follows = min(count(cashed & suit), length(layout, seat, card))
        if willing:
            added |= richest(&layout.worth, hand & suit, follows)
        else:
            added |= cheapest(&layout.worth, hand & suit, follows)
    discards = count(cashed) - count(added)
    if willing:
        return added | richest(&layout.worth, hand & ~added, discards)
    return added | cheapest(&layout.worth, hand & ~added, discards)


cdef inline int sure_points(
    const Layout* layout, const Trick* trick, int needed, Proof* proof
) noexcept nogil:
    """The points that the leader's side can cash, if they are at least `needed`, else 0."""
    cdef int leader = trick.leader, second = next_seat(leader), third = previous_seat(leader)
    cdef Cards hand = layout.hands[leader], others = trick.live ^ hand
    cdef Cards cashed = 0, ranked = 0, suits = 0, suit, winners, added
    cdef int i, rounds, points, more
    for i in range(0, 64, 16):
        suit = suit_of(i)
        winners = hand & suit & above(others & suit)
        rounds = max(length(layout, second, i), length(layout, third, i))
        if count(winners) >= rounds:
            winners = hand & suit
        winners = top_few(winners, length(layout, leader, i))
        cashed |= winners
        ranked |= top_few(winners, rounds)
        suits |= suit if winners else 0
    if not cashed:
        return 0
    proof.ranked = ranked
    if count(cashed) == trick.tricks:
        proof.counted = trick.live | only(PRIZE)
        return trick.left
    if needed > trick.left - layout.prize:
        return 0
    proof.counted = cashed
    points = points_in(&layout.worth, cashed)
    if OPT[3] and points >= needed:
        return points
    if points + OPT[4] * count(cashed) < needed:
        return 0
    if leader != SOLOIST:
        added = cards_added(layout, 3 - leader, cashed, True)
        points += points_in(&layout.worth, added)
        proof.counted |= added
        if OPT[3] and points >= needed:
            return points
        more = points_in(&layout.worth, cards_added(layout, SOLOIST, cashed, False))
        if more:
            proof.counted |= layout.hands[SOLOIST]
        points += more
    else:
        for i in range(1, 3):
            more = points_in(&layout.worth, cards_added(layout, i, cashed, False))
            if more:
                proof.counted |= layout.hands[i]
            points += more
    return points if points >= needed else 0
