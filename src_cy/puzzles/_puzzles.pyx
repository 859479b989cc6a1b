"""The inner loops of making puzzles: dealing games, finding positions, lines and proofs.

They play on the `Game` of the learned player, with every hand known, and ask a `Searcher` of the
other extension for best play. A card is its bit's number, as in bits.pxd.
"""

from array import array

from libc.stdint cimport int16_t, int64_t
from libc.string cimport memset

from bits cimport Cards, count, only, suit_of, top_card
from game cimport (
    OVER, PLAY, SEATS, TRICKS, Game, after, legal_moves, play_card, points_in, whole_pack,
)
from habits cimport (
    RANKS, STRANGE, beginners_card, careful_players_card, drops_ace, first_group, held, lowest_card,
    masters, oddness, rank_of,
)

cdef enum:
    PACK = 40
    # These are as in driver.pxi.
    EXACT = 0
    NO_MERIT = -2


cdef inline int place_of(int card) noexcept:
    """A card's index in the pack, from 0 to 39."""
    return card - 6 * (card >> 4)


cdef Game ending(tuple position) except *:
    """The game at `position`, which is as `engine.puzzles` writes one.

    The last trick is given its whole prize, so that the discard needs no more thought.
    """
    cdef Game game
    cdef bytes points, trick
    cdef int place
    memset(&game, 0, sizeof(Game))
    points, hands, game.soloist, game.turn, trick, game.soloist_points, prize = position
    if len(points) != PACK or not (0 <= game.soloist < SEATS and 0 <= game.turn < SEATS):
        raise ValueError("a position has points for 40 cards, and its seats are 0, 1 and 2")
    for place in range(PACK):
        game.rules.points[16 * (place // 10) + place % 10] = points[place]
    game.hands, game.rules.last_trick, game.winner = hands, prize, -1
    game.stage = PLAY if held(&game) else OVER
    game.tricks = TRICKS - count(game.hands[after(game.turn, SEATS - 1)])
    for card in trick:
        play_card(&game, card & 63)
    return game


cdef inline Game played(const Game* game, int card) noexcept:
    cdef Game next = game[0]
    play_card(&next, card)
    return next


cdef inline int points_taken(const Game* game) noexcept:
    cdef bint has_prize = game.stage == OVER and game.winner == game.soloist
    return game.soloist_points + (game.rules.last_trick if has_prize else 0)


cdef inline int points_left(const Game* game) noexcept:
    if game.stage == OVER:
        return 0
    return points_in(&game.rules, held(game) | game.trick) + game.rules.last_trick


cdef inline bytes cards_on_table(const Game* game):
    cdef char cards[SEATS]
    cdef Cards second = game.trick & ~game.led
    cards[0] = top_card(game.trick & game.led) if game.trick else 0
    cards[1] = top_card(second) if second else 0
    return cards[:count(game.trick)]


cdef inline int leader_of(const Game* game) noexcept:
    """The leader of the trick, counted from the soloist as the search counts seats."""
    return after(game.turn, 2 * SEATS - count(game.trick) - game.soloist)


cdef int bound_on(searcher, const Game* game, bytes points, int prize, int target) except -1:
    """A bound on what the soloist takes from this trick on: see `Searcher.bound`."""
    cdef int his = game.soloist
    hands = game.hands[his], game.hands[after(his, 1)], game.hands[after(his, 2)]
    return searcher.bound(points, hands, leader_of(game), cards_on_table(game), prize, target)


def usual_card(tuple position, bint is_careful):
    """The card of a beginner, or of a careful player."""
    cdef Game game = ending(position)
    if game.stage == OVER:
        raise ValueError("the last trick is over")
    return careful_players_card(&game) if is_careful else beginners_card(&game)


def oddness_of(tuple position, int card):
    cdef Game game = ending(position)
    return oddness(&game, card & 63)


include "prover.pxi"
include "events.pxi"
include "random_game.pxi"
