"""The engine's door to Python. Everything that comes in is checked here."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from bits cimport *
from layout cimport *
from table cimport *
from bounds cimport *
from moves cimport *
from suits cimport *
from features cimport *

include "search.pxi"

WEIGHT_ROWS = sizeof(Weights) // sizeof(Vector)
WEIGHT_COLUMNS = VECTOR_WIDTH

def set_option(int i, int v):
    OPT[i] = v

def stats():
    r = [STAT[i] for i in range(64)]
    memset(STAT, 0, sizeof(STAT))
    return r

for i, v in enumerate([2, 0, 1024, 0, 1, 2, 8, 0, 0, 24000]):
    OPT[i] = v

cdef enum:
    NODES_BETWEEN_LOOKS = 1 << 18


cdef void look_around(Search* search) noexcept nogil:
    if search.nodes >= search.last_node:
        search.stopped = True
        return
    search.next_look = min(search.nodes + NODES_BETWEEN_LOOKS, search.last_node)
    with gil:
        search.stopped = (<Searcher>search.owner).is_interrupted()


cdef class Searcher:
    """One thread's search, with its own table."""

    cdef Search* search
    cdef object watch
    cdef object interruption
    cdef bytes points
    cdef bint busy
    cdef unsigned char[::1] memory
    cdef const int16_t[::1] point_weights
    cdef const int16_t[::1] trick_weights
    cdef int weights_used
    cdef Lead lead
    cdef Trick trick
    cdef int seat

    def __cinit__(self, unsigned char[::1] memory not None, const int16_t[::1] point_weights not None, const int16_t[::1] trick_weights not None, watch):
        self.search = <Search*>calloc(1, sizeof(Search))
        if self.search == NULL:
            raise MemoryError
        self.memory = memory
        self.search.table.words = <uint64_t*>&memory[0]
        self.search.table.room = memory.shape[0] // 8
        self.search.owner = <void*>self
        self.watch = watch
        assert point_weights.shape[0] == trick_weights.shape[0] == WEIGHT_ROWS * WEIGHT_COLUMNS
        self.point_weights, self.trick_weights = point_weights, trick_weights
        self.set_points(bytes(40))

    def __dealloc__(self):
        free(self.search)

    @property
    def nodes(self):
        """The cards played in all searches so far."""
        return self.search.nodes

    def clear(self):
        self.check_idle()
        clear_table(&self.search.table)
        memset(self.search.order.history, 0, sizeof(self.search.order.history))

    cdef set_points(self, bytes points):
        cdef Worth* worth = &self.search.layout.worth
        cdef int i, card, level, layers = worth.layers
        if len(points) != 40 or max(points) > MOST_POINTS:
            raise ValueError("40 cards need points, from 0 to 9")
        memset(worth, 0, sizeof(Worth))
        for i in range(40):
            card = 16 * (i // 10) + i % 10
            worth.of[card] = points[i]
            worth.exactly[worth.of[card]] |= only(card)
            for level in range(worth.of[card]):
                worth.more_than[level] |= only(card)
        self.points = points
        for i in range(4):
            forget_suit(&self.search.suits, i)
        i = 1 + (max(points) == min(points))
        if i != self.weights_used:
            self.weights_used = i
            memcpy(&self.search.order.weights, &self.point_weights[0] if i == 1 else &self.trick_weights[0], sizeof(Weights))
        worth.layers = max((max(points) + 2) // 3, 1)
        if worth.layers != layers:
            self.search.table.entry_words = 2 + 2 * worth.layers
            self.clear()

    cdef set_up(self, bytes points, (Cards, Cards, Cards) hands, int leader, bytes played, int prize, int target, (int, int, int, int) spare):
        cdef Search* search = self.search
        cdef Layout* layout = &search.layout
        cdef int turn = len(played), seat, card, suit
        cdef int[4] spares = [spare[0], spare[1], spare[2], spare[3]]
        self.check_idle()
        if points != self.points:
            self.set_points(points)
        layout.hands[0], layout.hands[1], layout.hands[2] = hands
        seat = leader
        for card in played:
            layout.hands[seat] |= only(card)
            seat = next_seat(seat)
        layout.prize = prize
        layout.shape = 0
        for suit in range(4):
            for seat in range(3):
                layout.shape += <uint64_t>count(layout.hands[seat] & suit_of(16 * suit)) << (16 * suit + 4 * seat)
            layout.shape += <uint64_t>(spares[suit] * 4095) << (16 * suit)
        self.lead.goal = Goal(leader, count(layout.hands[1]), target, points_in(&layout.worth, in_hands(layout)) + prize, in_hands(layout))
        adopt_layout(&search.suits, layout)
        find_suits(search, &self.lead)
        find_context(&self.lead)
        self.trick = Trick(0, 0, 0, 0, 0)
        self.seat = leader
        for card in played:
            remove_card(layout, self.seat, card)
            add_card(&self.trick, &layout.worth, self.seat, card)
            self.seat = next_seat(self.seat)

    def features(self, bytes points not None, (Cards, Cards, Cards) hands, int leader, bytes played not None, int prize, int target,
        (int, int, int, int) spare=(0, 0, 0, 0)):
        """The output row, the rows that all cards share, and the rows of each distinct card."""
        cdef Layout* layout = &self.search.layout
        cdef const Weights* weights = &self.search.order.weights
        cdef const Vector* first = <const Vector*>weights
        cdef const Vector* rows[8]
        cdef Outline[4] outlines
        cdef int turn = len(played), suit, i, card
        cdef Layout start
        after = list(hands)
        for i in range(turn):
            after[(leader + i) % 3] |= only(played[i])
        self.set_up(points, tuple(after), leader, b"", prize, target, spare)
        start = layout[0]
        self.set_up(points, hands, leader, played, prize, target, spare)
        cdef Cards live = self.lead.goal.live, follows = layout.hands[self.seat] & self.trick.suit
        cdef const RoleWeights* role = &weights.role[self.seat][turn if follows or turn == 0 else turn + 2]
        cdef const Suit* led = self.lead.suits[self.trick.best >> 4]
        turn_rows(rows, role, layout, &self.lead.goal, &self.trick, self.seat, led.master if turn else 0, led.rounds if turn else 0)
        shared = [rows[i] - first for i in range(TURN_ROWS)]
        for suit in range(4):
            outlines[suit] = outline_of(&start, live & suit_of(16 * suit), 16 * suit, self.lead.suits[suit].winners)
            suit_rows(rows, weights, &outlines[suit])
            shared += [rows[i] - first for i in range(SUIT_ROWS)]
        cdef Cards cards = distinct(layout, live, follows if follows else layout.hands[self.seat])
        own = {}
        while cards:
            card = top_card(cards)
            cards &= cards - 1
            card_rows(rows, weights, &start, &outlines[card >> 4], live & suit_of(card), card)
            rows[CARD_ROWS] = outlook_row(role, layout, &self.lead.goal, &self.trick, turn, self.seat, card)
            own[card] = [rows[i] - first for i in range(CARD_ROWS + (turn > 0))]
        return &role.output - first, shared, own

    def bound(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader, bytes played not None, int prize, int target,
        (int, int, int, int) spare=(0, 0, 0, 0), uint64_t budget=0
    ):
        cdef Search* search = self.search
        cdef int turn = len(played), bound
        self.set_up(points, hands, leader, played, prize, target, spare)
        cdef Goal* goal = &self.lead.goal
        if target <= 0:
            return 0
        if target > goal.left:
            return goal.left
        search.stopped = False
        search.last_node = search.nodes + budget if budget else <uint64_t>-1
        search.next_look = min(search.nodes + NODES_BETWEEN_LOOKS, search.last_node)
        self.busy = True
        with nogil:
            if turn == 0:
                bound = from_lead(search, leader, goal.tricks, target, goal.left)
            elif turn == 1:
                bound = from_second(search, &self.lead, &self.trick, self.seat)
            else:
                bound = from_third(search, &self.lead, &self.trick, self.seat)
        self.busy = False
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        return None if search.stopped else bound

    cdef bint is_interrupted(self) noexcept:
        try:
            PyErr_CheckSignals()
            self.watch()
        except BaseException as error:
            self.interruption = error
        return self.interruption is not None

    cdef check_idle(self):
        if self.busy:
            raise RuntimeError("this searcher is in use by another thread")


def prefers_avx2():
    """Whether this processor runs the AVX2 build, and runs it faster than the portable one."""
    return has_fast_avx2()
