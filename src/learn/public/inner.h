/* The option base=, which names the private learner that runs inside `selftrain` or `massart`. */
#ifndef NLDP_LEARN_PUBLIC_INNER_H
#define NLDP_LEARN_PUBLIC_INNER_H

#include "learn/local/descent.h"
#include "learn/local/moment.h"

/* The choices of base=: the built-in local learners that give a halfspace, and then the user's. */
enum base_choice { BASE_HINGE, BASE_LOGISTIC };
extern const char *base_names[];

/* Serves as the `look_up` of base=. */
struct referent base_look_up(const char *name);

/* bases_add makes the scripted learner `type`, which is borrowed, a choice of base=.
 * bases_forget_scripted takes all of those away. No other thread may be running. */
void bases_add(const struct learner_type *type);
void bases_forget_scripted(void);

/* Every option that some base takes, except for eps=, n=, m= and reveal=. */
#define BASE_OPTIONS_WITH(degree) DESCENT_OPTIONS_WITH(degree), &logistic_option_rho, MOMENT_OPTIONS
#define BASE_OPTIONS BASE_OPTIONS_WITH(&descent_option_degree)

/* The rules for those options. Each applies only with a base that takes it, and as it does there.
 */
extern const struct option_rule base_rule_options, base_rule_central, base_rule_delta;
#define BASE_RULES &base_rule_options, &base_rule_central, &base_rule_delta, &moment_rule_mechanism

/* Returns the learner that `settings` choose with `option`, which is the outer learner's base=. */
const struct learner_type *base_type(const struct settings *settings,
                                     const struct option_spec *option);

/* Returns those of the outer learner's `settings` that are meant for a base of this `type`. The
 * caller frees them. */
struct settings base_settings(const struct learner_type *type, const struct settings *settings);

/* Serves as the `access` of a learner whose base= is `option`. */
enum access base_access(const struct settings *settings, const struct option_spec *option);

/* Creates a base of this `type`, as learner_create does, from a `setup` that has the outer
 * learner's settings. Fails also if the base hears no users. */
MUST_CHECK struct learner *base_create(const struct learner_type *type,
                                       const struct learner_setup *setup, struct error *err);

/* Adds the listing of a base of this `type`, as list_part does. */
void base_list(struct listing *out, const struct learner_type *type, const struct learner *last,
               const struct learner *next);

/* Whether base_mean can read a base of this `type`. */
bool base_has_mean(const struct learner_type *type);

/* Writes to `M` the private estimate of the mean of y·x, with x clipped, from `base`, a finished
 * learner of this `type`. It uses only what the base has already released. Fails on a cancel, or
 * for lack of memory. */
MUST_CHECK bool base_mean(const struct learner_type *type, const struct learner *base, double *M,
                          struct error *err);

#endif
