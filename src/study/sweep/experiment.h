/* What `sweep` and `solve` try: methods and lists of options, on fresh draws of a data set.
 *
 * Each list is an axis of a grid (axes.h), and its name is a key. A key may be an option of the
 * learners, or of the data's generator, or of both where the two are one quantity. The axis's route
 * says which. method.KEY is the learners' option alone, and data.KEY the generator's. */
#ifndef NLDP_STUDY_SWEEP_EXPERIMENT_H
#define NLDP_STUDY_SWEEP_EXPERIMENT_H

#include "run/run.h"
#include "study/sweep/axes.h"

/* Where the values of one axis go. */
struct route {
    const char *learner_key;             /* the option to set in each method that has it, or NULL */
    const struct option_spec *generator; /* the option of the generator or the split, or NULL */
    bool sizes_draw;  /* n= or m=: a draw with enough rows for the largest serves every value */
    bool picks_data;  /* the axis is `dataset` */
    bool only_labels; /* the values are the caller's, as `solve`'s targets are, and set no option */
};

/* Works out where the values of `key` go, in an experiment on `data`. The route borrows `key`. */
struct route route_find(const struct dataset *data, const char *key);

/* Sets the option `spec` in `settings` to the value at `position` of `axis`. Fails if the option
 * does not allow that value. */
MUST_CHECK bool route_put_value(struct settings *settings, const struct option_spec *spec,
                                const struct grid_axis *axis, size_t position, struct error *err);

/* One data set, and where each axis goes on it. */
struct data_source {
    struct dataset *data; /* retained */
    struct route routes[GRID_MAX_AXES];
};

/* The methods, the data sets and the grid of options. */
struct experiment {
    struct random_key key; /* every draw and every run derives its key from this */
    struct grid grid;      /* the first axis is `method`, and the second may be `dataset` */
    const struct learner_type **learners; /* one for each value of the first axis */
    struct data_source *sources;          /* one for each data set */
    size_t source_count;
    const char *unknown; /* the key that `solve` looks for, or NULL */

    /* Adds to a trial's `settings` the defaults of an earlier release. It is NULL unless a session
     * of that release is being replayed. */
    bool (*migrate)(const struct learner_type *type, const struct dataset *data,
                    struct settings *settings, struct error *err);
};

/* Names one trial: its cell, and its number from 0 among the trials of that cell. `amount` is the
 * value of the experiment's unknown, if it has one. */
struct trial_address {
    size_t cell, number;
    double amount;
};

/* Starts an experiment with the methods named in `learners`, on `data`, which it retains. Fails if
 * a method is unknown or is named twice. The caller calls experiment_free, also after a failure. */
MUST_CHECK bool experiment_init(struct experiment *experiment, const char *const *learners,
                                size_t learner_count, struct dataset *data,
                                const struct random_key *key, struct error *err);

/* Frees what `experiment` holds, and releases its data sets. */
void experiment_free(struct experiment *experiment);

/* Replaces the experiment's one data set by the `count` sets in `data`, which it retains, and adds
 * the axis `dataset` with their `names`. Call it before experiment_add. Fails if a name is
 * repeated, or if some sets have classes and others real labels. */
MUST_CHECK bool experiment_add_data(struct experiment *experiment, const char *const *names,
                                    struct dataset *const *data, size_t count, struct error *err);

/* The data set that the trials of `cell` are drawn from. It stays the experiment's. */
struct dataset *experiment_data(const struct experiment *experiment, size_t cell);

/* Adds an axis for `key` with a copy of `values`, and checks every value against every option that
 * it would set. Fails if a value is refused, or if neither a method nor the data has such an
 * option. The experiment can then only be freed. */
MUST_CHECK bool experiment_add(struct experiment *experiment, const char *key,
                               const struct setting *values, struct error *err);

/* Fails if a key would set an option of a method and an unrelated option of the generator. Call it
 * after the last experiment_add, since a later data.KEY leaves KEY to the methods. */
MUST_CHECK bool experiment_check_keys(const struct experiment *experiment, struct error *err);

/* Fails as experiment_check_keys does, for a `key` that has no axis. */
MUST_CHECK bool experiment_check_meaning(const struct experiment *experiment, const char *key,
                                         struct error *err);

/* Whether the experiment's unknown changes the distribution of the data, so that trials at two
 * amounts cannot share a draw. */
bool experiment_redraws(const struct experiment *experiment);

/* Adds an axis for `key` with a copy of `numbers`, which set no option and only tell cells apart.
 * Fails as grid_add_numbers does. */
MUST_CHECK bool experiment_add_labels(struct experiment *experiment, const char *key,
                                      const double *numbers, size_t count, struct error *err);

/* The option `key` of the method `type`, or NULL if it has none that an experiment can set. An
 * option that names a run or a weight vector cannot be set, since those belong to one draw of the
 * data. `key` may be NULL. */
const struct option_spec *experiment_learner_option(const struct learner_type *type,
                                                    const char *key);

/* Whether the word at `position` of `axis` is no choice of the option `spec`, but is one of another
 * method's option of that name. So loss=huber is meant for ftrl, and stwn ignores it. */
bool experiment_meant_for_another(const struct experiment *experiment,
                                  const struct option_spec *spec, const struct grid_axis *axis,
                                  size_t position);

/* A number for the data of `cell`. Cells with the same number see the same data in each trial. */
size_t experiment_draw_number(const struct experiment *experiment, size_t cell);

/* The first of the cells that differ from `cell` only in keys that neither its method nor its data
 * has. Such cells are twins, and have the same results. */
size_t experiment_twin(const struct experiment *experiment, size_t cell);

/* Sets in `changes` the generator's options for `trial`. A larger number of rows that is already
 * there stays, so that one draw can serve several trials. */
MUST_CHECK bool experiment_widen_draw(const struct experiment *experiment,
                                      const struct trial_address *trial, struct settings *changes,
                                      struct error *err);

/* About how many bytes a draw of `data` with `changes` takes, together with a run on it. */
double experiment_draw_bytes(const struct dataset *data, const struct settings *changes);

/* Draws the data of `trial`, with the `changes` from experiment_widen_draw. The caller releases it.
 * Neither the data nor a run on it depends on what other cells the experiment has. Returns NULL on
 * failure. */
MUST_CHECK struct dataset *experiment_draw(const struct experiment *experiment,
                                           const struct trial_address *trial,
                                           const struct settings *changes, struct error *err);

/* Creates the run of `trial` on the data `draw`. The caller frees the run, which is NULL on
 * failure. `*ignored` gets a bit for each axis that has no effect on the run, because its method
 * lacks the option or its other options leave the option unused. */
MUST_CHECK struct run *experiment_start(const struct experiment *experiment,
                                        const struct trial_address *trial, struct dataset *draw,
                                        uint64_t *ignored, struct error *err);

/* A static sentence for the note under the table if m is set on loaded data, where m does not
 * change how the features are fitted. Otherwise NULL. */
const char *experiment_caveat(const struct experiment *experiment);

/* Names the data and the options that all cells have in common, as in "sphere d=4 eps=1". The
 * caller frees the string. */
char *experiment_subject(const struct experiment *experiment);

#endif
