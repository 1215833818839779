/* budget: what has been released about a data set's users, and a limit on it. */
#include "commands/experiment_call.h"
#include "lang/command/call.h"
#include "study/budget_table.h"

#include <math.h>

static const struct option_spec option_limit = {
    "limit",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = INFINITY,
    .computed = "unchanged",
    .help = "refuse releases that would take any user past this ε; inf lifts it",
};

static const struct option_spec option_delta_limit = {
    "delta",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .computed = "1/n under a limit",
    .help = "the same for δ: 0 admits only pure releases, and 1 lifts it",
};

enum { WORD_DATA, WORD_RESET };

static const char *const reset_words[] = {"reset", NULL};

/* The limit on δ that goes with a limit on ε, for so many `users`. Above 1/n, a release that
 * published a whole row would meet it. The default of delta= is always admitted. */
static double fitting_delta(size_t users)
{
    return fmax(option_delta.number, fmin(0.01, 1 / (double)users));
}

static void warn_of_large_delta(const struct call *call, size_t users, double delta)
{
    if (delta > fitting_delta(users)) {
        call_warn(
            call,
            "δ=%s makes a limit on ε mean little: publishing each row with that chance, "
            "about %s of these %s, would meet it. Keep δ well below 1/n, with 'budget delta='",
            format_number(delta, 3).text, format_number(delta * (double)users, 6).text,
            format_count(users).text);
    }
}

/* Sets the limits of `ledger`, which is about so many `users`, as the options of `call` say. */
static void set_limits(const struct call *call, struct ledger *ledger, size_t users)
{
    ledger->limit = settings_number_or(&call->settings, &option_limit, ledger->limit);
    if (settings_has(&call->settings, &option_delta_limit)) {
        const double delta = settings_number(&call->settings, &option_delta_limit);
        ledger->delta_limit = delta < 1 ? delta : INFINITY;
        ledger->delta_chosen = true;
    } else if (!ledger->delta_chosen && settings_has(&call->settings, &option_limit)) {
        ledger->delta_limit = isfinite(ledger->limit) ? fitting_delta(users) : INFINITY;
    }
}

static bool run_budget(struct call *call, struct error *err)
{
    const struct argument *data = call_argument(call, WORD_DATA);
    const struct dataset *rows = data->value->data;
    const size_t users = rows->parts[PART_PRIVATE].count;
    struct ledger *ledger = data->value->ledger;
    if (call_argument(call, WORD_RESET)) {
        ledger_reset(ledger);
        if (rows->exposure) {
            ledger_forfeit(ledger, "load", (struct users){0, users}, rows->exposure);
        }
    }
    struct ledger limited = *ledger; /* a copy, so that a failure changes no limit */
    set_limits(call, &limited, users);
    if (!call_yield_table(call, budget_table(&limited, data->text, err))) {
        return false;
    }
    *ledger = limited;
    if (ledger->count == 0) {
        ledger_follow(ledger, &rows->provenance, users); /* the split that a limit will keep */
    }
    if (call->settings.count > 0 && isfinite(ledger->limit)) {
        const double allowed = isfinite(ledger->delta_limit) ? ledger->delta_limit : 0;
        warn_of_large_delta(call, users, fmax(allowed, ledger_total(ledger, TRUST_CENTRAL).delta));
    }
    return true;
}

const struct command command_budget = {
    .name = "budget",
    .group = GROUP_PRIVACY,
    .usage = "budget [DATA] [reset] [limit=EPS] [delta=DELTA]",
    .summary = "list the privacy spent on a data set, or limit it",
    .manual =
        "The table has a row for each release: its first user, how many users it covers, "
        "whom they must trust, and its eps and delta. The last row is the total for the "
        "worst-off user.\n\n"
        "Releases about one user add up, in eps and in delta. That is a safe rule for stopping, "
        "however you choose each release. Releases "
        "about different users do not add up, and whatever is computed from a release is "
        "free. A local guarantee holds against the server; a shuffled one trusts a shuffler with "
        "the order of the messages; a central one trusts a curator "
        "with the rows; after a run with none, the total is inf. Subtotals show what the "
        "stronger kinds come to alone.\n\n"
        "tight, in the last row, is the least total that the sizes of the releases allow (see "
        "'theory compose'). It is stated at the total's delta, or at 1e-6 more where that has none "
        "to spare. limit= never goes by it, because it holds only if those sizes were planned in "
        "advance.\n\n"
        "learn, start, randomize and query are charged; a run pays in full before its "
        "first step, even if it then fails. sweep, solve, audit and attack are simulations, and "
        "are not. Unless you give delta=, limit= also holds delta to 1/n, kept between 1e-6 and "
        "0.01.\n\n"
        "Every load of a file in a session shares one budget. Under a limit, a later load keeps "
        "the "
        "split. Without one it splits afresh, and if that makes charged rows public, the total has "
        "no guarantee. 'budget reset' forgets the releases and the limits, as if the users were "
        "new.\n\n"
        "Under a repeated 'seed N' or seed=, an exact repeat of a release gives the same numbers. "
        "A different release gets different noise, so that the noise cannot be subtracted.",
    .example = "generate sphere d=5 n=5000 public=500\n"
               "budget limit=2\n"
               "learn moment eps=1\n"
               "learn hinge eps=0.5\n"
               "budget",
    .words = {{"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA},
              {"reset", WORD_CHOICE, NEED_OPTIONAL, .choices = reset_words}},
    .options = OPTION_TABLE(&option_limit, &option_delta_limit),
    .result = RESULT_PRINTED,
    .run = run_budget,
};
