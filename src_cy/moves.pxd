"""The order in which cards are tried. It changes the time that a search takes, never its answer.

A card's score is a sum of fitted weights, one from each table in `Weights`.
"""

from libc.stdint cimport int16_t

from bits cimport Cards, above, count, highest, in_every_suit, only, scatter, suit_of, top_card, gather
from layout cimport Layout, Trick, length, next_seat, previous_seat
from table cimport OPT

cdef enum:
    # A role is the turn in the trick, or 2 more for a player who cannot follow suit.
    ROLES = 5
    PLACES = 4
    STANDINGS = 6
    OUTLOOKS = 12


cdef struct Weights:
    int16_t standing[STANDINGS][STANDINGS][PLACES]
    int16_t outlook[OUTLOOKS][4][PLACES]
    int16_t need[OUTLOOKS][4]
    int16_t lengths[4][5][5][2]
    int16_t top_owners[64][2]
    int16_t ace[4][3][3][2]
    int16_t master[2][4][4]


cdef struct Order:
    Weights weights[3][ROLES]
    int history[3][ROLES][64]
    int killer[3][ROLES][13]


cdef struct Moves:
    int size
    int scored[16]  # 64 * score + card


cdef inline int standing(Cards card, Cards holding) noexcept nogil:
    return 2 * min(count(holding & (card - 1)), 2) + (holding > card)


cdef inline int outlook(
    const Trick* trick, int turn, Cards card, Cards next_holding, int stand_next, int stand_prev
) noexcept nogil:
    cdef Cards best, over
    cdef int wins
    if turn == 0:
        return 3 * min(stand_next, 2) + min(stand_prev, 2)
    wins = (card & trick.suit & (only(trick.best) - 1)) != 0
    if turn == 2:
        return 6 * wins + 3 * (trick.winner == trick.leader) + (trick.points > 0) + (trick.points > 2)
    best = card if wins else only(trick.best)
    over = next_holding & (best - 1)
    return 6 * wins + 3 * (trick.points > 1) + (over != 0) + (over != 0 and over == next_holding)


cdef inline Cards distinct(const Layout* layout, const Trick* trick, Cards legal) noexcept nogil:
    """The highest card of each run of equal cards."""
    cdef Cards gaps = in_every_suit(0x3ff) & ~trick.live, cards, repeats = 0
    cdef int points
    for points in range(3 * layout.worth.layers + 1):
        cards = legal & layout.worth.exactly[points]
        # Adding carries each card's bit across the gap to the next card in play.
        repeats |= (gaps + (cards << 1)) & cards
    return legal & ~repeats


cdef inline void score_cards(
    Moves* moves, const Order* order, const Layout* layout, const Trick* trick, int turn, int seat,
    int role, Cards cards
) noexcept nogil:
    cdef const Weights* weights = &order.weights[seat][role]
    cdef const int* history = order.history[seat][role]
    cdef int after = next_seat(seat), before = previous_seat(seat)
    cdef Cards suit, own, next_cards, previous_cards, live, ace, card, rest, others
    cdef Cards next_holding = layout.hands[after] & trick.suit
    cdef int i, top, place, stand_next, stand_prev, view, score, holder, worth
    cdef int needed = trick.target if seat == 0 else trick.left - trick.target + 1
    cdef int need = 3 if needed > trick.left - layout.prize else 0 if needed <= layout.prize else 1 + (2 * needed > trick.left)
    cdef const int16_t* by_length
    cdef const int16_t* by_owners
    cdef const int16_t* by_ace
    cdef int killer = order.killer[seat][role][trick.tricks]
    moves.size = 0
    while cards:
        i = top_card(cards)
        suit = suit_of(i)
        rest = cards & suit
        cards ^= rest
        own = layout.hands[seat] & suit
        next_cards = layout.hands[after] & suit
        previous_cards = layout.hands[before] & suit
        live = own | next_cards | previous_cards
        by_length = weights.lengths[min(length(layout, seat, i), 4) - 1][min(length(layout, after, i), 4)][min(length(layout, before, i), 4)]
        by_owners = weights.top_owners[gather(~next_cards, live) & 7 | (gather(~own, live) & 7) << 3]
        ace = highest(live & layout.worth.more_than[2])
        holder = (1 if ace & own else 0) + (2 if ace & next_cards else 0) + (3 if ace & previous_cards else 0)
        others = own if holder == 1 else next_cards if holder == 2 else previous_cards
        by_ace = weights.ace[holder][min(count(live & ~others & (ace - 1)), 2)][min(count(others & ~ace), 2)]
        others = (trick.live & suit) ^ own
        while rest:
            i = top_card(rest)
            card = only(i)
            rest ^= card
            top = (others & (card - 1) & ~above(own)) == 0
            place = top + 2 * (rest == 0)
            stand_next = standing(card, next_cards)
            stand_prev = standing(card, previous_cards)
            view = outlook(trick, turn, card, next_holding, stand_next, stand_prev)
            worth = min(layout.worth.of[i], 3)
            score = (
                weights.standing[stand_next][stand_prev][place]
                + weights.outlook[view][worth][place]
                + weights.need[view][need]
                + weights.master[(stand_next | stand_prev) < 2][worth][need]
                + by_length[top] + by_owners[top] + by_ace[top]
                + history[i] + (OPT[7] if i == killer else 0)
            )
            moves.scored[moves.size] = 64 * score + i
            moves.size += 1


cdef inline int pick_card(Moves* moves) noexcept nogil:
    """Remove and return the card with the best score."""
    cdef int i, best = moves.scored[moves.size - 1], other
    moves.size -= 1
    for i in range(moves.size):
        other = moves.scored[i]
        moves.scored[i] = min(best, other)
        best = max(best, other)
    return best & 63
