/* What `sweep` and `solve` try: methods and lists of options on fresh draws of a data set.
 * It settles whether each key goes to the learners, to the generator or to both. */
#ifndef NLDP_STUDY_SWEEP_EXPERIMENT_H
#define NLDP_STUDY_SWEEP_EXPERIMENT_H

#include "run/run.h"
#include "study/sweep/axes.h"

/* Where the values of one axis go. */
struct route {
    const char *learner_key;             /* for each method that takes it, or NULL */
    const struct option_spec *generator; /* of generated data, or of a split; or NULL */
    bool sizes_draw; /* n= or m=: a draw with enough rows for the largest serves every value */
    bool picks_data; /* the axis is `dataset` */
};

struct route route_find(const struct dataset *data, const char *key);

/* Sets an option to one of an axis's values. */
MUST_CHECK bool route_put_value(struct settings *settings, const struct option_spec *spec,
                                const struct grid_axis *axis, size_t position, struct error *err);

/* One data set, and where each axis goes on it. */
struct data_source {
    struct dataset *data; /* retained */
    struct route routes[GRID_MAX_AXES];
};

struct experiment {
    struct random_key key;
    struct grid grid; /* the first axis is `method`, and the second may be `dataset` */
    const struct learner_type **learners;
    struct data_source *sources;
    size_t source_count;
    const char *unknown; /* the key whose value each trial brings along, or NULL */
};

/* One run. `amount` is the value of the experiment's unknown, if it has one. */
struct trial_address {
    size_t cell, number;
    double amount;
};

/* Call experiment_free afterwards, even if it fails. */
MUST_CHECK bool experiment_init(struct experiment *experiment, const char *const *learners,
                                size_t learner_count, struct dataset *data,
                                const struct random_key *key, struct error *err);
void experiment_free(struct experiment *experiment);

/* Puts these data sets, on an axis `dataset`, in place of the one. It comes before any other. */
MUST_CHECK bool experiment_add_data(struct experiment *experiment, const char *const *names,
                                    struct dataset *const *data, size_t count, struct error *err);

/* The data set that a cell's trials are drawn from. */
struct dataset *experiment_data(const struct experiment *experiment, size_t cell);

/* Adds an axis, after checking every value against every option that it would set. */
MUST_CHECK bool experiment_add(struct experiment *experiment, const char *key,
                               const struct setting *values, struct error *err);

/* The method's option of that name, if an experiment can set it. Those that name a run or a weight
 * vector cannot be set, since they belong to one draw. */
const struct option_spec *experiment_learner_option(const struct learner_type *type,
                                                    const char *key);

/* Cells with the same draw number see the same data in each trial. Cells with the same twin differ
 * only in keys that their method ignores, and so have the same results. */
size_t experiment_draw_number(const struct experiment *experiment, size_t cell);
size_t experiment_twin(const struct experiment *experiment, size_t cell);

/* Sets the generator's options for a trial in `changes`, keeping any larger size that is there. */
MUST_CHECK bool experiment_widen_draw(const struct experiment *experiment,
                                      const struct trial_address *trial, struct settings *changes,
                                      struct error *err);

/* About how much memory a draw and a run on it take. */
double experiment_draw_bytes(const struct dataset *data, const struct settings *changes);

/* The data of a trial. Neither it nor a run depends on what else the experiment holds. */
MUST_CHECK struct dataset *experiment_draw(const struct experiment *experiment,
                                           const struct trial_address *trial,
                                           const struct settings *changes, struct error *err);

/* Sets a bit in `ignored` for each axis that has no effect on the run: its method lacks the option,
 * or its other options leave it unused. */
MUST_CHECK struct run *experiment_start(const struct experiment *experiment,
                                        const struct trial_address *trial, struct dataset *draw,
                                        uint64_t *ignored, struct error *err);

/* A sentence for the table, if m is varied on loaded data, whose features it does not touch. Else
 * NULL. */
const char *experiment_caveat(const struct experiment *experiment);

/* "sphere d=4 eps=1": the data, and what all cells have in common. The caller frees it. */
char *experiment_subject(const struct experiment *experiment);

#endif
