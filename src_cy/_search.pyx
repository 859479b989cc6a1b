"""The Python interface of the compiled search."""

import mmap
import sys
from contextlib import suppress

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free

from bits cimport Cards, has_fast_avx2
from features cimport TURN_ROWS, VECTOR_WIDTH, Vector, Weights
from transposition cimport clear_table

include "search.pxi"
include "root.pxi"
include "fitting.pxi"
include "driver.pxi"
include "best_line.pxi"

WEIGHT_ROWS = sizeof(Weights) // sizeof(Vector)
WEIGHT_COLUMNS = VECTOR_WIDTH
TURN_FEATURES = TURN_ROWS  # Of the shared rows from `features`, this many describe the turn.
QUERY_WORDS = sizeof(Query) // sizeof(int64_t)
LEAST_TABLE = 1 << 13
MOST_TABLE = 1 << 35  # A bucket finds its entries by a 32-bit count of words.

cdef enum:
    NODES_BETWEEN_POLLS = 1 << 18
    CACHE_LINE = 64


cdef class Searcher:
    """One thread's search, with its own transposition table.

    It calls `watch` many times a second while it searches, and ends with whatever that raises.
    """

    cdef void* block
    cdef Driver* driver
    cdef Search* search
    cdef uint64_t[::1] memory
    cdef const int16_t[::1] point_weights
    cdef const int16_t[::1] trick_weights
    cdef const int16_t[::1] estimates
    cdef bytes points
    cdef object watch
    cdef object interruption
    cdef bint busy

    def __cinit__(
        self, long long table_bytes, const int16_t[::1] point_weights not None,
        const int16_t[::1] trick_weights not None, const int16_t[::1] estimates not None, watch
    ):
        if not LEAST_TABLE <= table_bytes <= MOST_TABLE:
            raise ValueError(f"a table has from {LEAST_TABLE} to {MOST_TABLE} bytes")
        if not len(point_weights) == len(trick_weights) == sizeof(Weights) // sizeof(int16_t):
            raise ValueError(f"the weights are {WEIGHT_ROWS} rows of {WEIGHT_COLUMNS}")
        if len(estimates) != WEIGHT_ROWS:
            raise ValueError(f"the estimate has {WEIGHT_ROWS} weights")
        self.memory = memoryview(table_memory(table_bytes & ~7)).cast("Q")
        self.block = calloc(1, sizeof(Driver) + CACHE_LINE)
        if self.block == NULL:
            raise MemoryError
        self.driver = <Driver*>((<size_t>self.block | (CACHE_LINE - 1)) + 1)
        self.search = &self.driver.search
        self.search.table.words, self.search.table.room = &self.memory[0], len(self.memory)
        self.search.owner = <void*>self
        self.point_weights, self.trick_weights, self.watch = point_weights, trick_weights, watch
        self.estimates, self.driver.estimates = estimates, &estimates[0]
        set_worth(&self.driver.cards.worth, bytes([1] * 40))
        self.driver.cards.weights = <const Weights*>&trick_weights[0]
        self.use_points(bytes(40))

    def __dealloc__(self):
        free(self.block)

    @property
    def nodes(self):
        """How many cards all the searches so far have played."""
        return self.search.nodes

    def clear(self):
        """Forget what earlier searches found."""
        self.check_idle()
        forget(self.search)

    def solve(
        self, bytes points not None, const int64_t[::1] queries not None, int ask, bint by_card,
        int16_t[::1] merits not None
    ):
        """Answer each query of QUERY_WORDS numbers with one merit, or `by_card` with forty."""
        cdef bytes copy = checked_copy(queries)
        cdef const Query* rows = <const Query*><const char*>copy
        cdef Py_ssize_t size = len(copy) // sizeof(Query)
        if len(merits) != size * (40 if by_card else 1):
            raise ValueError("each query needs room for its merits")
        if not EXACT <= ask <= BOUND:
            raise ValueError("ask for EXACT or BOUND")
        if size == 0:
            return
        cdef int16_t* answers = &merits[0]
        self.use_points(points)
        self.begin(0)
        with nogil:
            solve_all(self.driver, rows, size, ask, by_card, answers)
        self.end()

    def refute(self, bytes points not None, const int64_t[::1] queries not None, uint64_t budget):
        """Search each query for its target, until one reaches it.

        It returns how many missed, and a lower bound for the next. The bound is None if all missed,
        or if the next has spare cards and was given up after `budget` cards.
        """
        cdef bytes copy = checked_copy(queries)
        cdef const Query* rows = <const Query*><const char*>copy
        cdef Py_ssize_t missed, size = len(copy) // sizeof(Query)
        cdef int bound = 0
        self.use_points(points)
        self.begin(0)
        with nogil:
            missed = refute_all(self.driver, rows, size, budget, &bound)
        return missed, bound if self.end() and missed < size else None

    def line(self, bytes points not None, const int64_t[::1] query not None, Cards known):
        """Return a best line as indexes into the pack. The query's target must be its merit.

        `known` holds the best first cards, or is empty if they have not been found.
        """
        cdef char line[3 * MOST_TRICKS]
        cdef int size
        if len(query) != QUERY_WORDS:
            raise ValueError(f"a query has {QUERY_WORDS} numbers")
        cdef Query start = (<const Query*>&query[0])[0]
        check_query(&start)
        if start.play.spare:
            raise ValueError("a line needs the discard to be settled")
        self.use_points(points)
        self.begin(0)
        with nogil:
            size = find_line(self.driver, start, start.target, known, line)
        self.end()
        return line[:size]

    def bound(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader,
        bytes played not None, int prize, int target,
        (int, int, int, int) spare=(0, 0, 0, 0), uint64_t budget=0
    ):
        """Return a bound on the soloist's points from this trick on, prize included.

        It is a lower bound if it reaches `target`, and otherwise an upper bound. The answer is
        None if the search played more than `budget` cards.
        """
        cdef Cardplay play = cardplay_of(hands, leader, played, spare)
        cdef int bound
        self.use_points(points)
        check_cardplay(&play, prize)
        self.begin(budget)
        with nogil:
            bound = search_root(self.search, &play, prize, target)
        return bound if self.end() else None

    def estimate(self, bytes points not None, (Cards, Cards, Cards) hands):
        """Return a fitted estimate of a full deal's value, in units of 1 / A_POINT of a point."""
        cdef Cardplay play = cardplay_of(hands, 0, b"", (0, 0, 0, 0))
        self.use_points(points)
        check_cardplay(&play, 0)
        return estimate(self.driver, &play)

    def features(
        self, bytes points not None, (Cards, Cards, Cards) hands, int leader,
        bytes played not None, int prize, int target, (int, int, int, int) spare=(0, 0, 0, 0)
    ):
        """Return the rows of weights in use: the output, the shared rows, and each card's rows."""
        cdef Cardplay play = cardplay_of(hands, leader, played, spare)
        cdef Root root
        self.use_points(points)
        check_cardplay(&play, prize)
        set_up_root(&root, self.search, &play, prize, target)
        return rows_for(self.search, &root)

    cdef use_points(self, bytes points):
        cdef Driver* driver = self.driver
        cdef int layers = driver.points.worth.layers
        self.check_idle()
        if points != self.points:
            set_worth(&driver.points.worth, points)
            self.points, driver.in_use = points, NULL
            driver.points.weights = <const Weights*>&self.point_weights[0]
            if max(points) == min(points):
                driver.points.weights = driver.cards.weights
        if driver.points.worth.layers != layers:
            layers = driver.cards.worth.layers = driver.points.worth.layers
            self.search.table.entry_words = 2 + 2 * layers
            clear_table(&self.search.table)
        use_scoring(driver, &driver.points)

    cdef void begin(self, uint64_t budget) noexcept:
        self.search.stopped = False
        allow_nodes(self.search, budget)
        self.busy = True

    cdef bint end(self) except -1:
        """Raise any exception that interrupted the search, or return whether it finished."""
        self.busy = False
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        return not self.search.stopped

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


cdef bytes checked_copy(const int64_t[::1] queries):
    """The search trusts what was checked, so it gets a copy that no other thread can change."""
    cdef Py_ssize_t i, size = len(queries) * sizeof(int64_t) // sizeof(Query)
    if size * QUERY_WORDS != len(queries):
        raise ValueError(f"a query has {QUERY_WORDS} numbers")
    cdef bytes copy = (<const char*>&queries[0])[:size * sizeof(Query)] if size else b""
    for i in range(size):
        check_query(<const Query*><const char*>copy + i)
    return copy


cdef void allow_nodes(Search* search, uint64_t budget) noexcept nogil:
    """Make the search stop after `budget` more nodes. A budget of 0 is no limit."""
    search.last_node = search.nodes + budget if budget else <uint64_t>-1
    search.next_poll = min(search.nodes + NODES_BETWEEN_POLLS, search.last_node)


cdef void poll(Search* search) noexcept nogil:
    if search.nodes >= search.last_node:
        search.stopped = True
        return
    search.next_poll = min(search.nodes + NODES_BETWEEN_POLLS, search.last_node)
    with gil:
        search.stopped |= (<Searcher>search.owner).is_interrupted()


cdef table_memory(long long size):
    """Reserve memory for the table. The system commits each page only when it is first used."""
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
