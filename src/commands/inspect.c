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
        "Prints the algorithm that a method would run with these options. It needs no data. Given "
        "a run, by default the newest, it prints that run's algorithm and marks the lines of the "
        "next step.\n\n"
        "Algorithms 5, 6 and 7 have the line numbers of Su, Xu and Wang, which start again for "
        "the server. The other numbers are nldp's own. A note under a line says where nldp "
        "differs from the paper.",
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
        "Shows the variables of a run's algorithm as the last step left them, with their "
        "meanings. They are grouped by who knows them, such as a user or the server. Name a "
        "variable to print it at length, or read it in an expression as run.vars.G. A learner "
        "that runs inside another has variables only while it runs, and 'back' returns to "
        "them.\n\n"
        "Secrets are hidden: a user's own row, a curator's answers before noise, and values "
        "without noise, such as true_G. To see them, start the run with reveal=yes. The run then "
        "has no privacy guarantee.",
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
