"""Proving that a seat can make sure of some points without seeing the other hands.

The search is over sets of layouts, and never looks at one alone, so it cannot peek. In its games
a hand is all the cards that the seat may hold. The player chooses one card for the whole set. Each
of the other two, a partner too, may play any card that is legal in some layout of it.
"""

from libc.stdint cimport int64_t, uint64_t

from bits cimport Cards, count, only, suit_of, top_card
from game cimport (
    OVER, SEATS, STOCK_SIZE, TRICKS, Game, Outcome, after, legal_moves, outcome_of, play_card,
    points_in,
)
from inputs cimport BURIED, PLACES
from layouts cimport can_be_placed

cdef enum:
    BOUND_BITS = 15


cdef struct Bounds:
    # Bounds on the points that the player can make sure of from the start of a trick.
    Cards hands[SEATS]
    Cards buried
    int leader
    short least
    short most


cdef struct Proof:
    int seat
    int64_t nodes_left
    Bounds table[1 << BOUND_BITS]


cdef inline bint secures(Proof* proof, const Game* game, int points) noexcept nogil:
    """Whether the player's side surely ends with `points`. False once the nodes have run out."""
    cdef bint is_soloist = proof.seat == game.soloist
    cdef int needed = points - (game.soloist_points if is_soloist else game.allies_points)
    cdef Outcome end
    if game.stage == OVER:
        end = outcome_of(game)
        return (end.points if is_soloist else end.total - end.points) >= points
    if needed <= 0:
        return True
    if game.trick:
        return search_cards(proof, game, points)

    cdef Bounds* bounds = bounds_for(proof, game)
    cdef Bounds known = bounds[0]
    if known.least < needed <= known.most:
        if search_cards(proof, game, points):
            known.least = needed
        elif proof.nodes_left > 0:
            known.most = needed - 1
        bounds[0] = known
    return needed <= known.least


cdef inline bint search_cards(Proof* proof, const Game* game, int points) noexcept nogil:
    cdef bint is_his = game.turn == proof.seat
    cdef Cards cards = legal_moves(game) if is_his else game.hands[game.turn]
    cdef Game later
    while cards:
        proof.nodes_left -= 1
        if proof.nodes_left <= 0:
            return False
        later = game[0]
        if play_in_set(&later, proof.seat, top_card(cards)):
            if secures(proof, &later, points) == is_his:
                return is_his
        cards &= cards - 1
    return not is_his


cdef inline bint play_in_set(Game* game, int seat, int card) noexcept nogil:
    """Plays a card, and narrows the set to the layouts that allow it. False if none does."""
    cdef Cards allowed[PLACES]
    cdef int room[PLACES]
    cdef int place, player = game.turn
    cdef Cards sure
    play_card(game, card)
    game.hands[player] &= ~game.voids[player]
    if player == seat:
        return True
    for place in range(BURIED):
        allowed[place] = game.hands[after(seat, place + 1)] & ~only(card)
        room[place] = TRICKS - count(game.played[after(seat, place + 1)])
    allowed[BURIED], room[BURIED] = game.buried & ~only(card), STOCK_SIZE
    cdef Cards unplayed = allowed[0] | allowed[1] | allowed[BURIED]
    if count(unplayed) < room[0] + room[1] + STOCK_SIZE:
        return False
    if not can_be_placed(unplayed, allowed, room):
        return False
    # Equal sets should look equal to the table, so a place that is full allows no other card.
    for place in range(PLACES):
        sure = allowed[place] & ~(allowed[(place + 1) % PLACES] | allowed[(place + 2) % PLACES])
        if count(sure) == room[place]:
            allowed[place] = sure
    for place in range(BURIED):
        game.hands[after(seat, place + 1)] = allowed[place]
    game.buried = allowed[BURIED]
    return True


cdef inline Bounds* bounds_for(Proof* proof, const Game* game) noexcept nogil:
    """The table's entry for this set of layouts, which replaces any other that was in its place."""
    cdef uint64_t key = game.buried + game.turn
    cdef int seat
    cdef bint is_same = True
    for seat in range(SEATS):
        key = (key ^ key >> 29) * 0x9e3779b97f4a7c15ULL + game.hands[seat]
    cdef Bounds* bounds = &proof.table[key * 0x9e3779b97f4a7c15ULL >> (64 - BOUND_BITS)]
    for seat in range(SEATS):
        is_same &= bounds.hands[seat] == game.hands[seat]
    if not (is_same and bounds.buried == game.buried and bounds.leader == game.turn):
        for seat in range(SEATS):
            bounds.hands[seat] = game.hands[seat]
        bounds.buried, bounds.leader, bounds.least = game.buried, game.turn, 0
        bounds.most = game.rules.last_trick + points_in(
            &game.rules, game.hands[0] | game.hands[1] | game.hands[2] | game.buried
        )
    return bounds
