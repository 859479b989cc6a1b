"""The engine's door to Python."""

import mmap
import sys
from contextlib import suppress

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from bits cimport Cards, has_fast_avx2
from features cimport TURN_ROWS, VECTOR_WIDTH, Vector, Weights
from suits cimport forget_suit
from table cimport clear_table

include "search.pxi"
include "question.pxi"
include "fitting.pxi"

WEIGHT_ROWS = sizeof(Weights) // sizeof(Vector)
WEIGHT_COLUMNS = VECTOR_WIDTH
TURN_FEATURES = TURN_ROWS  # The shared rows of `features` that come before the suits'.
LEAST_TABLE = 1 << 13
MOST_TABLE = 1 << 35  # A shelf finds its entries by a 32-bit count of words.

cdef enum:
    NODES_BETWEEN_LOOKS = 1 << 18


cdef class Searcher:
    """One thread's search, with its own table.

    It calls `watch` many times a second while it searches, and ends with whatever that raises.
    """

    cdef Search* search
    cdef uint64_t[::1] memory
    cdef const int16_t[::1] point_weights
    cdef const int16_t[::1] trick_weights
    cdef const int16_t* weights_in_use
    cdef bytes points
    cdef object watch
    cdef object interruption
    cdef bint busy

    def __cinit__(
        self, long long table_bytes, const int16_t[::1] point_weights not None,
        const int16_t[::1] trick_weights not None, watch
    ):
        if not LEAST_TABLE <= table_bytes <= MOST_TABLE:
            raise ValueError(f"a table has from {LEAST_TABLE} to {MOST_TABLE} bytes")
        if not len(point_weights) == len(trick_weights) == sizeof(Weights) // sizeof(int16_t):
            raise ValueError(f"the weights are {WEIGHT_ROWS} rows of {WEIGHT_COLUMNS}")
        self.memory = memoryview(table_memory(table_bytes & ~7)).cast("Q")
        self.search = <Search*>calloc(1, sizeof(Search))
        if self.search == NULL:
            raise MemoryError
        self.search.table.words, self.search.table.room = &self.memory[0], len(self.memory)
        self.search.owner = <void*>self
        self.point_weights, self.trick_weights, self.watch = point_weights, trick_weights, watch
        self.use_points(bytes(40))

    def __dealloc__(self):
        free(self.search)

    @property
    def nodes(self):
        """The cards played in all searches so far."""
        return self.search.nodes

    def clear(self):
        """Forget what earlier searches found."""
        self.check_idle()
        clear_table(&self.search.table)
        memset(self.search.order.history, 0, sizeof(self.search.order.history))

    def bound(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader,
        bytes played not None, int prize, int target,
        (int, int, int, int) spare=(0, 0, 0, 0), uint64_t budget=0
    ):
        """A bound on the points that the soloist takes from this trick on, prize included.

        It is a lower bound if it reaches `target`, and otherwise an upper bound. The answer is
        None if the search played more than `budget` cards.
        """
        cdef Search* search = self.search
        cdef Question question
        cdef int bound
        self.use_points(points)
        pose(&question, search, hands, leader, played, prize, target, spare)
        search.stopped = False
        search.last_node = search.nodes + budget if budget else <uint64_t>-1
        search.next_look = min(search.nodes + NODES_BETWEEN_LOOKS, search.last_node)
        self.busy = True
        with nogil:
            bound = answer(search, &question)
        self.busy = False
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        return None if search.stopped else bound

    def features(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader,
        bytes played not None, int prize, int target, (int, int, int, int) spare=(0, 0, 0, 0)
    ):
        """The output row, the rows that all cards share, and the rows of each distinct card."""
        cdef Question question
        self.use_points(points)
        pose(&question, self.search, hands, leader, played, prize, target, spare)
        return rows_for(self.search, &question)

    cdef use_points(self, bytes points):
        """The table outlives a change of points, since each entry says what it counted on."""
        cdef Search* search = self.search
        cdef int suit, layers = search.layout.worth.layers
        self.check_idle()
        if points == self.points:
            return
        set_worth(&search.layout.worth, points)
        self.points = points
        for suit in range(4):
            forget_suit(&search.suits, suit)
        cdef const int16_t* weights = &self.point_weights[0]
        if max(points) == min(points):
            weights = &self.trick_weights[0]
        if weights != self.weights_in_use:
            self.weights_in_use = weights
            memcpy(&search.order.weights, weights, sizeof(Weights))
        if search.layout.worth.layers != layers:
            search.table.entry_words = 2 + 2 * search.layout.worth.layers
            clear_table(&search.table)

    cdef bint is_interrupted(self) noexcept:
        try:
            PyErr_CheckSignals()
            self.watch()
        except BaseException as error:
            self.interruption = error
        return self.interruption is not None

    cdef check_idle(self):
        if self.busy:
            raise RuntimeError("this solver is already searching: give each thread its own")


cdef void look_around(Search* search) noexcept nogil:
    if search.nodes >= search.last_node:
        search.stopped = True
        return
    search.next_look = min(search.nodes + NODES_BETWEEN_LOOKS, search.last_node)
    with gil:
        search.stopped = (<Searcher>search.owner).is_interrupted()


cdef table_memory(long long size):
    """Memory that costs nothing until it is used."""
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux":
        # The table is read at random, and large pages make that cheaper where they are allowed.
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def prefers_avx2():
    """Whether this processor runs the AVX2 build, and runs it faster than the portable one."""
    return has_fast_avx2() != 0
