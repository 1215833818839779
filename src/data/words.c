/* A hash table of strings, with open addressing. */
#include "data/words.h"

#include "base/memory.h"

#include <string.h>

/* FNV-1a, with the high bits folded into the low ones that pick the slot. */
uint64_t words_hash(const char *bytes, size_t length)
{
    uint64_t value = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        value = (value ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    }
    return value ^ (value >> 32);
}

static size_t length_at(const struct words *words, size_t code)
{
    const size_t end = code + 1 < words->count ? words->starts[code + 1] : words->bytes_used;
    return end - words->starts[code] - 1;
}

/* The slot that holds the string, or the empty one where it would go. */
static size_t slot_of(const struct words *words, const char *bytes, size_t length)
{
    const size_t mask = words->slot_count - 1;
    size_t slot = (size_t)words_hash(bytes, length) & mask;
    for (; words->slots[slot] != 0; slot = (slot + 1) & mask) {
        const uint32_t code = words->slots[slot] - 1;
        if (length_at(words, code) == length && memcmp(words_at(words, code), bytes, length) == 0) {
            break;
        }
    }
    return slot;
}

uint32_t words_find(const struct words *words, const char *bytes, size_t length)
{
    if (words->count == 0) {
        return WORD_MISSING;
    }
    /* An empty slot holds 0, which wraps round to WORD_MISSING. */
    return words->slots[slot_of(words, bytes, length)] - 1;
}

/* Doubles the hash table, so that it stays at most half full, and puts every string in anew. */
static bool grow_slots(struct words *words, struct error *err)
{
    const size_t slot_count = size_max(16, 2 * words->slot_count);
    if (slot_count > UINT32_MAX) {
        return error_set(err, "a column has more than a billion different values");
    }
    size_t *starts = memory_resize(words->starts, slot_count / 2, sizeof *starts, "text", err);
    if (!starts) {
        return false;
    }
    words->starts = starts;
    uint32_t *slots = memory_alloc(slot_count, sizeof *slots, "text", err);
    if (!slots) {
        return false;
    }
    memory_free(words->slots);
    words->slots = slots;
    words->slot_count = slot_count;
    for (uint32_t code = 0; code < words->count; code++) {
        slots[slot_of(words, words_at(words, code), length_at(words, code))] = code + 1;
    }
    return true;
}

static bool grow_bytes(struct words *words, size_t needed, struct error *err)
{
    const size_t capacity = size_max(needed + 64, 2 * words->bytes_capacity);
    char *bytes = memory_resize(words->bytes, capacity, 1, "text", err);
    if (!bytes) {
        return false;
    }
    words->bytes = bytes;
    words->bytes_capacity = capacity;
    return true;
}

bool words_add(struct words *words, const char *bytes, size_t length, uint32_t *code,
               struct error *err)
{
    const uint32_t known = words_find(words, bytes, length);
    if (known != WORD_MISSING) {
        *code = known;
        return true;
    }
    const size_t needed = words->bytes_used + length + 1;
    if (2 * words->count >= words->slot_count && !grow_slots(words, err)) {
        return false;
    }
    if (needed > words->bytes_capacity && !grow_bytes(words, needed, err)) {
        return false;
    }
    *code = (uint32_t)words->count;
    words->slots[slot_of(words, bytes, length)] = *code + 1;
    words->starts[words->count++] = words->bytes_used;
    memcpy(words->bytes + words->bytes_used, bytes, length);
    words->bytes[needed - 1] = '\0';
    words->bytes_used = needed;
    return true;
}

const char *words_at(const struct words *words, uint32_t code)
{
    return words->bytes + words->starts[code];
}

void words_free(struct words *words)
{
    memory_free(words->bytes);
    memory_free(words->starts);
    memory_free(words->slots);
    *words = (struct words){0};
}
