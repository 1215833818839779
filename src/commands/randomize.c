/* randomize: what the server sees of each user. */
#include "commands/charges.h"
#include "lang/command/command.h"
#include "learn/registry.h"
#include "study/messages.h"
#include "study/reports.h"

/* Fills in mechanism number `index`. The randomizers come first, and then the local learners. */
static bool get_mechanism(size_t index, struct subject *subject)
{
    for (size_t i = 0; randomizers[i]; i++, index--) {
        if (index == 0) {
            *subject = (struct subject){randomizers[i]->name, .summary = randomizers[i]->summary};
            return true;
        }
    }
    for (size_t i = 0; learners[i]; i++) {
        if (learners[i]->access(&(struct settings){0}) != ACCESS_LOCAL) {
            continue;
        }
        if (index == 0) {
            return catalog_learners.get(i, subject);
        }
        index--;
    }
    return false;
}

static const struct catalog catalog_mechanisms = {"mechanism", get_mechanism};

/* Gives the table of the messages that users send to a learner of `type`. The run is made and
 * charged as by `start`, and takes no step. */
static bool randomize_learner(struct call *call, const struct learner_type *type, struct error *err)
{
    const struct value *data = call_argument(call, 1)->value;

    /* Options such as eps= were read as the command's own. Pass them on to the learner. */
    for (size_t i = 0; i < call->settings.count; i++) {
        if (!call_pass_option(call, type, call->settings.entries[i].spec, err)) {
            return false;
        }
    }
    const struct run_request request = {type, &call->subject_settings, data->data, call->key,
                                        .unwatched = true};
    struct run *run = create_for_budget(data, &request, err);
    if (!run || !messages_check(run, err) || !charge_run(call, data, NULL, run, err)) {
        run_free(run);
        return false;
    }
    const bool ok =
        call_yield_table(call, messages_table(run, session_progress(call->session), err));
    if (!ok) {
        charge_failed_run(call);
    }
    run_free(run);
    return ok;
}

static bool run_randomize(struct call *call, struct error *err)
{
    size_t learner = 0;
    if (catalog_has(&catalog_learners, call_argument(call, 0)->text, &learner)) {
        return randomize_learner(call, learners[learner], err);
    }
    const struct value *data = call_argument(call, 1)->value;
    const struct survey_call asking = survey_for(call, data);
    const struct randomizer_type *type = randomizers[call_argument(call, 0)->index];
    const size_t before = data->ledger->count;
    struct table *reports = survey_reports(&asking.survey, type, err);
    if (!reports && data->ledger->count > before) {
        charge_failed_survey(call);
    }
    return call_yield_table(call, reports);
}

const struct command command_randomize = {
    .name = "randomize",
    .group = GROUP_PRIVACY,
    .usage = "randomize MECHANISM [DATA] [OPTION=VALUE]...",
    .summary = "show what the server sees of each user",
    .manual =
        "Shows the noisy reports that users send. Each user clips their row x to length at most "
        "1, multiplies it by the label y, and sends one report of that vector z. One report is "
        "almost all noise, but the mean of many reports comes close to the mean of z.\n\n"
        "The table has a row for each user. It shows the report r1, r2, … beside the true z1, z2, "
        "…, which the server never sees. For loaded data the z columns need reveal=yes, and there "
        "is then no privacy guarantee.\n\n"
        "privunit, the learners' default, is made for rows of many features. laplace and gauss "
        "add noise to each coordinate, and gauss needs a delta. rr is randomized response. It "
        "needs data with one feature, and there it has less variance than privunit.\n\n"
        "MECHANISM may also be a local method with its options. A row is then one user's whole "
        "message, the same that 'learn' reads under the same seed=. A message may hold several "
        "noisy copies of the row. The column x0_1 is copy 0 of x, coordinate 1, and y0 and z2_3 "
        "are read in the same way. A message of one report has the columns r1, r2, … Only "
        "reveal=yes adds the true values.\n\n"
        "The reports are charged to the budget. Each is rounded to about a thousandth of its "
        "standard deviation, since its last bits could give a row away.",
    .example = "generate sphere d=2 n=5000\n"
               "t = randomize privunit eps=1\n"
               "print mean(t.r1), mean(t.z1)\n"
               "randomize hinge protocol=paper degree=1 n=5",
    .words = {{"MECHANISM", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_mechanisms},
              {"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_eps, &option_delta, &option_n, &option_radius, &option_reveal),
    .result = RESULT_STORED,
    .random = true,
    .run = run_randomize,
};
