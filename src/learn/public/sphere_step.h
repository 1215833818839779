/* Gradient steps on the unit sphere, which Algorithms 2 and 4 both take. */
#ifndef NLDP_LEARN_PUBLIC_SPHERE_STEP_H
#define NLDP_LEARN_PUBLIC_SPHERE_STEP_H

#include "learn/learner.h"
#include "numeric/batch.h"

enum { SPHERE_ROWS = 32 };

struct sphere_step {
    struct model model; /* a halfspace with ‖w‖ = 1; it starts at e₁ */
    double scale;       /* 1 over the training rows' root mean square coordinate; 1 if printed */
    double *pull;       /* the weighted sum of the rows of this batch */
    double *pulled;     /* that of the last step, less its part along w */
    double rate;        /* of the last step */
    double turn;        /* of the last step, in degrees */
};

/* printed=, which both algorithms take. */
extern const struct option_spec sphere_option_printed;

/* Its halfspace becomes the model of `learner`, which owns its memory. */
MUST_CHECK bool sphere_init(struct sphere_step *sphere, struct learner *learner,
                            const struct points *training, bool printed, struct error *err);

/* ⟨w,x⟩ for each row, with x on the common scale. */
void sphere_margins(const struct sphere_step *sphere, const struct batch *rows, double *margins);

/* A step is begun, pulled by its rows, SPHERE_ROWS at most at a time, and taken:
 * w += rate·Σ weight·(x - ⟨w,x⟩w), and then back to the sphere. Only the last call changes w. */
void sphere_begin(struct sphere_step *sphere);
void sphere_pull(struct sphere_step *sphere, const struct batch *rows, const double *weights);
void sphere_take_step(struct sphere_step *sphere, double rate);

/* `scale` and `w`; and after a step on `batch` rows, its `g`, `eta` and `turn`. */
void sphere_publish(const struct sphere_step *sphere, size_t batch, struct named_values *out);

#endif
