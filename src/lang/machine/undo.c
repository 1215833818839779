/* Taking back what a copy of a machine has changed in the lists that it shares with its source. */
#include "lang/machine/undo.h"

#include "base/memory.h"

#include <stdlib.h>

/* What one value was like before one change. */
struct undo_entry {
    struct value *value; /* borrowed from the original */
    size_t count;
    enum value_role role;
    struct overwritten old;
};

size_t undo_holders(const struct undo *undo, const struct value *value)
{
    if (!undo) {
        return 0;
    }
    size_t holders = 0;
    for (const struct operand *at = undo->original->stack; at < undo->original->top; at++) {
        holders += at->kind == OPERAND_VALUE && at->value == value;
    }
    return holders;
}

bool undo_note(struct undo *undo, struct value *value, struct selectors selectors)
{
    struct undo_entry entry = {value, value->count, .role = value->role};
    if (undo->weight > value->count ||
        (selectors.count > 0 && !part_remember(value, selectors, &entry.old))) {
        return false;
    }

    undo->entries = xgrow(undo->entries, undo->count, sizeof entry);
    undo->entries[undo->count++] = entry;
    undo->weight += sizeof entry / sizeof(double) + 2 * entry.old.count;
    return true;
}

void undo_keep(struct undo *undo)
{
    for (size_t i = 0; i < undo->count; i++) {
        memory_free(undo->entries[i].old.items);
    }
    free(undo->entries);
    *undo = (struct undo){.original = undo->original};
}

void undo_take_back(struct undo *undo)
{
    for (size_t i = undo->count; i-- > 0;) {
        const struct undo_entry *entry = &undo->entries[i];
        value_shorten(entry->value, entry->count);
        entry->value->role = entry->role;
        for (size_t k = 0; k < entry->old.count; k++) {
            entry->value->numbers[entry->old.items[k].index] = entry->old.items[k].number;
        }
    }
    undo_keep(undo);
}
