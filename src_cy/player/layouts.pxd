"""Drawing the unseen cards as the network expects them to lie.

It places a few cards, looks at the game again with those taken as known, and so on. That is
autoregressive sampling: the draws are independent, and cards that go together stay together.
"""

from libc.math cimport exp

from bits cimport Cards, count, only, suit_of, top_card
from chance cimport Chance, any_of, uniform
from game cimport (
    NOBODY, OLD_GAME, PLAY, SEATS, SOLISSIMO, Game, after,
)
from inputs cimport BURIED, PLACES, SUITS, Knowledge, knowledge_of, learn
from network cimport GIVE_LOGITS, PLACE_LOGITS, Network, Outputs, evaluate, output


cdef struct Layout:
    Cards cards[SEATS + 1]  # Those of each seat, and then the buried ones.


cdef inline int seat_at(const Game* game, int place) noexcept nogil:
    """The index in a layout of a place, which is counted from the seat whose turn it is."""
    return SEATS if place == BURIED else after(game.turn, place + 1)


cdef inline bint can_be_placed(Cards cards, const Cards* allowed, const int* room) noexcept nogil:
    """Whether the cards fit in three places, each of which allows only some (Hall's theorem)."""
    cdef int places, place, space
    cdef Cards confined
    for places in range((1 << PLACES) - 1):
        confined, space = cards, 0
        for place in range(PLACES):
            if places >> place & 1:
                space += room[place]
            else:
                confined &= ~allowed[place]
        if count(confined) > space:
            return False
    return True


cdef struct Placing:
    Knowledge known
    Cards allowed[PLACES]
    Cards givable  # The ally who answered the call holds one of these at most.
    int supplier  # His place.


cdef inline void put(Placing* placing, Cards card, int place) noexcept nogil:
    learn(&placing.known, card, place)
    if place == placing.supplier and card & placing.givable:
        placing.allowed[place] &= ~placing.givable


cdef inline bint fits(const Placing* placing, Cards card, int place) noexcept nogil:
    cdef Placing tried = placing[0]
    if not card & tried.allowed[place] or not tried.known.room[place]:
        return False
    put(&tried, card, place)
    return can_be_placed(tried.known.unseen, tried.allowed, tried.known.room)


cdef inline double draw_layout(
    const Network* network, const Game* game, const Layout* possible, Cards givable,
    Chance* chance, Layout* layout
) noexcept nogil:
    """Fills in a layout, in which each card is somewhere `possible`, and returns its probability.

    Without `chance` it draws nothing, and gives the probability of the layout that is there.
    It returns 0 if it comes to a card that no longer fits anywhere.
    """
    cdef Placing placing
    cdef Knowledge* known = &placing.known
    cdef Outputs out
    cdef double odds[PLACES]
    cdef int room_then[PLACES]
    cdef double total, drawn, probability = 1
    cdef int place, suit, card, choices
    cdef bint has_looked
    placing.known, placing.givable, placing.supplier = knowledge_of(game), givable, NOBODY
    for place in range(PLACES):
        placing.allowed[place] = possible.cards[seat_at(game, place)]
        if seat_at(game, place) == game.supplier:
            placing.supplier = place
            if game.played[game.supplier] & givable:
                placing.allowed[place] &= ~givable

    while known.unseen:
        has_looked = False
        for suit in range(SUITS):
            if not known.unseen & suit_of(16 * suit):
                continue
            card = top_card(known.unseen & suit_of(16 * suit))
            if chance:
                card = any_of(chance, known.unseen & suit_of(16 * suit))
            choices = 0
            for place in range(PLACES):
                odds[place] = fits(&placing, only(card), place)
                choices += odds[place] > 0
            if not choices:
                return 0
            if choices > 1:
                if not has_looked:
                    evaluate(network, game, known, PLACE_LOGITS, PLACE_LOGITS + BURIED, &out)
                    room_then, has_looked = known.room, True
                weigh_places(&out, card, known.room, room_then, odds)
            total = odds[0] + odds[1] + odds[2]
            if chance:
                drawn = uniform(chance) * total
                place = 0 if drawn < odds[0] else 1 if drawn < odds[0] + odds[1] else BURIED
            else:
                place = 0
                while place < BURIED and not layout.cards[seat_at(game, place)] & only(card):
                    place += 1
            probability *= odds[place] / total
            put(&placing, only(card), place)

    layout.cards[game.turn] = game.hands[game.turn]
    for place in range(PLACES):
        layout.cards[seat_at(game, place)] = known.placed[place]
    return probability


cdef inline void weigh_places(
    const Outputs* out, int card, const int* room, const int* room_then, double* odds
) noexcept nogil:
    """Gives the network's odds to each place whose odds are not 0."""
    cdef double total = 0
    cdef int place
    for place in range(PLACES):
        if odds[place]:
            # Other cards may have filled some of the room since the network looked.
            odds[place] = exp(output(out, PLACE_LOGITS + place, card)) * room[place]
            odds[place] /= room_then[place]
            total += odds[place]
    # People do what the network never would, so no place that fits is ever ruled out.
    for place in range(PLACES):
        if odds[place]:
            odds[place] += 0.004 * total


cdef inline void lay_out(
    Game* game, const Layout* layout, Cards givable, const Outputs* out
) noexcept nogil:
    """Makes a game that one seat saw into a whole one. `out` has that seat's GIVE_LOGITS."""
    cdef int seat, best
    cdef Cards his
    for seat in range(SEATS):
        game.hands[seat] = layout.cards[seat]
    game.buried = layout.cards[SEATS]
    if game.stage != PLAY:
        game.stock = game.stock or game.buried & ~game.put_out
        return
    if not game.skips_exchange and game.contract != SOLISSIMO:
        game.put_out = game.buried & ~game.stock if game.contract == OLD_GAME else game.buried
    if game.supplier != NOBODY and not game.give:
        his = game.hands[game.supplier] | game.played[game.supplier]
        his = his & givable or his
        best = top_card(his)
        while his:
            if output(out, GIVE_LOGITS, top_card(his)) > output(out, GIVE_LOGITS, best):
                best = top_card(his)
            his &= his - 1
        game.give = only(best)
