/* Deriving keys, and reading uniforms and normals from their sequences. */
#include "numeric/random.h"

#include "base/memory.h"
#include "numeric/boxmuller.h"
#include "numeric/chacha.h"
#include "numeric/cpu.h"

#include <assert.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Words are drawn and used in batches that stay in the first-level cache. */
enum { BATCH_WORDS = 8 * CHACHA_GROUP };

void random_init(void)
{
    if (sodium_init() < 0) {
        abort();
    }
    gsl_set_error_handler_off();
    cpu_select(getenv("NLDP_PORTABLE") ? CPU_PORTABLE : CPU_BEST);
}

uint64_t random_system_seed(void)
{
    uint64_t bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits >> 11;
}

struct random_key random_key_derive(const struct random_key *parent, const char *purpose,
                                    uint64_t index)
{
    struct random_key key;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof key.bytes);
    crypto_generichash_update(&state, parent->bytes, sizeof parent->bytes);
    crypto_generichash_update(&state, little_endian(index).bytes, sizeof index);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose));
    crypto_generichash_final(&state, key.bytes, sizeof key.bytes);
    return key;
}

struct random_key random_key_from_seed(uint64_t seed)
{
    const struct random_key root = {{0}};
    return random_key_derive(&root, "seed", seed);
}

void random_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                     double *out)
{
    enum { PER_BLOCK = CHACHA_BLOCK / 2 };
    alignas(32) uint32_t words[BATCH_WORDS];
    while (count > 0) {
        const size_t skip = (size_t)(first % PER_BLOCK);
        const size_t take = size_min(count, BATCH_WORDS / 2 - skip);
        chacha_words(key, nonce, first / PER_BLOCK, 2 * (skip + take), words);
        for (size_t i = 0; i < take; i++) {
            uint64_t bits;
            memcpy(&bits, &words[2 * (skip + i)], sizeof bits);
            out[i] = ((double)(int64_t)(bits >> 12) + 0.5) * 0x1p-52;
        }
        first += take;
        count -= take;
        out += take;
    }
}

/* Further random bits for one item of a sequence, as two uniforms strictly between 0 and 1. */
struct further_bits {
    double deep; /* has full precision however small it is, down to 2^-897 */
    double plain;
};

/* Returns the further bits of item `index`. They are two blocks in the upper half of the sequence,
 * which no item reaches, so they too are found by their address. */
static struct further_bits further_bits(const struct random_key *key, uint64_t nonce,
                                        uint64_t index)
{
    alignas(32) uint32_t words[CHACHA_GROUP];
    uint64_t bits[CHACHA_BLOCK];
    chacha_words(key, nonce, (UINT64_C(1) << 63) + 2 * index, 2 * (size_t)CHACHA_BLOCK, words);
    memcpy(bits, words, sizeof bits);

    /* A uniform lies between 2^-(z+1) and 2^-z if its binary digits begin with z zeros. */
    int zeros = 0;
    for (size_t i = 2; i < COUNT_OF(bits); i++) {
        if (bits[i] != 0) {
            zeros += __builtin_clzll(bits[i]);
            break;
        }
        zeros += 64;
    }
    return (struct further_bits){ldexp(1 + (double)(bits[0] >> 12) * 0x1p-52, -zeros - 1),
                                 ((double)(bits[1] >> 12) + 0.5) * 0x1p-52};
}

/* Whether `u` is so near to 0 or 1 that its distance from there has fewer than 20 good bits. */
static bool is_near_an_end(double u)
{
    return fabs(u - 0.5) > 0.5 - 0x1p-32;
}

double random_refine_uniform(const struct random_key *key, uint64_t nonce, uint64_t index, double u)
{
    if (!is_near_an_end(u)) {
        return u;
    }
    /* `u` is the middle of a cell of width 2^-52, and the further bits choose a place in it. */
    const double cell = fmin(u, 1 - u) - 0x1p-53;
    return copysign(cell + further_bits(key, nonce, index).deep * 0x1p-52, 0.5 - u);
}

void random_noise_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first,
                           size_t count, double *out)
{
    random_uniforms(key, nonce, first, count, out);
    for (size_t i = 0; i < count; i++) {
        if (is_near_an_end(out[i])) {
            out[i] = random_refine_uniform(key, nonce, first + i, out[i]);
        }
    }
}

/* Which normals are worked out again in double precision, with further bits. */
enum refinement { REFINE_NONE, REFINE_TAILS, REFINE_ALL };

/* The words of a sequence from item `origin` on, which is the start of a block. Items `origin +
 * first` to `origin + end - 1` are wanted. */
struct normal_batch {
    const struct random_key *key;
    uint64_t nonce, origin;
    const uint32_t *words;
    size_t first, end;
};

/* Writes to `out` the normals of words `first` to `end` - 1, which lie within one group of Box and
 * Muller's transform. The transform takes only whole groups. Returns what boxmuller does. */
static bool part_of_group(const uint32_t *words, size_t first, size_t end, double *out)
{
    if (first >= end) {
        return false;
    }
    double normals[BOXMULLER_GROUP];
    const size_t skip = first % BOXMULLER_GROUP;
    const bool far = boxmuller(words + first - skip, BOXMULLER_GROUP, normals);
    memcpy(out, normals + skip, (end - first) * sizeof *out);
    return far;
}

/* Writes the wanted normals in single precision, and returns whether one may be in the far tail. A
 * batch has part of a group, then whole groups, and then part of a group again. */
static bool transform_batch(const struct normal_batch *batch, double *out)
{
    const size_t first = batch->first, end = batch->end;
    const size_t whole_first = first > 0 ? size_min(end, BOXMULLER_GROUP) : 0;
    const size_t whole_end = size_max(whole_first, end - end % BOXMULLER_GROUP);
    bool far = part_of_group(batch->words, first, whole_first, out);
    far |=
        boxmuller(batch->words + whole_first, whole_end - whole_first, out + (whole_first - first));
    far |= part_of_group(batch->words, whole_end, end, out + (whole_end - first));
    return far;
}

/* Overwrites those of the wanted normals that `refinement` names. A pair's further bits are those
 * of its first item. */
static void refine_batch(const struct normal_batch *batch, enum refinement refinement, double *out)
{
    for (size_t group = 0; group < batch->end; group += BOXMULLER_GROUP) {
        for (size_t x = group; x < group + BOXMULLER_PAIRS && x < batch->end; x++) {
            const size_t y = x + BOXMULLER_PAIRS;
            const bool wants_x = x >= batch->first, wants_y = y >= batch->first && y < batch->end;
            if (!wants_x && !wants_y) {
                continue;
            }
            if (refinement == REFINE_TAILS && batch->words[x] >= BOXMULLER_FAR) {
                continue;
            }
            const struct further_bits bits =
                further_bits(batch->key, batch->nonce, batch->origin + x);
            const struct normal_pair pair =
                boxmuller_precise(batch->words[x], bits.deep, batch->words[y], bits.plain);
            if (wants_x) {
                out[x - batch->first] = pair.x;
            }
            if (wants_y) {
                out[y - batch->first] = pair.y;
            }
        }
    }
}

static void read_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                         enum refinement refinement, double *out)
{
    static_assert((int)BOXMULLER_GROUP == (int)CHACHA_BLOCK, "a block makes one group of normals");
    alignas(32) uint32_t words[BATCH_WORDS];
    while (count > 0) {
        const size_t skip = (size_t)(first % CHACHA_BLOCK);
        const size_t take = size_min(count, BATCH_WORDS - skip);
        const struct normal_batch batch = {key, nonce, first - skip, words, skip, skip + take};
        chacha_words(key, nonce, first / CHACHA_BLOCK,
                     size_groups(batch.end, CHACHA_BLOCK) * CHACHA_BLOCK, words);
        if (refinement == REFINE_ALL) {
            refine_batch(&batch, refinement, out);
        } else {
            const bool far = transform_batch(&batch, out);
            if (far && refinement == REFINE_TAILS) {
                refine_batch(&batch, refinement, out);
            }
        }
        first += take;
        count -= take;
        out += take;
    }
}

void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out)
{
    read_normals(key, nonce, first, count, REFINE_NONE, out);
}

void random_noise_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                          size_t count, double *out)
{
    read_normals(key, nonce, first, count, REFINE_TAILS, out);
}

void random_precise_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                            size_t count, double *out)
{
    read_normals(key, nonce, first, count, REFINE_ALL, out);
}
