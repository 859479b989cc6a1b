"""Sets of cards as bits.

A card is bit 16 * suit + rank, and rank 0 is the three: of two cards in a suit, the lower bit wins.
"""

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef extern from "intrinsics.h" nogil:
    int count "count_bits"(Cards cards) noexcept
    int top_card "first_bit"(Cards cards) noexcept
    Cards gather "gather_bits"(Cards cards, Cards among) noexcept
    Cards scatter "scatter_bits"(Cards places, Cards among) noexcept
    bint has_fast_avx2() noexcept


cdef inline Cards only(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline Cards in_every_suit(Cards ranks) noexcept nogil:
    return ranks * <Cards>0x0001000100010001ULL


cdef inline Cards suit_of(int card) noexcept nogil:
    return <Cards>0x3ff << (card & 48)


cdef inline Cards highest(Cards cards) noexcept nogil:
    return cards & (0 - cards)


cdef inline Cards above(Cards cards) noexcept nogil:
    """Return every bit before the first of `cards`, or all bits if `cards` is empty."""
    return highest(cards) - 1


cdef inline Cards down_to(Cards cards) noexcept nogil:
    """Return, in each suit, the ranks from the three down to the lowest of `cards`."""
    cards |= cards >> 1
    cards |= cards >> 2
    cards &= in_every_suit(0x3ff)
    cards |= (cards >> 4) & in_every_suit(0x3ff)
    cards |= (cards >> 8) & in_every_suit(0x3)
    return cards


cdef inline Cards top_few(Cards cards, int number) noexcept nogil:
    return scatter(only(number) - 1, cards)


cdef inline Cards run_of(int card, Cards own, Cards others) noexcept nogil:
    """Return the cards of `own` that are in sequence with `card`, with none of `others` between."""
    cdef Cards suit = suit_of(card), higher = only(card) - 1
    return own & suit & above(others & ~higher) & ~down_to(others & suit & higher)
