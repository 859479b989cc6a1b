"""The network's inputs: what one seat has seen, as the numbers of the inputs that are on.

Nothing here reads another seat's hand, or a card of the exchange that this seat did not see.
"""

from libc.stdint cimport uint16_t

from bits cimport Cards, count, highest, only, suit_of, top_card
from game cimport (
    AUCTION, CHIAMO, CONTRACTS, DISCARD, GIVE, NOBODY, OLD_GAME, PASS, PLAY, PUT_OUT, SEATS, SOLO,
    STAGES, STOCK_SIZE, TAKE, TRICKS, Game, Rules, after, all_played, points_in, target_of,
    whole_pack,
)

cdef enum:
    SUITS = 4
    RANKS = 10
    SUIT_INPUTS = 256
    SHARED_INPUTS = 176
    USUAL_TOTAL = 35

# Where a card that is not in one's own hand may be.
cdef enum:
    NEXT_HAND, PREVIOUS_HAND, BURIED, PLACES


cdef struct Knowledge:
    # What a seat knows of the cards that are neither his nor played.
    Cards placed[PLACES]
    Cards unseen
    int room[PLACES]  # How many of the unseen cards each place holds.


cdef struct Inputs:
    # The four suits have inputs of the same kinds, and a fifth list has those that they share.
    uint16_t on[SUITS + 1][SUIT_INPUTS]
    int sizes[SUITS + 1]
    int suit_start  # The first number of the next kind of input.
    int shared_start


cdef inline Cards seen_give(const Game* game, int seat) noexcept nogil:
    cdef bint sees = seat == game.soloist or seat == game.supplier or game.rules.give_shown
    return game.give if sees else 0


cdef inline Cards public_stock(const Game* game) noexcept nogil:
    """Returns the stock once all three players have seen it, and otherwise no cards."""
    if game.skips_exchange:
        return 0
    if game.contract == OLD_GAME:
        return game.stock if game.stage >= TAKE else 0
    if game.contract == CHIAMO or game.contract == SOLO and game.rules.stock_shown:
        return game.stock if game.stage >= GIVE else 0
    return 0


cdef inline Knowledge knowledge_of(const Game* game) noexcept nogil:
    """Returns what the seat in turn knows of where the other cards are."""
    cdef Knowledge known
    cdef int place, other, me = game.turn
    cdef Cards played = all_played(game)
    known.placed[BURIED] = game.put_out if me == game.soloist else 0
    if game.contract == OLD_GAME:
        known.placed[BURIED] |= public_stock(game) & ~game.take
        if game.stage == PUT_OUT and game.supplier == NOBODY:
            known.placed[BURIED] |= game.call
    known.unseen = whole_pack() & ~(game.hands[me] | played | known.placed[BURIED])
    for place in range(BURIED):
        other = after(me, place + 1)
        known.placed[place] = ~played & (
            game.take if other == game.soloist
            else seen_give(game, me) if other == game.supplier
            else 0
        )
        known.unseen &= ~known.placed[place]
        known.room[place] = TRICKS - count(game.played[other] | known.placed[place])
        if game.stage == GIVE and other == game.supplier:
            known.room[place] -= 1
    known.room[BURIED] = count(known.unseen) - known.room[NEXT_HAND] - known.room[PREVIOUS_HAND]
    return known


cdef inline void learn(Knowledge* known, Cards cards, int place) noexcept nogil:
    """Records that some unseen cards are in a place, as if the seat had seen them."""
    known.placed[place] |= cards
    known.unseen &= ~cards
    known.room[place] -= count(cards)


cdef inline void describe(Inputs* inputs, const Game* game, const Knowledge* known) noexcept nogil:
    cdef int i
    for i in range(SUITS + 1):
        inputs.sizes[i] = 0
    inputs.suit_start = inputs.shared_start = 0
    describe_cards(inputs, game, known)
    describe_contract(inputs, game)
    describe_play(inputs, game, known)


cdef inline void describe_cards(
    Inputs* inputs, const Game* game, const Knowledge* known
) noexcept nogil:
    cdef int card, i, me = game.turn
    cdef Cards hand = game.hands[me], others = known.unseen | known.placed[0] | known.placed[1]
    cdef Cards live = hand | others | game.trick, rest = live
    cdef Cards by_points[4]
    cdef Cards rank_bit = 0, hand_by_order = 0, aces_by_order = 0, masters = 0, lengths = 0
    cdef Cards other_lengths = 0, higher = only(game.best_card) - 1, suit
    by_points[:] = [0, 0, 0, 0]

    # Besides its rank, a card has its order among the cards of its suit that are still in play.
    for i in range(SUITS):
        suit = suit_of(16 * i)
        rest, rank_bit = live & suit, only(16 * i)
        masters |= hand & suit & (highest(others & suit) - 1)
        lengths |= rank_bit << min(count(hand & suit), RANKS - 1)
        other_lengths |= rank_bit << min(count(others & suit), RANKS - 1)
        while rest:
            card = top_card(rest)
            by_points[min(game.rules.points[card], 3)] |= only(card)
            if hand & only(card):
                hand_by_order |= rank_bit
            if game.rules.points[card] >= 3:
                aces_by_order |= rank_bit
            rest, rank_bit = rest & (rest - 1), rank_bit << 1

    for_cards(inputs, hand)
    for_cards(inputs, known.unseen)
    for i in range(PLACES):
        for_cards(inputs, known.placed[i])
    for i in range(SEATS):
        for_cards(inputs, game.played[after(me, i)])
    for i in range(1, 4):
        for_cards(inputs, by_points[i])
    for_cards(inputs, game.led)
    for_cards(inputs, game.thrown)
    for_cards(inputs, game.early)
    for_cards(inputs, game.previous_trick)
    for_cards(inputs, game.trick)
    for_cards(inputs, hand & suit_of(game.best_card) & higher if game.trick else 0)
    for_cards(inputs, public_stock(game))
    for_cards(inputs, game.call)
    for_cards(inputs, seen_give(game, me))
    for_cards(inputs, masters)
    for_cards(inputs, hand_by_order)
    for_cards(inputs, aces_by_order)
    for_cards(inputs, lengths)
    for_cards(inputs, other_lengths)
    for_suits(inputs, game.voids[after(me, 1)])
    for_suits(inputs, game.voids[after(me, 2)])
    for_suits(inputs, game.trick & game.led)
    for i in range(SEATS):
        for_suits(inputs, game.played[after(me, i)] & game.led)


cdef inline void describe_contract(Inputs* inputs, const Game* game) noexcept nogil:
    cdef const Rules* rules = &game.rules
    cdef int i, me = game.turn
    one_of(inputs, game.stage, STAGES - 1)
    one_of(inputs, me, SEATS)
    one_of(inputs, turns_to(game, game.soloist), SEATS)
    one_of(inputs, turns_to(game, game.supplier), SEATS)
    one_of(inputs, NOBODY if game.stage == AUCTION else game.contract, CONTRACTS)
    for i in range(SEATS):
        one_of(inputs, game.bids[after(me, i)] - PASS, CONTRACTS + 1)
    one_of(inputs, count(game.put_out) if PUT_OUT <= game.stage <= DISCARD else NOBODY, 5)
    one_of(inputs, count(game.take), STOCK_SIZE + 1)
    flag(inputs, game.skips_exchange and game.stage == PLAY)
    flag(inputs, rules.has_contracts)
    flag(inputs, rules.cappotto > 1)
    flag(inputs, rules.cappotto_is_points)
    flag(inputs, not rules.discard_counts)
    flag(inputs, rules.discard_to_soloist)
    flag(inputs, rules.soloist_leads[game.contract])
    flag(inputs, rules.calls_highest)
    one_of(inputs, min(rules.last_trick // 2, 3), 4)


cdef inline void describe_play(
    Inputs* inputs, const Game* game, const Knowledge* known
) noexcept nogil:
    cdef const Rules* rules = &game.rules
    cdef int total = max(points_in(rules, whole_pack()) + rules.last_trick, 1)
    cdef int target = target_of(rules, total), buried = points_in(rules, known.placed[BURIED])
    cdef bint is_soloist_winning = game.winner == game.soloist
    cdef bint is_mine = is_soloist_winning == (game.turn == game.soloist)
    one_of(inputs, game.tricks, TRICKS)
    one_of(inputs, count(game.trick) if game.stage == PLAY else NOBODY, SEATS)
    one_of(inputs, turns_to(game, game.winner) if game.trick else NOBODY, SEATS)
    flag(inputs, game.trick and is_mine)
    flag(inputs, game.soloist_tricks == 0)
    flag(inputs, game.soloist_tricks == game.tricks)
    up_to(inputs, game.tricks, TRICKS - 1)
    up_to(inputs, known.room[NEXT_HAND], TRICKS)
    up_to(inputs, known.room[PREVIOUS_HAND], TRICKS)
    up_to(inputs, known.room[BURIED], STOCK_SIZE)
    # Points are scaled to the usual total, so that house rules look like the rules it knows.
    up_to(inputs, points_in(rules, game.trick) * USUAL_TOTAL // total, 6)
    up_to(inputs, buried * USUAL_TOTAL // total, 10)
    up_to(inputs, (target - game.soloist_points) * USUAL_TOTAL // total, 21)
    up_to(inputs, (total + 1 - target - game.allies_points) * USUAL_TOTAL // total, 21)


cdef inline int turns_to(const Game* game, int seat) noexcept nogil:
    return NOBODY if seat == NOBODY else after(seat, SEATS - game.turn)


cdef inline void switch_on(Inputs* inputs, int suit, int number) noexcept nogil:
    inputs.on[suit][inputs.sizes[suit]] = number
    inputs.sizes[suit] += 1


cdef inline void for_cards(Inputs* inputs, Cards cards) noexcept nogil:
    """Adds an input for each card of the pack, and switches on those of `cards`."""
    while cards:
        switch_on(inputs, top_card(cards) >> 4, inputs.suit_start + (top_card(cards) & 15))
        cards &= cards - 1
    inputs.suit_start += RANKS


cdef inline void for_suits(Inputs* inputs, Cards cards) noexcept nogil:
    """Adds an input for each suit, and switches on the suits that `cards` has."""
    cdef int suit
    for suit in range(SUITS):
        if cards & suit_of(16 * suit):
            switch_on(inputs, suit, inputs.suit_start)
    inputs.suit_start += 1


cdef inline void one_of(Inputs* inputs, int choice, int choices) noexcept nogil:
    """Adds a one-hot code of `choices` inputs. A negative choice leaves them all off."""
    if choice >= 0:
        switch_on(inputs, SUITS, inputs.shared_start + choice)
    inputs.shared_start += choices


cdef inline void flag(Inputs* inputs, bint is_on) noexcept nogil:
    one_of(inputs, 0 if is_on else NOBODY, 1)


cdef inline void up_to(Inputs* inputs, int amount, int most) noexcept nogil:
    """Adds a thermometer code: of `most` inputs, the first `amount` are on."""
    cdef int i
    for i in range(min(amount, most)):
        switch_on(inputs, SUITS, inputs.shared_start + i)
    inputs.shared_start += most
