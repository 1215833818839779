/* The list of learners, and finding one by name. */
#include "learn/registry.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>

static const struct learner_type *const built_in[] = {
#define LEARNER(name) &learner_##name,
#include "learn/learners.def"
#undef LEARNER
};

enum { BUILT_IN = COUNT_OF(built_in) };

const struct learner_type *learners[BUILT_IN + MOST_SCRIPTED + 1] = {
#define LEARNER(name) &learner_##name,
#include "learn/learners.def"
#undef LEARNER
    NULL,
};

void learners_add(const struct learner_type *type)
{
    size_t count = 0;
    while (learners[count]) {
        count++;
    }
    learners[count] = type;
}

void learners_hide(const char *name)
{
    bool found = false;
    for (size_t i = 0; learners[i]; i++) {
        found = found || strcmp(learners[i]->name, name) == 0;
        if (found) {
            learners[i] = learners[i + 1];
        }
    }
}

void learners_forget_scripted(void)
{
    for (size_t i = 0; i < COUNT_OF(learners); i++) {
        learners[i] = i < BUILT_IN ? built_in[i] : NULL;
    }
}

const struct learner_type *learner_built_in(const char *name)
{
    for (size_t i = 0; i < BUILT_IN; i++) {
        if (strcmp(built_in[i]->name, name) == 0) {
            return built_in[i];
        }
    }
    return NULL;
}

bool learner_precedence(const char *name, size_t *place)
{
    /* The other learners come after these, in the order of `learners`. */
    static const struct learner_type *const foremost[] = {
        &learner_moment,   &learner_hinge,     &learner_spectral,
        &learner_massart,  &learner_selftrain, &learner_logistic,
        &learner_baseline, &learner_ranklogit, &learner_margin};
    size_t next = COUNT_OF(foremost);
    for (size_t i = 0; learners[i]; i++) {
        size_t own = 0;
        while (own < COUNT_OF(foremost) && foremost[own] != learners[i]) {
            own++;
        }
        if (own < COUNT_OF(foremost)) {
            *place = own;
        } else {
            *place = next++;
        }
        if (strcmp(name, learners[i]->name) == 0) {
            return true;
        }
    }
    return false;
}

const struct learner_type *learner_find(const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; learners[i]; i++) {
        if (suggestion_offer(&suggestion, learners[i]->name)) {
            return learners[i];
        }
    }
    error_set(err, "there is no method '%.80s'", name);
    suggestion_or_list(&suggestion, "; the methods are ", suggestion.count, err);
    return NULL;
}
