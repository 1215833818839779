#include "numeric/random.h"

#include "base/memory.h"
#include "numeric/boxmuller.h"
#include "numeric/cpu.h"

#include <endian.h>
#include <gsl/gsl_errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* ChaCha20 makes blocks of 16 words, and is fastest on several kilobytes at a time. */
enum { BLOCK_WORDS = 16, BATCH_WORDS = 1024 };

void random_init(void)
{
    if (sodium_init() < 0) {
        abort();
    }
    gsl_set_error_handler_off();
    cpu_select(getenv("NLDP_PORTABLE") != NULL);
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
    const uint64_t index_bytes = htole64(index);
    struct random_key key;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof key.bytes);
    crypto_generichash_update(&state, parent->bytes, sizeof parent->bytes);
    crypto_generichash_update(&state, (const uint8_t *)&index_bytes, sizeof index_bytes);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose));
    crypto_generichash_final(&state, key.bytes, sizeof key.bytes);
    return key;
}

struct random_key random_key_from_seed(uint64_t seed)
{
    const struct random_key root = {{0}};
    return random_key_derive(&root, "seed", seed);
}

/* Whole blocks, from the one that starts at word `first`. */
static void draw_words(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                       uint32_t *words)
{
    static const uint8_t zeros[BATCH_WORDS * sizeof *words];
    const uint64_t nonce_bytes = htole64(nonce);
    crypto_stream_chacha20_xor_ic((uint8_t *)words, zeros, count * sizeof *words,
                                  (const uint8_t *)&nonce_bytes, first / BLOCK_WORDS, key->bytes);
}

static size_t whole_blocks(size_t words)
{
    return size_groups(words, BLOCK_WORDS) * BLOCK_WORDS;
}

void random_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                     double *out)
{
    uint32_t words[BATCH_WORDS];
    while (count > 0) {
        const size_t skip = (size_t)(first % (BLOCK_WORDS / 2));
        const size_t take = size_min(count, BATCH_WORDS / 2 - skip);
        draw_words(key, nonce, 2 * (first - skip), whole_blocks(2 * (skip + take)), words);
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

void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out)
{
    uint32_t words[BATCH_WORDS];
    double normals[BATCH_WORDS];
    while (count > 0) {
        const size_t skip = (size_t)(first % BLOCK_WORDS);
        const size_t take = size_min(count, BATCH_WORDS - skip);
        const size_t made = whole_blocks(skip + take);
        draw_words(key, nonce, first - skip, made, words);
        if (made == take) {
            boxmuller(words, made, out);
        } else {
            boxmuller(words, made, normals);
            memcpy(out, normals + skip, take * sizeof *out);
        }
        first += take;
        count -= take;
        out += take;
    }
}
