"""What Python calls of the learned player. Its games must be ones that can happen."""

from libc.stdint cimport int16_t, int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from bits cimport Cards, count, only, top_card
from chance cimport Chance, next_bits
from game cimport (
    NOBODY, OVER, PLAY, SEATS, Game, Outcome, Rules, Stage, begin_play, legal_moves, make_move,
    play_card,
)
from inputs cimport Knowledge, knowledge_of
from layouts cimport Layout, draw_layout, lay_out
from network cimport (
    GIVE_LOGITS, MOVE_SCORES, Network, Outputs, Weights, best_instructions, evaluate, output,
)
from policy cimport Script, distinct_moves, follow_script, next_alike
from safety cimport Proof, play_in_set, secures

cdef enum:
    LAYOUT_WORDS = SEATS + 1
    OUTCOME_NUMBERS = 4
    MOST_DEAD_ENDS = 10000

BEST_INSTRUCTIONS = best_instructions()


cdef class Player:
    """The network with its weights. `instructions` is 0 for plain C, up to BEST_INSTRUCTIONS."""

    cdef Network network
    cdef void* block

    def __cinit__(self, const int16_t[::1] weights not None, int instructions):
        if len(weights) * sizeof(int16_t) != sizeof(Weights):
            raise ValueError(f"the network has {sizeof(Weights) // sizeof(int16_t)} weights")
        # Vector instructions are quickest on a copy that starts at a cache line.
        self.block = calloc(1, sizeof(Weights) + 64)
        if self.block == NULL:
            raise MemoryError
        cdef void* aligned = <void*>((<size_t>self.block | 63) + 1)
        memcpy(aligned, &weights[0], sizeof(Weights))
        self.network = Network(<Weights*>aligned, min(instructions, best_instructions()))

    def __dealloc__(self):
        free(self.block)


cdef Game new_game(Rules rules) noexcept nogil:
    cdef Game game
    memset(&game, 0, sizeof(Game))
    game.rules = rules
    game.soloist = game.supplier = NOBODY
    return game


cdef class SeenGame:
    """A game as the seat whose turn it is has seen it. Any number of threads may use it at once.

    In the play, `hand` is the one that he began it with.
    """

    cdef Player player
    cdef Game game

    def __cinit__(
        self, Player player not None, Rules rules, *, int seat, Cards hand, Stage stage, bids,
        int soloist, int contract, bint skips_exchange, Cards call, int supplier, Cards give,
        Cards stock, Cards put_out, Cards take, bytes play not None
    ):
        cdef Game* game = &self.game
        self.player, self.game = player, new_game(rules)
        game.turn, game.stage, game.bids = seat, stage, bids
        game.hands[seat] = hand
        game.soloist, game.contract, game.skips_exchange = soloist, contract, skips_exchange
        game.call, game.supplier, game.give = call, supplier, give
        game.stock, game.put_out, game.take = stock, put_out, take
        if stage == PLAY:
            begin_play(game)
        for card in play:
            play_card(game, card)
        if game.turn != seat or game.stage == OVER:
            raise ValueError("it is not this seat's turn")

    def scores(self, bytes picked=b""):
        """The network's score for each legal move, after some cards of a move of several.

        It is empty once those cards make a whole move.
        """
        cdef Game game = self.game
        cdef Outputs out
        for move in picked:
            make_move(&game, move)
        if game.stage != self.game.stage:
            return {}
        cdef Knowledge known = knowledge_of(&game)
        cdef Cards moves = legal_moves(&game)
        evaluate(&self.player.network, &game, &known, MOVE_SCORES, MOVE_SCORES, &out)
        return {move: output(&out, MOVE_SCORES, move) for move in range(64) if moves >> move & 1}

    def lowest_alike(self, int card):
        """The lowest of the cards in his hand that play just as this one does."""
        cdef Knowledge known = knowledge_of(&self.game)
        while next_alike(&self.game, &known, card) >= 0:
            card = next_alike(&self.game, &known, card)
        return card

    def draw(
        self, Layout possible, Cards givable, uint64_t seed, uint64_t first,
        uint64_t[::1] layouts not None
    ):
        """Fills `layouts` with the draws numbered from `first`, which depend only on the seed."""
        cdef Py_ssize_t i, size = len(layouts) // LAYOUT_WORDS
        cdef Chance chance
        cdef int dead_ends = 0
        with nogil:
            for i in range(size):
                chance = seed + first + i
                chance, dead_ends = next_bits(&chance), 0
                while dead_ends < MOST_DEAD_ENDS and not draw_layout(
                    &self.player.network, &self.game, &possible, givable, &chance,
                    <Layout*>&layouts[i * LAYOUT_WORDS]
                ):
                    dead_ends += 1
                if dead_ends == MOST_DEAD_ENDS:
                    break
        if dead_ends == MOST_DEAD_ENDS:
            raise ValueError("no layout fits")

    def likelihood(self, Layout possible, Cards givable, Layout layout):
        """How likely the network finds a layout."""
        return draw_layout(&self.player.network, &self.game, &possible, givable, NULL, &layout)

    def play_out(
        self, Script script, Cards givable, const uint64_t[::1] layouts not None,
        int32_t[::1] outcomes not None
    ):
        """Plays each layout to the end, and writes the numbers of its `Outcome`."""
        cdef Py_ssize_t i, size = len(layouts) // LAYOUT_WORDS
        cdef const Network* network = &self.player.network
        cdef Knowledge known = knowledge_of(&self.game)
        cdef Outputs out
        cdef Game game
        if len(outcomes) != size * OUTCOME_NUMBERS:
            raise ValueError(f"each layout needs room for {OUTCOME_NUMBERS} numbers")
        with nogil:
            evaluate(network, &self.game, &known, GIVE_LOGITS, GIVE_LOGITS, &out)
            for i in range(size):
                game = self.game
                lay_out(&game, <const Layout*>&layouts[i * LAYOUT_WORDS], givable, &out)
                (<Outcome*>&outcomes[0])[i] = follow_script(network, &game, script)

    def secures(
        self, Layout possible, Rules rules, bytes played not None, bytes cards not None,
        int points, int64_t nodes
    ):
        """The cards after which the seat's side is proved to end with `points`, at least.

        They are the next cards once those of `played` have been played. Each card's proof is
        given up after so many nodes.
        """
        cdef Proof* proof = <Proof*>calloc(1, sizeof(Proof))
        cdef Game game
        cdef int card, seat
        cdef bint is_sure
        if proof == NULL:
            raise MemoryError
        proof.seat, safe = self.game.turn, []
        try:
            for card in cards:
                game, proof.nodes_left = self.game, nodes
                for seat in range(SEATS):
                    game.hands[seat] = possible.cards[seat]
                game.buried, game.rules = possible.cards[SEATS], rules
                for earlier in played:
                    play_in_set(&game, proof.seat, earlier)
                with nogil:
                    play_in_set(&game, proof.seat, card)
                    is_sure = secures(proof, &game, points)
                if is_sure:
                    safe.append(card)
        finally:
            free(proof)
        return safe


include "self_play.pxi"
