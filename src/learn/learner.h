/* The learner interface. A learner is a state machine: it does its work in short steps, which are
 * grouped into stages, and its caller owns the loop that takes them.
 *
 * Each learner has a record of its own, which starts with a `struct learner`. All that it may see
 * is in its setup, which never holds the true rule, or the labels of public rows and test rows.
 * docs/adding-a-learner.md has a complete example. */
#ifndef NLDP_LEARN_LEARNER_H
#define NLDP_LEARN_LEARNER_H

#include "base/settings.h"
#include "data/models/loss.h"
#include "learn/kept_state.h"
#include "learn/listing.h"
#include "learn/named_values.h"
#include "learn/option_rules.h"
#include "privacy/accounting/ledger.h"
#include "privacy/message.h"

struct population;

/* How a learner may reach the private rows. */
enum access {
    ACCESS_PUBLIC,  /* no private rows at all */
    ACCESS_LOCAL,   /* randomized reports, through a population */
    ACCESS_CURATOR, /* the rows themselves */
};

/* What a learner is given when it is created. Everything that the setup points to outlives the
 * learner, but the setup itself does not, so a learner must not keep a pointer to it. */
struct learner_setup {
    const struct learner_type *type; /* set by learner_create */
    const struct settings *settings;
    struct random_key key;
    enum task task;
    size_t d;
    struct points public; /* the first m= rows, or all */
    struct users users;   /* whose rows the learner may use */

    struct population *population; /* ACCESS_LOCAL only */
    struct rows private;           /* ACCESS_CURATOR only: the rows of `users` */
    struct ledger *ledger;         /* ACCESS_CURATOR only: charge it in `create` */

    const struct randomizer_type *mechanism; /* read it through learner_mechanism; may be NULL */
    const double *start;                     /* the weights to start from, or NULL */
    double gamma;                            /* the margin that the generator promises, or 0 */
    size_t depth;                            /* how many calls of `fit` the learner stands in */

    /* The rows on which the model will be judged. They serve only as the question that is put to an
     * outside solver, which returns labels and no rule. Nothing may be chosen from them. */
    struct points asked;
    bool audited; /* this is one of an audit's many trials */
};

struct learner;

/* One part of an algorithm, such as "users report", which takes one or more steps. */
struct stage {
    const char *name;

    /* Takes one step. A long step polls the cancel flag. A step that fails changes nothing, and so
     * can be tried again. */
    bool (*step)(struct learner *learner, struct error *err);

    /* Adds a sentence or two about the last step to `out`, starting in lower case. About the
     * private rows, it may say only how many there are, and what the guarantee covers. */
    void (*describe)(const struct learner *learner, struct text *out);

    size_t steps; /* the most steps that it takes; in a plan, 0 means 1 */
};

/* How one step of a scripted learner heard users: by an `ask`, by a part, or not at all. What it
 * points to lasts until the learner's next step. */
struct hearing {
    const struct row_map *map;       /* the function of the `ask`, or NULL */
    const struct learner_type *part; /* the method of the `fit`, or NULL */
    const struct settings *settings; /* of that part */
};

enum { LEARNER_MAX_STAGES = 6, LEARNER_MAX_BLOCKS = 12 };

/* An algorithm: its stages in order, and the functions that go with them. A learner's options may
 * choose among several plans. */
struct learner_plan {
    size_t size; /* of the learner's record */
    struct stage stages[LEARNER_MAX_STAGES];

    /* Publishes the variables that the listing names, as the last step left them. */
    void (*publish)(const struct learner *learner, struct named_values *out);

    /* Passes everything that the steps have changed to `state`, so that `back` need not replay a
     * long stage from its start. Returns false in a stage whose state it cannot keep. May be
     * NULL. */
    bool (*keep)(struct learner *learner, struct kept_state *state);

    /* Frees what the learner owns, apart from what learner_numbers gave it. May be NULL. */
    void (*release)(struct learner *learner);

    /* A shuffler must know the smallest "crowd" of users who answer together. A learner that
     * decides on its rounds as it goes lowers `*crowd` here to the fewest users that it expects to
     * ask at once. It must read no message. May be NULL. */
    bool (*foresee_crowd)(const struct learner *learner, size_t *crowd, struct error *err);

    /* Tells an audit how the last step heard users. Only a scripted learner has this. */
    struct hearing (*last_hearing)(const struct learner *learner);
};

/* What each private row adds to a struct row_sum. */
enum row_terms {
    TERMS_YX,     /* y·clip(x) */
    TERMS_SLOPES, /* x times the downhill slope of the logistic or squared loss, at the model */
};

/* A sum over the private rows that a finished learner gives away, and that `attack` tries to take
 * apart. Apart from the noise, the rows' terms add up to factor·total. */
struct row_sum {
    enum row_terms terms;
    const double *total; /* NULL where none is known */
    double factor;
    double radius; /* of the clip */
};

/* The part of a learner's record that its caller reads. */
struct learner {
    const struct learner_plan *plan;
    struct stage stages[LEARNER_MAX_STAGES];
    size_t stage_count;

    /* The learner sets these, and keeps them current. */
    size_t public_stage; /* the first stage after the private ones, or 0; run.weak is taken there */
    const char *public_risk; /* one short sentence on why that stage can raise the error, or NULL */
    const struct model *model; /* so far, or NULL while there is none that may be shown */
    const struct model_type *model_to_come; /* its kind, if `model` is NULL at first; may be NULL */
    struct loss loss;                       /* what the private stage minimises */
    size_t public_used; /* how many public rows it has read, counting from the first */
    struct row_sum sum;

    /* The guarantee that the run would have if its oracle were exact. It is {0} unless a heuristic
     * oracle is the only reason why the run has none. An audit tests the run against it. */
    struct guarantee if_exact;

    /* Kept by learner.c. */
    bool reveal;                        /* its secrets may be shown, and it has no guarantee */
    size_t stage, step;                 /* what comes next, each from 0 */
    size_t last_stage, last_step;       /* what was just done */
    double *blocks[LEARNER_MAX_BLOCKS]; /* the memory that learner_numbers has given out */
    size_t block_count;
};

/* The size of the tiny data set on which an audit can best tell, from a curator's model, which of
 * two neighbouring data sets the model was trained on. */
struct audit_plan {
    size_t n, m;    /* private and public rows */
    bool by_labels; /* compare the model's labels, since it comes from a finite class and has no
                       useful score */
};

/* Which kinds of label a learner can learn from. */
enum task_support { TAKES_CLASSES, TAKES_REAL_VALUES, TAKES_BOTH };

/* One method, such as `hinge`. Each has a line in learners.def. */
struct learner_type {
    const char *name;
    const char *summary; /* one line */
    const char *manual;  /* paragraphs, separated by an empty line */
    const char *example; /* commands, one a line, that work in a new session */
    const char *script;  /* its source and that of all it calls, if a user wrote it */
    const struct option_spec *const *options;
    const struct option_rule *const *rules; /* when those options apply; NULL if all always do */
    enum task_support tasks;

    /* It runs other learners by `fit`. Any of those may be a curator, so with ACCESS_LOCAL it gets
     * setup->private too. It only hands those rows on, and charges for that. */
    bool has_parts;

    /* Returns how the learner may reach the private rows, under these settings. */
    enum access (*access)(const struct settings *settings);

    /* Writes the algorithm that the options choose. Until it calls list_when, its lines count as
     * running in every step of stage 0. */
    void (*list)(struct listing *out);

    /* Checks the options' values, opens every release, and leaves long work to the steps. */
    struct learner *(*create)(const struct learner_setup *setup, struct error *err);

    /* Returns the data on which to audit a curator. If it is NULL, an audit uses two private rows,
     * one public row and the model's score. */
    struct audit_plan (*audit_plan)(const struct settings *settings);

    /* Adds options under which an audit is sharp and quick, where the user gave none. May be
     * NULL. */
    bool (*audit_options)(struct settings *settings, enum task task, struct error *err);
};

/* n= and m= keep only the first so many private and public rows. The run cuts the data before the
 * learner sees any row. */
extern const struct option_spec option_n, option_m;

/* reveal= lets the user see the learner's secret variables, and forfeits the guarantee. Every
 * learner takes it, and learner_create applies it. */
extern const struct option_spec option_reveal;

/* Three ways to choose the starting weights: from= takes another run's, w= lists them, and angle=
 * starts at that angle to the true ones. The run puts the result in setup->start. */
extern const struct option_spec option_start_from, option_start_w, option_start_angle;

/* radius= is the R by which rows are brought into the unit ball: each x is divided by the larger of
 * R and its norm. learner_radius reads it. */
extern const struct option_spec option_radius;

/* gamma= is the margin that a learner assumes. It is the same quantity as a generator's gamma=,
 * which is its default, so one key of a sweep may set both. */
extern const struct option_spec option_assumed_gamma;

/* learner_access_local and learner_access_curator serve as the `access` of a learner whose options
 * do not change its access. */
enum access learner_access_local(const struct settings *settings);
enum access learner_access_curator(const struct settings *settings);

/* Returns a zeroed record that has the stages of `plan`. A `create` function begins with this, and
 * ends with learner_finish. */
struct learner *learner_new(const struct learner_plan *plan);

/* Returns `learner` if `ok`. Otherwise it destroys `learner`, which may be NULL, and returns
 * NULL. */
MUST_CHECK struct learner *learner_finish(struct learner *learner, bool ok);

/* Sets `*numbers` to `count` zeros, which are freed with `learner`. Fails for lack of memory, with
 * a message that calls them `what`. */
MUST_CHECK bool learner_numbers(struct learner *learner, double **numbers, size_t count,
                                const char *what, struct error *err);

/* Makes `model` a halfspace of `d` zero weights, which are freed with `learner`. Fails for lack of
 * memory. */
MUST_CHECK bool learner_halfspace(struct learner *learner, struct model *model, size_t d,
                                  struct error *err);

/* Gives `learner` a stage for each stage of `part`, a learner that runs inside it. The new stages
 * keep their names and lengths, but take their two functions from `how`. */
void learner_add_stages_of(struct learner *learner, const struct learner *part, struct stage how);

/* Makes the step in progress the last of its stage. Call it only once that step is sure to
 * succeed. */
void learner_end_stage(struct learner *learner);

/* Returns whether `learner` has finished a step of stage number `stage`, or has gone past it. */
bool learner_began(const struct learner *learner, size_t stage);

/* Returns the randomizer that mechanism= named when the run was first made, or by default privunit.
 * A replay therefore uses the same randomizer, even if its script has been redefined since. */
const struct randomizer_type *learner_mechanism(const struct learner_setup *setup);

/* Sets `*radius` to the clipping radius R, which is radius= or else the median norm of the public
 * rows. Without radius=, it fails if there are no public rows or their median norm is extreme. */
MUST_CHECK bool learner_radius(const struct learner_setup *setup, double *radius,
                               struct error *err);

/* Fails, saying what to do, unless the learner called `name` has at least `least` public rows. */
MUST_CHECK bool learner_need_public(const struct learner_setup *setup, const char *name,
                                    size_t least, struct error *err);

/* Returns a learner of this `type` that has taken no step yet. The caller destroys it with
 * learner_destroy. Fails if the labels are of the wrong kind, if an option was given that does not
 * apply, or if the type's own `create` fails. */
MUST_CHECK struct learner *learner_create(const struct learner_type *type,
                                          const struct learner_setup *setup, struct error *err);

/* Takes the next step of `learner`, which must not be done. A step that fails changes nothing. */
MUST_CHECK bool learner_step(struct learner *learner, struct error *err);

/* Adds a sentence or two about the last step of `learner` to `out`. */
void learner_describe(const struct learner *learner, struct text *out);

/* Returns whether `learner` has finished its last stage. */
bool learner_done(const struct learner *learner);

/* Returns the most steps that `learner` takes in all. The number falls if a stage ends early. */
size_t learner_planned_steps(const struct learner *learner);

/* Lowers `*crowd` as the `foresee_crowd` of the learner's plan does, if the plan has one. */
MUST_CHECK bool learner_foresee_crowd(const struct learner *learner, size_t *crowd,
                                      struct error *err);

/* Frees `learner`, which may be NULL. */
void learner_destroy(struct learner *learner);

/* Counts or saves the state of `learner`, or loads a state into a learner that has taken no step,
 * as `state` says. Returns false if the learner cannot keep its state at this point. */
bool learner_keep(struct learner *learner, struct kept_state *state);

/* Returns the listing of the method `type` under `settings`. The caller frees it with listing_free.
 * If `learner` is not NULL, the lines of its last and next steps are marked. */
struct listing learner_listing(const struct learner_type *type, const struct settings *settings,
                               enum task task, const struct learner *learner);

/* Adds the named values of `learner`, which may be NULL, to `out`. */
void learner_publish(const struct learner *learner, struct named_values *out);

/* learner_value returns the value called `name`, and learner_value_for the first value that has
 * `use`. They look only at values that the learner keeps, and not at workings. They return {0} if
 * there is no such value, or if `learner` is NULL. The result lasts until the learner's next
 * step. */
struct named_value learner_value(const struct learner *learner, const char *name);
struct named_value learner_value_for(const struct learner *learner, enum value_use use);

#endif
