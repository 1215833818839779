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
 * as standard normals. They have single precision and end at ±6.66, which is enough for making data
 * and not for noise. Never read one sequence both as uniforms and as normals, since the two would
 * be made from the same bits. */
void random_normals(const struct random_key *key, uint64_t nonce, uint64_t first, size_t count,
                    double *out);

/* Noise needs more than data does. If the noise has an end, a report beyond it rules one input out
 * for certain, however small ε is. The functions below read the same sequences as those above, and
 * work a rare variate out again from further random bits. A tail then ends only where its chance is
 * below 1e-270, and the least δ that can be asked for is 1e-100. */

/* Writes the normals that random_normals would, except that their tails go on to ±35. */
void random_noise_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                          size_t count, double *out);

/* Writes the normals that random_noise_normals would, but each in double precision. This is many
 * times slower, and is for a curator, who draws few numbers. */
void random_precise_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                            size_t count, double *out);

/* Writes the uniforms that random_uniforms would, as "noise uniforms", which can come as near to 0
 * or to 1 as a tail needs. No double is nearer to 1 than 1e-16, so a uniform u within 2^-32 of 1 is
 * written as the negative number u - 1. Whoever reads a noise uniform must allow for that. */
void random_noise_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first,
                           size_t count, double *out);

/* Returns the noise uniform for `u`, which is item `index` of random_uniforms's sequence. */
double random_refine_uniform(const struct random_key *key, uint64_t nonce, uint64_t index,
                             double u);

/* Returns the noise uniform `u` as an ordinary number, strictly between 0 and 1. */
static inline double random_plain_uniform(double u)
{
    if (u > 0) {
        return u;
    }
    return u < -0x1p-53 ? 1 + u : 1 - 0x1p-53;
}

#endif
