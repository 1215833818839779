/* A sweep: every cell of an experiment, tried the same number of times. */
#ifndef NLDP_STUDY_SWEEP_SWEEP_H
#define NLDP_STUDY_SWEEP_SWEEP_H

#include "base/work.h"
#include "study/sweep/trials.h"

/* One of `count` parts of a sweep, numbered from 1. */
struct shard {
    size_t number, count;
};

/* Starts as {0}. Its maker fills in the experiment, the measures of `trials`, `repeats` and `raw`.
 * A sweep that was merged from shards has only the grid of its experiment. */
struct sweep {
    struct experiment experiment;
    size_t repeats;
    bool raw; /* the table has a row for each trial */

    char *subject;
    char *caveat; /* experiment_caveat, or NULL */
    enum task task;
    struct trials trials; /* cell after cell */
};

/* Sets out the trials, all unwanted. Fails if they are too many. */
MUST_CHECK bool sweep_lay_out(struct sweep *sweep, struct error *err);

/* The shard that holds trial `index`, among `shards`. A shard is a stretch of the trials in the
 * order of their numbers, so it has its share of every cell and wastes few draws. */
size_t sweep_shard_of(const struct sweep *sweep, size_t index, size_t shards);

/* For a sweep that is to run: names it, and lays it out. */
MUST_CHECK bool sweep_prepare(struct sweep *sweep, struct error *err);

/* Checks the options, then runs one shard; {1, 1} is the whole. After a cancel, the sweep holds the
 * trials that finished. A whole sweep in which every trial fails is itself a failure. */
MUST_CHECK bool sweep_run(struct sweep *sweep, struct shard shard, struct progress *progress,
                          struct error *err);

/* The column for extra measure `index`: its name, after "run_" where a key has that name. */
struct numeral sweep_measure_column(const struct sweep *sweep, size_t index);

/* Writes the cells of trial `index` as a row of a raw table, and returns how many there are. The
 * names of the measures' columns are put in `names`. */
enum { SWEEP_MAX_COLUMNS = GRID_MAX_AXES + MAX_MEASURES + 16 };
size_t sweep_trial_cells(const struct sweep *sweep, size_t index, struct numeral *names,
                         struct cell *cells);

/* Gives their roles to the columns of a table of the sweep's trials or means. */
void sweep_mark_roles(const struct sweep *sweep, struct table *table);

/* The results, with hints. If trials are still waiting, it has a `partial` column and says so.
 * A table of means has the table of its trials among its hints. */
MUST_CHECK struct table *sweep_table(const struct sweep *sweep, struct error *err);

void sweep_free(struct sweep *sweep);

#endif
