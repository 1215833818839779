/* The journal: the record from which a session is saved as a script. Running that script is a
 * replay.
 *
 * Every simple statement that succeeds is added, even inside a block or a sourced file. If the
 * block then turns out to have run just as a replay would run it, the block's own text replaces
 * those entries, which is called folding. Otherwise, as after an error half-way through a loop, the
 * entries stay, and replay the part that ran. A departure is anything that ran otherwise than its
 * text says, and a block with a departure in it is never folded.
 *
 * A long loop would make too many entries. If it cannot be folded, the values that it left are
 * written out in their place. Where that cannot be done, the loop's text stands after all, as long
 * as a replay must meet the same errors. Failing that, the journal has a gap, at which a replay
 * stops. */
#ifndef NLDP_LANG_SESSION_JOURNAL_H
#define NLDP_LANG_SESSION_JOURNAL_H

#include "lang/machine/trail.h"
#include "lang/value/variables.h"

/* The journal of one session. It starts as {0}. */
struct journal {
    struct text text;
    struct text outputs; /* a comment line for each file that a replay will write */
    size_t departures;   /* how often something ran otherwise than its text says */
    size_t branches;     /* how many of those departures were only statements under a `try` */
    size_t effects;      /* how many entries do more than set lists and tables, or print */
    size_t gaps;         /* the places where something is missing */
    size_t block_start;  /* the length of `text` when the outermost statement started */
    bool full;           /* that statement has made too many entries, and some were dropped */
};

/* The statement that stands for a gap. It always fails. */
extern const char journal_gap[];

/* Adds the text of `statement`. */
void journal_add(struct journal *journal, const struct statement *statement);

/* Adds a line that sets the variable `name` to `list`, written out as a literal. */
void journal_add_assignment(struct journal *journal, const char *name, const struct value *list);

/* Adds the entries of `trail`, which are what the machine has assigned. If the trail overflowed, it
 * adds instead the present value of each of the `variables` that was set after the clock read
 * `since`. */
void journal_add_trail(struct journal *journal, const struct trail *trail,
                       const struct variables *variables, uint64_t since);

/* Adds one line, formatted as by printf. */
void journal_add_line(struct journal *journal, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a line that makes `table` again, under `name`, which may be NULL. */
void journal_add_table(struct journal *journal, const char *name, const struct table *table);

/* Counts a departure, and adds `lines`, which did not run, as comments. */
void journal_add_unrun(struct journal *journal, const char *lines);

/* Whether journal_add_output has been given `path`. */
bool journal_has_output(const struct journal *journal, const char *path);

/* Notes that a replay will write the file `path`, for the warning at the top of a saved session. */
void journal_add_output(struct journal *journal, const char *path);

/* Counts a departure, and adds `lines` in place of the statement that would not replay as it ran.
 * `lines` holds whole lines, or is empty. */
void journal_add_departure(struct journal *journal, const char *lines);

/* Counts a departure for a statement that ran under a `try`, so that the journal keeps the branch
 * that was taken. */
void journal_add_branch(struct journal *journal);

/* The state of a journal at one moment, to which journal_fold can return. */
struct journal_mark {
    size_t length, departures, branches, effects, gaps;
    bool full;
};

/* The present state of `journal`. */
struct journal_mark journal_mark(const struct journal *journal);

/* The present state of `journal`, before a statement runs. It also gives the statement its
 * allowance of entries, if no loop is running around it, as `outermost` says. */
struct journal_mark journal_begin(struct journal *journal, bool outermost);

/* Ends the statement that began at `mark`, when the clock of the `variables` read `since`. If some
 * of its entries were dropped, the variables' values and the count of random draws, `drawn`, take
 * the place of all its entries. If they cannot, the journal gets a gap. */
void journal_end(struct journal *journal, struct journal_mark mark,
                 const struct variables *variables, uint64_t since, uint64_t drawn);

/* Replaces all that was added since `mark` by the text of `statement`, which has succeeded. It does
 * nothing if there has been a departure since the mark. */
void journal_fold(struct journal *journal, struct journal_mark mark,
                  const struct statement *statement);

/* If `block`, which began at `mark` and has ended, left a gap, replaces its entries by its text. If
 * the block `failed`, the text goes inside a `try`, so that a replay runs it up to the same error.
 * It does nothing if the block had a departure other than a branch. */
void journal_bridge(struct journal *journal, struct journal_mark mark,
                    const struct statement *block, bool failed);

/* Frees all that `journal` holds. */
void journal_free(struct journal *journal);

#endif
