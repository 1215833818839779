/* Taking back what a copy of a machine has changed in the lists that it shares with the original.
 *
 * A learner's step runs on a copy of its machine, so that a step that fails changes nothing. If
 * `H[i] = w` had to copy H for that, a learner that keeps its history would take quadratic time. So
 * the copy changes H in place, and notes what H held there. */
#ifndef NLDP_LANG_MACHINE_UNDO_H
#define NLDP_LANG_MACHINE_UNDO_H

#include "lang/machine/machine.h"
#include "lang/value/parts.h"

struct undo_entry;

/* The changes that one copy has made. It starts as {.original = …}, and the original must not run
 * or be freed until undo_keep or undo_take_back has been called. */
struct undo {
    const struct machine *original;
    struct undo_entry *entries;
    size_t count;
    size_t weight; /* roughly how many numbers would fill the memory that the entries take */
};

/* How many of the references to `value` are the original's. `undo` may be NULL. */
size_t undo_holders(const struct undo *undo, const struct value *value);

/* Notes that `value`, which the original holds, is about to be changed in place: in the part that
 * `selectors` pick or, if there are none, at its end. Returns false if the value must be copied
 * instead, because the change cannot be noted or a copy would now cost less than the notes. */
bool undo_note(struct undo *undo, struct value *value, struct selectors selectors);

/* Frees the notes, and lets the changes stand. */
void undo_keep(struct undo *undo);

/* Takes back the changes, and frees the notes. This cannot fail. */
void undo_take_back(struct undo *undo);

#endif
