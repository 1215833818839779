/* The key stream of the ChaCha20 cipher, read as 32-bit words. All of nldp's random numbers are
 * made from it. */
#ifndef NLDP_NUMERIC_CHACHA_H
#define NLDP_NUMERIC_CHACHA_H

#include "numeric/random.h"

/* The words in one block of the cipher, and in the group of blocks that is computed at once. */
enum { CHACHA_BLOCK = 16, CHACHA_GROUP = 8 * CHACHA_BLOCK };

/* A number's bytes, the lowest first. */
struct little_endian {
    uint8_t bytes[8];
};

/* Returns the bytes of `number` in an order that is the same on every processor. */
static inline struct little_endian little_endian(uint64_t number)
{
    struct little_endian out;
    for (size_t i = 0; i < sizeof out.bytes; i++) {
        out.bytes[i] = (uint8_t)(number >> 8 * i);
    }
    return out;
}

/* Writes at least `count` words of the stream that `key` and `nonce` name, from the start of block
 * `first_block`. `words` must have room for `count` rounded up to a multiple of CHACHA_GROUP. */
void chacha_words(const struct random_key *key, uint64_t nonce, uint64_t first_block, size_t count,
                  uint32_t *words);

#endif
