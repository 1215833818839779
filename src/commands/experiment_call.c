/* From the words and options of a command to an experiment. */
#include "commands/experiment_call.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "commands/files.h"
#include "data/generate.h"
#include "lang/interp/migrate.h"
#include "lang/value/rules.h"

#include <stdlib.h>
#include <string.h>

/* Adds an axis to the experiment for one KEY=LIST of the command. */
static bool add_pair(struct experiment *experiment, const struct pair *pair, struct error *err)
{
    const struct value *value = pair->value;
    /* A session of an earlier release may give reveal=, which never changed a trial's error. */
    if (rules_waive() && strcmp(pair->key, option_reveal.name) == 0) {
        return true;
    }
    if (pair->spec->type == OPTION_OBJECT || pair->spec->type == OPTION_NUMBERS) {
        return error_blame(err, pair->key,
                           "%s= belongs to one draw of the data, and each trial draws afresh; "
                           "give angle= on generated data, or use selftrain, which learns its "
                           "first guess in each trial",
                           pair->key);
    }
    if (pair->spec->type == OPTION_MATRIX) {
        struct settings whole = {0};
        const bool added = settings_put_matrix(&whole, pair->spec, value->numbers, value->count,
                                               size_max(value->width, 1), err) &&
                           experiment_add(experiment, pair->key, whole.entries, err);
        settings_free(&whole);
        return added;
    }
    const struct setting values = {
        .count = value->count,
        .numbers = value->kind == VALUE_NUMBERS ? value->numbers : NULL,
        .words = value->kind == VALUE_TEXTS ? (char **)value->texts : NULL,
    };
    return experiment_add(experiment, pair->key, &values, err);
}

const struct option_spec experiment_option_on = {
    "on", .type = OPTION_WORDS, .computed = "DATA alone",
    .help = "data sets to run on: variables, or bundled ones such as adult"};

/* The data set called `name`, which the caller releases. A variable wins over a bundled data set of
 * the same name. */
static struct dataset *find_data(const struct call *call, const char *name, struct error *err)
{
    const struct value *value = session_get(call->session, name);
    if (value && value->kind == VALUE_DATA) {
        return dataset_retain(value->data);
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; bundled_data_names[i]; i++) {
        if (suggestion_offer(&suggestion, bundled_data_names[i])) {
            return load_bundled(call, i, err);
        }
    }
    error_blame(err, "on",
                "'%.60s' is no data set; on= takes variables, as after 'mine = load FILE'", name);
    suggestion_or_list(&suggestion, ", and the bundled ", SUGGESTION_MOST_LISTED, err);
    return NULL;
}

/* Starts an experiment of the `count` methods in `names`, on the data sets that `on` lists. */
static bool init_on(struct experiment *experiment, const struct call *call,
                    const char *const *names, size_t count, const struct setting *on,
                    struct error *err)
{
    if (on->count == 0) {
        return error_blame(err, "on", "the list for on= is empty");
    }
    struct dataset **data = xcalloc(on->count, sizeof *data);
    bool ok = true;
    for (size_t i = 0; ok && i < on->count; i++) {
        data[i] = find_data(call, on->words[i], err);
        ok = data[i] != NULL;
    }
    ok = ok && experiment_init(experiment, names, count, data[0], &call->key, err) &&
         experiment_add_data(experiment, (const char *const *)on->words, data, on->count, err);
    for (size_t i = 0; i < on->count; i++) {
        dataset_release(data[i]);
    }
    free(data);
    return ok;
}

/* Fails, naming the spelling for each, if a key of `call` is an option of the command and also a
 * parameter of the generator behind `data`, as beta= may be in `solve`. */
static bool check_own_keys(const struct call *call, const struct dataset *data, struct error *err)
{
    const char *command = call->command->name;
    bool ok = true;
    for (size_t i = 0; ok && data->generator && i < call->statement->word_count; i++) {
        char *key = span_copy(call->statement->words[i].key);
        if (option_find(call->command->options, key) &&
            option_find(data->generator->options, key)) {
            ok = error_blame(err, key,
                             "%s= means two things here; write data.%s= for the option of the %s "
                             "data, or %s.%s= for %s's own",
                             key, key, data->generator->name, command, key, command);
        }
        free(key);
    }
    return ok;
}

static void warn_of_changed_generators(const struct experiment *experiment, const struct call *call)
{
    for (size_t i = 0; i < experiment->source_count; i++) {
        const struct generator *generator = experiment->sources[i].data->generator;
        struct error deleted;
        if (generator && generator_has_changed(generator) &&
            generator_find(generator->name, &deleted)) {
            call_warn(call,
                      "the generator %s has changed since this data was drawn, and the trials "
                      "use the earlier script; 'generate' again to use the new one",
                      generator->name);
        }
    }
}

bool experiment_from_call(struct experiment *experiment, const struct call *call, size_t learners,
                          struct error *err)
{
    *experiment = (struct experiment){0};
    const struct setting *on = settings_find(&call->settings, experiment_option_on.name);
    const struct argument *given = call_argument(call, learners + 1);
    const char *newest = session_newest(call->session, VALUE_DATA);
    if (on && given) {
        return error_blame(err, "on", "on= takes the place of '%s'; name it there too",
                           given->text);
    }
    if (!on && !given && !newest) {
        return error_set(
            err,
            "%s needs a data set, and there is none yet; 'generate' or 'load' one, or add on=adult",
            call->command->name);
    }
    const char **names = xcalloc(call->argument_count, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].word == learners) {
            names[count++] = call->arguments[i].text;
        }
    }
    bool ok;
    if (on) {
        ok = init_on(experiment, call, names, count, on, err);
    } else {
        const struct value *data = given ? given->value : session_get(call->session, newest);
        ok = experiment_init(experiment, names, count, data->data, &call->key, err);
    }
    for (size_t i = 0; ok && i < experiment->source_count; i++) {
        ok = check_own_keys(call, experiment->sources[i].data, err);
    }
    for (size_t i = 0; ok && i < call->pair_count; i++) {
        ok = add_pair(experiment, &call->pairs[i], err);
    }
    free(names);
    if (!ok) {
        return false;
    }
    warn_of_changed_generators(experiment, call);
    if (rules_waive()) { /* the release that saved the session let one key set two options */
        experiment->migrate = migrate_trial;
        return true;
    }
    return experiment_check_keys(experiment, err);
}

struct progress *experiment_watch(const struct experiment *experiment, const struct call *call,
                                  const char *verb)
{
    const struct grid_axis *learners = &experiment->grid.axes[0];
    const struct grid_axis *on = grid_find(&experiment->grid, KEY_DATASET);
    const struct dataset *data = experiment_data(experiment, 0);
    struct text title = {0};
    text_add(&title, verb);
    for (size_t i = 0; i < learners->count; i++) {
        text_printf(&title, "%s %s", i > 0 ? "," : "", learners->words[i]);
    }
    const char *name = data->generator ? data->generator->name : data->title;
    for (size_t i = 0; i < experiment->source_count; i++) {
        text_printf(&title, "%s %s", i > 0 ? "," : " on", on ? on->words[i] : name);
    }
    struct progress *progress =
        study_view_open(text_string(&title), session_view_mode(call->session));
    text_free(&title);
    return progress;
}
