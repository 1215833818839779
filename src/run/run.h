/* A run drives one learner over one data set, step by step, and watches it.
 *
 * The run gives the learner only what it may see. The test rows and the true rule stay with the
 * run, which uses them to measure the learner's model. The run keeps copies of the model at a few
 * hundred checkpoints, and measures them only when asked. All noise follows from the run's key, so
 * a run can be copied, or taken back to an earlier step, by replaying it. */
#ifndef NLDP_RUN_RUN_H
#define NLDP_RUN_RUN_H

#include "base/work.h"
#include "data/dataset.h"
#include "learn/learner.h"

/* What a run is created from. The run copies the settings, and retains the data. */
struct run_request {
    const struct learner_type *type;
    const struct settings *settings; /* the method's options */
    struct dataset *data;
    struct random_key key;
    struct run *from; /* the run named by from=, or NULL */
    bool unwatched;   /* keep no checkpoints */
    /* Leave this NULL. The run fills it in from mechanism=, so that a replay uses the same
     * randomizer even if the user has since defined another of that name. */
    const struct randomizer_type *mechanism;

    /* Whether w= was computed from the session's variables, and so may tell of private rows. If it
     * holds the weights of a run, `source` is that run. */
    bool w_computed;
    const struct run *source;
};

/* What a run keeps of one moment. It owns its model and its arrays. */
struct checkpoint {
    size_t step; /* steps taken by then */
    size_t stage;
    struct model model; /* its d is 0 if there was none */
    double error;       /* NaN until it is measured */
    size_t curve;       /* for a learner that trains models in turn, which one, from 1; else 0 */
    double *watched;    /* a number for each name that the run watches */
    double *state;      /* the learner's state, to resume from; NULL if it was not kept */
};

/* What watch= adds to a run's history. */
struct watch {
    struct words names;
    double (*read)(struct run *run, const char *name); /* its value now, or NaN */
    bool withheld; /* some watched variable was secret, so its value is missing */
};

/* A run. A restored run is one that was read from a saved model. Other modules read these members,
 * and change none. */
struct run {
    char *name;
    struct settings settings;
    enum task task;
    struct dataset *data;    /* NULL in a restored run */
    struct learner *learner; /* NULL in a restored run */
    struct recipe *recipe;   /* of a restored run whose data was loaded; else NULL */
    char *saved_options;     /* of a restored run: the file's options, as JSON; else NULL */
    struct ledger *ledger;   /* this run's own releases */
    struct users users;      /* the private rows in use */
    size_t steps;
    double seconds;                        /* the time spent in creating and advancing it */
    size_t stage_ends[LEARNER_MAX_STAGES]; /* the steps taken by the end of each finished stage */

    struct checkpoint *checkpoints;
    size_t checkpoint_count;
    struct watch watch;

    /* The model with which the learner entered its public stage, where it labels the public rows.
     * Until then the model's d is 0. */
    struct checkpoint weak;
    struct checkpoint latest; /* the last model measured, or the model of a restored run */
    struct spend inherited;   /* what the run that it started from, or was saved from, spent */

    struct run_request request;     /* without `from` and `source`; see `start` */
    double *start;                  /* the weights from from=, w= or angle=; else NULL */
    struct population *population;  /* of a local learner; else NULL */
    struct settings local_settings; /* under trust=shuffle: what the learner was given */
};

/* Returns a run with no data and no learner, for a restored model to be put in. `name` and
 * `settings` are copied. The caller frees it with run_free. */
struct run *run_new(const char *name, const struct settings *settings, enum task task);

/* Returns a run of `request`, stopped before its first step. The caller frees it with run_free. The
 * run's own ledger already holds the releases that it will read, and the caller posts those to the
 * data set's ledger. Fails if the options do not suit the learner or the data, on a cancel, or for
 * lack of memory. */
MUST_CHECK struct run *run_create(const struct run_request *request, struct error *err);

/* Returns an independent copy of `run` in the same state, made by replaying its steps. The caller
 * frees it. The copy stands for the same releases, so entries that the original has posted count as
 * posted in the copy too. Fails for a restored run, or if the replay fails. */
MUST_CHECK struct run *run_clone(const struct run *run, struct error *err);

/* Frees `run` and all that it owns. Accepts NULL. */
void run_free(struct run *run);

/* Where run_advance stops before the end of the run: after so many `steps`, at the end of a stage,
 * or after so many `seconds`, whichever comes first. A member that is 0 sets no stop. */
struct run_stop {
    size_t steps;
    bool stage_end;
    double seconds;
};

/* Takes steps until `run` is done or reaches `stop`. After a failure or a cancel, the run is at the
 * last step that it completed. */
MUST_CHECK bool run_advance(struct run *run, struct run_stop stop, struct error *err);

/* Takes `run` back to where it stood after `steps` steps, with a new learner that replays the same
 * noise. `progress` may be NULL. After a failure or a cancel, nothing has changed. */
MUST_CHECK bool run_rewind(struct run *run, size_t steps, struct progress *progress,
                           struct error *err);

/* Whether `run` has no steps left. A restored run is always done. */
bool run_done(const struct run *run);

/* Returns the name of the stage that the next step belongs to, or "done". The caller does not free
 * it. */
const char *run_stage(const struct run *run);

/* Returns the steps of the whole run, counting each unfinished stage at the most steps that it can
 * take. */
size_t run_planned_steps(const struct run *run);

/* Appends to `out` a sentence on the last step, such as "Step 118: labelled 100 public rows …" */
void run_describe_step(const struct run *run, struct text *out);

/* Returns the present model of `run`, or NULL while there is none. It stays the run's, and a step
 * may change it. */
const struct model *run_model(const struct run *run);

/* Returns the privacy that `run` really spent, from its ledger. A run without releases of its own
 * has the spend of the run that it started from, or was saved from. */
struct spend run_spend(const struct run *run);

/* Returns the reason why `run` has no privacy guarantee, or NULL if it has one. The text stays the
 * run's. */
const char *run_forfeit_reason(const struct run *run);

#endif
