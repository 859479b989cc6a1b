# Examples for training, from games that the network plays against itself.
#
# At each decision a few moves are each played out to the end in the real deal, and the network
# learns how their results differ. It also learns where the cards were that it could not see.
# In a taught game the exact solver values the cards instead, which is far less noisy.

from libc.math cimport log
from libc.stdint cimport int8_t, uint8_t

from chance cimport any_of, uniform
from game cimport AUCTION, SOLO, TRICKS, after, points_in, whole_pack
from inputs cimport (
    BURIED, NEXT_HAND, PREVIOUS_HAND, RANKS, SHARED_INPUTS, SUIT_INPUTS, SUITS, Inputs, describe,
    learn, seen_give,
)
from policy cimport play_out

cdef enum:
    TRIED_MOVES = 6
    PLAYED_OUT_MOVES = 4
    QUERY_WORDS = 15
    MOST_EXAMPLES = 100  # A game has at most 46 decisions, and each gives two examples at most.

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


cdef int noisy_best(
    const Outputs* out, Cards moves, double noise, Chance* chance, double* score
) noexcept nogil:
    """Draws a move by the softmax of the scores, with the Gumbel-max trick."""
    cdef int best = -1
    cdef double drawn
    while moves:
        drawn = output(out, MOVE_SCORES, top_card(moves)) - noise * log(-log(uniform(chance)))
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
        example.moves[i] = noisy_best(out, moves & ~asked, TRYING_NOISE, chance, &score)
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
        move = noisy_best(out, moves, TRYING_NOISE, chance, &score)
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
    cdef double share = uniform(chance)
    while unseen:
        if uniform(chance) < share:
            learn(known, only(top_card(unseen)), place_of(game, top_card(unseen)))
        unseen &= unseen - 1


cdef int play_for_examples(
    const Network* network, Game* game, double noise, bint hides_auction, bint is_taught,
    Chance* chance, Example* examples
) noexcept nogil:
    """Plays one game, whose moves are drawn with this noise. Returns the examples written."""
    cdef Knowledge known
    cdef Outputs out
    cdef Cards moves, alike
    cdef double score
    cdef int move, card, size = 0
    # Bids and exchanges cost the most to try, so half of the games teach only the play.
    cdef bint tries_exchange = uniform(chance) < 0.5
    while game.stage != OVER:
        if hides_auction and game.stage != AUCTION:
            game.bids[:] = [0, 0, 0]
        known = knowledge_of(game)
        moves = distinct_moves(game, &known)
        move = top_card(moves)
        if count(moves) > 1:
            evaluate(network, game, &known, MOVE_SCORES, MOVE_SCORES, &out)
            write_example(&examples[size], game, &known)
            if is_taught and game.stage == PLAY:
                ask_solver(game, &out, moves, chance, &examples[size])
            elif game.stage == PLAY or tries_exchange:
                try_moves(network, game, &out, moves, chance, &examples[size])
            size += 1
            if game.stage != AUCTION:
                move = noisy_best(&out, moves, noise, chance, &score)
            elif uniform(chance) < ODD_BIDS:
                move = any_of(chance, moves)
            else:
                move = noisy_best(&out, moves, BIDDING_NOISE, chance, &score)
        # People play any of several equal cards, so the choice among them must tell nothing.
        alike = only(move)
        for card in range(move - 1, (move & 48) - 1, -1):
            if game.hands[game.turn] & only(card) and game.stage == PLAY:
                if next_alike(game, &known, card) == top_card(alike):
                    alike |= only(card)
        if count(moves) > 1 and uniform(chance) < 0.4:
            reveal_some(game, &known, chance)
            write_example(&examples[size], game, &known)
            size += 1
        make_move(game, any_of(chance, alike))
    return size


cdef void deal_cards(Game* game, Chance* chance) noexcept nogil:
    cdef int i
    cdef Cards card
    game.buried = whole_pack()
    for i in range(SEATS * TRICKS):
        card = only(any_of(chance, game.buried))
        game.hands[i % SEATS] |= card
        game.buried ^= card
    game.stock = game.buried


EXAMPLE_BYTES = sizeof(Example)


def self_play(
    Player player not None, Rules rules, uint64_t seed, double noise, bint hides_auction,
    bint skips_exchange, bint is_taught, uint8_t[::1] examples not None
):
    """Plays one random deal, writes its examples, and returns how many they are."""
    cdef Game game = new_game(rules)
    cdef Chance chance = seed
    cdef int size
    if <size_t>len(examples) < MOST_EXAMPLES * sizeof(Example):
        raise ValueError(f"a game needs room for {MOST_EXAMPLES} examples")
    game.skips_exchange = skips_exchange
    with nogil:
        deal_cards(&game, &chance)
        size = play_for_examples(
            &player.network, &game, noise, hides_auction, is_taught, &chance,
            <Example*>&examples[0]
        )
    return size
