/* Handing a part its users, and finding out what it spends. */
#include "lang/scripted/part.h"

#include "base/memory.h"
#include "lang/scripted/scripted_learner.h"
#include "lang/scripted/scripted_loss.h"
#include "lang/scripted/scripted_randomizer.h"
#include "learn/local/moment.h"
#include "numeric/vector.h"
#include "privacy/shuffler.h"

#include <stdlib.h>

enum { DEEPEST_PART = 8 };

/* Gives `setup` the public rows that m= leaves, and the first guess of w=. */
static bool give_public(const struct learner_part *part, struct learner_setup *setup,
                        struct error *err)
{
    const size_t m = settings_count_or(&part->settings, &option_m, setup->public.count);
    if (m > setup->public.count) {
        return error_set(err, "m=%zu is more than the %s public row%s of this run", m,
                         format_count(setup->public.count).text, plural(setup->public.count));
    }
    setup->public.count = m;
    const struct setting *w = settings_find(&part->settings, option_start_w.name);
    if (w && w->spec == &option_start_w) {
        if (w->count != setup->d) {
            return error_set(err, "w= has %zu number%s, and this data %zu feature%s", w->count,
                             plural(w->count), setup->d, plural(setup->d));
        }
        setup->start = w->numbers;
    }
    return true;
}

/* Gives `setup` the part's users and nobody else: as a population to ask, or as rows for a curator.
 * After a shuffle nobody may have the rows, whose order would not be that of the messages. */
static bool give_users(struct learner_part *part, const struct part_host *host,
                       struct learner_setup *setup, struct error *err)
{
    const enum access access = part->type->access(&part->settings);
    const bool shuffled = host->release && release_crowd(host->release) > 0;
    struct rows rows = {0};
    if (host->setup.private.count > 0 && !shuffled) {
        rows = rows_slice(&host->setup.private, part->users.first, part->users.count);
    }
    setup->users = (struct users){0, part->users.count};
    if (access == ACCESS_CURATOR && rows.count == 0) {
        return error_set(err,
                         "%s needs a curator, and here the users only send messages; give the "
                         "run trust=central",
                         part->name);
    }
    if (access == ACCESS_CURATOR || part->type->has_parts) {
        setup->private = rows;
        setup->ledger = access == ACCESS_CURATOR ? part->ledger : NULL;
    }
    if (access == ACCESS_LOCAL) {
        part->population = host->release
                               ? population_branch(host->release, part->users, part->ledger, err)
                               : population_new(&rows, part->ledger);
        setup->population = part->population;
        return part->population != NULL;
    }
    return true;
}

/* The randomizer of the part's users: the one that the call names, or else the run's. */
static const struct randomizer_type *mechanism_of(const struct learner_part *part,
                                                  const struct part_host *host)
{
    if (part->own_mechanism) {
        return &part->own_mechanism->type;
    }
    const char *name = settings_word(&part->settings, &moment_option_mechanism);
    const bool is_the_runs = name && strcmp(name, host->setup.mechanism->name) == 0;
    return is_the_runs ? host->setup.mechanism : NULL;
}

bool part_start(struct learner_part *part, const struct part_host *host, size_t number, bool reveal,
                struct error *err)
{
    if (host->setup.depth == DEEPEST_PART) {
        return error_set(err, "parts are nested too deeply: the limit is %d", DEEPEST_PART);
    }
    struct learner_setup setup = {
        .settings = &part->settings,
        .key = random_key_derive(&host->setup.key, "part", number),
        .task = host->setup.task,
        .d = host->setup.d,
        .public = host->setup.public,
        .mechanism = mechanism_of(part, host),
        .gamma = host->setup.gamma,
        .depth = host->setup.depth + 1,
    };
    part->ledger = ledger_new();
    if ((reveal && !settings_put_word(&part->settings, &option_reveal, "yes", err)) ||
        !give_public(part, &setup, err) || !give_users(part, host, &setup, err)) {
        return false;
    }
    part->learner = learner_create(part->type, &setup, err);
    if (part->learner && setup.ledger && part->ledger->count == 0) {
        ledger_forfeit(part->ledger, part->name, setup.users, "it reads the private rows directly");
    }
    return part->learner != NULL;
}

struct spend part_spend(const struct learner_part *part)
{
    return ledger_total(part->ledger, TRUST_NONE);
}

bool part_crowd(const struct learner_part *part, size_t *crowd, struct error *err)
{
    *crowd = SIZE_MAX;
    if (part->users.count == 0) {
        return true;
    }
    if (!part->population) {
        return error_set(err, "%s needs a curator, and trust=shuffle has none", part->name);
    }
    return shuffler_smallest_crowd(part->population, crowd, err);
}

bool part_check_model(const struct learner_part *part, struct error *err)
{
    const struct learner *learner = part->learner;
    const struct model_type *kind = learner->model ? learner->model->type : learner->model_to_come;
    if (kind && kind->vectors != VECTORS_ONE) {
        return error_set(err, "fit returns weights, and this model of %s has none: its kind is %s",
                         part->name, kind->name);
    }
    return true;
}

bool part_weights(const struct learner_part *part, enum task task, double *w)
{
    const struct model *model = part->learner->model;
    if (!model_is_one_vector(model)) {
        return false;
    }

    /* A linear model divides each row within its radius by that radius. */
    const bool divides = task == TASK_REGRESS && model->radius > 0;
    vector_scale(w, divides ? 1 / model->radius : 1, model->w, model->d);
    return true;
}

struct learner_part *part_retain(struct learner_part *part)
{
    part->references++;
    return part;
}

void part_release(struct learner_part *part)
{
    if (!part || --part->references > 0) {
        return;
    }
    learner_destroy(part->learner);
    population_free(part->population);
    ledger_release(part->ledger);
    settings_free(&part->settings);
    scripted_learner_free(part->own_method);
    scripted_learner_free(part->own_base);
    scripted_randomizer_free(part->own_mechanism);
    scripted_loss_free(part->own_loss);
    free(part);
}
