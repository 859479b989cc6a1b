# A question from Python: checked, and laid out for the search.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from bits cimport Cards, count, in_every_suit, only, suit_of
from layout cimport (
    MOST_POINTS, SOLOIST, SPARE, Goal, Layout, Trick, Worth, add_card, in_hands, next_seat,
    points_in, remove_card
)
from moves cimport Lead, find_context
from suits cimport adopt_layout

cdef enum:
    MOST_TRICKS = 12
    MOST_SPARE = 4
    # An entry has twelve bits for the prize, and twelve for the points that include it.
    MOST_PRIZE = 1000


cdef struct Question:
    Layout at_lead  # Before the cards of this trick were played.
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


cdef set_hands(Layout* layout, (Cards, Cards, Cards) hands, int leader, bytes played):
    """The hands as they were when this trick was led."""
    cdef unsigned char card
    cdef int seat = leader, cards = count(hands[0]) + count(hands[1]) + count(hands[2])
    if not 0 <= leader < 3 or len(played) > 2:
        raise ValueError("the leader is seat 0, 1 or 2, and at most two cards are on the table")
    layout.hands[0], layout.hands[1], layout.hands[2] = hands
    for card in played:
        layout.hands[seat] |= only(min(card, 63))
        seat = next_seat(seat)
    if in_hands(layout) & ~in_every_suit(0x3ff):
        raise ValueError("a card is 16 * suit + rank, with four suits and ten ranks")
    if count(in_hands(layout)) != cards + len(played):
        raise ValueError("a card is in two places")


cdef set_shape(Layout* layout, (int, int, int, int) spare):
    cdef int[4] spares = [spare[0], spare[1], spare[2], spare[3]]
    cdef int suit, seat, held, total = 0, tricks = count(layout.hands[1])
    layout.shape = 0
    for suit in range(4):
        held = count(layout.hands[SOLOIST] & suit_of(16 * suit))
        if spares[suit] and not 0 < spares[suit] < held:
            raise ValueError("the spare cards of a suit must leave the soloist one to play")
        total += spares[suit]
        layout.shape += <uint64_t>spares[suit] << (16 * suit + 4 * SPARE)
        for seat in range(3):
            held = count(layout.hands[seat] & suit_of(16 * suit))
            held -= spares[suit] if seat == SOLOIST else 0
            layout.shape += <uint64_t>held << (16 * suit + 4 * seat)
    if total > MOST_SPARE or tricks > MOST_TRICKS:
        raise ValueError(f"there are at most {MOST_TRICKS} tricks and {MOST_SPARE} spare cards")
    if not tricks == count(layout.hands[2]) == count(layout.hands[SOLOIST]) - total:
        raise ValueError("the players hold different numbers of cards")


cdef pose(
    Question* question, Search* search, (Cards, Cards, Cards) hands, int leader, bytes played,
    int prize, int target, (int, int, int, int) spare
):
    cdef Layout* layout = &search.layout
    cdef unsigned char card
    if not 0 <= prize <= MOST_PRIZE:
        raise ValueError(f"the last trick is worth from 0 to {MOST_PRIZE}")
    set_hands(layout, hands, leader, played)
    set_shape(layout, spare)
    layout.prize = prize
    cdef Cards live = in_hands(layout)
    cdef int left = points_in(&layout.worth, live) + prize
    question.at_lead = layout[0]
    question.lead.goal = Goal(leader, count(layout.hands[1]), target, left, live)
    adopt_layout(&search.suits, layout)
    find_suits(search, &question.lead)
    find_context(&question.lead)
    question.trick, question.turn, question.seat = Trick(0, 0, 0, 0, 0), len(played), leader
    for card in played:
        if not legal_cards(layout, &question.trick, question.seat) & only(card):
            raise ValueError("the second card on the table does not follow suit")
        remove_card(layout, question.seat, card)
        add_card(&question.trick, &layout.worth, question.seat, card)
        question.seat = next_seat(question.seat)


cdef int answer(Search* search, const Question* question) noexcept nogil:
    cdef const Goal* goal = &question.lead.goal
    if goal.target <= 0:
        return 0
    if goal.target > goal.left:
        return goal.left
    if question.turn == 0:
        return from_lead(search, goal.leader, goal.tricks, goal.target, goal.left)
    if question.turn == 1:
        return from_second(search, &question.lead, &question.trick, question.seat)
    return from_third(search, &question.lead, &question.trick, question.seat)
