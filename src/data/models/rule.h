/* A rule is a user's function rule(x, p) of a row x and some parameters p. A model of the kind
 * "rule" shares one such function, and has the parameters as its `numbers`.
 *
 * This layer knows no language, so lang/scripted/scripted_class.c makes the rules. */
#ifndef NLDP_DATA_MODELS_RULE_H
#define NLDP_DATA_MODELS_RULE_H

#include "data/models/model.h"

enum { RULE_MOST_PARAMETERS = 10000 };

/* One function, with all that it calls. It is reference-counted, never changes, and may run on
 * several threads at once. */
struct rule {
    struct model_shared shared;
    const char *name;
    const char *script; /* its definition, and then those of the functions that it calls */

    /* Puts into `values` what the function returns for each of `points`, with the `width`
     * parameters in `p`. A value depends on its own row and on `p`, and on nothing else. It is NaN
     * where the call fails, works too long or returns anything but one number.
     *
     * If `err` is NULL, no such call leaves any other trace, and the result is true. Private rows
     * must be given in that way. Otherwise the first such call ends the work, and `err` says what
     * went wrong. */
    bool (*apply)(const struct rule *rule, const double *p, size_t width,
                  const struct points *points, double *values, struct error *err);
};

/* Returns the score of a row for which a rule gave `value`. The score is the value itself, but -1
 * where the value is 0 or is not finite. So `yes` and `no` are the labels +1 and -1. */
double rule_score(double value);

/* Adds the call with the `width` parameters in `p` to `out`, as in "band(x, [0.2, 0.7])". */
void rule_describe_call(const struct rule *rule, const double *p, size_t width, struct text *out);

/* Turns the `script` of a saved model into a rule, without running any of it. The caller holds the
 * one reference. Fails if the script holds anything but definitions. */
typedef struct rule *rule_compiler(const char *script, struct error *err);

/* Makes `compiler` the function by which such models are restored. Call it only when no other
 * thread runs. */
void rules_compile_with(rule_compiler *compiler);

#endif
