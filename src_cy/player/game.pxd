"""A whole game from the first bid, small enough to be played out many thousand times a second.

It follows the rules of `calabresella.game`, and a test plays the two side by side. A move of
several cards, such as a discard, is made here one card at a time.
"""

from bits cimport Cards, count, in_every_suit, only, suit_of, top_card

cdef enum:
    SEATS = 3
    NOBODY = -1
    TRICKS = 12
    STOCK_SIZE = 4

cdef enum Stage:
    AUCTION, CALL, GIVE, PUT_OUT, TAKE, DISCARD, PLAY, OVER, STAGES

cdef enum:
    OLD_GAME, CHIAMO, SOLO, SOLISSIMO, CONTRACTS

# A move is a card's bit, or one of these bits, which no card uses.
cdef enum:
    PASS = 10
    BID = 11  # The bid for a contract is BID + contract.
    DONE = 15  # The soloist calls nothing, or puts out no more cards.


cdef struct Rules:
    int points[64]
    int last_trick
    bint discard_counts
    bint discard_to_soloist
    bint has_contracts
    int stakes[CONTRACTS]
    bint soloist_leads[CONTRACTS]
    int points_to_win  # 0 means that the soloist needs more than half of the points.
    int cappotto  # What a sweep multiplies the payment by.
    bint cappotto_is_points
    bint stock_shown
    bint give_shown
    bint calls_highest


cdef struct Game:
    Rules rules
    Stage stage
    int turn
    Cards hands[SEATS]
    Cards buried  # The cards in no hand: first the stock, and in the end the discard.

    int bids[SEATS]  # 0 for a seat that has not spoken, or whose bid is not known.
    int soloist
    int contract

    bint skips_exchange  # The hands are played as they were dealt.
    Cards call
    int supplier  # The ally who answered the call.
    Cards give
    Cards stock
    Cards put_out
    Cards take

    Cards played[SEATS]
    Cards led
    Cards thrown  # The cards that did not follow suit.
    Cards early  # The cards of the first four tricks.
    Cards previous_trick
    Cards voids[SEATS]
    Cards trick
    int best_card  # The card that is winning the trick.
    int winner
    int tricks
    int soloist_tricks
    int soloist_points  # The points in the tricks that the soloist has won.
    int allies_points


cdef inline Cards whole_pack() noexcept nogil:
    return in_every_suit(0x3ff)


cdef inline int after(int seat, int turns) noexcept nogil:
    return (seat + turns) % SEATS


cdef inline int points_in(const Rules* rules, Cards cards) noexcept nogil:
    cdef int points = 0
    while cards:
        points += rules.points[top_card(cards)]
        cards &= cards - 1
    return points


cdef inline Cards all_played(const Game* game) noexcept nogil:
    return game.played[0] | game.played[1] | game.played[2]


cdef inline Cards callable_cards(const Game* game) noexcept nogil:
    cdef Cards lacking = whole_pack() & ~game.hands[game.soloist]
    cdef int rank
    if game.contract == CHIAMO and not game.rules.calls_highest:
        return lacking
    for rank in range(2 if game.contract == OLD_GAME else 4 if game.contract == CHIAMO else 0):
        if lacking & in_every_suit(only(rank)):
            return lacking & in_every_suit(only(rank))
    return 0


cdef inline Cards legal_moves(const Game* game) noexcept nogil:
    cdef Cards hand = game.hands[game.turn]
    if game.stage == PLAY:
        if game.trick and hand & suit_of(game.best_card):
            return hand & suit_of(game.best_card)
    elif game.stage == AUCTION:
        if not game.rules.has_contracts:
            return only(PASS) | only(BID)
        return only(PASS) | (only(BID + CONTRACTS) - only(BID + game.contract + 1))
    elif game.stage == CALL:
        return callable_cards(game) | (only(DONE) if game.contract == OLD_GAME else 0)
    elif game.stage == GIVE:
        return hand & ~game.call
    elif game.stage == PUT_OUT and game.put_out:
        return hand | only(DONE)
    elif game.stage == TAKE:
        return game.stock & ~game.take
    return hand


cdef inline void make_move(Game* game, int move) noexcept nogil:
    cdef Cards card = only(move)
    if game.stage == PLAY:
        play_card(game, move)
    elif game.stage == AUCTION:
        make_bid(game, move)
    elif game.stage == CALL:
        make_call(game, 0 if move == DONE else card)
    elif game.stage == GIVE:
        game.give = card
        game.hands[game.soloist] ^= card
        game.hands[game.supplier] |= card
        game.stage = PUT_OUT if game.contract == OLD_GAME else DISCARD
    elif game.stage == TAKE:
        game.take |= card
        game.buried ^= card
        game.hands[game.soloist] |= card
        if count(game.take) == count(game.put_out):
            begin_play(game)
    else:
        if move != DONE:
            game.put_out |= card
            game.buried |= card
            game.hands[game.soloist] ^= card
        if move == DONE or count(game.put_out) == STOCK_SIZE:
            if game.stage == PUT_OUT:
                game.stage = TAKE
            else:
                begin_play(game)


cdef inline void make_bid(Game* game, int bid) noexcept nogil:
    game.bids[game.turn] = bid
    if bid != PASS:
        game.soloist, game.contract = game.turn, bid - BID
    if game.turn < SEATS - 1 and bid != BID + OLD_GAME:
        game.turn += 1
    elif game.soloist == NOBODY:
        game.stage = OVER
    elif game.skips_exchange or game.contract == SOLISSIMO:
        begin_play(game)
    else:
        game.turn, game.stage = game.soloist, CALL
        if not callable_cards(game):
            make_call(game, 0)


cdef inline void make_call(Game* game, Cards call) noexcept nogil:
    cdef int seat
    game.call = call
    for seat in range(SEATS):
        if game.hands[seat] & call:
            game.supplier = seat
    game.stage = PUT_OUT if game.contract == OLD_GAME else DISCARD
    if game.supplier != NOBODY:
        game.hands[game.supplier] ^= call
        game.hands[game.soloist] |= call
        game.stage = GIVE
    if game.contract != OLD_GAME:
        game.hands[game.soloist] |= game.stock
        game.buried = 0


cdef inline void begin_play(Game* game) noexcept nogil:
    game.stage = PLAY
    game.turn = game.soloist if game.rules.soloist_leads[game.contract] else 0


cdef inline void play_card(Game* game, int move) noexcept nogil:
    cdef Cards card = only(move)
    cdef int seat = game.turn
    game.hands[seat] &= ~card
    game.played[seat] |= card
    if not game.trick:
        game.led |= card
        game.best_card, game.winner = move, seat
    elif not card & suit_of(game.best_card):
        game.thrown |= card
        game.voids[seat] |= suit_of(game.best_card)
    elif move < game.best_card:
        game.best_card, game.winner = move, seat
    game.trick |= card
    game.turn = after(seat, 1)
    if count(game.trick) == SEATS:
        end_trick(game)


cdef inline void end_trick(Game* game) noexcept nogil:
    if game.winner == game.soloist:
        game.soloist_points += points_in(&game.rules, game.trick)
        game.soloist_tricks += 1
    else:
        game.allies_points += points_in(&game.rules, game.trick)
    if game.tricks < 4:
        game.early |= game.trick
    game.previous_trick, game.trick = game.trick, 0
    game.turn = game.winner
    game.tricks += 1
    if game.tricks == TRICKS:
        game.stage = OVER


cdef struct Outcome:
    int soloist
    int points  # The soloist's final points.
    int total  # The points that the two sides shared.
    int payment  # What each ally pays the soloist.


cdef inline Outcome outcome_of(const Game* game) noexcept nogil:
    """Returns the points and the payment of a finished game."""
    cdef const Rules* rules = &game.rules
    cdef Outcome end = Outcome(game.soloist, 0, 0, 0)
    if game.soloist == NOBODY:
        return end
    cdef int discard = points_in(rules, game.buried) if rules.discard_counts else 0
    cdef bint won_last = game.winner == game.soloist
    end.points = game.soloist_points + (rules.last_trick if won_last else 0)
    if won_last or rules.discard_to_soloist:
        end.points += discard
    end.total = game.soloist_points + game.allies_points + rules.last_trick + discard

    cdef bint is_sweep = game.soloist_tricks == 0 or game.soloist_tricks == TRICKS
    if rules.cappotto_is_points:
        is_sweep = end.points == 0 or end.points == end.total
    if game.contract == OLD_GAME:
        end.payment = 2 * end.points - end.total
    elif end.points >= target_of(rules, end.total) and (end.points == end.total or not is_sweep):
        end.payment = rules.stakes[game.contract]
    else:
        end.payment = -rules.stakes[game.contract]
    if is_sweep:
        end.payment *= rules.cappotto
    return end


cdef inline int target_of(const Rules* rules, int total) noexcept nogil:
    return min(rules.points_to_win, total) if rules.points_to_win else total // 2 + 1
