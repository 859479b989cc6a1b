# The root of a search: a position from Python is checked, and set up on the board.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from bits cimport Cards, count, in_every_suit, only, suit_of
from board cimport (
    MOST_POINTS, SOLOIST, SPARE, Goal, Board, Trick, Worth, add_card, in_hands, next_seat,
    points_in, remove_card
)
from move_ordering cimport Lead, find_context
from suit_cache cimport drop_stale_suits

cdef enum:
    MOST_TRICKS = 12
    MOST_SPARE = 4
    # An entry has twelve bits for the prize, and twelve for the points that include it.
    MOST_PRIZE = 1000
    NO_CARD = -1


cdef struct Cardplay:
    # Where the cards are. Every field has 64 bits, so that Python can pack one in an array.
    Cards hands[3]
    int64_t leader
    int64_t played[3]  # The cards on the table, then NO_CARD.
    uint64_t spare  # Each suit has 16 bits for the cards that the soloist must still discard.


cdef struct Root:
    Board at_lead  # The board as it was before this trick's cards were played.
    Lead lead
    Trick trick
    int turn
    int seat


cdef set_worth(Worth* worth, bytes points):
    cdef int place, card, level
    if len(points) != 40 or max(points) > MOST_POINTS:
        raise ValueError(f"each of the 40 cards needs points, from 0 to {MOST_POINTS}")
    memset(worth, 0, sizeof(Worth))
    for place in range(40):
        card = 16 * (place // 10) + place % 10
        worth.of[card] = points[place]
        worth.exactly[worth.of[card]] |= only(card)
        for level in range(worth.of[card]):
            worth.more_than[level] |= only(card)
    worth.layers = max((max(points) + 2) // 3, 1)


cdef Cardplay cardplay_of(
    (Cards, Cards, Cards) hands, int leader, bytes played, (int, int, int, int) spare
) except *:
    cdef Cardplay play
    cdef int[4] spares = [spare[0], spare[1], spare[2], spare[3]]
    cdef int i
    play.hands[0], play.hands[1], play.hands[2] = hands
    play.leader, play.spare = leader, 0
    for i in range(3):
        play.played[i] = played[i] if i < len(played) else NO_CARD
    for i in range(4):
        play.spare |= <uint64_t>(spares[i] if 0 <= spares[i] < 16 else 15) << 16 * i
    return play


cdef inline int turn_of(const Cardplay* play) noexcept nogil:
    cdef int turn = 0
    while turn < 3 and play.played[turn] != NO_CARD:
        turn += 1
    return turn


cdef inline void hands_at_lead(Cards* hands, const Cardplay* play) noexcept nogil:
    cdef int i
    for i in range(3):
        hands[i] = play.hands[i]
    for i in range(turn_of(play)):
        hands[(play.leader + i) % 3] |= only(min(<uint64_t>play.played[i], 63))


cdef int check_cardplay(const Cardplay* play, int64_t prize) except -1:
    """Raise ValueError for an impossible position, because the search itself checks nothing."""
    cdef Cards hands[3]
    cdef Cards led
    cdef int turn = turn_of(play)
    if not 0 <= prize <= MOST_PRIZE:
        raise ValueError(f"the last trick is worth from 0 to {MOST_PRIZE}")
    if not 0 <= play.leader < 3 or play.played[2] != NO_CARD:
        raise ValueError("the leader is seat 0, 1 or 2, and at most two cards are on the table")
    if turn == 0 and play.played[1] != NO_CARD:
        raise ValueError("there is a second card on the table, but no first")
    hands_at_lead(hands, play)
    if (hands[0] | hands[1] | hands[2]) & ~in_every_suit(0x3ff):
        raise ValueError("a card is 16 * suit + rank, with four suits and ten ranks")
    if count(hands[0] | hands[1] | hands[2]) != (
        count(play.hands[0]) + count(play.hands[1]) + count(play.hands[2]) + turn
    ):
        raise ValueError("a card is in two places")
    check_lengths(hands, play.spare)
    if turn == 2:
        led = hands[next_seat(play.leader)] & suit_of(play.played[0])
        if led and not led & only(play.played[1]):
            raise ValueError("the second card on the table does not follow suit")
    return 0


cdef int check_lengths(const Cards* hands, uint64_t spares) except -1:
    cdef int suit, spare, total = 0, tricks = count(hands[1])
    for suit in range(4):
        spare = (spares >> 16 * suit) & 0xffff
        if spare and spare >= count(hands[SOLOIST] & suit_of(16 * suit)):
            raise ValueError("the spare cards of a suit must leave the soloist one to play")
        total += spare
    if total > MOST_SPARE or tricks > MOST_TRICKS:
        raise ValueError(f"there are at most {MOST_TRICKS} tricks and {MOST_SPARE} spare cards")
    if not tricks == count(hands[2]) == count(hands[SOLOIST]) - total:
        raise ValueError("the players hold different numbers of cards")
    return 0


cdef inline void set_shape(Board* board, uint64_t spare) noexcept nogil:
    cdef int suit, seat
    board.shape = (spare << 4 * SPARE) - spare
    for suit in range(4):
        for seat in range(3):
            board.shape += (
                <uint64_t>count(board.hands[seat] & suit_of(16 * suit)) << (16 * suit + 4 * seat)
            )


cdef void set_up_root(
    Root* root, Search* search, const Cardplay* play, int prize, int target
) noexcept nogil:
    cdef Board* board = &search.board
    cdef int i
    hands_at_lead(board.hands, play)
    set_shape(board, play.spare)
    board.prize = prize
    cdef Cards live = in_hands(board)
    cdef int left = points_in(&board.worth, live) + prize
    root.at_lead = board[0]
    root.lead.goal = Goal(play.leader, count(board.hands[1]), target, left, live)
    drop_stale_suits(&search.suits, board)
    find_suits(search, &root.lead)
    find_context(&root.lead)
    root.trick, root.turn, root.seat = Trick(0, 0, 0, 0, 0), turn_of(play), play.leader
    for i in range(root.turn):
        remove_card(board, root.seat, play.played[i])
        add_card(&root.trick, &board.worth, root.seat, play.played[i])
        root.seat = next_seat(root.seat)


cdef int search_root(Search* search, const Cardplay* play, int prize, int target) noexcept nogil:
    """Return a bound on the points that the soloist takes from this trick on."""
    cdef Root root
    cdef const Goal* goal = &root.lead.goal
    set_up_root(&root, search, play, prize, target)
    if target <= 0:
        return 0
    if target > goal.left:
        return goal.left
    if root.turn == 0:
        return from_lead(search, goal.leader, goal.tricks, target, goal.left)
    if root.turn == 1:
        return from_second(search, &root.lead, &root.trick, root.seat)
    if root.turn == 2:
        return from_third(search, &root.lead, &root.trick, root.seat)
    return after_trick(search, goal, &root.trick)
