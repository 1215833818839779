/* budget: what has been released about a data set's users, and a limit on it. */
#include "lang/command/call.h"
#include "lang/command/command.h"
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
    .help = "the same limit for δ; 0 allows only releases with no δ, and 1 lifts the limit",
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
        "A release is any result that is computed from private rows, and each costs its users "
        "some ε. In the example the same users pay 1 and then 0.5, so their total is 1.5. Because "
        "of limit=2, a further release at eps=1 would be refused.\n\n"
        "The table has a row for each release: its first user, how many users it covers, whom "
        "they must trust, and its eps and delta. The last row is the total for the user who has "
        "spent most. Releases about the same user add up, in eps and in delta, and that rule is "
        "safe however you choose each release. Releases about different users do not add up. "
        "Whatever you compute from a release is free.\n\n"
        "learn, start, randomize and query are charged. A run pays in full before its first step, "
        "even if it then fails. sweep, solve, audit and attack are simulations, and are not "
        "charged. Unless you give delta=, limit= also limits δ to 1/n, kept between 1e-6 and "
        "0.01. 'budget reset' forgets the releases and the limits, as if the users were new.\n\n"
        "Under a local guarantee, users trust nobody. Under a shuffled one, they trust a shuffler "
        "to hide the order of the messages. Under a central one, they trust a curator with their "
        "rows. Subtotals show what the kinds with less trust come to alone. After a run with no "
        "guarantee, the total is inf.\n\n"
        "The column tight gives the least total ε that releases of these sizes allow ('help "
        "theory compose'). It is stated at the total's delta, plus 1e-6 if that delta leaves "
        "nothing to spare. It is valid only if you chose all the sizes in advance, so limit= does "
        "not use it.\n\n"
        "All loads of one file in a session share one budget. Under a limit, a later load keeps "
        "the same split into private, public and test rows. Without a limit it splits afresh, and "
        "if a charged row then becomes public, the total has no guarantee.\n\n"
        "If you repeat a release exactly, under the same seed, you get the same numbers. A "
        "different release gets different noise, so that nobody can cancel the noise by "
        "subtracting the two.",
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
