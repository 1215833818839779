/* generate: synthetic data. */
#include "data/generate.h"
#include "lang/command/command.h"

static bool run_generate(struct call *call, struct error *err)
{
    const struct generator *generator = generators[call_argument(call, 0)->index];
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
    .summary = "draw synthetic data with a known answer",
    .manual =
        "Draws three parts from one law: private rows with labels, public rows without, and "
        "test rows. The true rule is known, so runs can show their angle to it, and "
        "data.bayes is the best possible error. For a mixture with where=sector it is the true "
        "rule's error, which a bent boundary can beat. Each kind has a help page with its options.",
    .example = "generate mixture d=50 n=2000 public=20k\nprint data.n, data.m, data.bayes",
    .words = {{"KIND", WORD_SUBJECT, .catalog = &catalog_generators}},
    .result = RESULT_STORED,
    .random = true,
    .run = run_generate,
};
