/* budget: what has been released about a data set's users, and a limit on it. */
#include "commands/charges.h"
#include "commands/experiment_call.h"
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
    .computed = "unchanged",
    .help = "the same for δ: 0 admits only pure releases, and 1 lifts it",
};

static bool run_budget(struct call *call, struct error *err)
{
    const struct argument *data = call_argument(call, 0);
    struct ledger *ledger = data->value->ledger;
    struct ledger limited = *ledger; /* a copy, so that a failure changes no limit */
    limited.limit = settings_number_or(&call->settings, &option_limit, ledger->limit);
    const double delta =
        settings_number_or(&call->settings, &option_delta_limit, ledger->delta_limit);
    limited.delta_limit = delta < 1 ? delta : INFINITY;
    if (!call_yield_table(call, budget_table(&limited, data->text, err))) {
        return false;
    }
    *ledger = limited;
    if (call->settings.count > 0 && isfinite(ledger->limit)) {
        /* Without a limit on δ, the δ that has been spent so far is what counts. */
        const double spent = ledger_total(ledger, TRUST_CENTRAL).delta;
        warn_of_large_delta(call, data->value, delta < 1 ? delta : spent);
    }
    return true;
}

const struct command command_budget = {
    .name = "budget",
    .group = GROUP_PRIVACY,
    .usage = "budget [DATA] [limit=EPS] [delta=DELTA]",
    .summary = "list the privacy spent on a data set, or limit it",
    .manual =
        "The table has a row for each release: its first user, how many users it covers, "
        "whom they must trust, and its eps and delta. The last row is the total for the "
        "worst-off user.\n\n"
        "Pure releases about one user add up, and Gaussian ones compose exactly. Releases "
        "about different users do not add up, and whatever is computed from a release is "
        "free. A local guarantee holds against the server; a shuffled one trusts a shuffler with "
        "the order of the messages; a central one trusts a curator "
        "with the rows; after a run with none, the total is inf. Subtotals show what the "
        "stronger kinds come to alone.\n\n"
        "tight, in the last row, is the least total that the sizes of the releases allow (see "
        "'theory compose'). It is stated at the total's delta, or at 1e-6 more where that has none "
        "to spare. limit= never goes by it, because it holds only if those sizes were planned in "
        "advance. If you choose a release's kind after seeing a result, a total that mixes pure "
        "and Gaussian releases can also understate delta, by a factor of about 2. A total of pure "
        "releases alone, or of Gaussian ones alone, is a safe rule for stopping.\n\n"
        "learn, start, randomize and query are charged; a run pays in full before its "
        "first step, even if it then fails. sweep, solve, audit and attack are simulations, and "
        "are not. limit= alone says nothing of delta, so set delta= too, well below 1/n.\n\n"
        "Repeating 'seed N' or seed= repeats the noise. If two different releases about the same "
        "users share it, it can be subtracted, and the second is listed with no guarantee. Each "
        "load of a file starts a new budget, and warns if an earlier one has had releases. The w= "
        "of stwn is taken as public: only from= inherits a run's guarantee.",
    .example = "generate sphere d=5 n=5000 public=500\n"
               "budget limit=2\n"
               "learn moment eps=1\n"
               "learn hinge eps=0.5\n"
               "budget",
    .words = {{"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_limit, &option_delta_limit),
    .result = RESULT_PRINTED,
    .run = run_budget,
};
