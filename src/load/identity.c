/* Taking the fingerprints of a file's rows.
 * Every load pays for a pass over all the cells. So threads share out the rows in tiles whose
 * fingerprints stay in the processor's cache, and a cell costs one multiplication. */
#include "load/identity.h"

#include "base/chunks.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_ROWS = 2048 };

static const uint64_t multiplier = 0x9e3779b97f4a7c15U;

/* Mixes `cell` into the fingerprint `print`. A multiplication carries a change only towards the
 * high bits, so the two halves then change places. */
static uint64_t mix(uint64_t print, uint64_t cell)
{
    print = (print ^ cell) * multiplier;
    return print << 32 | print >> 32;
}

/* Spreads each bit of a row's `print` over all 64. Without this, a sum of such fingerprints would
 * often stay the same when two rows exchange their last cells. */
static uint64_t scramble(uint64_t print)
{
    print *= multiplier;
    print = (print ^ print >> 32) * multiplier;
    return print ^ print >> 32;
}

/* The bits of `number`. Both zeros have the same bits, and every NaN has those of -infinity. */
static uint64_t bits_of(double number)
{
    number = (number > -INFINITY ? number : -INFINITY) + 0.0;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* The fingerprints of one tile's rows, in any order and in their own. */
struct tile_prints {
    uint64_t rows, order;
};

struct identifying {
    struct chunk_loop loop;
    const struct table *table;
    uint64_t **hashes; /* by column: NULL for numbers, else as hash_words returns them */
    struct tile_prints *tiles;
};

/* Returns 0, which stands for a missing cell, and then the hash of each of the `words`. The caller
 * frees the result. */
static uint64_t *hash_words(const struct words *words)
{
    uint64_t *hashes = xcalloc(words->count + 1, sizeof *hashes);
    for (uint32_t code = 0; code < words->count; code++) {
        const char *text = words_at(words, code);
        hashes[code + 1] = words_hash(text, strlen(text));
    }
    return hashes;
}

static void mix_numbers(const double *numbers, size_t count, uint64_t *prints)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        prints[i] = mix(prints[i], bits_of(numbers[i]));
    }
}

static void mix_words(const uint32_t *codes, const uint64_t *hashes, size_t count, uint64_t *prints)
{
    _Static_assert(WORD_MISSING + 1 == 0, "a missing cell must take the first hash");
    for (size_t i = 0; i < count; i++) {
        prints[i] = mix(prints[i], hashes[codes[i] + 1]);
    }
}

static void identify_tile(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct identifying *job = (const struct identifying *)loop;
    uint64_t prints[TILE_ROWS] = {0};
    for (size_t j = 0; j < job->table->width; j++) {
        const struct column *column = &job->table->columns[j];
        if (column->type == COLUMN_NUMBER) {
            mix_numbers(column->numbers + chunk->first, chunk->count, prints);
        } else {
            mix_words(column->codes + chunk->first, job->hashes[j], chunk->count, prints);
        }
    }
    struct tile_prints tile = {0};
    for (size_t i = 0; i < chunk->count; i++) {
        const uint64_t row = scramble(prints[i]);
        tile.rows += row;
        tile.order = mix(tile.order, row);
    }
    job->tiles[chunk->first / TILE_ROWS] = tile;
}

bool identity_take(const struct table *table, uint64_t bytes, struct file_identity *identity,
                   struct error *err)
{
    const size_t tiles = table->rows / TILE_ROWS + 1;
    const struct identifying job = {
        .loop = {.work = identify_tile, .count = table->rows, .size = TILE_ROWS},
        .table = table,
        .hashes = xcalloc(table->width, sizeof *job.hashes),
        .tiles = xcalloc(tiles, sizeof *job.tiles)};
    for (size_t j = 0; j < table->width && !cancel_requested(); j++) {
        if (table->columns[j].type == COLUMN_TEXT) {
            job.hashes[j] = hash_words(&table->columns[j].words);
        }
    }
    const bool ok = cancel_poll(err) && chunks_run(&job.loop, NULL, err);
    *identity = (struct file_identity){.bytes = bytes};
    for (size_t i = 0; i < tiles; i++) {
        identity->rows += job.tiles[i].rows;
        identity->order = mix(identity->order + 1, job.tiles[i].order);
    }
    for (size_t j = 0; j < table->width; j++) {
        free(job.hashes[j]);
    }
    free(job.hashes);
    free(job.tiles);
    return ok;
}
