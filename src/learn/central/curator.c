/* Counting a curator's oracle calls, charging its release and keeping its secret. */
#include "learn/central/curator.h"

#include "base/memory.h"
#include "data/models/tree.h"

#include <stdlib.h>

struct curator *curator_new(const char *name, const struct learner_plan *plan,
                            const struct learner_setup *setup, const struct class_type *type,
                            size_t usual_m, struct error *err)
{
    struct hypothesis_class class;
    struct loss loss;
    if (!class_read(setup, type, &class, &loss, err)) {
        return NULL;
    }
    struct curator *curator = (struct curator *)learner_new(plan);
    *curator = (struct curator){
        .base = curator->base,
        .name = name,
        .class = class,
        .private = setup->private,
        .public = setup->public,
        .key = setup->key,
        .users = setup->users,
        .ledger = setup->ledger,
        .forfeited = settings_yes(setup->settings, &option_reveal),
    };
    if (!settings_has(setup->settings, &option_m)) {
        curator->public.count = size_min(usual_m, setup->public.count);
    }
    curator->base.loss = loss;
    curator->base.model_to_come = class_model_type(&class);
    curator->base.public_used = curator->public.count;
    return curator;
}

void curator_charge(struct curator *curator, const char *what, struct guarantee guarantee)
{
    if (class_is_heuristic(&curator->class)) {
        if (!curator->forfeited) {
            curator->base.if_exact = guarantee;
        }
        char *reason = text_format("%s is a heuristic, and the proof needs the true minimum",
                                   curator->class.chosen_oracle ? "oracle=sgd" : "the oracle");
        curator_forfeit(curator, reason);
        free(reason);
    } else if (!curator->forfeited) {
        guarantee.claimed = curator->class.outside.solver != NULL;
        ledger_charge(curator->ledger, what, curator->users, guarantee);
    }
}

void curator_forfeit(struct curator *curator, const char *reason)
{
    if (!curator->forfeited) {
        curator->forfeited = true;
        ledger_forfeit(curator->ledger, curator->name, curator->users, reason);
    }
}

bool curator_call(struct curator *curator, const struct oracle_rows *rows,
                  const struct oracle_query *query, struct oracle_answer *answer, struct error *err)
{
    if (!oracle_call(&curator->class, rows, query, answer, err)) {
        return false;
    }
    curator->calls++;
    if (answer == &curator->result) {
        curator->base.model = &answer->model;
    }
    return true;
}

/* A tree is too long for a sentence, and a run's summary prints it in the file's own words. */
static void describe_briefly(const struct model *model, struct text *out)
{
    if (model->type == &model_tree) {
        const size_t leaves = tree_leaves(model, 0);
        text_printf(out, "a tree with %zu %s", leaves, leaves == 1 ? "leaf" : "leaves");
    } else {
        model_describe(model, NULL, out);
    }
}

void curator_describe_secret(const struct curator *curator, struct text *out)
{
    if (curator->base.reveal) {
        text_add(out, " Its answer is revealed (");
        model_describe(&curator->secret.model, NULL, out);
        text_add(out, ").");
    } else {
        text_add(out, " Its answer stays secret.");
    }
    if (class_is_heuristic(&curator->class)) {
        text_add(out, " It may not be the true minimum, so the run has no guarantee.");
    }
}

void curator_describe_result(const struct curator *curator, struct text *out)
{
    text_add(out, " That is the result (");
    describe_briefly(&curator->result.model, out);
    text_add(out, ").");
}

void curator_publish(const struct learner *learner, struct named_values *out)
{
    const struct curator *curator = (const struct curator *)learner;
    if (curator->class.type->vc) {
        publish_number(out, BY_ALL, "vc", (double)class_vc(&curator->class),
                       "the VC dimension of the class");
    }
    if (curator->public.count > 0) {
        publish_number(out, BY_ALL, "m", (double)curator->public.count, "public rows in use");
        publish_uses(out, "m", USE_ROW_COUNT);
    }
    publish_number(out, BY_ALL, "calls", (double)curator->calls, "oracle calls");
    publish_uses(out, "calls", USE_TALLY);
    if (curator->has_secret) {
        publish_model(out, ONLY_CURATOR, "first", &curator->secret.model, "first answer");
        publish_uses(out, "first", USE_BOUNDARY);
    }
    publish_model(out, BY_ALL, "h", learner->model, "the result");
}

void curator_release(struct learner *learner)
{
    model_free(&((struct curator *)learner)->secret.model);
    model_free(&((struct curator *)learner)->result.model);
}
