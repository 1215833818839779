/* Setting up an experiment: its methods, its data, and where each key goes. */
#include "study/sweep/experiment.h"

#include "base/memory.h"
#include "data/generate.h"
#include "data/split.h"
#include "learn/registry.h"

#include <stdlib.h>
#include <string.h>

static const char generator_prefix[] = "data.", learner_prefix[] = "method.";

bool experiment_init(struct experiment *experiment, const char *const *names, size_t learner_count,
                     struct dataset *data, const struct random_key *key, struct error *err)
{
    *experiment = (struct experiment){
        .key = *key, .sources = xcalloc(1, sizeof *experiment->sources), .source_count = 1};
    experiment->sources[0].data = dataset_retain(data);
    if (!grid_add_words(&experiment->grid, KEY_METHOD, names, learner_count, err)) {
        return false;
    }
    experiment->learners = xcalloc(learner_count, sizeof *experiment->learners);
    for (size_t i = 0; i < learner_count; i++) {
        experiment->learners[i] = learner_find(names[i], err);
        if (!experiment->learners[i]) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (experiment->learners[j] == experiment->learners[i]) {
                return error_set(err, "%s is named twice", names[i]);
            }
        }
    }
    return true;
}

static void release_sources(struct experiment *experiment)
{
    for (; experiment->source_count > 0; experiment->source_count--) {
        dataset_release(experiment->sources[experiment->source_count - 1].data);
    }
    free(experiment->sources);
    experiment->sources = NULL;
}

void experiment_free(struct experiment *experiment)
{
    grid_free(&experiment->grid);
    release_sources(experiment);
    free(experiment->learners);
    experiment->learners = NULL;
}

bool experiment_add_data(struct experiment *experiment, const char *const *names,
                         struct dataset *const *data, size_t count, struct error *err)
{
    release_sources(experiment);
    experiment->sources = xcalloc(count, sizeof *experiment->sources);
    for (size_t i = 0; i < count; i++) {
        experiment->sources[experiment->source_count++] =
            (struct data_source){dataset_retain(data[i]), .routes[1].picks_data = true};
        if (data[i]->task != data[0]->task) {
            return error_blame(err, "on",
                               "one of %s and %s has classes and the other real labels, so their "
                               "errors cannot share a table",
                               names[0], names[i]);
        }
        for (size_t j = 0; j < i; j++) {
            if (strcmp(names[i], names[j]) == 0) {
                return error_blame(err, "on", "%s is named twice", names[i]);
            }
        }
    }
    return grid_add_words(&experiment->grid, KEY_DATASET, names, count, err);
}

const struct option_spec *experiment_learner_option(const struct learner_type *type,
                                                    const char *key)
{
    const struct option_spec *spec = key ? option_find(type->options, key) : NULL;
    const bool fits = spec && spec->type != OPTION_OBJECT && spec->type != OPTION_NUMBERS;
    return fits && spec != &option_reveal ? spec : NULL; /* nobody inspects a trial */
}

static const struct option_spec *generator_option(const struct dataset *data, const char *key)
{
    return data->generator ? option_find(data->generator->options, key) : NULL;
}

struct route route_find(const struct dataset *data, const char *key)
{
    if (strncmp(key, generator_prefix, strlen(generator_prefix)) == 0) {
        key += strlen(generator_prefix);
        const bool resplits = data->origin && strcmp(key, split_option_public.name) == 0;
        return (struct route){.generator =
                                  resplits ? &split_option_public : generator_option(data, key)};
    }
    const bool learner_only = strncmp(key, learner_prefix, strlen(learner_prefix)) == 0;
    key += learner_only ? strlen(learner_prefix) : 0;
    const char *learner_key = strcmp(key, generator_option_public.name) == 0 ? option_m.name : key;
    const bool sizes_draw =
        strcmp(learner_key, option_n.name) == 0 || strcmp(learner_key, option_m.name) == 0;
    return (struct route){
        .learner_key = learner_key,
        .generator = learner_only && !sizes_draw ? NULL : generator_option(data, key),
        .sizes_draw = sizes_draw,
    };
}

bool route_put_value(struct settings *settings, const struct option_spec *spec,
                     const struct grid_axis *axis, size_t position, struct error *err)
{
    const bool wants_number = spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT;
    const bool is_matrix = axis->matrix.count > 0;
    if (wants_number == (axis->words != NULL) || is_matrix != (spec->type == OPTION_MATRIX)) {
        return error_blame(err, axis->name,
                           "%s= means different things to these methods; try them one at a time",
                           axis->name);
    }
    if (is_matrix) {
        settings_merge(settings, &axis->matrix);
        return true;
    }
    if (axis->words) {
        return settings_put_word(settings, spec, axis->words[position], err);
    }
    return settings_put_number(settings, spec, axis->numbers[position], err);
}

static bool has_choice(const struct option_spec *spec, const char *word)
{
    size_t index;
    struct error unknown;
    return spec && spec->type == OPTION_CHOICE && option_check_choice(spec, word, &index, &unknown);
}

bool experiment_meant_for_another(const struct experiment *experiment,
                                  const struct option_spec *spec, const struct grid_axis *axis,
                                  size_t position)
{
    if (!axis->words || spec->type != OPTION_CHOICE || has_choice(spec, axis->words[position])) {
        return false;
    }
    for (size_t i = 0; i < experiment->grid.axes[0].count; i++) {
        const struct option_spec *other =
            experiment_learner_option(experiment->learners[i], spec->name);
        if (has_choice(other, axis->words[position])) {
            return true;
        }
    }
    return false;
}

/* Fails unless the option `spec` allows every value of `axis` that is meant for it. Counts are
 * rounded in the axis too, so that the table shows what was used. */
static bool check_values(const struct experiment *experiment, struct grid_axis *axis,
                         const struct option_spec *spec, struct error *err)
{
    struct settings scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < axis->count; i++) {
        if (!experiment_meant_for_another(experiment, spec, axis, i)) {
            ok = route_put_value(&scratch, spec, axis, i, err);
        }
        if (ok && !axis->words) {
            axis->numbers[i] = settings_number(&scratch, spec);
        }
    }
    settings_free(&scratch);
    return ok;
}

/* Fails if `axis` asks for more rows than the loaded `data` has. If the split is swept too, the
 * number of rows varies, and each trial checks it instead. */
static bool check_rows(const struct grid *grid, const struct dataset *data,
                       const struct grid_axis *axis, const struct route *route, struct error *err)
{
    const bool private = route->sizes_draw && strcmp(route->learner_key, option_n.name) == 0;
    const size_t rows = data->parts[private ? PART_PRIVATE : PART_PUBLIC].count;
    size_t counts[PART_COUNT];
    for (size_t i = 0; i < axis->count; i++) {
        if (route->generator && !origin_recount(data->origin, axis->numbers[i], counts, err)) {
            return false;
        }
        if (route->sizes_draw && axis->numbers[i] > (double)rows &&
            !grid_find(grid, "data.public")) {
            return error_blame(err, axis->name, "%s=%s is more than the %s %s rows of %s%s",
                               axis->name, format_exact(axis->numbers[i]).text,
                               format_count(rows).text, private ? "private" : "public", data->title,
                               private ? "" : "; data.public= splits it anew");
        }
    }
    return true;
}

/* Returns a method whose option on `route` is another quantity than the generator's option on that
 * route, or NULL if there is no such method. A built-in generator's gamma is the margin that a
 * method assumes, but a script's gamma may be anything. */
static const struct learner_type *clashing_learner(const struct experiment *experiment,
                                                   const struct dataset *data,
                                                   const struct route *route)
{
    for (size_t i = 0; route->generator && !route->sizes_draw && i < experiment->grid.axes[0].count;
         i++) {
        const struct option_spec *spec =
            experiment_learner_option(experiment->learners[i], route->learner_key);
        if (spec &&
            (spec != &option_assumed_gamma || (data->generator && data->generator->script))) {
            return experiment->learners[i];
        }
    }
    return NULL;
}

/* Whether the table of a sweep, a shard or a search may have a column of its own called `key`.
 * The column failure is left out: only failed raw trials have it, and built-in methods take
 * failure=. */
static bool names_a_column(const char *key)
{
    static const char *const columns[] = {
        KEY_METHOD, KEY_DATASET,    "error",         "sd",      "low",
        "high",     "median",       "weak",          "trials",  "trial",
        "failed",   "partial",      "guarantee",     "ignored", "reached",
        "exponent", "exponent_low", "exponent_high", "run",     "shard",
        "shards",   "format",       "check",         "plan",    "remark"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (strcmp(key, columns[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Fails if a script's parameter `key` would share its column with a result, as sd= would. */
static bool check_column(const struct experiment *experiment, const char *key, struct error *err)
{
    if (!names_a_column(key)) {
        return true;
    }
    const char *prefix = generator_prefix;
    for (size_t i = 0; i < experiment->grid.axes[0].count; i++) {
        if (experiment_learner_option(experiment->learners[i], key)) {
            prefix = learner_prefix;
        }
    }
    return error_blame(err, key,
                       "the table of results has a column %s of its own, so write %s%s for this "
                       "option",
                       key, prefix, key);
}

/* Fails, naming the spelling for each, if `key` would set two unrelated options that share a name.
 * `route` is the key's on `data`. */
static bool check_route(const struct experiment *experiment, const struct dataset *data,
                        const struct route *route, const char *key, struct error *err)
{
    const struct learner_type *learner = clashing_learner(experiment, data, route);
    if (learner) {
        return error_blame(err, key,
                           "%s= means two things here; write %s%s= for the option of %s, or "
                           "%s%s= for the option of the %s data",
                           key, learner_prefix, key, learner->name, generator_prefix, key,
                           data->generator->name);
    }
    return true;
}

bool experiment_check_meaning(const struct experiment *experiment, const char *key,
                              struct error *err)
{
    const struct dataset *data = experiment->sources[0].data;
    const struct route route = route_find(data, key);
    return check_column(experiment, key, err) && check_route(experiment, data, &route, key, err);
}

/* Checks the values of `axis`, the grid's axis number `index`, against the data sets and the
 * methods. Fails too if none of them has such an option. */
static bool check_axis(const struct experiment *experiment, struct grid_axis *axis, size_t index,
                       struct error *err)
{
    bool taken = false;
    for (size_t i = 0; i < experiment->source_count; i++) {
        const struct route *route = &experiment->sources[i].routes[index];
        const struct option_spec *spec = route->generator;
        /* A key with two meanings will be refused, or left to the methods by a later data.KEY=. */
        if (spec && !clashing_learner(experiment, experiment->sources[i].data, route) &&
            !check_values(experiment, axis, spec, err)) {
            return false;
        }
        taken = taken || spec;
    }
    for (size_t i = 0; i < experiment->grid.axes[0].count; i++) {
        const struct option_spec *spec = experiment_learner_option(
            experiment->learners[i], experiment->sources[0].routes[index].learner_key);
        if (spec && !check_values(experiment, axis, spec, err)) {
            return false;
        }
        taken = taken || spec;
    }
    const struct dataset *data = experiment->sources[0].data;
    if (taken) {
        return true;
    }
    const bool several = experiment->source_count > 1;
    return error_blame(err, axis->name, "%s= is an option of neither these methods nor %s%s",
                       axis->name, several ? "these data sets" : data->title,
                       data->generator || several ? "" : ", which was loaded from a file");
}

/* Compares the route of the axis `added` with those before it, and fails if two axes set the same
 * option. `data.KEY=` may stand beside `KEY=`, in either order, and then overrules it for the
 * generator. */
static bool settle_overlap(const struct grid *grid, struct data_source *source, size_t added,
                           struct error *err)
{
    struct route *route = &source->routes[added];
    for (size_t i = 1; i < added; i++) {
        struct route *other = &source->routes[i];
        const bool same_generator = route->generator && route->generator == other->generator;
        const bool same_learner = route->learner_key && other->learner_key &&
                                  strcmp(route->learner_key, other->learner_key) == 0;
        if (same_learner || (same_generator && !route->learner_key == !other->learner_key)) {
            const char *name = grid->axes[added].name;
            return error_blame(err, name, "%s= and %s= are the same option", grid->axes[i].name,
                               name);
        }
        if (same_generator) {
            struct route *overruled = route->learner_key ? route : other;
            overruled->generator = NULL;
        }
    }
    return true;
}

bool experiment_add(struct experiment *experiment, const char *key, const struct setting *values,
                    struct error *err)
{
    struct grid *grid = &experiment->grid;
    const size_t added = grid->count;
    if (!check_column(experiment, key, err)) {
        return false;
    }
    bool ok;
    if (values->width > 0) {
        ok = grid_add_matrix(grid, key, values, err);
    } else if (values->words) {
        ok = grid_add_words(grid, key, (const char *const *)values->words, values->count, err);
    } else {
        ok = grid_add_numbers(grid, key, values->numbers, values->count, err);
    }
    if (!ok) {
        return false;
    }
    struct grid_axis *axis = &grid->axes[added];
    for (size_t i = 0; i < experiment->source_count; i++) {
        struct data_source *source = &experiment->sources[i];
        source->routes[added] = route_find(source->data, axis->name);
    }
    for (size_t i = 0; i < experiment->source_count; i++) {
        if (!settle_overlap(grid, &experiment->sources[i], added, err)) {
            return false;
        }
    }
    if (!check_axis(experiment, axis, added, err)) {
        return false;
    }
    for (size_t i = 0; i < experiment->source_count; i++) {
        const struct data_source *source = &experiment->sources[i];
        const bool loaded = !source->data->generator;
        if (loaded && !check_rows(grid, source->data, axis, &source->routes[added], err)) {
            return false;
        }
    }
    return true;
}

bool experiment_check_keys(const struct experiment *experiment, struct error *err)
{
    for (size_t i = 1; i < experiment->grid.count; i++) {
        for (size_t j = 0; j < experiment->source_count; j++) {
            const struct data_source *source = &experiment->sources[j];
            if (!check_route(experiment, source->data, &source->routes[i],
                             experiment->grid.axes[i].name, err)) {
                return false;
            }
        }
    }
    return true;
}

bool experiment_add_labels(struct experiment *experiment, const char *key, const double *numbers,
                           size_t count, struct error *err)
{
    const size_t added = experiment->grid.count;
    if (!grid_add_numbers(&experiment->grid, key, numbers, count, err)) {
        return false;
    }
    for (size_t i = 0; i < experiment->source_count; i++) {
        experiment->sources[i].routes[added] = (struct route){.only_labels = true};
    }
    return true;
}

const char *experiment_caveat(const struct experiment *experiment)
{
    const struct grid *grid = &experiment->grid;
    const bool sets_m = grid_find(grid, option_m.name) || grid_find(grid, "public") ||
                        (experiment->unknown && strcmp(experiment->unknown, option_m.name) == 0);
    for (size_t i = 0; sets_m && i < experiment->source_count; i++) {
        if (experiment->sources[i].data->origin) {
            return "On loaded data, m and public only limit the rows that a method reads: the "
                   "features are still fitted on all the public rows. data.public= changes the "
                   "split itself.";
        }
    }
    return NULL;
}

/* Whether an axis, or the unknown, sets the generator's option `spec`. */
static bool is_varied(const struct experiment *experiment, const struct option_spec *spec)
{
    for (size_t i = 1; i < experiment->grid.count; i++) {
        if (experiment->sources[0].routes[i].generator == spec) {
            return true;
        }
    }
    return experiment->unknown &&
           route_find(experiment->sources[0].data, experiment->unknown).generator == spec;
}

/* Adds the generator's options that the user gave and that the experiment leaves alone. d= and n=
 * are added even if they were not given, since every result depends on them. */
static void describe_generator(const struct experiment *experiment, struct text *out)
{
    const struct dataset *data = experiment->sources[0].data;
    for (const struct option_spec *const *at = data->generator->options; *at; at++) {
        const struct option_spec *spec = *at;
        const bool vital = spec == &generator_option_n || strcmp(spec->name, "d") == 0;
        if ((vital || settings_has(&data->settings, spec)) && spec != &generator_option_test &&
            !is_varied(experiment, spec)) {
            text_printf(out, " %s=", spec->name);
            if (spec->type == OPTION_CHOICE) {
                text_add(out, settings_word(&data->settings, spec));
            } else {
                text_add(out, format_number(settings_number(&data->settings, spec), 10).text);
            }
        }
    }
}

char *experiment_subject(const struct experiment *experiment)
{
    const struct dataset *data = experiment->sources[0].data;
    struct text subject = {0};
    const struct grid_axis *names = grid_find(&experiment->grid, KEY_DATASET);
    for (size_t i = 0; names && i < names->count; i++) {
        text_printf(&subject, "%s%s", i > 0 ? ", " : "", names->words[i]);
    }
    if (!names && data->generator) {
        text_add(&subject, data->generator->name);
        describe_generator(experiment, &subject);
    } else if (!names) {
        text_add(&subject, data->title);
    }
    grid_describe_constants(&experiment->grid, &subject);
    return text_take(&subject);
}
