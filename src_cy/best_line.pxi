# A best line: each player in turn chooses the most natural card that keeps the merit.

from bits cimport Cards, highest, only, suit_of, top_card
from board cimport SOLOIST, Trick, Worth, add_card


cdef int natural_card(const Worth* worth, const Cardplay* play, Cards cards) noexcept nogil:
    """Choose among equal cards: lead a suit's top card if possible, else play the cheapest."""
    cdef Cards others = play.hands[(play.leader + 1) % 3] | play.hands[(play.leader + 2) % 3]
    cdef int card, beaten, best = 1 << 20
    while cards:
        card, cards = top_card(cards), cards & (cards - 1)
        beaten = turn_of(play) == 0 and (others & suit_of(card) & (only(card) - 1)) != 0
        best = min(best, beaten << 14 | worth.of[card] << 10 | (9 - (card & 15)) << 6 | card)
    return best & 63


cdef Cards lowest_of_equals(const Worth* worth, const Cardplay* play, Cards legal) noexcept nogil:
    cdef Cards hands[3]
    cdef Cards rest = legal, lowest = 0, below
    cdef int card
    hands_at_lead(hands, play)
    while rest:
        card, rest = top_card(rest), rest & (rest - 1)
        below = highest((hands[0] | hands[1] | hands[2]) & suit_of(card) & ~(2 * only(card) - 1))
        if not below & legal & worth.exactly[worth.of[card]]:
            lowest |= only(card)
    return lowest


cdef void gather_trick(Query* query, const Worth* worth) noexcept nogil:
    cdef Trick trick = Trick(0, 0, 0, 0, 0)
    cdef int turn
    for turn in range(3):
        add_card(&trick, worth, (query.play.leader + turn) % 3, query.play.played[turn])
        query.play.played[turn] = NO_CARD
    query.play.leader = trick.winner
    if trick.winner == SOLOIST:
        query.least = query.taken = query.taken + trick.points
    else:
        query.most = query.all_points = query.all_points - trick.points


cdef bint is_best(Driver* driver, const Query* query, int card, int merit) noexcept nogil:
    cdef Query child = after(query, card)
    if (query.play.leader + turn_of(&query.play)) % 3 == SOLOIST:
        return bound_on(driver, &child, merit) >= merit
    return bound_on(driver, &child, merit + 1) <= merit


cdef int find_line(Driver* driver, Query query, int merit, Cards known, char* line) noexcept nogil:
    """Write a best line as pack indexes and return its length. `known` has the best first cards."""
    cdef const Worth* worth = &driver.points.worth
    cdef Cards cards = wanted_cards(&query)
    cdef int card, size = 0
    while cards and not driver.search.stopped:
        cards = lowest_of_equals(worth, &query.play, cards)
        cards = cards & known if cards & known else cards
        card = natural_card(worth, &query.play, cards)
        while not known and cards != only(card) and not is_best(driver, &query, card, merit):
            cards ^= only(card)
            card = natural_card(worth, &query.play, cards)
        line[size], size, known = place_of(card), size + 1, 0
        query = after(&query, card)
        if turn_of(&query.play) == 3:
            gather_trick(&query, worth)
        cards = wanted_cards(&query)
    return size
