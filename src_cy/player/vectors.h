/* The network's two inner loops, with vector instructions and in plain C.
 * They work on whole numbers, so every version gives the same result on every machine. */
#ifndef CALABRESELLA_VECTORS_H
#define CALABRESELLA_VECTORS_H

#include <stdint.h>
#include <string.h>

enum { WIDTH = 128, BLOCK = 16, PORTABLE = 0, AVX2 = 1, AVX512 = 2 };

/* Adds the chosen rows of a table to `sum`. */
static inline void add_rows_portable(int16_t *restrict sum, const int16_t *restrict table,
                                     const uint16_t *chosen, int size) {
    int16_t total[WIDTH];
    memcpy(total, sum, sizeof total);
    for (int row = 0; row < size; row++)
        for (int i = 0; i < WIDTH; i++)
            total[i] = (int16_t)(total[i] + table[chosen[row] * WIDTH + i]);
    memcpy(sum, total, sizeof total);
}

/* Multiplies `rows` rows of WIDTH numbers by one block of BLOCK columns of a matrix. The block is
 * stored as [WIDTH / 2][BLOCK][2], since the instructions multiply two neighbours at once. */
static inline void multiply_portable(int32_t *restrict out, const int16_t *restrict in, int rows,
                                     const int16_t *restrict block) {
    for (int row = 0; row < rows; row++, in += WIDTH) {
        uint32_t sums[BLOCK] = {0};
        for (int i = 0; i < WIDTH; i += 2) {
            const int16_t *pairs = block + i * BLOCK;
            if (in[i] | in[i + 1])
                for (int j = 0; j < BLOCK; j++)
                    sums[j] += (uint32_t)(in[i] * pairs[2 * j])
                             + (uint32_t)(in[i + 1] * pairs[2 * j + 1]);
        }
        memcpy(out + row * WIDTH, sums, sizeof sums);
    }
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define WITH_AVX2 __attribute__((target("avx2")))
#define WITH_AVX512 __attribute__((target("avx512f,avx512bw,avx512vnni")))

static inline int32_t pair_at(const int16_t *in) {
    int32_t pair;
    memcpy(&pair, in, sizeof pair);
    return pair;
}

WITH_AVX2 static void add_rows_avx2(int16_t *sum, const int16_t *table, const uint16_t *chosen,
                                    int size) {
    __m256i total[WIDTH / 16];
    memcpy(total, sum, sizeof total);
    for (int row = 0; row < size; row++) {
        const __m256i *from = (const __m256i *)(table + chosen[row] * WIDTH);
        for (int i = 0; i < WIDTH / 16; i++)
            total[i] = _mm256_add_epi16(total[i], _mm256_loadu_si256(from + i));
    }
    memcpy(sum, total, sizeof total);
}

WITH_AVX2 static inline void block_avx2(int32_t *out, const int16_t *in, int rows,
                                        const int16_t *block) {
    __m256i sums[4][2] = {{{0}}};
    for (int i = 0; i < WIDTH; i += 2)
        for (int row = 0; row < rows; row++)
            for (int half = 0; half < 2; half++) {
                __m256i pair = _mm256_set1_epi32(pair_at(in + row * WIDTH + i));
                __m256i weights = _mm256_loadu_si256((const __m256i *)block + i + half);
                sums[row][half] =
                    _mm256_add_epi32(sums[row][half], _mm256_madd_epi16(pair, weights));
            }
    for (int row = 0; row < rows; row++) memcpy(out + row * WIDTH, sums[row], sizeof sums[row]);
}

WITH_AVX2 static void multiply_avx2(int32_t *out, const int16_t *in, int rows,
                                    const int16_t *block) {
    /* A constant number of rows lets the compiler keep the sums in registers. */
    if (rows == 1) block_avx2(out, in, 1, block);
    else block_avx2(out, in, 4, block);
}

WITH_AVX512 static inline void block_avx512(int32_t *out, const int16_t *in, int rows,
                                            const int16_t *block) {
    /* Four separate sums keep each instruction from waiting for the one before it. */
    __m512i sums[4][4] = {{{0}}};
    for (int i = 0; i < WIDTH; i += 8)
#pragma GCC unroll 4
        for (int part = 0; part < 4; part++) {
            __m512i weights = _mm512_loadu_si512(block + (i + 2 * part) * BLOCK);
#pragma GCC unroll 4
            for (int row = 0; row < rows; row++) {
                __m512i pair = _mm512_set1_epi32(pair_at(in + row * WIDTH + i + 2 * part));
                sums[row][part] = _mm512_dpwssd_epi32(sums[row][part], weights, pair);
            }
        }
    for (int row = 0; row < rows; row++)
        _mm512_storeu_si512(out + row * WIDTH,
                            _mm512_add_epi32(_mm512_add_epi32(sums[row][0], sums[row][1]),
                                             _mm512_add_epi32(sums[row][2], sums[row][3])));
}

WITH_AVX512 static void multiply_avx512(int32_t *out, const int16_t *in, int rows,
                                        const int16_t *block) {
    if (rows == 1) block_avx512(out, in, 1, block);
    else block_avx512(out, in, 4, block);
}

static inline int best_instructions(void) {
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw")) return AVX512;
    return __builtin_cpu_supports("avx2") ? AVX2 : PORTABLE;
}
#else
#define add_rows_avx2 add_rows_portable
#define multiply_avx2 multiply_portable
#define multiply_avx512 multiply_portable
static inline int best_instructions(void) { return PORTABLE; }
#endif

static inline void add_rows(int instructions, int16_t *sum, const int16_t *table,
                            const uint16_t *chosen, int size) {
    if (instructions == PORTABLE) add_rows_portable(sum, table, chosen, size);
    else add_rows_avx2(sum, table, chosen, size);
}

/* `rows` is 1 or 4, and the rows of `out` are WIDTH numbers apart. */
static inline void multiply(int instructions, int32_t *out, const int16_t *in, int rows,
                            const int16_t *block) {
    if (instructions == AVX512) multiply_avx512(out, in, rows, block);
    else if (instructions == AVX2) multiply_avx2(out, in, rows, block);
    else multiply_portable(out, in, rows, block);
}

#endif
