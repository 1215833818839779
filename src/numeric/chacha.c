/* ChaCha20's key stream, by libsodium or by a vector kernel.
 *
 * The portable path is libsodium's. With AVX2 the kernel gives the same words in about two thirds
 * of the time, which matters because they are the largest cost of every local learner. */
#include "numeric/chacha.h"

#include "numeric/cpu.h"

#include <sodium.h>
#include <string.h>

static void words_from_library(const struct random_key *key, uint64_t nonce, uint64_t first_block,
                               size_t count, uint32_t *words)
{
    memset(words, 0, count * sizeof *words);
    crypto_stream_chacha20_xor_ic((uint8_t *)words, (uint8_t *)words, count * sizeof *words,
                                  little_endian(nonce).bytes, first_block, key->bytes);
}

#ifdef __x86_64__
#include <immintrin.h>

AVX2_CODE INLINED __m256i rotate(__m256i x, unsigned bits)
{
    typedef uint32_t words __attribute__((vector_size(sizeof x)));
    return (__m256i)((words)x << bits | (words)x >> (32 - bits));
}

/* ChaCha's quarter round on the state's words a, b, c and d. A rotation by 16 or 8 bits moves whole
 * bytes, so it is done by one shuffle. */
AVX2_CODE INLINED void quarter_round(__m256i *x, int a, int b, int c, int d)
{
    const __m256i by_16 = _mm256_set_epi64x(0x0d0c0f0e09080b0a, 0x0504070601000302,
                                            0x0d0c0f0e09080b0a, 0x0504070601000302);
    const __m256i by_8 = _mm256_set_epi64x(0x0e0d0c0f0a09080b, 0x0605040702010003,
                                           0x0e0d0c0f0a09080b, 0x0605040702010003);
    x[a] = _mm256_add_epi32(x[a], x[b]);
    x[d] = _mm256_shuffle_epi8(x[d] ^ x[a], by_16);
    x[c] = _mm256_add_epi32(x[c], x[d]);
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] = _mm256_add_epi32(x[a], x[b]);
    x[d] = _mm256_shuffle_epi8(x[d] ^ x[a], by_8);
    x[c] = _mm256_add_epi32(x[c], x[d]);
    x[b] = rotate(x[b] ^ x[c], 7);
}

AVX2_CODE INLINED void store_halves(__m128i *high, __m128i *low, __m256i both)
{
    _mm_storeu_si128(low, _mm256_castsi256_si128(both));
    _mm_storeu_si128(high, _mm256_extracti128_si256(both, 1));
}

/* Adds four words of the input to the state's, and stores them in each of the eight blocks. */
AVX2_CODE INLINED void store_four(const __m256i *x, const __m256i *input, uint32_t *words)
{
    const __m256i a = _mm256_add_epi32(x[0], input[0]);
    const __m256i b = _mm256_add_epi32(x[1], input[1]);
    const __m256i c = _mm256_add_epi32(x[2], input[2]);
    const __m256i d = _mm256_add_epi32(x[3], input[3]);
    const __m256i ab[] = {_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)};
    const __m256i cd[] = {_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d)};
#pragma GCC unroll 4
    for (size_t block = 0; block < 4; block++) {
        const __m256i both = block % 2 ? _mm256_unpackhi_epi64(ab[block / 2], cd[block / 2])
                                       : _mm256_unpacklo_epi64(ab[block / 2], cd[block / 2]);
        store_halves((__m128i *)(words + (block + 4) * CHACHA_BLOCK),
                     (__m128i *)(words + block * CHACHA_BLOCK), both);
    }
}

/* Writes `count` words, a multiple of CHACHA_GROUP, from the cipher's initial state `start`. Each
 * vector holds one word of the state, for eight blocks. */
AVX2_CODE INLINED void draw_groups(const int32_t *start, size_t count, uint32_t *words)
{
    __m256i input[CHACHA_BLOCK];
    for (size_t i = 0; i < CHACHA_BLOCK; i++) {
        input[i] = _mm256_set1_epi32(start[i]);
    }

    __m256i step = _mm256_set_epi32(7, 6, 5, 4, 3, 2, 1, 0);
    for (size_t done = 0; done < count; done += CHACHA_GROUP) {
        /* The counter has 64 bits: its low word carries where the top bit goes from 1 to 0. */
        const __m256i low = _mm256_add_epi32(input[12], step);
        input[13] = _mm256_add_epi32(input[13], _mm256_srli_epi32(input[12] & ~low, 31));
        input[12] = low;
        step = _mm256_set1_epi32(8);

        __m256i x[CHACHA_BLOCK];
#pragma GCC unroll 16
        for (size_t i = 0; i < CHACHA_BLOCK; i++) {
            x[i] = input[i];
        }
#pragma GCC unroll 10 /* lets the compiler choose better which words to keep in registers */
        for (int round = 0; round < 20; round += 2) {
            quarter_round(x, 0, 4, 8, 12);
            quarter_round(x, 1, 5, 9, 13);
            quarter_round(x, 2, 6, 10, 14);
            quarter_round(x, 3, 7, 11, 15);
            quarter_round(x, 0, 5, 10, 15);
            quarter_round(x, 1, 6, 11, 12);
            quarter_round(x, 2, 7, 8, 13);
            quarter_round(x, 3, 4, 9, 14);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < CHACHA_BLOCK; i += 4) {
            store_four(x + i, input + i, words + done + i);
        }
    }
}

/* Writes four blocks, which takes less time than a whole group, for the end of a user's noise. Each
 * vector holds one row of the 4×4 state, for two blocks. For a diagonal round, the rows are rotated
 * until the diagonals are columns. */
AVX2_CODE INLINED void draw_half_group(const int32_t *start, uint64_t first_block, uint32_t *words)
{
    __m256i input[8];
    __m256i x[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        input[i] = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)start + i % 4));
        if (i % 4 == 3) {
            const uint64_t block = first_block + i / 4 * 2;
            input[i] = _mm256_blend_epi32(
                input[i], _mm256_set_epi64x(0, (int64_t)block + 1, 0, (int64_t)block), 0x33);
        }
        x[i] = input[i];
    }
    for (int round = 0; round < 20; round += 2) {
#pragma GCC unroll 2
        for (int i = 0; i < 8; i += 4) {
            quarter_round(x, i, i + 1, i + 2, i + 3);
            x[i] = _mm256_shuffle_epi32(x[i], 0x93);
            x[i + 2] = _mm256_shuffle_epi32(x[i + 2], 0x39);
            x[i + 3] = _mm256_shuffle_epi32(x[i + 3], 0x4e);
            quarter_round(x, i, i + 1, i + 2, i + 3);
            x[i] = _mm256_shuffle_epi32(x[i], 0x39);
            x[i + 2] = _mm256_shuffle_epi32(x[i + 2], 0x93);
            x[i + 3] = _mm256_shuffle_epi32(x[i + 3], 0x4e);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        __m128i *row = (__m128i *)words + i / 4 * 8 + i % 4;
        store_halves(row + 4, row, _mm256_add_epi32(x[i], input[i]));
    }
}

/* Does the work of chacha_words with whole groups, and half a group if that is enough for the
 * rest. */
AVX2_CODE INLINED void words_by_vectors(const struct random_key *key, uint64_t nonce,
                                        uint64_t first_block, size_t count, uint32_t *words)
{
    int32_t start[CHACHA_BLOCK];
    memcpy(start, "expand 32-byte k", 4 * sizeof *start);
    memcpy(start + 4, key->bytes, sizeof key->bytes);
    memcpy(start + 12, &first_block, sizeof first_block);
    memcpy(start + 14, &nonce, sizeof nonce);
    const size_t grouped = (count + CHACHA_GROUP / 2 - 1) / CHACHA_GROUP * CHACHA_GROUP;
    draw_groups(start, grouped, words);
    if (grouped < count) {
        draw_half_group(start, first_block + grouped / CHACHA_BLOCK, words + grouped);
    }
}

AVX2_CODE static void words_avx2(const struct random_key *key, uint64_t nonce, uint64_t first_block,
                                 size_t count, uint32_t *words)
{
    words_by_vectors(key, nonce, first_block, count, words);
}

/* The same code compiled for AVX-512, which has an instruction to rotate, and registers enough for
 * the whole state. */
AVX512_CODE static void words_avx512(const struct random_key *key, uint64_t nonce,
                                     uint64_t first_block, size_t count, uint32_t *words)
{
    words_by_vectors(key, nonce, first_block, count, words);
}
#endif

void chacha_words(const struct random_key *key, uint64_t nonce, uint64_t first_block, size_t count,
                  uint32_t *words)
{
#ifdef __x86_64__
    if (cpu_level() == CPU_AVX512) {
        words_avx512(key, nonce, first_block, count, words);
        return;
    }
    if (cpu_level() == CPU_AVX2) {
        words_avx2(key, nonce, first_block, count, words);
        return;
    }
#endif
    words_from_library(key, nonce, first_block, count, words);
}
