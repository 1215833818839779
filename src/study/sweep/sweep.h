/* A sweep: every cell of an experiment, tried the same number of times. */
#ifndef NLDP_STUDY_SWEEP_SWEEP_H
#define NLDP_STUDY_SWEEP_SWEEP_H

#include "base/work.h"
#include "study/sweep/trials.h"

/* One of `count` parts of a sweep, numbered from 1. */
struct shard {
    size_t number, count;
};

/* A sweep and its trials. Starts as {0}. Its maker fills in the experiment, the measures of
 * `trials`, `repeats` and `raw`. A sweep that was merged from shards has only the grid of its
 * experiment. */
struct sweep {
    struct experiment experiment;
    size_t repeats; /* the trials of each cell */
    bool raw;       /* the table has a row for each trial */

    char *subject; /* from experiment_subject */
    char *caveat;  /* from experiment_caveat; may be NULL */
    enum task task;
    struct trials trials; /* cell after cell */
};

/* Gives `trials` a trial for each cell and repeat, all of them unwanted so far. Fails if they are
 * too many. */
MUST_CHECK bool sweep_lay_out(struct sweep *sweep, struct error *err);

/* The number of the shard that holds trial `index`, when there are `shards` shards. A shard is a
 * stretch of the trials in the order of their numbers. So it has its share of every cell, and few
 * draws of the data are made in two shards. */
size_t sweep_shard_of(const struct sweep *sweep, size_t index, size_t shards);

/* Readies a sweep that is to run: sets its subject, caveat and task, and calls sweep_lay_out. */
MUST_CHECK bool sweep_prepare(struct sweep *sweep, struct error *err);

/* Checks the options, and then runs the trials of `shard`; {1, 1} is the whole sweep. After a
 * cancel it fails, and the sweep holds the trials that finished. A whole sweep also fails if every
 * trial does. */
MUST_CHECK bool sweep_run(struct sweep *sweep, struct shard shard, struct progress *progress,
                          struct error *err);

/* The name of the column for extra measure `index`. It is the measure's name, with "run_" before it
 * if a key has that name too. */
struct numeral sweep_measure_column(const struct sweep *sweep, size_t index);

enum { SWEEP_MAX_COLUMNS = GRID_MAX_AXES + MAX_MEASURES + 16 };

/* Writes trial `index` to `cells` as a row of a raw table, and returns how many cells that is.
 * `names` has room for MAX_MEASURES names of columns, and must last as long as the cells. */
size_t sweep_trial_cells(const struct sweep *sweep, size_t index, struct numeral *names,
                         struct cell *cells);

/* Gives their roles to the columns of a table of the sweep's trials or means. */
void sweep_mark_roles(const struct sweep *sweep, struct table *table);

/* Makes the table of results, which the caller releases. If trials are still waiting, the table has
 * a `partial` column and a note that says so. A table of means keeps the trials behind them.
 * Returns NULL if memory runs out. */
MUST_CHECK struct table *sweep_table(const struct sweep *sweep, struct error *err);

/* Frees what `sweep` holds, including its experiment. */
void sweep_free(struct sweep *sweep);

#endif
