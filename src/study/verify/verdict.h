/* The one rule that turns a measurement and a bound into a verdict, and the table of verdicts. */
#ifndef NLDP_STUDY_VERIFY_VERDICT_H
#define NLDP_STUDY_VERIFY_VERDICT_H

#include "base/text.h"
#include "data/table.h"
#include "numeric/stats.h"

/* What an experiment says of a claim. A claim is vacuous if its hypotheses are not met or its bound
 * says nothing, and undecided if the measurement can neither confirm nor refute it. */
enum verdict { VERDICT_HOLDS, VERDICT_FAILS, VERDICT_VACUOUS, VERDICT_UNDECIDED, VERDICT_COUNT };

/* The verdicts as users see them: "holds", "fails", "vacuous" and "undecided". */
extern const char *const verdict_names[VERDICT_COUNT];

/* The claim that some quantity is at most `bound`, and a measurement of that quantity. The caller
 * owns the strings. */
struct claim {
    const char *part; /* which part of the result this is */
    double measured, bound;
    struct interval interval; /* the confidence interval around `measured` */
    bool is_chance;           /* the quantity is a probability, so a bound of 1 says nothing */
    bool hidden;              /* the bound has a hidden constant, taken as 1 */
    bool refutes_only;        /* the measurement is only a floor under the quantity */
    const char *unmet;        /* the hypotheses that are not met, or NULL */
    const char *because;      /* the cause to give if it fails, or NULL */
};

/* Returns the verdict on `claim`. Unless it is vacuous, it holds if the whole interval is within
 * the bound, and fails if the whole interval is above it. A bound with a hidden constant cannot
 * fail, and a claim that only refutes cannot hold. */
enum verdict verdict_of(const struct claim *claim);

/* Judges `claim`, and appends to `verdicts` a row of part, measured, low, high, bound, verdict and
 * reason. Fails as table_append does. */
MUST_CHECK bool verdicts_add(struct table *verdicts, const struct claim *claim, struct error *err);

/* Returns an empty table for the verdicts of several results. It has a column `result`, and then
 * those of verdicts_add. The caller releases it. */
MUST_CHECK struct table *verdicts_new(struct error *err);

/* Copies the rows that verdicts_add put in `verdicts` to `all`, a table from verdicts_new, under
 * the name `result`. Fails if a script has spoilt the columns of `verdicts`. */
MUST_CHECK bool verdicts_gather(struct table *all, const char *result, const struct table *verdicts,
                                struct error *err);

/* What a result's claim rests on, which decides what its failure shows. */
enum footing {
    FOOTING_KNOWN,    /* the hypotheses are known to be met or not */
    FOOTING_MEASURED, /* the hypotheses were measured on a sample, as under on= */
    FOOTING_OWN,      /* the claim is nldp's own, and no paper makes it */
};

/* Adds to `out` one sentence on the rows of `all` from `first` on, which are one result's. It says
 * whether the conclusion was reached, and what that shows. `all` is a table from verdicts_new. */
void verdicts_sum_up(const struct table *all, size_t first, enum footing footing, struct text *out);

/* Says how to plot `all`, a table from verdicts_new: part by part if it has one result, and else as
 * the ratio of each measurement to its bound. Fails for lack of memory. */
MUST_CHECK bool verdicts_hint_plot(struct table *all, struct error *err);

/* Whether every table of verdicts has a column called `name`. */
bool verdicts_have_column(const char *name);

#endif
