/* A part is the learner that one call of `fit` runs inside a scripted learner.
 *
 * A part is handed the next users and no others, and it writes its charges in a ledger of its own.
 * So the scripted learner can check what the part would spend before any of those users speaks. */
#ifndef NLDP_LANG_SCRIPTED_PART_H
#define NLDP_LANG_SCRIPTED_PART_H

#include "lang/machine/machine.h"
#include "lang/scripted/sources.h"
#include "learn/learner.h"
#include "privacy/population.h"

/* All that a scripted learner has, and can share out among its parts. */
struct part_host {
    const struct sources *sources; /* the definitions that the run started with */
    struct learner_setup setup;    /* its `private` has no rows unless the host was given them */
    struct release *release;       /* of all the users; NULL under trust=central */
};

/* One call of `fit`. It is reference-counted, on one thread. */
struct learner_part {
    size_t references;
    const struct instruction *call;
    const struct learner_type *type;
    const char *name;   /* the method's, which lasts as long as the host */
    struct users users; /* numbered within the host's */
    struct settings settings;

    /* These are NULL until part_start, and a part without users has no population. */
    struct learner *learner;
    struct ledger *ledger;
    struct population *population;

    /* The type records of the user's own definitions that the call names, or NULL. */
    struct scripted_learner *own_method, *own_base;
    struct scripted_randomizer *own_mechanism;
    struct scripted_loss *own_loss;
};

/* Reads the `fit` at which `machine` waits, after `heard` users have spoken. The caller releases
 * the part. A failure sets `*by_numbers` if its cause is the value of a number, which might be
 * different after other answers. */
MUST_CHECK struct learner_part *part_read_call(const struct part_host *host,
                                               const struct machine *machine, size_t heard,
                                               bool *by_numbers, struct error *err);

/* Creates the part's learner, which takes no step yet. `number` tells its noise from that of the
 * host's other parts. Under `reveal` its secrets may be shown. */
MUST_CHECK bool part_start(struct learner_part *part, const struct part_host *host, size_t number,
                           bool reveal, struct error *err);

/* What a started part spends of each of its users. */
struct spend part_spend(const struct learner_part *part);

/* Sets `*crowd` to the fewest users that a started part hears at once. Fails if a shuffler cannot
 * carry its messages. */
MUST_CHECK bool part_crowd(const struct learner_part *part, size_t *crowd, struct error *err);

/* Fails if the model of a started part is not, or will not be, a single vector of weights. */
MUST_CHECK bool part_check_model(const struct learner_part *part, struct error *err);

/* Writes to `w` the weights of the part's present model, in the units of x. Returns false if the
 * part has no model yet, or one that is not a single vector of weights. */
bool part_weights(const struct learner_part *part, enum task task, double *w);

/* Takes another reference to `part`, and returns it. */
struct learner_part *part_retain(struct learner_part *part);

/* Gives up a reference to `part`, which may be NULL. */
void part_release(struct learner_part *part);

#endif
