/* Charging a run, with warnings of shared noise, of an unfit δ, and of a file with two budgets. */
#include "commands/charges.h"

#include "lang/session/state.h"

#include <math.h>

bool warn_of_large_delta(const struct call *call, const struct value *data, double delta)
{
    const size_t users = data->data->parts[PART_PRIVATE].count;
    const bool large = delta >= 0.01 || delta * (double)users > 1;
    if (large) {
        call_warn(
            call,
            "δ=%s makes a limit on ε mean little: publishing each row with that chance, "
            "about %s of these %s, would meet it. Keep δ well below 1/n, with 'budget delta='",
            format_number(delta, 3).text, format_number(delta * (double)users, 6).text,
            format_count(users).text);
    }
    return large;
}

/* Gives at most one warning about a new `entry` of the ledger, and returns whether it gave one. */
static bool warn_of_entry(const struct call *call, const struct value *data,
                          const struct ledger_entry *entry)
{
    if (entry->shares_noise) {
        call_warn(call,
                  "this seed gave an earlier, different release the same noise, which can be "
                  "subtracted. Together they have no guarantee; give each release its own seed");
        return true;
    }
    const bool only_eps_is_limited =
        isfinite(data->ledger->limit) && isinf(data->ledger->delta_limit);
    if (!only_eps_is_limited) {
        return false;
    }
    return warn_of_large_delta(call, data, guarantee_spend(entry->guarantee).delta);
}

void warn_of_charges(const struct call *call, const struct value *data, size_t before)
{
    const struct ledger *ledger = data->ledger;
    for (size_t i = before; i < ledger->count; i++) {
        if (warn_of_entry(call, data, &ledger->entries[i])) {
            break; /* one warning is enough for one command */
        }
    }
    if (before == 0 && ledger->count > 0 && loads_spent_twice(&call->session->loads, ledger)) {
        call_warn(call, "another load of this file has had releases, which this data set's budget "
                        "does not count");
    }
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
        if ((*spec)->type == OPTION_CHOICE && !(*spec)->computed) {
            text_printf(out, "%zu,", settings_choice(&run->settings, *spec));
        } else if (!given && !(*spec)->computed) {
            text_printf(out, "%a,", (*spec)->number);
        } else {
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

bool charge_run(const struct call *call, const struct value *data, const struct value *from,
                struct run *run, struct error *err)
{
    struct text signature = {0};
    write_signature(run, &signature);
    ledger_name_noise(run->ledger, &call->key, run->name, text_string(&signature));
    text_free(&signature);
    const bool from_other_budget = from && from->ledger != data->ledger;
    if (from_other_budget &&
        !ledger_admits_spend(data->ledger, run->inherited,
                             "the from= run, of other data or an earlier load, has", err)) {
        return false;
    }
    if (!ledger_admits(data->ledger, run->ledger, err)) {
        return false;
    }
    const size_t before = data->ledger->count;
    ledger_post(data->ledger, run->ledger);
    warn_of_charges(call, data, before);
    return true;
}

void charge_failed_run(struct call *call)
{
    const struct statement *statement = call->statement;
    const struct span rest =
        span_between(span_end(statement->command_span), span_end(statement->span));

    /* The replay starts the run under a name that no variable has. */
    struct text name = {0};
    text_add(&name, "failed");
    while (session_get(call->session, text_string(&name))) {
        text_add_char(&name, '_');
    }
    call_replay(call, "%s = start%.*s", text_string(&name), (int)rest.length, rest.start);
    call_replay(call, "delete %s", text_string(&name));
    text_free(&name);
    if (!call->seed_given) {
        call->session->seed.draws++; /* so the next command does not reuse this run's key */
    }
}
