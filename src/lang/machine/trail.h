/* A trail is a machine's notes on what it has done to the session's variables.
 *
 * The session turns the notes into lines of its journal, the script that would replay it. A note
 * costs far less than a line of text, and most loops go into the journal whole, so that their notes
 * are never needed. */
#ifndef NLDP_LANG_MACHINE_TRAIL_H
#define NLDP_LANG_MACHINE_TRAIL_H

#include "lang/machine/operand.h"
#include "lang/syntax/statement.h"

/* One note. With a `statement`, that assignment ran. With a `name`, that variable was given
 * `value`. With neither, `value` is the number of random draws that had been made by then. */
struct trail_entry {
    const struct statement *statement;
    const char *name;
    struct operand value;
};

/* A trail overflows past this many entries, or once its values take this many bytes. Without the
 * second limit, `for x in X` would keep every row that it has visited. */
enum { TRAIL_MOST = 1 << 16, TRAIL_MOST_BYTES = 4 << 20 };

/* The notes, oldest first. A trail starts as {0}. */
struct trail {
    struct trail_entry *entries;
    size_t count;   /* past TRAIL_MOST, the trail has overflowed, and its entries are of no use */
    size_t bytes;   /* that the entries' values take */
    uint64_t drawn; /* the random draws that a replay of the entries would have made */
};

/* Stores the entry that trail_add has just counted. Only trail_add calls this. */
void trail_keep(struct trail *trail, const struct statement *statement, const char *name,
                struct operand value);

/* Adds an entry with this `statement`, `name` and `value`. The trail borrows the first two, and
 * takes a reference of its own to the value. */
static inline void trail_add(struct trail *trail, const struct statement *statement,
                             const char *name, struct operand value)
{
    if (trail->count++ < TRAIL_MOST) {
        trail_keep(trail, statement, name, value);
    }
}

/* Notes that `drawn` random draws have been made, unless a replay of the entries would make just as
 * many. */
static inline void trail_add_drawn(struct trail *trail, uint64_t drawn)
{
    if (trail->drawn != drawn) {
        trail->drawn = drawn;
        trail_add(trail, NULL, NULL, operand_number((double)drawn));
    }
}

/* Frees the entries, and leaves the trail empty. It keeps `drawn`. */
void trail_clear(struct trail *trail);

#endif
