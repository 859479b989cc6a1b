"""Drawing the unseen cards as the network expects them to lie.

It places a few cards, looks at the game again with those taken as known, and so on. That is
autoregressive sampling: the draws are independent, and cards that go together stay together.
"""

from libc.math cimport exp

from bits cimport Cards, count, only, suit_of, top_card
from chance cimport Chance, any_of, uniform
from game cimport NOBODY, OLD_GAME, PLAY, SEATS, SOLISSIMO, Game, after
from inputs cimport BURIED, PLACES, RANKS, SUITS, Knowledge, knowledge_of, learn
from network cimport GIVE_LOGITS, PLACE_LOGITS, Network, Outputs, evaluate, output


cdef struct Layout:
    Cards cards[SEATS + 1]  # The cards of each seat, and then the buried cards.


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
    int supplier  # The place of the ally who answered the call.


cdef struct Odds:
    # A card's odds for a place are its own, times those of each free slot that the place has.
    double of_card[64][PLACES]
    double of_slot[PLACES]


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
    cdef Odds odds
    cdef double weights[PLACES]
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
                weights[place] = fits(&placing, only(card), place)
                choices += weights[place] > 0
            if not choices:
                return 0
            if choices > 1:
                if not has_looked:
                    look(network, game, &placing, &odds)
                    has_looked = True
                weigh_places(&odds, card, known.room, weights)
            total = weights[0] + weights[1] + weights[2]
            if chance:
                drawn = uniform(chance) * total
                place = (drawn >= weights[0]) + (drawn >= weights[0] + weights[1])
            else:
                place = 0
                while place < BURIED and not layout.cards[seat_at(game, place)] & only(card):
                    place += 1
            probability *= weights[place] / total
            put(&placing, only(card), place)

    layout.cards[game.turn] = game.hands[game.turn]
    for place in range(PLACES):
        layout.cards[seat_at(game, place)] = known.placed[place]
    return probability


cdef inline void look(
    const Network* network, const Game* game, const Placing* placing, Odds* odds
) noexcept nogil:
    """Asks the network for the odds of every unseen card.

    It judges each card alone, so it may expect more cards in a place than there is room for.
    Sinkhorn's scaling corrects that.
    """
    cdef const Knowledge* known = &placing.known
    cdef Outputs out
    cdef double expected[PLACES]
    cdef int cards[SUITS * RANKS]
    cdef double* of_card
    cdef double total
    cdef int i, place, _, size = count(known.unseen)
    cdef Cards rest = known.unseen
    evaluate(network, game, known, PLACE_LOGITS, PLACE_LOGITS + BURIED, &out)
    for i in range(size):
        cards[i], rest = top_card(rest), rest & (rest - 1)
        for place in range(PLACES):
            odds.of_card[cards[i]][place] = 0
            if known.room[place] and placing.allowed[place] & only(cards[i]):
                odds.of_card[cards[i]][place] = exp(output(&out, PLACE_LOGITS + place, cards[i]))
    for place in range(PLACES):
        odds.of_slot[place] = 1.0 / max(known.room[place], 1)
    for _ in range(4):
        expected[:] = [0, 0, 0]
        for i in range(size):
            of_card, total = odds.of_card[cards[i]], 0
            for place in range(PLACES):
                total += of_card[place] * odds.of_slot[place] * known.room[place]
            for place in range(PLACES):
                expected[place] += of_card[place] * odds.of_slot[place] / total
        for place in range(PLACES):
            if known.room[place]:
                odds.of_slot[place] /= expected[place]


cdef inline void weigh_places(
    const Odds* odds, int card, const int* room, double* weights
) noexcept nogil:
    """Gives the network's odds to each place whose weight is not 0."""
    cdef double total = 0
    cdef int place
    for place in range(PLACES):
        if weights[place]:
            weights[place] = odds.of_card[card][place] * odds.of_slot[place] * room[place]
            total += weights[place]
    # People do what the network never would, so no place that fits is ever ruled out.
    for place in range(PLACES):
        if weights[place]:
            weights[place] += 0.004 * total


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
