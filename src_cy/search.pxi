# Zero-window, fail-soft alpha-beta: can the soloist take `target` more points?
#
# Each function returns a lower bound that reaches the target or an upper bound that misses it, and
# leaves in `search.proof` the cards that the bound depends on.

from libc.stdint cimport uint16_t, uint64_t

from equivalents cimport NO_MARGIN, Refutation, add_refuted, skip_equivalents
from bits cimport Cards, only, suit_of, top_card
from bounds cimport refuted_leads, sure_points
from features cimport role_of
from history cimport Rows, learn, rows_of
from board cimport (
    PRIZE, SOLOIST, Goal, Board, Proof, Trick, add_card, has_spare_cards, in_hands, legal_cards,
    next_seat, remove_card, won_by_rank
)
from move_ordering cimport Lead, Moves, Order, representatives, find_context, pick_card, score_cards
from suit_cache cimport Suit, Suits, analyse_suit
from transposition cimport MISS, Key, Table, look_up, make_key, store


cdef struct Search:
    Suits suits  # This field comes first so that its vectors are aligned in memory.
    Board board
    Table table
    Proof proof
    uint64_t nodes
    uint64_t next_poll  # At this count of nodes, the search checks whether it has to stop.
    uint64_t last_node
    bint stopped
    void* owner
    Order order


cdef uint16_t new_suit(Search* search, Cards live, int suit) noexcept nogil:
    cdef Suits* suits = &search.suits
    suits.size[suit] += 1
    analyse_suit(
        &suits.known[suit][suits.size[suit]], search.order.weights, &search.board,
        live & suit_of(16 * suit), 16 * suit,
    )
    return suits.size[suit]


cdef inline void find_suits(Search* search, Lead* lead) noexcept nogil:
    cdef uint16_t* place
    cdef int suit
    for suit in range(4):
        place = &search.suits.place[suit][(lead.goal.live >> 16 * suit) & 0x3ff]
        if not place[0]:
            place[0] = new_suit(search, lead.goal.live, suit)
        lead.suits[suit] = &search.suits.known[suit][place[0]]


cdef inline int last_trick(Search* search, int leader, int left) noexcept nogil:
    cdef Trick trick = Trick(0, 0, 0, 0, 0)
    cdef int seat = leader, _
    for _ in range(3):
        add_card(&trick, &search.board.worth, seat, top_card(search.board.hands[seat]))
        seat = next_seat(seat)
    search.proof.ranked = won_by_rank(&trick)
    search.proof.counted = trick.cards | only(PRIZE)
    return left if trick.winner == SOLOIST else 0


cdef int from_lead(Search* search, int leader, int tricks, int target, int left) noexcept nogil:
    cdef Board* board = &search.board
    cdef Trick trick = Trick(0, 0, 0, 0, 0)
    cdef Lead lead
    cdef Key key
    cdef int bound
    if tricks == 1 and not has_spare_cards(board):
        return last_trick(search, leader, left)
    if tricks == 0:
        search.proof.ranked, search.proof.counted = 0, only(PRIZE)
        return left if leader == SOLOIST else 0
    lead.goal = Goal(leader, tricks, target, left, in_hands(board))
    find_suits(search, &lead)
    bound = sure_points(board, &lead.goal, lead.suits, &search.proof)
    if bound:
        return bound if leader == SOLOIST else left - bound
    make_key(&key, board, &lead.goal)
    bound = look_up(&search.table, &key, board, &lead.goal, &search.proof)
    if bound != MISS:
        return bound
    if search.nodes >= search.next_poll:
        poll(search)
    find_context(&lead)
    bound = try_cards(search, &lead, &trick, 0, leader)
    if not search.stopped:
        store(&search.table, &key, board, &lead.goal, &search.proof, bound)
    return bound


cdef int from_second(Search* search, const Lead* lead, const Trick* trick, int seat) noexcept nogil:
    return try_cards(search, lead, trick, 1, seat)


cdef int from_third(Search* search, const Lead* lead, const Trick* trick, int seat) noexcept nogil:
    return try_cards(search, lead, trick, 2, seat)


cdef inline int after_trick(Search* search, const Goal* goal, const Trick* trick) noexcept nogil:
    cdef Proof* proof = &search.proof
    cdef int won = trick.points if trick.winner == SOLOIST else 0
    cdef int target = goal.target - won, left = goal.left - trick.points, bound
    if target <= 0 or target > left:
        proof.ranked = proof.counted = 0
        bound = 0 if target <= 0 else left
    else:
        bound = from_lead(search, trick.winner, goal.tricks - 1, target, left)
    proof.ranked |= won_by_rank(trick)
    proof.takes_trick = (trick.winner == SOLOIST) == (bound >= target)
    proof.counted |= trick.cards if proof.takes_trick else 0
    return won + bound


cdef inline int after_card(
    Search* search, const Lead* lead, const Trick* before, int turn, int seat, int card
) noexcept nogil:
    cdef Board* board = &search.board
    cdef Cards hand = board.hands[seat]
    cdef uint64_t shape = board.shape
    cdef int prize = board.prize, bound
    cdef Cards discarded = remove_card(board, seat, card)
    cdef Trick trick = before[0]
    add_card(&trick, &board.worth, seat, card)
    search.nodes += 1
    if turn == 0:
        bound = from_second(search, lead, &trick, next_seat(seat))
    elif turn == 1:
        bound = from_third(search, lead, &trick, next_seat(seat))
    else:
        bound = after_trick(search, &lead.goal, &trick)
    search.proof.counted |= discarded if search.proof.counted & only(PRIZE) else 0
    board.hands[seat], board.shape, board.prize = hand, shape, prize
    return bound


cdef inline int try_cards(
    Search* search, const Lead* lead, const Trick* trick, int turn, int seat
) noexcept nogil:
    cdef Board* board = &search.board
    cdef const Goal* goal = &lead.goal
    cdef Cards legal = legal_cards(board, trick, seat), failed = 0
    if turn and not legal & (legal - 1):
        return after_card(search, lead, trick, turn, seat, top_card(legal))
    cdef Refutation refuted = Refutation(legal, NO_MARGIN, Proof(0, 0, True))
    if turn == 0:
        refuted = refuted_leads(board, goal, <const Suit**>lead.suits)
    cdef int role = role_of(board, trick, turn, seat), card, bound, margin
    cdef Moves moves
    cdef Rows history
    legal = representatives(board, goal.live, refuted.untried)
    moves.size = 0
    if legal & (legal - 1):
        score_cards(&moves, &search.order, board, lead, trick, turn, seat, role, legal)
    while refuted.untried:
        card = pick_card(&moves) if moves.size else top_card(refuted.untried)
        if not refuted.untried & only(card):
            continue
        bound = after_card(search, lead, trick, turn, seat, card)
        margin = goal.target - 1 - bound if seat == SOLOIST else bound - goal.target
        if margin < 0 or search.stopped:
            if failed:
                history = rows_of(&search.order.history, board, trick, seat, role)
                learn(&history, <Suit**>lead.suits, card, failed, goal.tricks)
            return bound
        failed |= only(card)
        add_refuted(&refuted, card, margin, &search.proof)
        skip_equivalents(&refuted, board, goal, seat, card, margin, &search.proof)
    search.proof = refuted.proof
    return goal.target - 1 - refuted.margin if seat == SOLOIST else goal.target + refuted.margin
