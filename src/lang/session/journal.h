/* The journal: the record from which a session is saved as a script. Running that script is a
 * replay.
 *
 * Every simple statement that succeeds is added, even inside a block or a sourced file. If the
 * block then turns out to have run just as a replay would run it, the block's own text replaces
 * those entries, which is called folding. Otherwise, as after an error half-way through a loop, the
 * entries stay, and replay the part that ran. A departure is anything that ran otherwise than its
 * text says, and a block with a departure in it is never folded. */
#ifndef NLDP_LANG_SESSION_JOURNAL_H
#define NLDP_LANG_SESSION_JOURNAL_H

#include "lang/machine/trail.h"
#include "lang/value/variables.h"

/* The journal of one session. It starts as {0}. */
struct journal {
    struct text text;
    struct text outputs; /* a comment line for each file that a replay will write */
    size_t departures;   /* how often something ran otherwise than its text says */
    bool full;           /* the journal grew too long, and entries were lost */
};

/* Adds the text of `statement`. */
void journal_add(struct journal *journal, const struct statement *statement);

/* Adds a line that sets the variable `name` to `list`, written out as a literal. */
void journal_add_assignment(struct journal *journal, const char *name, const struct value *list);

/* Adds the entries of `trail`, which are what the machine has assigned. If the trail overflowed, it
 * adds instead the present value of each of the `variables` that was set after the clock read
 * `since`. */
void journal_add_trail(struct journal *journal, const struct trail *trail,
                       const struct variables *variables, uint64_t since);

/* Adds an `append` to the table `name` for each row of `table`. The columns must have names that
 * can be the keys of options. */
void journal_add_rows(struct journal *journal, const char *name, const struct table *table);

/* Notes that a replay will write the file `path`, for the warning at the top of a saved session. */
void journal_add_output(struct journal *journal, const char *path);

/* Counts a departure, and adds `lines` in place of the statement that would not replay as it ran.
 * `lines` holds whole lines, or is empty. */
void journal_add_departure(struct journal *journal, const char *lines);

/* The state of a journal at one moment, to which journal_fold can return. */
struct journal_mark {
    size_t length, departures;
    bool full;
};

/* The present state of `journal`. */
struct journal_mark journal_mark(const struct journal *journal);

/* Replaces all that was added since `mark` by the text of `statement`, which has succeeded. It does
 * nothing if there has been a departure since the mark. */
void journal_fold(struct journal *journal, struct journal_mark mark,
                  const struct statement *statement);

/* Adds the journal to `out` as a script. If entries were lost, the script ends by failing with a
 * message that says so. */
void journal_write(const struct journal *journal, struct text *out);

/* Frees all that `journal` holds. */
void journal_free(struct journal *journal);

#endif
