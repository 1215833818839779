/* Gradient steps on the unit sphere, which Algorithms 2 and 4 both take.
 *
 * A step calls sphere_begin, then sphere_pull for its rows, and then sphere_take_step. Together
 * they do
 *
 *     w += rate·Σ weight·(x - ⟨w,x⟩w),   and then   w = w/‖w‖.
 *
 * The term ⟨w,x⟩w keeps the step at right angles to w. Algorithm 4 as printed does not have it.
 *
 * Only the last call changes w, so a step that is cancelled before it changes nothing. */
#ifndef NLDP_LEARN_PUBLIC_SPHERE_STEP_H
#define NLDP_LEARN_PUBLIC_SPHERE_STEP_H

#include "learn/learner.h"
#include "learn/option_rules.h"
#include "numeric/batch.h"

/* The most rows that one call of sphere_pull takes. */
enum { SPHERE_ROWS = 32 };

/* A unit vector w, and the step that is being gathered for it. */
struct sphere_step {
    struct model model; /* a halfspace with ‖w‖ = 1; it starts at e₁ */
    double scale;       /* every row is multiplied by this */
    bool plain;         /* steps keep their part along w; false unless the learner sets it */
    double *pull;       /* the weighted sum of the rows of this batch */
    double *pulled;     /* the last step's pull, less its part along w unless `plain` */
    double rate;        /* the last step's rate */
    double turn;        /* how far the last step turned w, in degrees */
};

/* printed=yes takes the steps of Algorithm 2 or 4 as the paper prints them. With alpha=, the sizes
 * are the printed ones too, for that error and the chance failure=. */
extern const struct option_spec sphere_option_printed, sphere_option_alpha, sphere_option_failure;
#define PRINTED_OPTIONS &sphere_option_printed, &sphere_option_alpha, &sphere_option_failure

/* alpha= applies only with printed=yes, and failure= only with alpha=. */
extern const struct option_rule sphere_rule_alpha, sphere_rule_failure;
#define PRINTED_RULES &sphere_rule_alpha, &sphere_rule_failure

/* Whether `settings` ask for the printed sizes. */
bool sphere_is_sized_by_alpha(const struct settings *settings);

/* Fails, blaming alpha=, if the printed sizes take `needed` rows and there are only `count`. `kind`
 * says which rows those are, such as "public". */
MUST_CHECK bool sphere_check_sizes(double needed, size_t count, const char *kind,
                                   struct error *err);

/* Starts `sphere` at w = e₁, and makes w the model of `learner`, which owns the memory. Unless
 * `printed`, rows will be scaled so that the coordinates of `training` have a root mean square of
 * 1. Fails for lack of memory. */
MUST_CHECK bool sphere_init(struct sphere_step *sphere, struct learner *learner,
                            const struct points *training, bool printed, struct error *err);

/* Writes ⟨w,x⟩ into `margins` for each scaled row x of `rows`. */
void sphere_margins(const struct sphere_step *sphere, const struct batch *rows, double *margins);

/* Begins a step, with no pull yet. */
void sphere_begin(struct sphere_step *sphere);

/* Adds each scaled row of `rows`, times its number in `weights`, to the pull. */
void sphere_pull(struct sphere_step *sphere, const struct batch *rows, const double *weights);

/* Moves w by `rate` times the pull, and scales w back to length 1. Unless `plain`, only the part of
 * the pull that is at right angles to w counts. */
void sphere_take_step(struct sphere_step *sphere, double rate);

/* Publishes `scale` and `w`. After a step, which had `batch` rows, it also publishes that step's
 * `g`, `eta` and `turn`. */
void sphere_publish(const struct sphere_step *sphere, size_t batch, struct named_values *out);

#endif
