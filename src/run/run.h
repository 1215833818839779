/* A run drives one learner over one data set, and watches it. The test rows and the true rule stay
 * here. It keeps the model at a few hundred checkpoints, and measures them only when asked. */
#ifndef NLDP_RUN_RUN_H
#define NLDP_RUN_RUN_H

#include "base/work.h"
#include "data/dataset.h"
#include "learn/learner.h"

struct run_request {
    const struct learner_type *type;
    const struct settings *settings; /* the method's options */
    struct dataset *data;
    struct random_key key;
    struct run *from; /* the run named by from=, or NULL */
    bool unwatched;   /* keep no checkpoints */
    const struct randomizer_type
        *mechanism; /* the run sets it, so that a replay has the same script */
};

struct checkpoint {
    size_t step; /* steps taken by then */
    size_t stage;
    struct model model; /* its d is 0 if there was none */
    double error;       /* NaN until it is measured */
    size_t curve;       /* which of the models that are trained in turn it is, from 1; or 0 */
    double *watched;    /* a number for each name that the run watches */
    double *state;      /* the learner's, where it can be kept; else NULL */
};

/* What watch= adds to a run's history. */
struct watch {
    struct words names;
    double (*read)(struct run *run, const char *name); /* its value now, or NaN */
    bool withheld;                                     /* one was found to be a secret */
};

/* Other modules read these fields, and change none. */
struct run {
    char *name;
    struct settings settings;
    enum task task;
    struct dataset *data;    /* NULL in a restored run */
    struct learner *learner; /* NULL in a restored run */
    struct recipe *recipe;   /* of a restored run whose data was loaded; else NULL */
    struct ledger *ledger;   /* this run's own releases */
    struct users users;      /* the private rows in use */
    size_t steps;
    double seconds;
    size_t stage_ends[LEARNER_MAX_STAGES]; /* the steps taken by the end of each finished stage */

    struct checkpoint *checkpoints;
    size_t checkpoint_count;
    struct watch watch;
    struct checkpoint weak;   /* on entering the public stage; its model has d = 0 until then */
    struct checkpoint latest; /* the last model measured, or the model of a restored run */
    struct spend inherited;   /* what the run that it started from, or was saved from, spent */

    struct run_request request; /* without `from`, whose weights are in `start` */
    double *start;
    struct population *population;
    struct settings local_settings; /* under trust=shuffle: what the learner was given */
};

/* A run with no data and no learner, for a restored model to be put in. */
struct run *run_new(const char *name, const struct settings *settings, enum task task);

/* A run stopped before its first step. Its ledger already holds the releases it will read. */
MUST_CHECK struct run *run_create(const struct run_request *request, struct error *err);

/* An independent run in the same state, made by replaying. It stands for the same releases, so
 * posting both ledgers charges the users once. */
MUST_CHECK struct run *run_clone(const struct run *run, struct error *err);
void run_free(struct run *run); /* accepts NULL */

/* Where run_advance stops: at the end of the run, or at the first of these that is not 0. */
struct run_stop {
    size_t steps;
    bool stage_end;
    double seconds;
};

/* The one loop. After a failure or a cancel, the run is at the last step that it completed. */
MUST_CHECK bool run_advance(struct run *run, struct run_stop stop, struct error *err);

/* Takes a run back to where it stood after so many steps, with a new learner that replays the same
 * noise. After a failure or a cancel, nothing has changed. `progress` may be NULL. */
MUST_CHECK bool run_rewind(struct run *run, size_t steps, struct progress *progress,
                           struct error *err);

bool run_done(const struct run *run);

/* The name of the stage that comes next, or "done". */
const char *run_stage(const struct run *run);

/* The steps of the whole run, counting unfinished stages at their most. */
size_t run_planned_steps(const struct run *run);

/* "Step 118: labelled 100 public rows …" */
void run_describe_step(const struct run *run, struct text *out);

/* NULL while there is none. */
const struct model *run_model(const struct run *run);

/* What was really spent, and why there is no guarantee (NULL if there is one). */
struct spend run_spend(const struct run *run);
const char *run_forfeit_reason(const struct run *run);

#endif
