/* The set-ups that one `verify` runs. There is one for each combination of the values in the
 * options' lists, and each has a law of the user's choice if on= is given. */
#ifndef NLDP_COMMANDS_VERIFY_PLAN_H
#define NLDP_COMMANDS_VERIFY_PLAN_H

#include "lang/command/call.h"
#include "study/sweep/axes.h"
#include "study/verify/paper_result.h"

/* on=, which names the generators to run a result on. */
extern const struct option_spec verify_option_on;

/* The set-ups of one result. It starts as {0}. */
struct plan {
    const struct paper_result *result;
    struct grid grid; /* an axis for each option that was given, and a cell for each set-up */

    /* With on=: the generators in the order of that axis, and the one that the script would use. */
    const struct generator **laws;
    const struct generator *usual;
};

/* Fills in `plan` from the options of `call`, after binding those that had to wait for file= or
 * on=. The plan borrows `result`. The caller frees it with plan_free, even after a failure. */
MUST_CHECK bool plan_make(struct plan *plan, struct call *call, const struct paper_result *result,
                          struct error *err);

/* Frees what `plan` owns. */
void plan_free(struct plan *plan);

/* Opens the inner session for set-up number `cell`, with its options as variables. With on=, the
 * variable `law` is a small data set from that generator. The session sees nothing else of the
 * user's, and prints nothing. Its seed depends only on the call's and on the result's name, so that
 * a result has the same figures alone, in a list, and under `verify all`. The caller closes it with
 * session_close_inner. Fails if the generator refuses its options. */
MUST_CHECK struct session *plan_open(const struct plan *plan, size_t cell, const struct call *call,
                                     struct error *err);

/* Adds " key=value" to `out` for each option that is in force, whether given or by default. */
void plan_describe(const struct plan *plan, struct text *out);

/* Gives the rows of `all` from `first` on a column for each option that has a list, with the value
 * that it has in set-up number `cell`. Fails for lack of memory. */
MUST_CHECK bool plan_add_keys(const struct plan *plan, size_t cell, struct table *all, size_t first,
                              struct error *err);

#endif
