# Examples for training, from games that the network plays against itself.
#
# A game teaches one of the two towers. For the moves, the exact solver values a few cards at each
# turn, and a few bids and exchanges are played out to the end. For the places, each example shows
# where the cards were that the seat could not see.

from libc.math cimport log
from libc.stdint cimport int8_t, uint8_t

from chance cimport any_of, uniform
from game cimport AUCTION, SOLISSIMO, SOLO, TRICKS, after, points_in, whole_pack
from inputs cimport (
    BURIED, NEXT_HAND, PREVIOUS_HAND, RANKS, SHARED_INPUTS, SUIT_INPUTS, SUITS, Inputs, describe,
    learn, seen_give,
)
from policy cimport best_move, play_out

cdef enum:
    TRIED_MOVES = 6
    PLAYED_OUT_MOVES = 4
    QUERY_WORDS = 15
    MOST_EXAMPLES = 50  # No game has as many turns.
    MOST_REDEALS = 500  # An untrained network may never bid a solissimo.

# What a game teaches: the values of moves, or the places of the unseen cards.
cdef enum Lesson:
    MOVES, UNSEEN_CARDS

# Scores are in units of value: see `value_for`. A point of the old games is 2/35 of a unit.
cdef double TRYING_NOISE = 0.05
cdef double TRYING_MARGIN = 0.12
cdef double BIDDING_NOISE = 0.03
cdef double ODD_BIDS = 0.01
cdef double STAKE_VALUE = 0.25
cdef double POINTS_BESIDE_STAKE = 0.5


cdef packed struct Example:
    uint8_t suit_inputs[SUITS][SUIT_INPUTS]
    uint8_t shared_inputs[SHARED_INPUTS]
    float values[TRIED_MOVES]
    int8_t moves[TRIED_MOVES]  # -1 where fewer were tried.
    int8_t places[SUITS][RANKS]  # -1 for a card that is not unseen.
    int8_t give  # As 10 * suit + rank, or -1 unless it was made unseen.
    int8_t side  # 1 for the soloist, and -1 for an ally.
    float weight
    int64_t query[QUERY_WORDS]  # For the solver: `Query` in driver.pxi, or else all zeros.


cdef int place_of(const Game* game, int card) noexcept nogil:
    if game.hands[after(game.turn, 1)] & only(card):
        return NEXT_HAND
    return PREVIOUS_HAND if game.hands[after(game.turn, 2)] & only(card) else BURIED


cdef double value_for(const Game* game, Outcome end) noexcept nogil:
    """What an outcome is worth to the seat in turn, in units of like size under all rules."""
    cdef const Rules* rules = &game.rules
    cdef double total = max(end.total, 1), value
    if end.soloist == NOBODY:
        return 0
    if game.stage == AUCTION:
        value = end.payment / (2.0 * rules.stakes[SOLO] if rules.has_contracts else 2 * total)
        return 2 * value if game.turn == end.soloist else -value
    if rules.has_contracts:
        # A stake alone is too noisy to learn from, so the points count as well.
        value = STAKE_VALUE * end.payment / rules.stakes[game.contract]
        value += POINTS_BESIDE_STAKE * (2 * end.points - total) / total
    else:
        value = end.payment / total
    return value if game.turn == end.soloist else -value


cdef double dearness(const Game* game, int move) noexcept nogil:
    """What it costs to play a card with points or a high rank, where all else is equal.

    People play their cheapest card unless they have a reason, and so a partner can read their play.
    """
    if game.stage != PLAY:
        return 0
    return 0.003 * game.rules.points[move] + 0.0012 * (RANKS - (move & 15))


cdef int noisy_best(
    const Game* game, const Outputs* out, Cards moves, double noise, double habit, Chance* chance,
    double* score
) noexcept nogil:
    """Draws a move by the softmax of the scores, with the Gumbel-max trick."""
    cdef int best = -1
    cdef double drawn
    while moves:
        drawn = output(out, MOVE_SCORES, top_card(moves)) - noise * log(-log(uniform(chance)))
        drawn -= habit * dearness(game, top_card(moves))
        if best < 0 or drawn > score[0]:
            best, score[0] = top_card(moves), drawn
        moves &= moves - 1
    return best


cdef void write_example(Example* example, const Game* game, const Knowledge* known) noexcept nogil:
    """The inputs and the places of the unseen cards, with no move tried yet."""
    cdef Inputs inputs
    cdef int suit, i, card
    cdef Cards unseen = known.unseen, give = game.give & ~seen_give(game, game.turn)
    describe(&inputs, game, known)
    memset(example, 0, sizeof(Example))
    memset(example.moves, -1, sizeof(example.moves))
    memset(example.places, -1, sizeof(example.places))
    for suit in range(SUITS):
        for i in range(inputs.sizes[suit]):
            example.suit_inputs[suit][inputs.on[suit][i]] = 1
    for i in range(inputs.sizes[SUITS]):
        example.shared_inputs[inputs.on[SUITS][i]] = 1
    while unseen:
        card = top_card(unseen)
        example.places[card >> 4][card & 15] = place_of(game, card)
        unseen &= unseen - 1
    example.give = RANKS * (top_card(give) >> 4) + (top_card(give) & 15) if give else -1
    example.side = 1 if game.turn == game.soloist else -1
    # The results of bids and exchanges vary far more than those of cards, and would drown them.
    example.weight = 1 if game.stage == PLAY else 0.1 if game.stage == AUCTION else 0.5


cdef void write_query(Example* example, const Game* game, Cards cards) noexcept nogil:
    cdef int64_t query[QUERY_WORDS]
    cdef const Rules* rules = &game.rules
    cdef int i, leader = after(game.turn, SEATS - count(game.trick))
    cdef int discard = points_in(rules, game.buried) if rules.discard_counts else 0
    cdef int banked = discard if rules.discard_to_soloist else 0
    cdef Cards live = game.trick, second = game.trick & ~game.led
    for i in range(SEATS):
        query[i] = game.hands[after(game.soloist, i)]
        live |= game.hands[i]
    query[3] = after(leader, SEATS - game.soloist)
    query[4] = top_card(game.trick & game.led) if game.trick else -1
    query[5], query[6], query[7] = top_card(second) if second else -1, -1, 0
    query[8] = rules.last_trick + discard - banked
    query[9] = query[11] = game.soloist_points + banked
    query[10] = query[12] = query[9] + query[8] + points_in(rules, live)
    query[13], query[14] = (query[11] + query[12]) // 2, cards
    memcpy(example.query, query, sizeof(query))


cdef void ask_solver(
    const Game* game, const Outputs* out, Cards moves, Chance* chance, Example* example
) noexcept nogil:
    cdef Cards asked = 0
    cdef double score
    cdef int i
    # A position takes about three times as long to solve with each trick that is left.
    if game.tricks < 3 and uniform(chance) * (8 >> game.tricks) > 1:
        return
    for i in range(min(count(moves), TRIED_MOVES)):
        example.moves[i] = noisy_best(game, out, moves & ~asked, TRYING_NOISE, 0, chance, &score)
        example.values[i] = -dearness(game, example.moves[i])
        asked |= only(example.moves[i])
    write_query(example, game, asked)


cdef void try_moves(
    const Network* network, const Game* game, const Outputs* out, Cards moves, Chance* chance,
    Example* example
) noexcept nogil:
    cdef Game after_move
    cdef double score, first = 0
    cdef int i, move
    for i in range(min(count(moves), PLAYED_OUT_MOVES)):
        move = noisy_best(game, out, moves, TRYING_NOISE, 0, chance, &score)
        if i == 0:
            first = score
        elif i > 1 and score < first - TRYING_MARGIN and game.stage != AUCTION:
            break
        moves ^= only(move)
        after_move = game[0]
        make_move(&after_move, move)
        example.moves[i] = move
        example.values[i] = value_for(game, play_out(network, &after_move))


cdef void reveal_some(const Game* game, Knowledge* known, Chance* chance) noexcept nogil:
    """Shows a random share of the unseen cards, as the sampler does while it places them."""
    cdef Cards unseen = known.unseen
    cdef double share = uniform(chance) * uniform(chance)
    while unseen:
        if uniform(chance) < share:
            learn(known, only(top_card(unseen)), place_of(game, top_card(unseen)))
        unseen &= unseen - 1


cdef struct Style:
    # How the three players of a game choose their cards.
    double noise
    double habit  # How many times over they count a card's `dearness`.
    double any_of_equals  # How often they play any of several equal cards, not the lowest.


cdef int choose_move(
    const Game* game, const Knowledge* known, const Outputs* out, Cards moves, Style style,
    Lesson lesson, Chance* chance
) noexcept nogil:
    cdef double score
    # Odd bids teach how to play any contract, but would teach that a bid says little of a hand.
    if game.stage == AUCTION and lesson == MOVES and uniform(chance) < ODD_BIDS:
        return any_of(chance, moves)
    if game.stage == AUCTION:
        style.noise = BIDDING_NOISE if lesson == MOVES else BIDDING_NOISE / 2
    cdef int card, move = noisy_best(game, out, moves, style.noise, style.habit, chance, &score)
    cdef Cards alike = only(move)
    if game.stage == PLAY and uniform(chance) < style.any_of_equals:
        for card in range(move - 1, (move & 48) - 1, -1):
            if game.hands[game.turn] & only(card):
                if next_alike(game, known, card) == top_card(alike):
                    alike |= only(card)
    return any_of(chance, alike)


cdef Game after_solissimo(const Network* network, Rules rules, Chance* chance) noexcept nogil:
    """Deals again and again until the network bids a solissimo, and returns that game."""
    cdef Game game
    cdef int seat, card, _
    for _ in range(MOST_REDEALS):
        game = new_game(rules)
        game.stock = whole_pack()
        for seat in range(SEATS):
            while count(game.hands[seat]) < TRICKS:
                card = any_of(chance, game.stock)
                game.hands[seat] |= only(card)
                game.stock ^= only(card)
        game.buried = game.stock
        while game.stage == AUCTION:
            make_move(&game, best_move(network, &game))
        if game.contract == SOLISSIMO:
            break
    return game


cdef int play_for_examples(
    const Network* network, Game* game, Style style, Lesson lesson, bint hides_auction,
    Chance* chance, Example* examples
) noexcept nogil:
    """Plays a game to its end, and returns how many examples it wrote."""
    cdef Knowledge known, revealed
    cdef Outputs out
    cdef Cards moves
    cdef int size = 0
    # Bids and exchanges cost the most to try, so some games teach only the play.
    cdef bint tries_exchange = uniform(chance) < 0.7
    while game.stage != OVER:
        if hides_auction and game.stage != AUCTION:
            game.bids[:] = [0, 0, 0]
        known = revealed = knowledge_of(game)
        moves = distinct_moves(game, &known)
        if count(moves) > 1:
            evaluate(network, game, &known, MOVE_SCORES, MOVE_SCORES, &out)
        else:
            memset(&out, 0, sizeof(out))
        if lesson == UNSEEN_CARDS and game.tricks < TRICKS - 1:
            reveal_some(game, &revealed, chance)
            write_example(&examples[size], game, &revealed)
            size += 1
        elif count(moves) > 1 and (game.stage == PLAY or tries_exchange):
            write_example(&examples[size], game, &known)
            if game.stage == PLAY:
                ask_solver(game, &out, moves, chance, &examples[size])
            else:
                try_moves(network, game, &out, moves, chance, &examples[size])
            size += examples[size].moves[0] >= 0
        make_move(game, choose_move(game, &known, &out, moves, style, lesson, chance))
    return size


EXAMPLE_BYTES = sizeof(Example)


def self_play(
    Player player not None, Rules rules, hands, bytes opening not None, *, uint64_t seed,
    Style style, Lesson lesson, bint hides_auction, bint skips_exchange, bint seeks_solissimo,
    uint8_t[::1] examples not None
):
    """Plays a deal on from the moves of `opening`. Returns how many examples it wrote.

    With `seeks_solissimo` it plays another deal, in which the network has bid one.
    """
    cdef Game game = new_game(rules)
    cdef Chance chance = seed
    cdef int size
    if <size_t>len(examples) < MOST_EXAMPLES * sizeof(Example):
        raise ValueError(f"a game needs room for {MOST_EXAMPLES} examples")
    game.hands, game.skips_exchange = hands, skips_exchange
    game.stock = game.buried = whole_pack() & ~(game.hands[0] | game.hands[1] | game.hands[2])
    for move in opening:
        make_move(&game, move)
    with nogil:
        if seeks_solissimo:
            game = after_solissimo(&player.network, rules, &chance)
        size = play_for_examples(
            &player.network, &game, style, lesson, hides_auction, &chance, <Example*>&examples[0]
        )
    return size
