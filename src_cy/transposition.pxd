"""The transposition table.

An entry is a fact about every position of one shape (the leader and all suit lengths): if the
top cards lie with these owners, this side collects so many points, less whatever the cards that
it counted have lost in worth. Nothing in it is a hash, so it never applies by accident.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport Cards, count, down_to, gather, only, scatter, top_card
from board cimport PRIZE, Goal, Board, Proof

cdef enum:
    MISS = -1
    FIRST_BUCKETS = 256
    FIRST_ENTRIES = 2
    MOST_ENTRIES = 1024
    # An entry's words hold the cards' owners in their low 40 bits, and these fields above them.
    POINTS_AT = 40
    PRIZE_AT = 52
    SIDE_AT = 63


cdef struct Bucket:
    # A bucket holds all the entries of one shape, side by side in memory.
    uint64_t shape
    uint32_t start
    uint16_t size
    uint16_t room


cdef struct Table:
    # Buckets and entries are allocated from one block. When it is full, the table is emptied.
    uint64_t* words
    size_t room
    size_t used
    Bucket* buckets
    size_t bucket_count
    size_t buckets_used
    int entry_words
    # For each power of two, a free list of the blocks of that size that buckets have outgrown.
    uint32_t free_lists[16]


cdef struct Key:
    uint64_t shape
    # Each card in play has a bit in both words, which give its owner: 1 and 0 for the soloist,
    # 0 and 1 for the next seat, 1 and 1 for the third, 0 and 0 if the owner does not matter.
    uint64_t owners[2]
    # Each card's points, in unary. A pair of words holds up to three points of every card.
    uint64_t worth[6]


cdef inline uint64_t* take_words(Table* table, size_t words) noexcept nogil:
    if table.used + words > table.room:
        return NULL
    table.used += words
    return table.words + table.used - words


cdef inline bint add_buckets(Table* table, size_t number) noexcept nogil:
    cdef Bucket* buckets = <Bucket*>take_words(table, number * sizeof(Bucket) // 8)
    if buckets == NULL:
        return False
    memset(buckets, 0, number * sizeof(Bucket))
    table.buckets = buckets
    table.bucket_count = number
    return True


cdef inline void clear_table(Table* table) noexcept nogil:
    table.used = table.buckets_used = 0
    memset(table.free_lists, 0, sizeof(table.free_lists))
    add_buckets(table, FIRST_BUCKETS)


cdef inline Bucket* bucket_for(const Table* table, uint64_t shape) noexcept nogil:
    """Return the shape's bucket, or the empty one where it belongs, by linear probing."""
    cdef size_t place = (((shape * 0x9E3779B97F4A7C15ULL) >> 32) * table.bucket_count) >> 32
    while table.buckets[place].shape != shape and table.buckets[place].shape:
        place = (place + 1) & (table.bucket_count - 1)
    return &table.buckets[place]


cdef inline bint double_buckets(Table* table) noexcept nogil:
    cdef Bucket* old = table.buckets
    cdef size_t i, number = table.bucket_count
    if not add_buckets(table, 2 * number):
        return False
    for i in range(number):
        if old[i].shape:
            bucket_for(table, old[i].shape)[0] = old[i]
    return True


cdef inline uint64_t by_hand(const Board* board, Cards cards) noexcept nogil:
    """Number the cards hand by hand, and return a mask of the numbers of `cards`."""
    return (
        gather(cards, board.hands[0])
        | gather(cards, board.hands[1]) << 16
        | gather(cards, board.hands[2]) << 28
    )


cdef inline Cards from_by_hand(const Board* board, uint64_t places) noexcept nogil:
    return (
        scatter(places, board.hands[0])
        | scatter(places >> 16, board.hands[1])
        | scatter(places >> 28, board.hands[2])
    )


cdef inline void write_worth(uint64_t* words, const Board* board, int layer) noexcept nogil:
    cdef const Cards* more_than = &board.worth.more_than[3 * layer]
    cdef uint64_t third = by_hand(board, more_than[2])
    words[2 * layer] = by_hand(board, more_than[0]) | third << 40
    words[2 * layer + 1] = by_hand(board, more_than[1]) | (third >> 24) << 40


cdef inline void make_key(Key* key, const Board* board, const Goal* goal) noexcept nogil:
    cdef int layer
    key.shape = board.shape | <uint64_t>(goal.leader & 1) << 15 | <uint64_t>(goal.leader & 2) << 30
    key.owners[0] = gather(~board.hands[1], goal.live)
    key.owners[1] = gather(~board.hands[0], goal.live)
    write_worth(key.worth, board, 0)
    for layer in range(1, board.worth.layers):
        write_worth(key.worth, board, layer)


cdef inline int points_here(
    const Table* table, const uint64_t* entry, const Key* key, int prize
) noexcept nogil:
    """Return the entry's points, less what its counted cards and the prize have lost in worth."""
    cdef int i, points = (entry[0] >> POINTS_AT) & 0xfff
    points -= max(<int>(entry[0] >> PRIZE_AT) - prize, 0)
    points -= count(entry[2] & ~key.worth[0]) + count(entry[3] & ~key.worth[1])
    for i in range(4, table.entry_words):
        points -= count(entry[i] & ~key.worth[i - 2])
    return points


cdef inline void promote(const Table* table, const Bucket* bucket, int place) noexcept nogil:
    """Move an entry that was useful halfway to the end of its bucket that is searched first."""
    cdef uint64_t* first = table.words + bucket.start
    cdef uint64_t* entry = first + place * table.entry_words
    cdef uint64_t* other = first + ((place + bucket.size) >> 1) * table.entry_words
    cdef int i
    for i in range(table.entry_words):
        entry[i], other[i] = other[i], entry[i]


cdef inline int look_up(
    const Table* table, const Key* key, const Board* board, const Goal* goal, Proof* proof
) noexcept nogil:
    """Return a stored bound that decides the goal, or MISS if there is none."""
    cdef const Bucket* bucket = bucket_for(table, key.shape)
    cdef const uint64_t* entry = table.words + bucket.start + bucket.size * table.entry_words
    cdef uint64_t top
    cdef int points, allies, place = bucket.size
    cdef int[2] needs = [goal.target, goal.left - goal.target + 1]
    while place:
        place -= 1
        entry -= table.entry_words
        top = (entry[0] | entry[1]) & (only(POINTS_AT) - 1)
        if ((entry[0] ^ key.owners[0]) | (entry[1] ^ key.owners[1])) & top:
            continue
        allies = entry[1] >> SIDE_AT
        points = points_here(table, entry, key, board.prize)
        if points >= needs[allies]:
            proof.ranked = scatter(top, goal.live)
            proof.counted = from_by_hand(board, entry[2])
            proof.counted |= <Cards>(entry[0] >> PRIZE_AT != 0) << PRIZE
            promote(table, bucket, place)
            return goal.left - points if allies else points
    return MISS


cdef inline bint grow_bucket(Table* table, Bucket* bucket) noexcept nogil:
    cdef int room = max(2 * bucket.room, FIRST_ENTRIES)
    cdef uint32_t* chain = &table.free_lists[top_card(room)]
    cdef uint64_t* words
    if chain[0]:
        words = table.words + chain[0]
        chain[0] = words[0]
    else:
        words = take_words(table, room * table.entry_words)
        if words == NULL:
            return False
    if bucket.room:
        memcpy(words, table.words + bucket.start, bucket.size * table.entry_words * 8)
        chain -= 1
        table.words[bucket.start], chain[0] = chain[0], bucket.start
    bucket.start, bucket.room = words - table.words, room
    return True


cdef inline uint64_t* new_entry(Table* table, uint64_t shape) noexcept nogil:
    """Return room for one more entry in the shape's bucket, or NULL if the table is full."""
    cdef Bucket* bucket
    cdef uint64_t* words
    if 2 * table.buckets_used >= table.bucket_count and not double_buckets(table):
        return NULL
    bucket = bucket_for(table, shape)
    if bucket.size == MOST_ENTRIES:
        bucket.size //= 2
        words = table.words + bucket.start
        memcpy(words, words + bucket.size * table.entry_words, bucket.size * table.entry_words * 8)
    if bucket.size == bucket.room and not grow_bucket(table, bucket):
        return NULL
    table.buckets_used += not bucket.shape
    bucket.shape = shape
    bucket.size += 1
    return table.words + bucket.start + (bucket.size - 1) * table.entry_words


cdef inline void store(
    Table* table, const Key* key, const Board* board, const Goal* goal, const Proof* proof,
    int bound
) noexcept nogil:
    cdef uint64_t* entry = new_entry(table, key.shape)
    if entry == NULL:
        clear_table(table)
        return
    cdef uint64_t top = gather(down_to(proof.ranked), goal.live)
    cdef uint64_t counted = by_hand(board, proof.counted)
    cdef uint64_t allies = bound < goal.target
    cdef uint64_t points = goal.left - bound if allies else bound
    cdef uint64_t prize = board.prize if proof.counted & only(PRIZE) else 0
    cdef int layer
    entry[0] = key.owners[0] & top | points << POINTS_AT | prize << PRIZE_AT
    entry[1] = key.owners[1] & top | allies << SIDE_AT
    for layer in range(board.worth.layers):
        entry[2 + 2 * layer] = key.worth[2 * layer] & (counted | counted << 40)
        entry[3 + 2 * layer] = key.worth[2 * layer + 1] & (counted | (counted >> 24) << 40)
