/* The file of a saved model: the method, its options and its privacy, around the model itself. */
#include "run/model_file.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "formats/model_json.h"
#include "learn/registry.h"
#include "load/labels.h"
#include "numeric/vector.h"
#include "optim/oracles/classes.h"

#include <stdlib.h>

struct recipe *run_recipe(const struct run *run)
{
    return run->data ? run->data->recipe : run->recipe;
}

const char *const *run_feature_names(const struct run *run)
{
    const struct recipe *recipe = run_recipe(run);
    return recipe ? (const char *const *)recipe->feature_names : NULL;
}

/* Returns `settings` as a new JSON object. An option with several values becomes an array, and a
 * matrix is given by its size alone. */
static json_t *options_to_json(const struct settings *settings)
{
    json_t *options = json_object();
    for (size_t i = 0; i < settings->count; i++) {
        const struct setting *entry = &settings->entries[i];
        if (entry->width > 0) {
            json_object_set_new(options, entry->spec->name, json_string(setting_shape(entry).text));
            continue;
        }
        json_t *values = json_array();
        for (size_t j = 0; j < entry->count; j++) {
            if (entry->words) {
                json_array_append_new(values, json_string(entry->words[j]));
            } else {
                json_array_append_new(values, json_from_double(entry->numbers[j]));
            }
        }
        json_object_set(options, entry->spec->name,
                        entry->count == 1 ? json_array_get(values, 0) : values);
        json_decref(values);
    }
    return options;
}

/* Returns the run's options as a new JSON object. A restored run gives back those of its file,
 * since its settings lack the options of a learner that this session has not defined. */
static json_t *run_options_to_json(const struct run *run)
{
    if (run->saved_options) {
        return json_loads(run->saved_options, 0, NULL);
    }
    return options_to_json(&run->settings);
}

bool run_save(const struct run *run, const char *path, struct error *err)
{
    const struct model *model = run_model(run);
    if (!run_done(run) || !model) {
        return error_set(err, "the run is not finished; 'continue' finishes it");
    }
    if (model->type->partial) {
        return error_set(err, "this model cannot be saved: the rule stayed in the outside solver, "
                              "which gave only labels for the test rows; 'predict' lists those");
    }
    if (!vector_is_finite(model->w, model->members * model->d)) {
        return error_set(err, "the run's weights are not finite, so it has no model to save");
    }
    const struct spend spend = run_spend(run);
    const struct recipe *recipe = run_recipe(run);
    json_t *json = json_pack(
        "{si ss so ss s{ss so sf} so so}", "format", MODEL_NEWEST_FORMAT, "method", run->name,
        "options", run_options_to_json(run), "task", load_option_task.choices[run->task], "privacy",
        "trust", trust_names[spend.trust], "eps", json_from_double(spend.eps), "delta", spend.delta,
        "recipe", recipe ? recipe_to_json(recipe) : json_null(), "model", model_to_json(model));
    if (spend.trust == TRUST_SHUFFLE) {
        json_object_set_new(json_object_get(json, "privacy"), "eps0", json_real(spend.eps0));
    }
    if (spend.claimed) {
        json_object_set_new(json_object_get(json, "privacy"), "claimed", json_true());
    }
    char *dumped = json_dumps(json, JSON_INDENT(2));
    json_decref(json);
    if (!dumped) {
        return error_set(err, "the model has text that is not UTF-8, which JSON cannot hold");
    }
    char *text = text_format("%s\n", dumped);
    const bool ok = outfile_write(path, text, strlen(text), err);
    free(text);
    free(dumped);
    return ok;
}

/* Puts the value `json` in `settings` as the option `spec`. Fails if it is of the wrong type or out
 * of range. */
static bool option_from_json(struct settings *settings, const struct option_spec *spec,
                             const json_t *json, struct error *err)
{
    const bool listed = json_is_array(json);
    const size_t count = listed ? json_array_size(json) : 1;
    const bool numeric =
        spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT || spec->type == OPTION_NUMBERS;
    double *numbers = xcalloc(count + 1, sizeof *numbers);
    const char **words = xcalloc(count + 1, sizeof *words);
    bool ok =
        count == 1 || (count > 1 && (spec->type == OPTION_NUMBERS || spec->type == OPTION_WORDS));
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *item = listed ? json_array_get(json, i) : json;
        words[i] = json_string_value(item);
        ok = numeric ? json_to_double(item, &numbers[i]) : words[i] != NULL;
    }
    if (!ok) {
        error_set(err, "the option \"%s\" has a value of the wrong type", spec->name);
    } else if (numeric) {
        ok = settings_put_numbers(settings, spec, numbers, count, err);
    } else {
        ok = settings_put_words(settings, spec, words, count, err);
    }
    free(numbers);
    free(words);
    return ok;
}

/* Reads the saved `options` of the method `learner` into `settings`. The options only document the
 * model. So a method, an option or a randomizer that this program lacks, as it may lack a student's
 * own, is no error: the model can still predict. */
static bool options_from_json(struct settings *settings, const char *learner, json_t *options,
                              struct error *err)
{
    if (!json_is_object(options)) {
        return error_set(err, "\"options\" is missing, or is not an object");
    }
    static const struct option_spec any_mechanism = {"mechanism", .type = OPTION_TEXT},
                                    any_base = {"base", .type = OPTION_TEXT},
                                    any_loss = {"loss", .type = OPTION_TEXT},
                                    any_class = {"class", .type = OPTION_TEXT},
                                    any_params = {"params", .type = OPTION_TEXT};

    /* These may name a definition of the user's, or a matrix, which a restored model does not need.
     */
    const struct option_spec *const *any_word =
        OPTION_TABLE(&any_mechanism, &any_base, &any_loss, &any_class, &any_params);
    struct error unknown;
    const struct learner_type *type = learner_find(learner, &unknown);
    for (void *pair = json_object_iter(options); type && pair;
         pair = json_object_iter_next(options, pair)) {
        const struct option_spec *spec = option_find(type->options, json_object_iter_key(pair));
        const char *word = json_string_value(json_object_iter_value(pair));
        const bool known_class =
            spec && word && spec->choices == class_names && class_built_in(word);
        if (spec && word && !known_class && option_find(any_word, spec->name) &&
            (spec->choices == randomizer_names || spec->look_up || spec->type == OPTION_MATRIX)) {
            spec = option_find(any_word, spec->name);
        }
        if (spec && !option_from_json(settings, spec, json_object_iter_value(pair), err)) {
            return false;
        }
    }
    return true;
}

static bool spend_from_json(struct spend *spend, const json_t *json, struct error *err)
{
    size_t trust;
    if (!member_choice(json, "trust", trust_names, &trust, err) ||
        !member_number(json, "eps", trust == TRUST_NONE ? INFINITY : 0, INFINITY, &spend->eps,
                       err) ||
        !member_number(json, "delta", 0, INFINITY, &spend->delta, err) ||
        (trust == TRUST_SHUFFLE && !member_number(json, "eps0", 0, INFINITY, &spend->eps0, err))) {
        return error_prefix(err, "in \"privacy\", ");
    }
    spend->claimed = json_is_true(json_object_get(json, "claimed"));
    spend->trust = (enum trust)trust;
    return true;
}

/* Reads the privacy spent, the model and the recipe into `run`, and checks that they fit
 * together. */
static bool fill_run(struct run *run, const json_t *json, struct error *err)
{
    const struct model *model = &run->latest.model;
    if (!spend_from_json(&run->inherited, json_object_get(json, "privacy"), err) ||
        !model_from_json(&run->latest.model, json_object_get(json, "model"), err)) {
        return false;
    }
    if (run->task == TASK_REGRESS && !model->type->regresses) {
        return error_set(err, "the model of a regression must be linear");
    }
    const json_t *recipe = json_object_get(json, "recipe");
    if (json_is_null(recipe)) {
        return true;
    }
    run->recipe = recipe_from_json(recipe, err);
    if (!run->recipe) {
        return false;
    }
    if (recipe_task(run->recipe) != run->task) {
        return error_set(err, "its label does not suit its \"task\"");
    }
    if (run->recipe->d != model->d) {
        return error_set(err, "its recipe makes %zu features, but its model takes %zu",
                         run->recipe->d, model->d);
    }
    return true;
}

static struct run *run_from_json(const json_t *json, struct error *err)
{
    const char *learner = member_string(json, "method", err);
    struct settings settings = {0};
    struct run *run = NULL;
    size_t task;
    if (learner && member_choice(json, "task", load_option_task.choices, &task, err) &&
        options_from_json(&settings, learner, json_object_get(json, "options"), err)) {
        run = run_new(learner, &settings, (enum task)task);
        run->saved_options = json_dumps(json_object_get(json, "options"), 0);
        if (!fill_run(run, json, err)) {
            run_free(run);
            run = NULL;
        }
    }
    settings_free(&settings);
    return run;
}

static bool check_format(const json_t *json, const char *name, struct error *err)
{
    const double format = json_number_value(json_object_get(json, "format"));
    if (format > MODEL_NEWEST_FORMAT) {
        return error_set(
            err, "'%s' is a model in format %s, from a newer nldp; this one reads up to format %d",
            name, format_exact(format).text, MODEL_NEWEST_FORMAT);
    }
    if (format < 1 || format != floor(format)) {
        return error_set(err, "'%s' is not a saved model, as it lacks \"format\": 1%s", name,
                         json_is_array(json) ? "; 'read' reads a table" : "");
    }
    return true;
}

struct run *run_restore(const char *path, struct error *err)
{
    struct decoder source;
    json_t *json = NULL;
    struct run *run = NULL;
    if (decoder_open(&source, path, NULL, NULL, err)) {
        json = json_from_source(&source, err);
        if (!json) {
            error_append(err, "; the file is damaged, or is not a saved model");
        }
    }
    if (json && check_format(json, source.name, err)) {
        run = run_from_json(json, err);
        if (!run) {
            error_prefix(err, "'%s' is a damaged model: ", source.name);
        }
    }
    json_decref(json);
    decoder_close(&source);
    return run;
}
