/* Putting a library's randomizers, learners and generators beside the built-in ones. */
#include "lang/scripted/roster.h"

#include "base/confine.h"
#include "base/memory.h"
#include "data/generate.h"
#include "lang/scripted/scripted_generator.h"
#include "lang/scripted/scripted_learner.h"
#include "lang/scripted/scripted_randomizer.h"
#include "learn/public/inner.h"
#include "learn/registry.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)MOST_SCRIPTED <= (int)MOST_SCRIPTED_GENERATORS, "one limit serves every list");

/* The type record of one routine. Only one of the pointers to a record is set. */
struct roster_entry {
    struct scripted_randomizer *randomizer;
    struct scripted_learner *learner;
    struct scripted_generator *generator;
    const struct sources *sources; /* those of the record */
};

/* Whether the built-in method, randomizer or generator `name` keeps that name from users. Those
 * listed here do, since defaults, lessons and saved models mean them by it. The list must never
 * grow: a script may already define any other name, so its definition hides a built-in one that
 * comes later. But a sheet that is being graded hides nothing, since the teacher's check may use
 * the built-in one. */
static bool is_reserved(const char *name)
{
    static const char *const names[] = {
        "baseline",   "cover",     "erm",       "ftpl",   "ftrl",      "hinge",
        "leasthinge", "lhmn",      "logistic",  "margin", "massart",   "moment",
        "pate",       "ranklogit", "selftrain", "sgd",    "spectral",  "stwn",
        "privunit",   "laplace",   "gauss",     "rr",     "gaussian",  "interval",
        "linear",     "lopsided",  "mixture",   "sphere", "threshold", "union"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return confined();
}

/* What the built-in thing is called that `definition` would hide, or NULL if there is none. Methods
 * and randomizers share their names, and generators have names of their own. */
static const char *hidden_by(const struct definition *definition)
{
    struct error unknown;
    if (definition->kind == ROUTINE_GENERATOR) {
        const struct generator *generator = generator_find(definition->name, &unknown);
        return generator && !generator->script ? "generator" : NULL;
    }
    const struct learner_type *learner = learner_find(definition->name, &unknown);
    const struct randomizer_type *randomizer = randomizer_find(definition->name);
    if (learner && !learner->script) {
        return "method";
    }
    return randomizer && !randomizer->script ? "randomizer" : NULL;
}

bool roster_admits(const struct library *library, const struct routine *routine, struct span *fault,
                   struct error *err)
{
    const struct definition *definition = routine->definition;
    if (definition->kind == ROUTINE_FUNCTION) {
        return true;
    }
    *fault = definition->name_span;
    const char *hidden = hidden_by(definition);
    if (hidden && is_reserved(definition->name)) {
        return error_set(err, "%s is a built-in %s; give yours another name, such as my_%s",
                         definition->name, hidden, definition->name);
    }
    size_t alike = 0;
    for (size_t i = 0; library && i < library->count; i++) {
        const struct definition *other = library->routines[i]->definition;
        alike += other->kind == definition->kind && strcmp(other->name, definition->name) != 0;
    }
    if (alike >= MOST_SCRIPTED) {
        return error_set(
            err, "there are too many %ss of your own: the limit is %d; 'delete NAME' forgets one",
            routine_words[definition->kind], MOST_SCRIPTED);
    }
    const struct option_spec *const *common =
        definition->kind == ROUTINE_LEARNER ? scripted_learner_options : scripted_generator_sizes;
    for (size_t i = 0; routine_takes_options(definition->kind) && i < definition->parameter_count;
         i++) {
        const struct parameter *parameter = &definition->parameters[i];
        if (option_find(common, parameter->name)) {
            *fault = parameter->span;
            return error_set(err, "every %s takes %s= already; give this parameter another name",
                             routine_words[definition->kind], parameter->name);
        }
    }
    return true;
}

static void add_entry(struct roster *roster, struct roster_entry entry)
{
    roster->entries = xgrow(roster->entries, roster->count, sizeof entry);
    roster->entries[roster->count++] = entry;
}

/* The record for `routine`. An old record is used again if it was made from the very same routines,
 * since it does what a new one would. It then moves to the end. So the records of the last update
 * and of this one are always among the last RECENT, and the older ones need no search. */
static struct roster_entry entry_for(struct roster *roster, struct library *library,
                                     const struct routine *routine)
{
    enum { RECENT = 2 * (ROUTINE_KINDS - 1) * MOST_SCRIPTED };
    struct sources now = sources_of(library, routine);
    const size_t oldest = roster->count - size_min(roster->count, RECENT);
    for (size_t i = roster->count; i-- > oldest;) {
        const struct roster_entry entry = roster->entries[i];
        const struct sources *then = entry.sources;
        if (then->count == now.count &&
            memcmp(then->routines, now.routines, now.count * sizeof routine) == 0) {
            sources_free(&now);
            memmove(&roster->entries[i], &roster->entries[i + 1],
                    (roster->count - i - 1) * sizeof entry);
            roster->entries[roster->count - 1] = entry;
            return entry;
        }
    }
    sources_free(&now);
    struct roster_entry entry = {0};
    if (routine->definition->kind == ROUTINE_LEARNER) {
        entry.learner = scripted_learner_new(library, routine);
        entry.sources = &entry.learner->sources;
    } else if (routine->definition->kind == ROUTINE_GENERATOR) {
        entry.generator = scripted_generator_new(library, routine);
        entry.sources = &entry.generator->sources;
    } else {
        entry.randomizer = scripted_randomizer_new(library, routine);
        entry.sources = &entry.randomizer->sources;
    }
    add_entry(roster, entry);
    return entry;
}

/* Whether `library` fills the list of generators, and so leaves no room for a guest. */
static bool defines_most_generators(const struct library *library)
{
    size_t count = 0;
    for (size_t i = 0; library && i < library->count; i++) {
        count += library->routines[i]->definition->kind == ROUTINE_GENERATOR;
    }
    return count >= MOST_SCRIPTED_GENERATORS;
}

void roster_update(struct roster *roster, struct library *library)
{
    randomizers_forget_scripted();
    learners_forget_scripted();
    bases_forget_scripted();
    shelf_update(&roster->functions, library);
    generators_forget_scripted();
    if (roster->guest && !defines_most_generators(library)) {
        generators_add(roster->guest);
    }
    size_t counts[ROUTINE_KINDS] = {0};
    for (size_t i = library ? library->count : 0; i-- > 0;) {
        const enum routine_kind kind = library->routines[i]->definition->kind;
        if (kind != ROUTINE_FUNCTION && counts[kind] < MOST_SCRIPTED) {
            counts[kind]++;
            const struct roster_entry entry = entry_for(roster, library, library->routines[i]);
            if (entry.generator) {
                generators_add(&entry.generator->type);
                continue;
            }
            learners_hide(library->routines[i]->definition->name);
            randomizers_hide(library->routines[i]->definition->name);
            if (entry.learner) {
                learners_add(&entry.learner->type);
                bases_add(&entry.learner->type);
            } else {
                randomizers_add(&entry.randomizer->type);
            }
        }
    }
}

void roster_adopt(struct roster *roster, struct roster *other)
{
    for (size_t i = 0; i < other->count; i++) {
        add_entry(roster, other->entries[i]);
    }
    free(other->entries);
    other->entries = NULL;
    other->count = 0;
    shelf_adopt(&roster->functions, &other->functions);
}

void roster_free(struct roster *roster)
{
    roster->guest = NULL;
    roster_update(roster, NULL);
    for (size_t i = 0; i < roster->count; i++) {
        scripted_randomizer_free(roster->entries[i].randomizer);
        scripted_generator_release(roster->entries[i].generator);
        scripted_learner_free(roster->entries[i].learner);
    }
    free(roster->entries);
    shelf_free(&roster->functions);
}
