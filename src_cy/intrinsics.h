/* The few instructions that the search leans on, each with a portable stand-in. */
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

enum { VECTOR_WIDTH = 16 };
typedef struct { int16_t at[VECTOR_WIDTH]; } Vector;

#if defined(__AVX2__) && defined(__BMI2__)
#include <immintrin.h>
#define gather_bits _pext_u64
#define scatter_bits _pdep_u64

static inline __m256i load_vector(const Vector *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

static inline void add_vectors(Vector *sum, const Vector *a, const Vector *b) {
    _mm256_storeu_si256((__m256i *)sum, _mm256_add_epi16(load_vector(a), load_vector(b)));
}

static inline uint32_t positive_dot(const Vector *a, const Vector *b) {
    __m256i positive = _mm256_max_epi16(load_vector(a), _mm256_setzero_si256());
    __m256i products = _mm256_madd_epi16(positive, load_vector(b));
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(products),
                                _mm256_extracti128_si256(products, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xb1)));
}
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

static inline void add_vectors(Vector *sum, const Vector *a, const Vector *b) {
    Vector both;
    for (int i = 0; i < VECTOR_WIDTH; i++) both.at[i] = (int16_t)(a->at[i] + b->at[i]);
    *sum = both;
}

static inline uint32_t positive_dot(const Vector *a, const Vector *b) {
    uint32_t sum = 0;
    for (int i = 0; i < VECTOR_WIDTH; i++) {
        int16_t positive = a->at[i] > 0 ? a->at[i] : 0;
        sum += (uint32_t)(positive * b->at[i]);
    }
    return sum;
}
#endif

static inline int has_fast_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    /* AMD's processors before Zen 3 have pext and pdep, but in slow microcode. */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")
        && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")
        && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return 0;
#endif
}

#endif
