/* Deriving keys, and reading uniforms and normals from their sequences. */
#include "numeric/random.h"

#include "base/memory.h"
#include "numeric/boxmuller.h"
#include "numeric/chacha.h"
#include "numeric/cpu.h"

#include <assert.h>
#include <gsl/gsl_errno.h>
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

/* Writes to `out` the normals of words `first` to `end` - 1, which lie within one group of Box and
 * Muller's transform. The transform takes only whole groups. */
static void part_of_group(const uint32_t *words, size_t first, size_t end, double *out)
{
    double normals[BOXMULLER_GROUP];
    const size_t skip = first % BOXMULLER_GROUP;
    if (first < end) {
        boxmuller(words + first - skip, BOXMULLER_GROUP, normals);
        memcpy(out, normals + skip, (end - first) * sizeof *out);
    }
}

void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out)
{
    static_assert((int)BOXMULLER_GROUP == (int)CHACHA_BLOCK, "a block makes one group of normals");
    alignas(32) uint32_t words[BATCH_WORDS];
    while (count > 0) {
        const size_t skip = (size_t)(first % CHACHA_BLOCK);
        const size_t take = size_min(count, BATCH_WORDS - skip);
        const size_t end = skip + take;
        chacha_words(key, nonce, first / CHACHA_BLOCK,
                     size_groups(end, CHACHA_BLOCK) * CHACHA_BLOCK, words);

        /* The batch has part of a group, then whole groups, and then part of a group again. */
        const size_t whole_first = skip > 0 ? size_min(end, CHACHA_BLOCK) : 0;
        const size_t whole_end = size_max(whole_first, end - end % CHACHA_BLOCK);
        part_of_group(words, skip, whole_first, out);
        boxmuller(words + whole_first, whole_end - whole_first, out + (whole_first - skip));
        part_of_group(words, whole_end, end, out + (whole_end - skip));
        first += take;
        count -= take;
        out += take;
    }
}
