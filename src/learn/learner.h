/* The learner interface. A learner is a state machine, and its caller owns the loop.
 *
 * Each learner's record starts with a `struct learner`. What it may see is in its setup: never the
 * test rows, the true rule or the labels of public rows. */
#ifndef NLDP_LEARN_LEARNER_H
#define NLDP_LEARN_LEARNER_H

#include "base/settings.h"
#include "data/loss.h"
#include "learn/kept_state.h"
#include "learn/listing.h"
#include "learn/named_values.h"
#include "privacy/accounting/ledger.h"
#include "privacy/message.h"

struct population;

enum access {
    ACCESS_PUBLIC,  /* no private rows at all */
    ACCESS_LOCAL,   /* randomized reports, through a population */
    ACCESS_CURATOR, /* the rows themselves */
};

/* All of it outlives the learner, but for the setup record itself. */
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

    const struct randomizer_type *mechanism; /* for learner_mechanism; may be NULL */
    const double *start;                     /* the weights to start from, or NULL */
    double gamma;                            /* the margin that the generator promises, or 0 */
    bool lenient; /* ignore an option that the other options leave unused, as sweeps do */
};

struct learner;

/* One part of an algorithm. */
struct stage {
    const char *name;

    /* A long step polls the cancel flag. One that fails changes nothing, and can be tried again. */
    bool (*step)(struct learner *learner, struct error *err);

    /* A sentence or two on the last step, starting in lower case. Of the private rows it may quote
     * the number, and what the guarantee covers. */
    void (*describe)(const struct learner *learner, struct text *out);

    size_t steps; /* at most; 0 in a plan means 1 */
};

enum { LEARNER_MAX_STAGES = 6, LEARNER_MAX_BLOCKS = 12 };

/* An algorithm: its stages, in order. A learner's options may choose among several. */
struct learner_plan {
    size_t size; /* of its record */
    struct stage stages[LEARNER_MAX_STAGES];

    /* The variables that the listing names, as the last step left them. */
    void (*publish)(const struct learner *learner, struct named_values *out);

    /* May be NULL. Names all that its steps have changed, so that `back` need not replay a long
     * stage from the start. False in a stage where it cannot. */
    bool (*keep)(struct learner *learner, struct kept_state *state);

    /* Frees what learner_numbers did not give. May be NULL. */
    void (*release)(struct learner *learner);

    /* For a release in rounds that are not planned: lowers `crowd` to the fewest users that it
     * expects to ask at once. It reads no message. May be NULL. */
    bool (*foresee_crowd)(const struct learner *learner, size_t *crowd, struct error *err);
};

enum row_terms {
    TERMS_YX,     /* y·clip(x) */
    TERMS_SLOPES, /* x times the downhill slope of the logistic or squared loss, at the model */
};

/* A sum over the private rows that a finished learner gives away, for `attack` to take apart. But
 * for noise, the rows' terms add up to factor·total. */
struct row_sum {
    enum row_terms terms;
    const double *total; /* NULL where none is known */
    double factor;
    double radius; /* of the clip */
};

struct learner {
    const struct learner_plan *plan;
    struct stage stages[LEARNER_MAX_STAGES];
    size_t stage_count;

    /* The learner sets these, and keeps them current. */
    size_t public_stage; /* the model on entering this stage is the weak one; 0 for no such stage */
    const struct model *model; /* so far, or NULL while there is none that may be shown */
    struct loss loss;          /* what the private stage minimises */
    size_t public_used;        /* it has read this many public rows, from the first */
    struct row_sum sum;

    /* Kept by learner.c. */
    bool reveal;                  /* its secrets may be shown, and it has no guarantee */
    size_t stage, step;           /* what comes next, each from 0 */
    size_t last_stage, last_step; /* what was just done */
    double *blocks[LEARNER_MAX_BLOCKS];
    size_t block_count;
};

/* The tiny data on which an audit can best tell two neighbours apart by a curator's model. */
struct audit_plan {
    size_t n, m;
    bool by_labels; /* the model is one of a finite class, and has no useful score */
};

enum task_support { TAKES_CLASSES, TAKES_REAL_VALUES, TAKES_BOTH };

struct learner_type {
    const char *name;
    const char *summary; /* one line */
    const char *manual;  /* paragraphs, separated by an empty line */
    const char *example; /* commands, one a line, that work in a new session */
    const char *script;  /* its source and that of all it calls, if a user wrote it */
    const struct option_spec *const *options;
    enum task_support tasks;

    enum access (*access)(const struct settings *settings);

    /* Writes the algorithm that the options choose. Its lines start in every step of stage 0. */
    void (*list)(struct listing *out);

    /* Checks the options, opens every release, and leaves long work to the steps. */
    struct learner *(*create)(const struct learner_setup *setup, struct error *err);

    /* May be NULL, for two private rows, one public row and the model's score. */
    struct audit_plan (*audit_plan)(const struct settings *settings);

    /* May be NULL. Adds options, where the user gave none, under which an audit is sharp and quick.
     */
    bool (*audit_options)(struct settings *settings, enum task task, struct error *err);
};

/* n= and m=, which the run applies before the learner sees any row. */
extern const struct option_spec option_n, option_m;

/* reveal=, which every learner takes, and learner_create applies. */
extern const struct option_spec option_reveal;

/* from=, w= and angle=, from which the run works out setup->start. */
extern const struct option_spec option_start_from, option_start_w, option_start_angle;

/* radius=, for learner_radius. */
extern const struct option_spec option_radius;

/* The `access` of learners whose options do not change it. */
enum access learner_access_local(const struct settings *settings);
enum access learner_access_curator(const struct settings *settings);

/* `create` begins with a zeroed record that has the plan's stages. It ends with learner_finish,
 * which gives the learner if `ok`, and otherwise destroys it and gives NULL. */
struct learner *learner_new(const struct learner_plan *plan);
MUST_CHECK struct learner *learner_finish(struct learner *learner, bool ok);

/* Zeroed numbers, and a halfspace of zero weights, which last as long as the learner. */
MUST_CHECK bool learner_numbers(struct learner *learner, double **numbers, size_t count,
                                const char *what, struct error *err);
MUST_CHECK bool learner_halfspace(struct learner *learner, struct model *model, size_t d,
                                  struct error *err);

/* Adds the stages of a learner inside this one, to be run and described as `how` says. */
void learner_add_stages_of(struct learner *learner, const struct learner *part, struct stage how);

/* For a step that succeeds, and is to be the last of its stage. */
void learner_end_stage(struct learner *learner);

/* Whether it has taken a step of this stage. */
bool learner_began(const struct learner *learner, size_t stage);

/* The randomizer that mechanism= named when the run was first made; by default privunit. */
const struct randomizer_type *learner_mechanism(const struct learner_setup *setup);

/* The clipping radius R: radius=, else the median norm of the public rows. */
MUST_CHECK bool learner_radius(const struct learner_setup *setup, double *radius,
                               struct error *err);

/* Fails, saying what to do, unless the learner `name` has at least so many public rows. */
MUST_CHECK bool learner_need_public(const struct learner_setup *setup, const char *name,
                                    size_t least, struct error *err);

/* Fails if `option` was given, as it has no effect `because` ("with protocol=lean"). */
MUST_CHECK bool learner_refuse_unused(const struct learner_setup *setup,
                                      const struct option_spec *option, const char *because,
                                      struct error *err);

/* For whoever owns the loop. */
MUST_CHECK struct learner *learner_create(const struct learner_type *type,
                                          const struct learner_setup *setup, struct error *err);
MUST_CHECK bool learner_step(struct learner *learner, struct error *err);
void learner_describe(const struct learner *learner, struct text *out);
bool learner_done(const struct learner *learner);
size_t learner_planned_steps(const struct learner *learner);
void learner_destroy(struct learner *learner); /* accepts NULL */

/* Counts or saves its state, or loads one into a learner that has taken no step. False if it has
 * none that can be kept just now. */
bool learner_keep(struct learner *learner, struct kept_state *state);

/* The listing of a method, for listing_free. `learner` marks its lines, and may be NULL. */
struct listing learner_listing(const struct learner_type *type, const struct settings *settings,
                               enum task task, const struct learner *learner);

/* Adds the learner's values to `out`. */
void learner_publish(const struct learner *learner, struct named_values *out);

/* The first value of that name, or with that use, among those that need no workings; {0} if there
 * is none, or no learner. */
struct named_value learner_value(const struct learner *learner, const char *name);
struct named_value learner_value_for(const struct learner *learner, enum value_use use);

#endif
