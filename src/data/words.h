/* A set of distinct strings, each with a code: 0, 1, 2, … in the order first seen. */
#ifndef NLDP_DATA_WORDS_H
#define NLDP_DATA_WORDS_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define WORD_MISSING UINT32_MAX

/* The set. It starts as {0}, and its memory counts against the memory limit. */
struct words {
    char *bytes; /* the strings, each ended by a NUL */
    size_t bytes_used, bytes_capacity;
    size_t *starts;  /* where each string starts in `bytes`, by code */
    uint32_t *slots; /* the hash table: a code plus 1, or 0 for an empty slot */
    size_t count, slot_count;
};

/* Sets `*code` to the code of the string of `length` bytes, which has no NUL in it. A new string is
 * copied into the set. Fails, leaving the strings as they were, if memory runs out. */
MUST_CHECK bool words_add(struct words *words, const char *bytes, size_t length, uint32_t *code,
                          struct error *err);

/* The code of the string of `length` bytes, or WORD_MISSING if it is not in the set. */
uint32_t words_find(const struct words *words, const char *bytes, size_t length);

/* The string that has `code`. It stays the set's, and is valid until the next words_add. */
const char *words_at(const struct words *words, uint32_t code);

/* Frees the strings, and leaves `words` empty and ready for use. */
void words_free(struct words *words);

/* The hash of `length` bytes that the set uses. It is fast, and not cryptographic. */
uint64_t words_hash(const char *bytes, size_t length);

#endif
