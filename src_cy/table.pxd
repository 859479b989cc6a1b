"""The transposition table.

An entry is a fact about every position of one shape (the leader and all suit lengths): if the
top cards lie with these owners, this side collects so many points, less whatever the cards that
it counted have lost in worth. Nothing in it is a hash, so it never applies by accident.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport Cards, count, down_to, gather, only, scatter, top_card
from layout cimport PRIZE, Goal, Layout, Proof

cdef enum:
    MISS = -1
    FIRST_SHELVES = 256
    FIRST_ENTRIES = 2
    MOST_ENTRIES = 1024
    # The fields above an entry's forty bits of owners.
    POINTS_AT = 40
    PRIZE_AT = 52
    SIDE_AT = 63


cdef struct Shelf:
    # The entries of one shape, side by side.
    uint64_t shape
    uint32_t start
    uint16_t size
    uint16_t room


cdef struct Table:
    # Shelves and entries are cut from one block. When it is used up, the table starts afresh.
    uint64_t* words
    size_t room
    size_t used
    Shelf* shelves
    size_t shelf_count
    size_t shelves_used
    int entry_words
    # For each power of two, a chain of the blocks of that room which shelves have outgrown.
    uint32_t outgrown[16]


cdef struct Key:
    uint64_t shape
    # A bit for each card in play, in each word: 1 and 0 for the soloist, 0 and 1 for the next
    # seat, 1 and 1 for the third. An entry has 0 and 0 where the owner does not matter.
    uint64_t owners[2]
    # Each card's points in unary, three to a pair of words.
    uint64_t worth[6]


cdef inline uint64_t* take_words(Table* table, size_t words) noexcept nogil:
    if table.used + words > table.room:
        return NULL
    table.used += words
    return table.words + table.used - words


cdef inline bint add_shelves(Table* table, size_t number) noexcept nogil:
    cdef Shelf* shelves = <Shelf*>take_words(table, number * sizeof(Shelf) // 8)
    if shelves == NULL:
        return False
    memset(shelves, 0, number * sizeof(Shelf))
    table.shelves = shelves
    table.shelf_count = number
    return True


cdef inline void clear_table(Table* table) noexcept nogil:
    table.used = table.shelves_used = 0
    memset(table.outgrown, 0, sizeof(table.outgrown))
    add_shelves(table, FIRST_SHELVES)


cdef inline Shelf* shelf_for(const Table* table, uint64_t shape) noexcept nogil:
    """The shape's shelf, or the empty one where it belongs."""
    cdef size_t place = (((shape * 0x9E3779B97F4A7C15ULL) >> 32) * table.shelf_count) >> 32
    while table.shelves[place].shape != shape and table.shelves[place].shape:
        place = (place + 1) & (table.shelf_count - 1)
    return &table.shelves[place]


cdef inline bint double_shelves(Table* table) noexcept nogil:
    cdef Shelf* old = table.shelves
    cdef size_t i, number = table.shelf_count
    if not add_shelves(table, 2 * number):
        return False
    for i in range(number):
        if old[i].shape:
            shelf_for(table, old[i].shape)[0] = old[i]
    return True


cdef inline uint64_t by_hand(const Layout* layout, Cards cards) noexcept nogil:
    """A bit for each card of each hand in turn, set for those among `cards`."""
    return (
        gather(cards, layout.hands[0])
        | gather(cards, layout.hands[1]) << 16
        | gather(cards, layout.hands[2]) << 28
    )


cdef inline Cards from_by_hand(const Layout* layout, uint64_t places) noexcept nogil:
    return (
        scatter(places, layout.hands[0])
        | scatter(places >> 16, layout.hands[1])
        | scatter(places >> 28, layout.hands[2])
    )


cdef inline void write_worth(uint64_t* words, const Layout* layout, int layer) noexcept nogil:
    cdef const Cards* more_than = &layout.worth.more_than[3 * layer]
    cdef uint64_t third = by_hand(layout, more_than[2])
    words[2 * layer] = by_hand(layout, more_than[0]) | third << 40
    words[2 * layer + 1] = by_hand(layout, more_than[1]) | (third >> 24) << 40


cdef inline void make_key(Key* key, const Layout* layout, const Goal* goal) noexcept nogil:
    cdef int layer
    key.shape = layout.shape | <uint64_t>(goal.leader & 1) << 15 | <uint64_t>(goal.leader & 2) << 30
    key.owners[0] = gather(~layout.hands[1], goal.live)
    key.owners[1] = gather(~layout.hands[0], goal.live)
    write_worth(key.worth, layout, 0)
    for layer in range(1, layout.worth.layers):
        write_worth(key.worth, layout, layer)


cdef inline int points_here(
    const Table* table, const uint64_t* entry, const Key* key, int prize
) noexcept nogil:
    """A card or a last trick that is worth d less can cost the prover at most d."""
    cdef int i, points = (entry[0] >> POINTS_AT) & 0xfff
    points -= max(<int>(entry[0] >> PRIZE_AT) - prize, 0)
    points -= count(entry[2] & ~key.worth[0]) + count(entry[3] & ~key.worth[1])
    for i in range(4, table.entry_words):
        points -= count(entry[i] & ~key.worth[i - 2])
    return points


cdef inline void promote(const Table* table, const Shelf* shelf, int place) noexcept nogil:
    """Move a useful entry halfway to the end at which the shelf is read first."""
    cdef uint64_t* first = table.words + shelf.start
    cdef uint64_t* entry = first + place * table.entry_words
    cdef uint64_t* other = first + ((place + shelf.size) >> 1) * table.entry_words
    cdef int i
    for i in range(table.entry_words):
        entry[i], other[i] = other[i], entry[i]


cdef inline int look_up(
    const Table* table, const Key* key, const Layout* layout, const Goal* goal, Proof* proof
) noexcept nogil:
    """A bound that settles the goal, or MISS."""
    cdef const Shelf* shelf = shelf_for(table, key.shape)
    cdef const uint64_t* entry = table.words + shelf.start + shelf.size * table.entry_words
    cdef uint64_t top
    cdef int points, allies, place = shelf.size
    cdef int[2] needs = [goal.target, goal.left - goal.target + 1]
    while place:
        place -= 1
        entry -= table.entry_words
        top = (entry[0] | entry[1]) & (only(POINTS_AT) - 1)
        if ((entry[0] ^ key.owners[0]) | (entry[1] ^ key.owners[1])) & top:
            continue
        allies = entry[1] >> SIDE_AT
        points = points_here(table, entry, key, layout.prize)
        if points >= needs[allies]:
            proof.ranked = scatter(top, goal.live)
            proof.counted = from_by_hand(layout, entry[2])
            proof.counted |= <Cards>(entry[0] >> PRIZE_AT != 0) << PRIZE
            promote(table, shelf, place)
            return goal.left - points if allies else points
    return MISS


cdef inline bint widen(Table* table, Shelf* shelf) noexcept nogil:
    cdef int room = max(2 * shelf.room, FIRST_ENTRIES)
    cdef uint32_t* chain = &table.outgrown[top_card(room)]
    cdef uint64_t* words
    if chain[0]:
        words = table.words + chain[0]
        chain[0] = words[0]
    else:
        words = take_words(table, room * table.entry_words)
        if words == NULL:
            return False
    if shelf.room:
        memcpy(words, table.words + shelf.start, shelf.size * table.entry_words * 8)
        chain -= 1
        table.words[shelf.start], chain[0] = chain[0], shelf.start
    shelf.start, shelf.room = words - table.words, room
    return True


cdef inline uint64_t* new_entry(Table* table, uint64_t shape) noexcept nogil:
    """Room for one more entry on the shape's shelf, or NULL if the table is full."""
    cdef Shelf* shelf
    cdef uint64_t* words
    if 2 * table.shelves_used >= table.shelf_count and not double_shelves(table):
        return NULL
    shelf = shelf_for(table, shape)
    if shelf.size == MOST_ENTRIES:
        shelf.size //= 2
        words = table.words + shelf.start
        memcpy(words, words + shelf.size * table.entry_words, shelf.size * table.entry_words * 8)
    if shelf.size == shelf.room and not widen(table, shelf):
        return NULL
    table.shelves_used += not shelf.shape
    shelf.shape = shape
    shelf.size += 1
    return table.words + shelf.start + (shelf.size - 1) * table.entry_words


cdef inline void store(
    Table* table, const Key* key, const Layout* layout, const Goal* goal, const Proof* proof,
    int bound
) noexcept nogil:
    cdef uint64_t* entry = new_entry(table, key.shape)
    if entry == NULL:
        clear_table(table)
        return
    cdef uint64_t top = gather(down_to(proof.ranked), goal.live)
    cdef uint64_t counted = by_hand(layout, proof.counted)
    cdef uint64_t allies = bound < goal.target
    cdef uint64_t points = goal.left - bound if allies else bound
    cdef uint64_t prize = layout.prize if proof.counted & only(PRIZE) else 0
    cdef int layer
    entry[0] = key.owners[0] & top | points << POINTS_AT | prize << PRIZE_AT
    entry[1] = key.owners[1] & top | allies << SIDE_AT
    for layer in range(layout.worth.layers):
        entry[2 + 2 * layer] = key.worth[2 * layer] & (counted | counted << 40)
        entry[3 + 2 * layer] = key.worth[2 * layer + 1] & (counted | (counted >> 24) << 40)
