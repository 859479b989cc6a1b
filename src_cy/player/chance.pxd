"""Random numbers that repeat from a seed on every machine: SplitMix64 (Steele and others, 2014)."""

from libc.stdint cimport uint64_t

from bits cimport Cards, count, top_card

ctypedef uint64_t Chance


cdef inline uint64_t next_bits(Chance* chance) noexcept nogil:
    chance[0] += 0x9e3779b97f4a7c15ULL
    cdef uint64_t bits = chance[0]
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL
    return bits ^ (bits >> 31)


cdef inline double uniform(Chance* chance) noexcept nogil:
    """A number between 0 and 1, and never either of them."""
    return ((next_bits(chance) >> 12) + 0.5) / (<uint64_t>1 << 52)


cdef inline int any_of(Chance* chance, Cards cards) noexcept nogil:
    cdef int _
    for _ in range(next_bits(chance) % count(cards)):
        cards &= cards - 1
    return top_card(cards)
