/* Keeping the entries of a trail. */
#include "lang/machine/trail.h"

#include "base/memory.h"

#include <stdlib.h>

void trail_keep(struct trail *trail, const struct statement *statement, const char *name,
                struct operand value)
{
    const size_t index = trail->count - 1;

    /* The array doubles whenever the index is 0 or a power of 2. */
    if ((index & (index - 1)) == 0) {
        trail->entries = xrealloc(trail->entries, 2 * index + 1, sizeof *trail->entries);
    }
    trail->entries[index] = (struct trail_entry){statement, name, operand_retain(value)};
}

void trail_clear(struct trail *trail)
{
    for (size_t i = 0; i < size_min(trail->count, TRAIL_MOST); i++) {
        operand_release(trail->entries[i].value);
    }
    free(trail->entries);
    *trail = (struct trail){.drawn = trail->drawn};
}
