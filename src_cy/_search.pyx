"""The engine's door to Python. Everything that comes in is checked here."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from bits cimport *
from layout cimport *
from table cimport *
from bounds cimport *
from moves cimport *

include "search.pxi"

WEIGHT_COUNT = 3 * ROLES * sizeof(Weights) // sizeof(int16_t)

def set_option(int i, int v):
    OPT[i] = v

def stats():
    r = [STAT[i] for i in range(8)]
    memset(STAT, 0, sizeof(STAT))
    return r

for i, v in enumerate([2, 0, 1024, 0, 4, 2, 8, 0, 0, 60]):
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

    def __cinit__(self, size_t table_bytes, const int16_t[::1] weights not None, watch):
        if not 1 << 13 <= table_bytes <= <size_t>1 << 35:
            raise ValueError("the table takes from 8 KiB to 32 GiB")
        self.search = <Search*>calloc(1, sizeof(Search))
        if self.search == NULL:
            raise MemoryError
        self.search.table.words = <uint64_t*>malloc(table_bytes)
        if self.search.table.words == NULL:
            raise MemoryError
        self.search.table.room = table_bytes // 8
        self.search.owner = <void*>self
        self.watch = watch
        self.set_weights(weights)
        self.set_points(bytes(40))

    def __dealloc__(self):
        if self.search != NULL:
            free(self.search.table.words)
            free(self.search)

    @property
    def nodes(self):
        """The cards played in all searches so far."""
        return self.search.nodes

    def clear(self):
        self.check_idle()
        clear_table(&self.search.table)
        memset(self.search.order.history, 0, sizeof(self.search.order.history))
        memset(self.search.order.killer, 0, sizeof(self.search.order.killer))

    def set_weights(self, const int16_t[::1] weights not None):
        self.check_idle()
        if weights.shape[0] != WEIGHT_COUNT:
            raise ValueError(f"the move order takes {WEIGHT_COUNT} weights")
        memcpy(self.search.order.weights, &weights[0], sizeof(self.search.order.weights))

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
        worth.layers = max((max(points) + 2) // 3, 1)
        if worth.layers != layers:
            self.search.table.entry_words = 2 + 2 * worth.layers
            self.clear()

    def bound(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader, bytes played not None, int prize, int target,
        (int, int, int, int) spare=(0, 0, 0, 0), uint64_t budget=0
    ):
        cdef Search* search = self.search
        cdef Layout* layout = &search.layout
        cdef Trick trick
        cdef int turn = len(played), seat, card, bound, suit, tricks
        cdef int[4] spares = [spare[0], spare[1], spare[2], spare[3]]
        self.check_idle()
        if points != self.points:
            self.set_points(points)
        layout.hands[0], layout.hands[1], layout.hands[2] = hands
        layout.prize = prize
        layout.shape = 0
        for suit in range(4):
            for seat in range(3):
                layout.shape += <uint64_t>count(layout.hands[seat] & suit_of(16 * suit)) << (16 * suit + 4 * seat)
            layout.shape += <uint64_t>(spares[suit] * 4095) << (16 * suit)
        tricks = max(count(layout.hands[1]), count(layout.hands[2]))
        if turn == 2 and leader == 1:
            tricks += 1
        trick = Trick(leader, tricks, target, 0, in_hands(layout), 0, 0, 0, 0, 0)
        seat = leader
        for card in played:
            add_card(&trick, &layout.worth, seat, card)
            seat = next_seat(seat)
        trick.live |= trick.cards
        trick.left = points_in(&layout.worth, trick.live) + prize
        if target <= 0:
            return 0
        if target > trick.left:
            return trick.left
        search.stopped = False
        search.last_node = search.nodes + budget if budget else <uint64_t>-1
        search.next_look = min(search.nodes + NODES_BETWEEN_LOOKS, search.last_node)
        self.busy = True
        with nogil:
            if turn == 0:
                bound = from_lead(search, leader, tricks, target, trick.left)
            elif turn == 1:
                bound = from_second(search, &trick, seat)
            else:
                bound = from_third(search, &trick, seat)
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


def prefers_bmi2():
    """Whether this processor runs the BMI2 build, and runs it faster than the portable one."""
    return has_fast_bmi2()
