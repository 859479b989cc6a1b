/* The four bit instructions that the search leans on, and their portable stand-ins. */
#ifndef CALABRESELLA_INTRINSICS_H
#define CALABRESELLA_INTRINSICS_H

#include <stdint.h>

#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
static inline int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }
#else
static inline int count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL) >> 56);
}
#endif

#if defined(__GNUC__)
static inline int first_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#else
static inline int first_bit(uint64_t bits) { return count_bits((bits & (0 - bits)) - 1); }
#endif

#if defined(__BMI2__)
#include <immintrin.h>
#define gather_bits _pext_u64
#define scatter_bits _pdep_u64
#else
static inline uint64_t gather_bits(uint64_t bits, uint64_t among) {
    uint64_t gathered = 0;
    int place = 0;
    for (; among; among &= among - 1) gathered |= ((bits >> first_bit(among)) & 1) << place++;
    return gathered;
}

static inline uint64_t scatter_bits(uint64_t places, uint64_t among) {
    uint64_t scattered = 0;
    for (; places && among; places >>= 1, among &= among - 1)
        scattered |= among & (0 - among) & (0 - (places & 1));
    return scattered;
}
#endif

static inline int has_fast_bmi2(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    /* AMD's processors before Zen 3 have pext and pdep, but in slow microcode. */
    return __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
        && __builtin_cpu_supports("popcnt")
        && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return 0;
#endif
}

#endif
