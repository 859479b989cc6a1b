# A random deal that the network bids, exchanges and plays, and the puzzles that lie on its way.

from libc.stdint cimport uint64_t

from chance cimport Chance, any_of, next_bits
from game cimport AUCTION, BID, NOBODY, PASS, Rules, make_move, target_of
from habits cimport ACE, lower_than
from network cimport Network, Weights, best_instructions
from policy cimport best_move

cdef enum:
    ANY_CONTRACT = -1
    MOST_DEALS = 5000
    LOW_LEADS = 30  # So many leads in a hundred are low, which sets the next hand a problem.


cdef class RandomGame:
    """A game at its first lead. It deals again until somebody bids, or bids `contract`."""

    cdef const int16_t[::1] weights
    cdef Network network
    cdef Game game
    cdef Chance chance
    cdef readonly tuple dealt

    def __cinit__(
        self, const int16_t[::1] weights not None, Rules rules, int contract, uint64_t seed
    ):
        cdef Game* game = &self.game
        if len(weights) * sizeof(int16_t) != sizeof(Weights):
            raise ValueError(f"the network has {sizeof(Weights) // sizeof(int16_t)} weights")
        self.weights, self.chance = weights, seed
        self.network = Network(<const Weights*>&weights[0], best_instructions())
        for _ in range(MOST_DEALS):
            self.deal(rules)
            while game.stage == AUCTION:
                make_move(game, best_move(&self.network, game))
            if game.soloist != NOBODY and contract in (ANY_CONTRACT, game.contract):
                break
        else:
            # Under some house rules the network never bids this, so first hand is made to.
            self.deal(rules)
            make_move(game, BID + (max(contract, 1) if rules.has_contracts else 0))
            while game.stage == AUCTION:
                make_move(game, PASS)
        while game.stage != PLAY:
            make_move(game, best_move(&self.network, game))

    @property
    def exchange(self):
        """The soloist, the contract, the call, the give and the discard."""
        cdef const Game* game = &self.game
        return game.soloist, game.contract, game.call, game.give, game.buried

    def puzzles(self, searcher, bytes points not None, int least, int most, bint his, bint theirs):
        """Plays the game, and returns the play up to each position in which one idea wins.

        The positions have from `least` to `most` tricks, and are at the soloist's turn (`his`) or
        at an ally's (`theirs`). Each is cut to its core.
        """
        cdef Game game = self.game
        cdef const Rules* rules = &game.rules
        cdef int card, discard = points_in(rules, game.buried) if rules.discard_counts else 0
        cdef int banked = discard if rules.discard_to_soloist else 0
        cdef int target = target_of(rules, points_left(&game) + discard)
        prize = rules.last_trick + discard - banked
        start = points, game.hands, game.soloist, game.turn, b"", banked, prize
        cdef Prover prover = Prover(searcher, start, True, target)
        cdef Game* now = &prover.start
        found, play = [], b""
        while TRICKS - game.tricks >= least and not prover.is_settled(now):
            if TRICKS - game.tricks <= most and (his if game.turn == game.soloist else theirs):
                if answer := prover.only_idea(now):
                    lead = len(play) - count(game.trick)
                    found.append(play[:lead] + prover.core(answer, least) + play[lead:])
            card = self.ordinary_card(&game)
            play += bytes([card])
            play_card(&game, card)
            play_card(now, card)
        return found

    cdef void deal(self, Rules rules) noexcept:
        cdef Game* game = &self.game
        cdef int turn, card
        memset(game, 0, sizeof(Game))
        game.rules, game.stock = rules, whole_pack()
        game.soloist = game.supplier = NOBODY
        for turn in range(SEATS * TRICKS):
            card = any_of(&self.chance, game.stock)
            game.stock ^= only(card)
            game.hands[turn % SEATS] |= only(card)
        game.buried = game.stock
        self.dealt = game.hands[0], game.hands[1], game.hands[2]

    cdef int ordinary_card(self, const Game* game) noexcept:
        cdef Cards hand = game.hands[game.turn], rest = hand, low = 0
        while rest:
            if rank_of(top_card(rest)) > ACE and not hand & lower_than(top_card(rest)):
                low |= only(top_card(rest))
            rest &= rest - 1
        if not game.trick and low and next_bits(&self.chance) % 100 < LOW_LEADS:
            return any_of(&self.chance, low)
        return best_move(&self.network, game)
