/* Taking the fingerprints of a split. They tell loads apart, and keep nothing secret. */
#include "load/provenance.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* Returns `number` with its bits well mixed. */
static uint64_t scramble(uint64_t number)
{
    for (int round = 0; round < 3; round++) {
        number = (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
        number ^= number >> 32;
    }
    return number;
}

/* Returns a fingerprint of the set of `count` `rows`. That of a union is the sum of its parts'. */
static uint64_t set_fingerprint(const size_t *rows, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += scramble(rows[i]);
    }
    return sum;
}

/* Returns a fingerprint of the first file's public rows, as those that no other part has. */
static uint64_t public_fingerprint(const struct dataset *data)
{
    const struct raw_rows *files = data->origin->files;
    if (files[PART_PUBLIC].table) {
        return 0;
    }
    uint64_t sum = 0;
    for (size_t row = 0; row < files[PART_PRIVATE].table->rows; row++) {
        sum += scramble(row);
    }
    if (!files[PART_TEST].table) {
        sum -= set_fingerprint(data->test_rows, data->parts[PART_TEST].count);
    }
    return sum - set_fingerprint(data->private_rows, data->parts[PART_PRIVATE].count);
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
    made->private_rows = scramble(data->origin->files[PART_PRIVATE].table->rows);
    for (size_t i = 0; i < data->parts[PART_PRIVATE].count; i++) {
        made->private_rows = scramble(made->private_rows ^ data->private_rows[i]);
    }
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
