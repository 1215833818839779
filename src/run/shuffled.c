/* Creating a local learner twice: once to find out its crowds, and once at the ε₀ that they
 * allow. */
#include "run/shuffled.h"

#include "learn/trust.h"
#include "privacy/shuffler.h"

/* Sets `crowd` to the smallest crowd that the learner would ask, by creating it on a scratch
 * population. No message is read, so this costs no privacy. */
static bool rehearse(const struct learner_type *type, struct learner_setup setup,
                     const struct rows *private, size_t *crowd, struct error *err)
{
    struct ledger *scratch = ledger_new();
    setup.population = population_new(private, scratch);
    struct learner *learner = learner_create(type, &setup, err);
    bool ok = false;
    if (learner) {
        ok = shuffler_smallest_crowd(setup.population, crowd, err);
    }
    if (ok) {
        ok = learner_foresee_crowd(learner, crowd, err);
    }
    learner_destroy(learner);
    population_free(setup.population);
    ledger_release(scratch);
    return ok;
}

struct learner *shuffled_create(const struct learner_type *type, struct learner_setup setup,
                                const struct rows *private, const struct random_key *secret,
                                struct settings *local, struct error *err)
{
    const struct settings *asked = setup.settings;
    settings_merge(local, asked);
    settings_remove(local, option_trust.name);
    settings_remove(local, option_delta.name);
    setup.settings = local;
    size_t crowd;
    if (!rehearse(type, setup, private, &crowd, err)) {
        return NULL;
    }
    const struct shuffler shuffler = shuffler_for(crowd, asked);
    if (!settings_put_number(local, &option_eps, shuffler.eps0, err)) {
        return NULL;
    }
    struct learner *learner = learner_create(type, &setup, err);
    if (!learner) {
        return NULL;
    }
    if (!shuffler_apply(&shuffler, setup.population, secret, err)) {
        learner_destroy(learner);
        return NULL;
    }
    return learner;
}
