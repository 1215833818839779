/* Addressed randomness. A key is derived from the seed and a path; a key and a nonce name one
 * endless ChaCha20 sequence, any part of which can be read directly. Nothing else decides a draw,
 * so threads, stepping and shards cannot change a result. */
#ifndef NLDP_NUMERIC_RANDOM_H
#define NLDP_NUMERIC_RANDOM_H

#include <stddef.h>
#include <stdint.h>

struct random_key {
    uint8_t bytes[32];
};

/* Call once, before anything else here. It also turns off GSL's aborting error handler. */
void random_init(void);

/* A seed from the system's entropy. It is below 2^53, so that the language holds it exactly. */
uint64_t random_system_seed(void);

struct random_key random_key_from_seed(uint64_t seed);

/* One step down a path: keys for different purposes or indices are independent. */
struct random_key random_key_derive(const struct random_key *parent, const char *purpose,
                                    uint64_t index);

/* Items `first` to `first + count - 1` of a sequence. Use each nonce for one kind of item only.
 * Uniforms lie strictly between 0 and 1; normals are standard, and within ±RANDOM_NORMAL_TAIL. */
void random_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                     double *out);
void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out);

#define RANDOM_NORMAL_TAIL 6.67

#endif
