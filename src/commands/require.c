/* require: fail unless a run or an audit was made by the rules of a task. */
#include "lang/command/command.h"
#include "lang/scripted/sources.h"
#include "lang/session/state.h"
#include "run/run.h"

#include <math.h>
#include <string.h>

static const struct option_spec option_most_eps = {
    "limit",         .type = OPTION_NUMBER,  .min = 0,
    .max = INFINITY, .computed = "no limit", .help = "the most ε that the run may have spent"};
static const struct option_spec option_most_delta = {
    "delta",  .type = OPTION_NUMBER, .min = 0,
    .max = 1, .number = 1e-6,        .help = "with limit=, the most δ that the run may have spent"};
static const struct option_spec option_most_trust = {
    "trust", .type = OPTION_CHOICE, .choices = trust_names,
    .help = "with limit=, the most that users may have had to trust"};
static const struct option_spec option_methods = {"method", .type = OPTION_WORDS, .computed = "any",
                                                  .help = "the methods that are allowed"};
static const struct option_spec option_from = {
    "from", .type = OPTION_OBJECT, .computed = "none",
    .help = "the run from whose weights it must have started"};

/* Whom a user relies on under each enum trust that has a guarantee. */
static const char *const trusted[] = {
    [TRUST_LOCAL] = "nobody", [TRUST_SHUFFLE] = "a shuffler", [TRUST_CENTRAL] = "a curator"};

static bool check_method(const struct run *run, const char *name, const struct setting *allowed,
                         struct error *err)
{
    if (!allowed) {
        return true;
    }
    for (size_t i = 0; i < allowed->count; i++) {
        if (strcmp(allowed->words[i], run->name) == 0) {
            return true;
        }
    }
    error_set(err, "'%s' was made by the method %s, and the task asks for ", name, run->name);
    for (size_t i = 0; i < allowed->count; i++) {
        error_append(err, "%s%.60s", i > 0 ? " or " : "", allowed->words[i]);
    }
    return false;
}

static bool check_privacy(const struct run *run, const char *name, const struct settings *limits,
                          struct error *err)
{
    static const double ROUNDING = 1 + 1e-9;
    const struct spend spend = run_spend(run);
    const double eps = settings_number(limits, &option_most_eps);
    const double delta = settings_number(limits, &option_most_delta);
    const enum trust trust = (enum trust)settings_choice(limits, &option_most_trust);
    if (spend.trust == TRUST_NONE) {
        const char *reason = run_forfeit_reason(run);
        return error_set(err, "'%s' has no privacy (%s), and the task asks for ε = %g or less",
                         name, reason ? reason : "it has no guarantee", eps);
    }
    if (spend.claimed) {
        return error_set(err,
                         "the ε of '%s' is only claimed, by a randomizer written as a script or by "
                         "an outside solver; "
                         "use a built-in mechanism",
                         name);
    }
    if (spend.trust > trust) {
        return error_set(err, "in '%s' the users trust %s, and in this task they trust %s", name,
                         trusted[spend.trust], trusted[trust]);
    }
    if (spend.eps > eps * ROUNDING) {
        return error_set(err, "'%s' spent ε = %g, and the task allows %g at most", name, spend.eps,
                         eps);
    }
    if (spend_delta_passes(spend, delta)) {
        return error_set(err, "'%s' spent δ = %g, and the task allows %g at most", name,
                         spend.delta, delta);
    }
    return true;
}

/* Fails unless `run` started from the weights of `from`, or was handed none if `from` is NULL. */
static bool check_start(const struct run *run, const char *name, const struct value *from,
                        struct error *err)
{
    if (!from && run->start) {
        return error_set(err,
                         "'%s' was handed its first weights, by from=, w= or angle=, and in this "
                         "task it must find its own",
                         name);
    }
    if (!from) {
        return true;
    }
    if (from->kind != VALUE_RUN) {
        return error_blame(err, "from", "from= takes a run, not %s", value_noun(from).text);
    }
    const struct model *model = run_model(from->run);
    if (!run->start || !model || model->d != run->data->d ||
        memcmp(run->start, model->w, model->d * sizeof *model->w) != 0) {
        return error_set(err,
                         "'%s' did not start from the run that the task gave; see from=", name);
    }
    return true;
}

/* Whether `audit` tested the definition of `target` that the task gave. If the task gave none, the
 * session's present definition counts. */
static bool tested_the_tasks(const struct session *session, const struct table *audit,
                             const char *target)
{
    struct library *library = session->practice.defined;
    if (!library_find(library, name_of(target))) {
        library = session->library;
    }
    const struct routine *routine = library_find(library, name_of(target));
    if (!routine) {
        return *audit->hints.audited == '\0';
    }
    struct sources sources = sources_of(library, routine);
    const bool same = strcmp(sources.text, audit->hints.audited) == 0;
    sources_free(&sources);
    return same;
}

static bool require_audit(const struct call *call, const struct argument *made, struct error *err)
{
    if (call_argument(call, 1) || call->settings.count > 0) {
        return error_set(err, "a data set and options go with a run, and '%s' is a table",
                         made->text);
    }
    const struct table *audit = made->value->table;
    const struct column *target = table_find(audit, "target");
    if (!audit->hints.audited || !target) {
        return error_set(err, "'%s' must be the table of an audit, made without flaw=", made->text);
    }
    bool changed = audit->rows != 1 || target->type != COLUMN_TEXT || !column_text(target, 0);
    for (size_t i = 0; i < audit->width; i++) {
        changed |= audit->columns[i].assigned;
    }
    if (changed) {
        return error_set(err, "'%s' was changed after the audit; run the audit again", made->text);
    }
    if (!tested_the_tasks(call->session, audit, column_text(target, 0))) {
        return error_set(err,
                         "'%s' is an audit of another '%s' than the task's; if you have replaced "
                         "that definition or a function that it calls, delete yours and set the "
                         "task again; then repeat the audit",
                         made->text, column_text(target, 0));
    }
    return true;
}

static bool require(struct call *call, struct error *err)
{
    const struct argument *made = call_argument(call, 0), *data = call_argument(call, 1);
    if (made->value->kind == VALUE_TABLE) {
        return require_audit(call, made, err);
    }
    if (!data) {
        return error_set(err, "name the data set too, as in 'require %s data'", made->text);
    }
    const struct run *run = made->value->run;
    const struct settings *limits = &call->settings;
    const bool limits_eps = settings_has(limits, &option_most_eps);
    if (!limits_eps &&
        (settings_has(limits, &option_most_trust) || settings_has(limits, &option_most_delta))) {
        return error_set(err, "trust= and delta= go with limit=");
    }
    if (run->data != data->value->data) {
        return error_set(err,
                         "'%s' was not learned from the data set that the task gave as '%s'; "
                         "learn from that one, or set the task again if you have replaced it",
                         made->text, data->text);
    }
    if (!run_done(run)) {
        return error_set(err, "'%s' has not finished; 'continue' runs it to its end", made->text);
    }
    if (!check_method(run, made->text, settings_find(limits, option_methods.name), err)) {
        return false;
    }
    if (!check_start(run, made->text, call_object(call, option_from.name), err)) {
        return false;
    }
    if (limits_eps) {
        return check_privacy(run, made->text, limits, err);
    }
    return true;
}

const struct command command_require = {
    .name = "require",
    .group = GROUP_TEACHING,
    .usage = "require RUN|AUDIT [DATA] [OPTION=VALUE]...",
    .summary = "fail unless a run or an audit kept to the rules of a task",
    .manual =
        "Use this command in the check of an exercise. It does nothing if the run has finished, "
        "learned from that very data set, and keeps to the options. Otherwise it fails, and tells "
        "the student what is wrong.\n\n"
        "limit= looks at the privacy that the run really spent. It refuses a run with no "
        "guarantee, and a run whose ε is only claimed by a script or an outside solver. A run "
        "that was given its first weights is refused unless from= allows it, since those weights "
        "could be the true rule's.\n\n"
        "Given the table of an audit and no data set, require fails unless the audit tested the "
        "definition that the task gave, with no flaw=, and the table was not changed afterwards.",
    .example = "generate sphere d=5 n=2000\nlearn moment eps=0.5\nrequire run data limit=0.5",
    .words = {{"RUN", WORD_OBJECT, NEED_GIVEN, .kinds = VALUE_RUN | VALUE_TABLE},
              {"DATA", WORD_OBJECT, NEED_OPTIONAL, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_most_eps, &option_most_delta, &option_most_trust,
                            &option_methods, &option_from),
    .unshown = true,
    .run = require,
};
