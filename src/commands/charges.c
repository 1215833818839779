/* Choosing a run's key, charging the run, and keeping the charge of a command that fails. */
#include "commands/charges.h"

#include "lang/session/state.h"
#include "lang/value/rules.h"

#include <stdlib.h>

bool limit_is_waived(const struct call *call)
{
    if (!rules_waive()) {
        return false;
    }
    call_warn(call, "the budget's limit would refuse this line. It runs only because this file is "
                    "taken for a session that 1.0.0 or 1.1.0 saved; 'budget' shows what it costs");
    return true;
}

static bool survey_limit_is_waived(const struct survey *survey)
{
    return limit_is_waived(((const struct survey_call *)survey)->call);
}

struct survey_call survey_for(const struct call *call, const struct value *data)
{
    const struct survey survey = {.data = data->data,
                                  .ledger = data->ledger,
                                  .settings = &call->settings,
                                  .key = call->key,
                                  .progress = session_progress(call->session),
                                  .limit_is_waived = survey_limit_is_waived};
    return (struct survey_call){survey, call};
}

/* Adds a text that identifies what `run` releases: its scripts, and all its options in a fixed
 * order. Two runs get the same text whether an option was typed or left at its default. The ledger
 * compares these texts to tell a repeated release from a different one that shares its noise. */
static void write_signature(const struct run *run, struct text *out)
{
    text_add(out, run->request.type->script ? run->request.type->script : "");
    text_add(out, run->request.mechanism->script ? run->request.mechanism->script : "");
    for (const struct option_spec *const *spec = run->request.type->options; *spec; spec++) {
        const struct setting *given = settings_find(&run->settings, (*spec)->name);
        text_add_char(out, ';');
        if (given && given->referent.script) {
            text_add(out, given->referent.script);
        } else if ((*spec)->type == OPTION_CHOICE && !(*spec)->computed) {
            text_printf(out, "%zu,", settings_choice(&run->settings, *spec));
        } else if (!given && !(*spec)->computed) {
            text_printf(out, "%a,", (*spec)->number);
        } else {
            if (given && given->width > 0) {
                text_printf(out, "%s:", setting_shape(given).text);
            }
            for (size_t i = 0; given && i < given->count; i++) {
                if (given->numbers) {
                    text_printf(out, "%a,", given->numbers[i]);
                } else {
                    text_printf(out, "%s,", given->words[i]);
                }
            }
        }
    }
}

struct run *create_for_budget(const struct value *data, const struct run_request *request,
                              struct error *err)
{
    struct run *first = run_create(request, err);
    if (!first) {
        return NULL;
    }
    struct text signature = {0};
    write_signature(first, &signature);
    const struct charge_source source = {data->data, request->key, first->name,
                                         text_string(&signature), NULL};
    struct run_request again = *request;
    const bool key_changed = ledger_choose_key(data->ledger, first->ledger, &source, &again.key);
    text_free(&signature);
    if (!key_changed) {
        return first;
    }
    struct ledger *charges = ledger_retain(first->ledger);
    run_free(first);
    struct run *run = run_create(&again, err);
    if (run) {
        ledger_copy_fingerprints(run->ledger, charges);
    }
    ledger_release(charges);
    return run;
}

/* Checks what `run` inherits against the limits of `ledger`, unless the total there counts it. */
static bool admit_start(const struct ledger *ledger, const struct value *from,
                        const struct run *run, struct error *err)
{
    if (!from) {
        return ledger_admits_spend(ledger, run->inherited,
                                   "w= was computed, and may tell of private rows, so it has", err);
    }
    if (from->ledger == ledger && !ledger->was_reset) {
        return true;
    }
    return ledger_admits_spend(ledger, run->inherited,
                               "the run that this starts from is outside this budget, and has",
                               err);
}

bool charge_run(const struct call *call, const struct value *data, const struct value *from,
                struct run *run, struct error *err)
{
    const bool admitted =
        admit_start(data->ledger, from, run, err) && ledger_admits(data->ledger, run->ledger, err);
    if (!admitted && !limit_is_waived(call)) {
        return false;
    }
    ledger_post(data->ledger, run->ledger);
    return true;
}

/* Returns a name that no variable has, for the result of a replay. The caller frees it. */
static char *unused_name(const struct session *session)
{
    struct text name = {0};
    text_add(&name, "failed");
    while (session_get(session, text_string(&name))) {
        text_add_char(&name, '_');
    }
    return text_take(&name);
}

/* Keeps the next command from using the key of `call` again. */
static void use_up_key(struct call *call)
{
    if (!call->seed_given) {
        call->session->seed.draws++;
    }
}

void charge_failed_run(struct call *call)
{
    const struct statement *statement = call->statement;
    const struct span rest =
        span_between(span_end(statement->command_span), span_end(statement->span));
    char *name = unused_name(call->session);
    call_replay(call, "%s = start%.*s", name, (int)rest.length, rest.start);
    call_replay(call, "delete %s", name);
    free(name);
    use_up_key(call);
}

void charge_failed_survey(struct call *call)
{
    const struct statement *statement = call->statement;
    const struct span command =
        span_between(statement->command_span.start, span_end(statement->span));
    char *name = unused_name(call->session);
    call_replay(call, "try; %s = %.*s; delete %s; else; end", name, (int)command.length,
                command.start, name);
    free(name);
    use_up_key(call);
}
