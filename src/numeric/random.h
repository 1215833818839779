/* Random numbers that are found by their address, and not drawn in turn from a shared state.
 *
 * The seed gives a key, and each key gives further keys for named purposes, as a folder has
 * subfolders. A key and a number called the nonce name one endless ChaCha20 sequence, any part of
 * which can be read directly. Nothing else decides a draw, so a result does not depend on threads,
 * on stepping through a run, or on how a sweep is cut into shards. */
#ifndef NLDP_NUMERIC_RANDOM_H
#define NLDP_NUMERIC_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* The name of a family of random sequences, one for each nonce. */
struct random_key {
    uint8_t bytes[32];
};

/* Prepares the libraries and selects the vector code. Call it once, before anything else here. It
 * also turns off GSL's error handler, which would abort the program. */
void random_init(void);

/* Returns a seed from the system's entropy. It is below 2^53, so that a number of nldp's language
 * holds it exactly. */
uint64_t random_system_seed(void);

/* Returns the key from which everything that `seed` decides is derived. */
struct random_key random_key_from_seed(uint64_t seed);

/* Returns the key under `parent` for this `purpose` and `index`, such as "trial" and 3. Keys for
 * different purposes or indices give independent numbers. */
struct random_key random_key_derive(const struct random_key *parent, const char *purpose,
                                    uint64_t index);

/* Writes items `first` to `first + count - 1` of the sequence that `key` and `nonce` name to `out`,
 * as uniforms strictly between 0 and 1. */
void random_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                     double *out);

/* Writes items `first` to `first + count - 1` of the sequence that `key` and `nonce` name to `out`,
 * as standard normals. Never read one sequence both as uniforms and as normals, since the two would
 * be made from the same bits. */
void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out);

/* No normal variate is larger than this in size. */
#define RANDOM_NORMAL_TAIL 6.67

#endif
