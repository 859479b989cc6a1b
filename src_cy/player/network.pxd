"""The network, in 16-bit whole numbers. tools/network/model.py is the same network for training.

The same layers serve each suit, and the suits are joined only by their mean (as in Deep Sets,
Zaheer and others, 2017). So it treats all four suits alike, and learns each idea once.
One tower of layers scores the moves, and another of the same shape places the unseen cards.
"""

from libc.stdint cimport int16_t, int32_t, uint16_t
from libc.string cimport memcpy

from game cimport Game
from inputs cimport SHARED_INPUTS, SUIT_INPUTS, SUITS, Inputs, Knowledge, describe

cdef extern from "vectors.h" nogil:
    enum: WIDTH, BLOCK, PORTABLE
    int best_instructions() noexcept
    void add_rows(
        int instructions, int16_t* sum, const int16_t* table, const uint16_t* chosen, int size
    ) noexcept
    void multiply(
        int instructions, int32_t* out, const int16_t* rows, int size, const int16_t* block
    ) noexcept

cdef enum:
    LAYERS = 3
    ACTIVATION_BITS = 9  # An activation of 1 is stored as 1 << ACTIVATION_BITS.
    WEIGHT_BITS = 12

# The blocks of outputs. Each has a number for every card, by its rank.
cdef enum:
    MOVE_SCORES
    PLACE_LOGITS  # One block for each of the three places.
    GIVE_LOGITS = 4
    OUTPUT_BLOCKS


cdef struct Layer:
    int16_t own[WIDTH * WIDTH]
    int16_t mean[WIDTH * WIDTH]
    int16_t bias[WIDTH]


cdef struct Tower:
    int16_t suit_inputs[SUIT_INPUTS * WIDTH]
    int16_t shared_inputs[SHARED_INPUTS * WIDTH]
    int16_t bias[WIDTH]
    Layer layers[LAYERS]
    int16_t outputs[OUTPUT_BLOCKS * BLOCK * WIDTH]


cdef struct Weights:
    Tower moves
    Tower places


cdef struct Network:
    const Weights* weights
    int instructions


cdef struct Outputs:
    int32_t of_suit[SUITS][WIDTH]


cdef inline void evaluate(
    const Network* network, const Game* game, const Knowledge* known, int first_block,
    int last_block, Outputs* out
) noexcept nogil:
    """Works out some of the blocks of outputs, for the seat whose turn it is."""
    cdef const Tower* weights = &network.weights.places
    if first_block == MOVE_SCORES:
        weights = &network.weights.moves
    cdef const Layer* layer
    cdef int how = network.instructions, suit, i, depth, block
    cdef Inputs inputs
    cdef int16_t hidden[SUITS][WIDTH]
    cdef int16_t active[SUITS][WIDTH]
    cdef int16_t mean[WIDTH]
    cdef int32_t from_mean[WIDTH]

    describe(&inputs, game, known)
    memcpy(mean, weights.bias, sizeof(mean))
    add_rows(how, mean, weights.shared_inputs, inputs.on[SUITS], inputs.sizes[SUITS])
    for suit in range(SUITS):
        memcpy(hidden[suit], mean, sizeof(mean))
        add_rows(how, hidden[suit], weights.suit_inputs, inputs.on[suit], inputs.sizes[suit])

    for depth in range(LAYERS + 1):
        for suit in range(SUITS):
            for i in range(WIDTH):
                active[suit][i] = hidden[suit][i] if hidden[suit][i] > 0 else 0
        if depth == LAYERS:
            break
        layer = &weights.layers[depth]
        for i in range(WIDTH):
            mean[i] = (active[0][i] + active[1][i] + active[2][i] + active[3][i]) >> 2
        for block in range(WIDTH // BLOCK):
            i = block * BLOCK
            multiply(how, &out.of_suit[0][i], active[0], SUITS, &layer.own[i * WIDTH])
            multiply(how, &from_mean[i], mean, 1, &layer.mean[i * WIDTH])
        for i in range(WIDTH):
            mean[i] = (from_mean[i] >> WEIGHT_BITS) + layer.bias[i] + 1
        for suit in range(SUITS):
            for i in range(WIDTH):
                hidden[suit][i] += (out.of_suit[suit][i] >> WEIGHT_BITS) + mean[i]

    for block in range(first_block, last_block + 1):
        i = block * BLOCK
        multiply(how, &out.of_suit[0][i], active[0], SUITS, &weights.outputs[i * WIDTH])


cdef inline double output(const Outputs* out, int block, int move) noexcept nogil:
    """The output for a card. A move that is no card has the mean of the four suits' outputs."""
    cdef int suit, at = block * BLOCK + (move & 15)
    cdef double total = 0, one = 1 << (ACTIVATION_BITS + WEIGHT_BITS)
    if (move & 15) < 10:
        return out.of_suit[move >> 4][at] / one
    for suit in range(SUITS):
        total += out.of_suit[suit][at]
    return total / (SUITS * one)
