/* The warnings that go with an experiment's table: trials that failed, keys that had no effect, and
 * privacy guarantees that are weaker than was asked for. */
#ifndef NLDP_STUDY_SWEEP_CAVEATS_H
#define NLDP_STUDY_SWEEP_CAVEATS_H

#include "study/sweep/trials.h"

/* What has been gathered from the trials so far. Starts as {0}. */
struct caveats {
    size_t finished, failed; /* trials; the failed ones count as finished too */
    unsigned trusts;         /* a bit for each enum trust that was met */
    struct error failure;    /* of the first trial that failed */
    struct text sentences;   /* remarks on the methods' privacy, one to a line */
    uint64_t remarked;       /* a bit for each method that has its sentence */
    uint64_t ignored;        /* a bit for each axis that had no effect on some trial */
    const char *of_data;     /* from experiment_caveat, and borrowed; may be NULL */
    struct text names;       /* the text of the last caveats_ignored_cell */
};

/* Takes account of trial `index`, if it has finished. `grid` is the experiment's. */
void caveats_add(struct caveats *caveats, const struct trials *trials, size_t index,
                 const struct grid *grid);

/* Whether a table needs a `guarantee` column: its rows differ in trust, or have no guarantee. */
bool caveats_need_column(const struct caveats *caveats);

/* Writes to `out` the cell of the column `ignored`, which names the axes whose bits are set in
 * `axes`. Returns the number of cells to append: 1, or 0 if no bit is set. The cell's text is valid
 * until the next call. */
size_t caveats_ignored_cell(struct caveats *caveats, const struct grid *grid, uint64_t axes,
                            struct cell *out);

/* Sets the table's note: `lead`, which may be empty, and then the caveats. */
void caveats_note(const struct caveats *caveats, const char *lead, struct table *table);

/* Frees what `caveats` holds. */
void caveats_free(struct caveats *caveats);

#endif
