/* Writes, reads and compares the plans of sweeps. */
#include "study/sweep/manifest.h"

#include "base/memory.h"
#include "config.h"
#include "data/generate.h"
#include "data/split.h"

#include <jansson.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char *const task_names[] = {"classify", "regress"};

struct numeral manifest_fingerprint(const void *bytes, size_t length)
{
    enum { KEPT_BYTES = 6 };
    unsigned char hash[crypto_generichash_BYTES_MIN];
    struct numeral print = {"h"};
    crypto_generichash(hash, sizeof hash, bytes, length, NULL, 0);
    sodium_bin2hex(print.text + 1, sizeof print.text - 1, hash, KEPT_BYTES);
    return print;
}

/* Describes generated data by its generator, any script, and the value of each option. */
static void describe_law(const struct dataset *data, struct text *out)
{
    text_add(out, data->generator->name);
    text_add(out, data->generator->script ? data->generator->script : "");
    for (const struct option_spec *const *spec = data->generator->options; *spec; spec++) {
        double value;
        if ((*spec)->type == OPTION_CHOICE) {
            value = (double)settings_choice(&data->settings, *spec);
        } else {
            value = settings_number(&data->settings, *spec);
        }
        text_printf(out, " %s=%s", (*spec)->name, format_exact(value).text);
    }
}

/* Describes loaded data by fingerprints of its rows. Each trial splits the rows afresh, so the
 * session's own split must not count. One split under a fixed random key stands for the file and
 * its options. */
static bool describe_split(const struct dataset *data, struct text *out, struct error *err)
{
    const struct random_key key = random_key_from_seed(0);
    struct dataset *split = dataset_redraw(data, &(struct settings){0}, &key, err);
    for (size_t i = 0; split && i < PART_COUNT; i++) {
        const struct dataset_part *part = &split->parts[i];
        text_add(out, manifest_fingerprint(part->x, part->count * split->d * sizeof *part->x).text);
        if (part->y) {
            text_add(out, manifest_fingerprint(part->y, part->count * sizeof *part->y).text);
        }
    }
    const bool ok = split != NULL;
    dataset_release(split);
    return ok;
}

static json_t *write_axes(const struct grid *grid)
{
    json_t *axes = json_array();
    for (const struct grid_axis *axis = grid->axes; axis < grid->axes + grid->count; axis++) {
        json_t *list = json_pack("[s]", axis->name);
        for (size_t i = 0; i < axis->count; i++) {
            json_t *value = axis->words ? json_string(axis->words[i]) : json_real(axis->numbers[i]);
            json_array_append_new(list, value);
        }
        json_array_append_new(axes, list);
    }
    return axes;
}

/* Returns the axis that sets a method's option `spec`, as KEY= or as method.KEY=, or NULL. */
static const struct grid_axis *axis_of_option(const struct grid *grid,
                                              const struct option_spec *spec)
{
    char *long_name = text_format("method.%s", spec->name);
    const struct grid_axis *axis = grid_find(grid, long_name);
    free(long_name);
    return axis ? axis : grid_find(grid, spec->name);
}

/* Adds the source of each definition of the user's that an axis names for an option of `learner`,
 * as base= may. */
static void add_named_scripts(const struct grid *grid, const struct learner_type *learner,
                              struct text *scripts)
{
    for (const struct option_spec *const *spec = learner->options; *spec; spec++) {
        const struct grid_axis *axis = (*spec)->look_up ? axis_of_option(grid, *spec) : NULL;
        for (size_t i = 0; axis && axis->words && i < axis->count; i++) {
            struct error unknown;
            size_t choice;
            if (option_check_choice(*spec, axis->words[i], &choice, &unknown)) {
                const char *script = (*spec)->look_up(axis->words[i]).script;
                text_add(scripts, script ? script : "");
            }
        }
    }
}

/* A fingerprint of the source of the scripted methods and randomizers, or NULL if there are
 * none. */
static json_t *write_scripts(const struct experiment *experiment)
{
    const struct grid_axis *mechanisms = grid_find(&experiment->grid, "mechanism");
    struct text scripts = {0};
    for (size_t i = 0; i < experiment->grid.axes[0].count; i++) {
        text_add(&scripts, experiment->learners[i]->script ? experiment->learners[i]->script : "");
        add_named_scripts(&experiment->grid, experiment->learners[i], &scripts);
    }
    for (size_t i = 0; mechanisms && mechanisms->words && i < mechanisms->count; i++) {
        const struct randomizer_type *type = randomizer_find(mechanisms->words[i]);
        text_add(&scripts, type && type->script ? type->script : "");
    }
    json_t *print = NULL;
    if (scripts.length > 0) {
        print = json_string(manifest_fingerprint(scripts.bytes, scripts.length).text);
    }
    text_free(&scripts);
    return print;
}

/* A fingerprint of the numbers in the grid's matrices, or NULL if it has none. */
static json_t *write_matrices(const struct grid *grid)
{
    struct text prints = {0};
    for (const struct grid_axis *axis = grid->axes; axis < grid->axes + grid->count; axis++) {
        const struct setting *matrix = axis->matrix.entries;
        if (matrix) {
            const size_t bytes = matrix->count * sizeof *matrix->numbers;
            text_add(&prints, manifest_fingerprint(matrix->numbers, bytes).text);
        }
    }
    json_t *print = prints.length > 0 ? json_string(text_string(&prints)) : NULL;
    text_free(&prints);
    return print;
}

char *manifest_write(const struct sweep *sweep, struct error *err)
{
    const struct experiment *experiment = &sweep->experiment;
    struct text data = {0};
    for (size_t i = 0; i < experiment->source_count; i++) {
        if (experiment->sources[i].data->generator) {
            describe_law(experiment->sources[i].data, &data);
        } else if (!describe_split(experiment->sources[i].data, &data, err)) {
            text_free(&data);
            return NULL;
        }
    }
    json_t *measures = json_array();
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        json_array_append_new(measures, json_string(sweep->trials.extra[i]->name));
    }
    const struct random_key seed = random_key_derive(&experiment->key, "fingerprint", 0);
    json_t *plan = json_pack("{ss ss ss ss ss so sI so sb ss*}", "version", PACKAGE_VERSION, "seed",
                             manifest_fingerprint(seed.bytes, sizeof seed.bytes).text, "data",
                             manifest_fingerprint(data.bytes, data.length).text, "title",
                             sweep->subject, "task", task_names[sweep->task], "keys",
                             write_axes(&experiment->grid), "trials", (json_int_t)sweep->repeats,
                             "measures", measures, "raw", sweep->raw, "caveat", sweep->caveat);
    json_object_set_new(plan, "scripts", write_scripts(experiment));
    json_object_set_new(plan, "matrices", write_matrices(&experiment->grid));
    if (experiment->migrate) {
        json_object_set_new(plan, "defaults", json_string("1.1.0"));
    }
    const struct generator *generator = experiment->sources[0].data->generator;
    if (generator && generator->script) {
        json_object_set_new(plan, "scripted_data", json_true());
    }
    char *text = json_dumps(plan, JSON_COMPACT);
    if (!text) {
        error_set(err, "a shard cannot record the name '%s', which is not UTF-8", sweep->subject);
    }
    json_decref(plan);
    text_free(&data);
    return text;
}

static bool damaged(struct error *err)
{
    return error_set(err, "its plan is damaged");
}

/* Adds to `grid` the axis in `list`, which holds the axis's name and then its values. The first
 * axis must be the methods. */
static bool read_axis(const json_t *list, struct grid *grid, struct error *err)
{
    const char *name = json_string_value(json_array_get(list, 0));
    if (!name || json_array_size(list) < 2 || json_array_size(list) > GRID_MAX_CELLS + 1) {
        return damaged(err);
    }
    const size_t count = json_array_size(list) - 1;
    const bool of_words = json_is_string(json_array_get(list, 1));
    const char **words = xcalloc(count, sizeof *words);
    double *numbers = xcalloc(count, sizeof *numbers);
    bool ok = grid->count > 0 || (of_words && strcmp(name, KEY_METHOD) == 0);
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *value = json_array_get(list, i + 1);
        ok = of_words ? json_is_string(value) : json_is_number(value);
        words[i] = json_string_value(value);
        numbers[i] = json_number_value(value);
    }
    if (ok && of_words) {
        ok = grid_add_words(grid, name, words, count, err);
    } else if (ok) {
        ok = grid_add_numbers(grid, name, numbers, count, err);
    }
    free(words);
    free(numbers);
    if (!ok) {
        return damaged(err);
    }
    return true;
}

static bool read_fields(json_t *plan, struct sweep *sweep, struct error *err)
{
    const char *title, *task;
    json_t *keys, *measures;
    json_int_t repeats;
    int raw;
    if (json_unpack(plan, "{ss ss so sI so sb}", "title", &title, "task", &task, "keys", &keys,
                    "trials", &repeats, "measures", &measures, "raw", &raw) != 0 ||
        json_array_size(keys) == 0 || repeats < 1 || repeats > MAX_RUNS) {
        return damaged(err);
    }
    const char *caveat = json_string_value(json_object_get(plan, "caveat"));
    sweep->subject = xstrdup(title);
    sweep->caveat = caveat ? xstrdup(caveat) : NULL;
    sweep->task = strcmp(task, task_names[TASK_REGRESS]) == 0 ? TASK_REGRESS : TASK_CLASSIFY;
    sweep->repeats = (size_t)repeats;
    sweep->raw = raw;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(keys); i++) {
        ok = read_axis(json_array_get(keys, i), &sweep->experiment.grid, err);
    }
    for (size_t i = 0; ok && i < json_array_size(measures); i++) {
        const char *name = json_string_value(json_array_get(measures, i));
        if (!name) {
            return damaged(err);
        }
        ok = trials_add_measure(&sweep->trials, name, err);
    }
    return ok;
}

bool manifest_has_scripted_data(const char *plan)
{
    json_t *parsed = json_loads(plan, 0, NULL);
    const bool scripted = json_is_true(json_object_get(parsed, "scripted_data"));
    json_decref(parsed);
    return scripted;
}

bool manifest_read(const char *plan, struct sweep *sweep, struct error *err)
{
    json_t *parsed = json_loads(plan, 0, NULL);
    const bool ok = read_fields(parsed, sweep, err) && sweep_lay_out(sweep, err);
    json_decref(parsed);
    return ok;
}

/* Parses a stored plan for comparing, or returns NULL if it is damaged. The caller releases the
 * result. A seed gives the same numbers in releases 1.0.0 and 1.1.0, so users may have stored a set
 * of shards that mixes the two, and the two count as one release. */
static json_t *parse_for_comparing(const char *plan)
{
    json_t *parsed = json_loads(plan, 0, NULL);
    const char *version = json_string_value(json_object_get(parsed, "version"));
    if (version && strcmp(version, "1.0.0") == 0) {
        json_object_set_new(parsed, "version", json_string("1.1.0"));
    }
    return parsed;
}

const char *manifest_difference(const char *plan, const char *other)
{
    static const char OTHER_DATA[] = "other data";
    static const struct {
        const char *field, *difference;
    } fields[] = {
        {"version", "another release of nldp; run all the shards with one release"},
        {"defaults", "other defaults, since the replay of an earlier release's session keeps that "
                     "release's; make all the shards by such replays, or none"},
        {"data", OTHER_DATA},
        {"keys", "other methods or options"},
        {"scripts", "another source for a learner or a randomizer of your own, or for a function "
                    "that an option names"},
        {"matrices", "other numbers in params="},
        {"trials", "another number of trials"},
        {"measures", "another measure="},
        {"raw", "another raw="},
        {"seed", "another seed, or after other commands that drew on it; seed= on the sweep "
                 "itself settles both"},
    };
    json_t *a = parse_for_comparing(plan), *b = parse_for_comparing(other);
    const char *difference = a && b ? NULL : "a plan that is damaged";
    for (size_t i = 0; !difference && i < COUNT_OF(fields); i++) {
        const json_t *mine = json_object_get(a, fields[i].field),
                     *theirs = json_object_get(b, fields[i].field);
        if ((mine || theirs) && !json_equal(mine, theirs)) {
            difference = fields[i].difference;
        }
    }
    if (difference == OTHER_DATA && json_is_true(json_object_get(a, "scripted_data"))) {
        difference = "other data, or another text of your generator or of a function that it calls";
    }
    json_decref(a);
    json_decref(b);
    return difference;
}
