"""The state of a search: the hands, the current trick, the goal, and the proof of a bound.

Seat 0 is the soloist, and seats 1 and 2 follow him in order of play.
"""

from libc.stdint cimport uint8_t, uint64_t

from bits cimport Cards, count, in_every_suit, only, suit_of, top_few

cdef enum:
    SOLOIST = 0
    MOST_POINTS = 9
    # In a set of cards, this extra bit stands for the prize for the last trick.
    PRIZE = 63
    # `Board.shape` counts the soloist's spare cards as if they were a fourth seat's.
    SPARE = 3


cdef struct Worth:
    uint8_t of[64]
    Cards more_than[MOST_POINTS]
    Cards exactly[MOST_POINTS + 1]
    int layers  # The richest card's points divided by three, rounded up.


cdef struct Board:
    Cards hands[3]
    # The suit lengths: each suit has four bits for each seat's playable cards, and four for the
    # soloist's spare cards, which are cards that he holds but has still to discard.
    uint64_t shape
    int prize
    Worth worth


cdef struct Goal:
    # What the search must decide at the start of a trick: can the soloist take `target` points?
    int leader
    int tricks  # The tricks left, including the current one.
    int target  # The points that the soloist needs, out of `left`.
    int left  # The points of this trick and the later ones, with the prize.
    Cards live  # The cards in the hands.


cdef struct Trick:
    Cards suit
    Cards cards
    int points
    int best
    int winner


cdef struct Proof:
    # The cards that a bound depends on. The prover is the side whose strategy achieves the bound.
    Cards ranked  # Cards that won a trick by their rank.
    Cards counted  # Cards whose points the prover relied on, in any line.
    bint takes_trick  # The prover wins the current trick in every line.


cdef inline int next_seat(int seat) noexcept nogil:
    return (0x09 >> (2 * seat)) & 3


cdef inline int previous_seat(int seat) noexcept nogil:
    return (0x12 >> (2 * seat)) & 3


cdef inline int needed_by(const Goal* goal, int seat) noexcept nogil:
    """Return the points that the side of `seat` needs to reach the goal, or to defeat it."""
    return goal.target if seat == SOLOIST else goal.left - goal.target + 1


cdef inline int length(const Board* board, int seat, int card) noexcept nogil:
    """How many cards `seat` can still play in the suit of `card`."""
    return (board.shape >> ((card & 48) + 4 * seat)) & 15


cdef inline Cards in_hands(const Board* board) noexcept nogil:
    return board.hands[0] | board.hands[1] | board.hands[2]


cdef inline bint has_spare_cards(const Board* board) noexcept nogil:
    return (board.shape & in_every_suit(0xf000)) != 0


cdef inline Cards legal_cards(const Board* board, const Trick* trick, int seat) noexcept nogil:
    cdef Cards follows = board.hands[seat] & trick.suit
    return follows if follows else board.hands[seat]


cdef inline int points_in(const Worth* worth, Cards cards) noexcept nogil:
    cdef int level, points = 0
    for level in range(3):
        points += count(cards & worth.more_than[level])
    for level in range(3, 3 * worth.layers):
        points += count(cards & worth.more_than[level])
    return points


cdef inline Cards cheapest(const Worth* worth, Cards cards, int number) noexcept nogil:
    cdef Cards chosen = 0, more
    cdef int points = 0
    while number > 0:
        more = top_few(cards & worth.exactly[points], number)
        chosen |= more
        number -= count(more)
        points += 1
    return chosen


cdef inline Cards richest(const Worth* worth, Cards cards, int number) noexcept nogil:
    return cards ^ cheapest(worth, cards, count(cards) - number)


cdef inline Cards remove_card(Board* board, int seat, int card) noexcept nogil:
    """Take a card from its hand, and return any spare cards that now go to the discard."""
    cdef Cards discarded
    board.hands[seat] ^= only(card)
    board.shape -= only((card & 48) + 4 * seat)
    if not has_spare_cards(board):
        return 0
    if seat != SOLOIST or length(board, SOLOIST, card):
        return 0
    discarded = board.hands[SOLOIST] & suit_of(card)
    board.hands[SOLOIST] ^= discarded
    board.shape &= ~(<uint64_t>15 << ((card & 48) + 4 * SPARE))
    board.prize += points_in(&board.worth, discarded)
    return discarded


cdef inline void add_card(Trick* trick, const Worth* worth, int seat, int card) noexcept nogil:
    cdef bint wins
    if not trick.cards:
        trick.suit = suit_of(card)
        trick.best = card
        trick.winner = seat
    else:
        wins = (only(card) & trick.suit & (only(trick.best) - 1)) != 0
        trick.best = card if wins else trick.best
        trick.winner = seat if wins else trick.winner
    trick.cards |= only(card)
    trick.points += worth.of[card]


cdef inline Cards won_by_rank(const Trick* trick) noexcept nogil:
    """Return the trick's winning card, or no card if nobody else played that suit."""
    return only(trick.best) if (trick.cards & trick.suit) != only(trick.best) else 0
