/* Taking the fingerprints of a split. They tell loads apart, and keep nothing secret. */
#include "load/provenance.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void clear_marks(unsigned char *marks, const size_t *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        marks[rows[i]] = 0;
    }
}

/* Returns a fingerprint of the first file's public rows, as those that no other part has. It
 * depends on their row numbers alone, and not on how many rows follow the last of them. */
static uint64_t public_fingerprint(const struct dataset *data)
{
    const struct raw_rows *files = data->origin->files;
    if (files[PART_PUBLIC].table) {
        return 0;
    }
    size_t rows = files[PART_PRIVATE].table->rows;
    unsigned char *is_public = xrealloc(NULL, rows, 1);
    memset(is_public, 1, rows);
    clear_marks(is_public, data->private_rows, data->parts[PART_PRIVATE].count);
    if (!files[PART_TEST].table) {
        clear_marks(is_public, data->test_rows, data->parts[PART_TEST].count);
    }
    while (rows > 0 && !is_public[rows - 1]) {
        rows--;
    }
    const uint64_t print = XXH3_64bits(is_public, rows);
    free(is_public);
    return print;
}

static void write_settings(const struct settings *settings, struct text *out)
{
    for (size_t i = 0; i < settings->count; i++) {
        const struct setting *given = &settings->entries[i];
        text_printf(out, "\n%s", given->spec->name);
        for (size_t j = 0; j < given->count; j++) {
            if (given->numbers) {
                text_printf(out, " %a", given->numbers[j]);
            } else {
                text_printf(out, " %zu:%s", strlen(given->words[j]), given->words[j]);
            }
        }
    }
}

void provenance_complete(struct dataset *data, const struct settings *settings)
{
    struct provenance *made = &data->provenance;
    made->private_rows = XXH3_64bits_withSeed(
        data->private_rows, data->parts[PART_PRIVATE].count * sizeof *data->private_rows,
        data->origin->files[PART_PRIVATE].table->rows);
    made->public_rows = public_fingerprint(data);

    struct text all = {0};
    text_printf(&all, "%" PRIx64 " %" PRIx64 " %" PRIx64, made->files[PART_PUBLIC],
                made->private_rows, made->public_rows);
    write_settings(settings, &all);
    const struct random_key hash = random_key_derive(&(struct random_key){0}, text_string(&all), 0);
    memcpy(&made->whole, hash.bytes, sizeof made->whole);
    text_free(&all);
}

void provenance_add_order(struct provenance *provenance, uint64_t order)
{
    provenance->private_rows ^= order;
    provenance->whole ^= order;
    if (provenance->public_rows != 0) {
        provenance->public_rows ^= order;
    }
}
