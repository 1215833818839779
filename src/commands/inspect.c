/* listing and inspect: a learner's algorithm, and its variables. */
#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/session/state.h"
#include "learn/registry.h"
#include "run/variables.h"
#include "view/print/summary.h"
#include "view/print/workings.h"

/* The task of the newest data set. A method that does both classification and regression is listed
 * for that task. */
static enum task newest_task(const struct session *session)
{
    const char *newest = session_newest(session, VALUE_DATA);
    return newest ? session_get(session, newest)->data->task : TASK_CLASSIFY;
}

/* Fills in the `listing` of `run`. A restored run has no learner, so its method is found by
 * name. */
static bool list_run(const struct run *run, struct listing *listing, struct error *err)
{
    const struct learner_type *type =
        run->learner ? run->request.type : learner_find(run->name, err);
    if (!type) {
        return false;
    }
    *listing = learner_listing(type, &run->settings, run->task, run->learner);
    return true;
}

static bool listing(struct call *call, struct error *err)
{
    const struct argument *argument = call_argument(call, 0);
    if (argument->value && call->subject_settings.count > 0) {
        const char *option = call->subject_settings.entries[0].spec->name;
        return error_blame(err, option, "'%s' is a run, which has its options already",
                           argument->text);
    }
    struct listing lines = {0};
    if (!argument->value) {
        lines = learner_listing(learners[argument->index], &call->subject_settings,
                                newest_task(call->session), NULL);
    } else if (!list_run(argument->value->run, &lines, err)) {
        return false;
    }
    struct pager pager;
    report_open_pager(call->session, &pager);
    workings_print_listing(&pager.printer, &lines);
    if (argument->value && argument->value->run->learner) {
        summary_print_standing(&pager.printer, argument->text, argument->value->run);
    }
    pager_close(&pager);
    listing_free(&lines);
    return true;
}

static bool inspect(struct call *call, struct error *err)
{
    const struct argument *argument = call_argument(call, 0);
    const struct run *run = argument->value->run;
    if (!run->learner) {
        return run_refuse_variable(run, "", NULL, err);
    }
    struct named_values values;
    run_variables(run, &values);
    bool ok = true;
    for (size_t i = 1; ok && i < call->argument_count; i++) {
        const char *name = call->arguments[i].text;
        const struct named_value *value = named_values_find(&values, name);
        if (!value || value->withheld) {
            ok = run_refuse_variable(run, name, value, err);
        }
    }
    struct pager pager;
    report_open_pager(call->session, &pager);
    if (call->argument_count == 1) {
        summary_print_standing(&pager.printer, argument->text, run);
        workings_print_variables(&pager.printer, run, &values);
    }
    for (size_t i = 1; ok && i < call->argument_count; i++) {
        workings_print_variable(&pager.printer, run,
                                named_values_find(&values, call->arguments[i].text));
    }
    pager_close(&pager);
    named_values_free(&values);
    return ok;
}

const struct command command_listing = {
    .name = "listing",
    .group = GROUP_STEPPING,
    .usage = "listing [METHOD or RUN] [OPTION=VALUE]...",
    .summary = "print a learner's algorithm as numbered lines",
    .manual =
        "Prints the algorithm that a method runs under these options, or that of a run, by default "
        "the newest. It needs no data. For a run, the lines of the next step are marked.\n\n"
        "Algorithms 5, 6 and 7 have the line numbers of Su, Xu and Wang, which start again for the "
        "server; the other numbers are ours. A note under a line says where it departs from the "
        "printed text.",
    .example = "listing hinge protocol=paper\n"
               "generate threshold\n"
               "start ftpl\n"
               "step\n"
               "listing",
    .words = {{"METHOD or RUN", WORD_SUBJECT, NEED_NEWEST, .kinds = VALUE_RUN,
               .catalog = &catalog_learners}},
    .unrecorded = true,
    .run = listing,
};

const struct command command_inspect = {
    .name = "inspect",
    .group = GROUP_STEPPING,
    .usage = "inspect [RUN] [NAME]...",
    .summary = "list a run's variables, and who knows each",
    .manual =
        "Lists the variables of a run's listing as its last step left them, each with its meaning, "
        "under who knows it. Those that are named are printed at length. Each is also a field, as "
        "in run.vars.G. A learner inside another has variables only while it runs; 'back' returns "
        "to them.\n\n"
        "A user's own row, a curator's unprotected answers and the noise-free twins, such as "
        "true_G, are withheld unless the run was started with reveal=yes, which forfeits its "
        "guarantee.",
    .example = "generate sphere d=2 n=1000\n"
               "start hinge protocol=paper degree=1 reveal=yes\n"
               "step 3\n"
               "inspect\n"
               "inspect G true_G",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"NAME", WORD_TEXT, NEED_OPTIONAL, .repeats = true}},
    .unrecorded = true,
    .run = inspect,
};
