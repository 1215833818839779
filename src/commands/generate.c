/* generate: synthetic data. */
#include "data/generate.h"
#include "lang/command/command.h"

#include <string.h>

static const struct option_spec option_like = {
    "like", .type = OPTION_OBJECT, .computed = "none",
    .help = "reuse this data set's random draws, and its options where you give none"};

/* Gives `call` the key of the data set in like=, and that data set's options where it has none. */
static bool follow_like(struct call *call, const struct generator *generator, struct error *err)
{
    const struct value *like = call_object(call, option_like.name);
    if (!like) {
        return true;
    }
    if (like->kind != VALUE_DATA || !like->data->generator ||
        strcmp(like->data->generator->name, generator->name) != 0) {
        return error_blame(err, "like", "like= takes a data set from 'generate %s'",
                           generator->name);
    }
    if (call->seed_given) {
        return error_blame(err, "like", "like= and seed= both choose the randomness; give one");
    }
    struct settings settings = {0};
    settings_merge(&settings, &like->data->settings);
    settings_merge(&settings, &call->subject_settings);
    settings_free(&call->subject_settings);
    call->subject_settings = settings;
    call->key = like->data->key;
    return true;
}

static bool run_generate(struct call *call, struct error *err)
{
    const struct generator *generator = generators[call_argument(call, 0)->index];
    if (!follow_like(call, generator, err)) {
        return false;
    }
    struct dataset *data = generate(generator, &call->subject_settings, &call->key,
                                    session_progress(call->session), err);
    if (!data) {
        return false;
    }
    call_yield(call, value_data(data));
    return true;
}

const struct command command_generate = {
    .name = "generate",
    .group = GROUP_DATA,
    .usage = "generate KIND [OPTION=VALUE]...",
    .summary = "make up a data set whose true rule is known",
    .manual =
        "Makes a data set of three parts, all drawn from one distribution. The private rows have "
        "labels, and each belongs to one user. The public rows have no labels. The test rows are "
        "kept aside to measure a model's error.\n\n"
        "The rule that made the labels is known, so a run can show its angle to that rule. "
        "data.bayes is the best possible error. The exception is a mixture with where=sector, "
        "where data.bayes is the true rule's error and a bent boundary can do better. 'help "
        "generator' shows how to write a generator of your own.",
    .example = "generate mixture d=50 n=2000 public=20k\nprint data.n, data.m, data.bayes",
    .words = {{"KIND", WORD_SUBJECT, .catalog = &catalog_generators}},
    .options = OPTION_TABLE(&option_like),
    .result = RESULT_STORED,
    .random = true,
    .run = run_generate,
};
