/* The record from which a session is saved as a script.
 *
 * Every simple statement that succeeds is added, inside a block or a sourced file too. When that
 * block has run just as a replay would run it, its own text takes the place of those entries;
 * otherwise, as after an error half-way through a loop, they stay, and replay the part that ran. */
#ifndef NLDP_LANG_SESSION_JOURNAL_H
#define NLDP_LANG_SESSION_JOURNAL_H

#include "lang/machine/trail.h"
#include "lang/value/variables.h"

/* Starts as {0}. */
struct journal {
    struct text text;
    struct text outputs; /* a comment line for each file that its commands write */
    size_t departures;   /* how often something ran otherwise than its text says */
    bool full;           /* entries were lost, as it grew too long */
};

void journal_add(struct journal *journal, const struct statement *statement);
void journal_add_assignment(struct journal *journal, const char *name, const struct value *list);

/* Adds its entries, or if it has lost some, the variables whose stamps are later than `since`. */
void journal_add_trail(struct journal *journal, const struct trail *trail,
                       const struct variables *variables, uint64_t since);

/* Adds an `append` for each row. The columns must have names that can be keys. */
void journal_add_rows(struct journal *journal, const char *name, const struct table *table);

/* Notes a file that a replay will write. */
void journal_add_output(struct journal *journal, const char *path);

/* Adds whole lines, which may be none, in place of a statement that would not replay as it ran. */
void journal_add_departure(struct journal *journal, const char *lines);

struct journal_mark {
    size_t length, departures;
    bool full;
};

struct journal_mark journal_mark(const struct journal *journal);

/* Puts a statement that has succeeded in place of what it added since the mark, if that is safe. */
void journal_fold(struct journal *journal, struct journal_mark mark,
                  const struct statement *statement);

void journal_write(const struct journal *journal, struct text *out);
void journal_free(struct journal *journal);

#endif
