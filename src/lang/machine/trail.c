/* Keeping the entries of a trail. */
#include "lang/machine/trail.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The memory that the items of `operand` take. A loop's variable holds one string at most. */
static size_t bytes_of(struct operand operand)
{
    if (operand.kind != OPERAND_VALUE) {
        return 0;
    }
    const struct value *value = operand.value;
    return value->kind == VALUE_TEXTS ? strlen(value->texts[0]) : value->count * sizeof(double);
}

void trail_keep(struct trail *trail, const struct statement *statement, const char *name,
                struct operand value)
{
    const size_t index = trail->count - 1;
    trail->bytes += bytes_of(value);
    if (trail->bytes > TRAIL_MOST_BYTES) {
        trail->count = index;
        trail_clear(trail);
        trail->count = TRAIL_MOST + 1;
        return;
    }

    trail->entries = xgrow(trail->entries, index, sizeof *trail->entries);
    trail->entries[index] = (struct trail_entry){statement, name, operand_retain(value)};
}

void trail_clear(struct trail *trail)
{
    for (size_t i = 0; trail->entries && i < size_min(trail->count, TRAIL_MOST); i++) {
        operand_release(trail->entries[i].value);
    }
    free(trail->entries);
    *trail = (struct trail){.drawn = trail->drawn};
}
