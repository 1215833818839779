/* Measuring some rows against the conditions that Su, Xu and Wang's theorems put on a law. */
#ifndef NLDP_STUDY_ASSUMPTIONS_ASSUMPTIONS_H
#define NLDP_STUDY_ASSUMPTIONS_ASSUMPTIONS_H

#include "data/table.h"
#include "numeric/random.h"
#include "numeric/rows.h"

/* Whether to measure the noise x - yμ in place of x, in the order of the choices of mixture=. */
enum as_mixture { MIXTURE_AUTO, MIXTURE_NO, MIXTURE_YES };

enum { ASSUMPTIONS_FEWEST_ROWS = 20, ASSUMPTIONS_MOST_FEATURES = 2000 };

/* What to measure. All is borrowed. */
struct assumptions_request {
    struct rows rows;     /* in a random order; `y` is NULL unless there are labels of -1 and +1 */
    const double *truth;  /* the weights of the true halfspace, not all 0; or NULL */
    struct points public; /* to compare with `rows`; it may have none */
    double r;             /* of Definition 10 */
    enum as_mixture mixture;
    struct random_key key; /* for the random directions */
};

/* What the rows showed. A number that cannot be measured is NaN. */
struct assumptions {
    bool of_noise; /* R, isotropy, variance, U, K, `bounded` and `isotropic` are those of x - yμ */
    double R, isotropy, variance, U, K;
    double margin; /* the least y⟨w*,x⟩, for true weights of length 1 (Definition 3) */
    double mu;     /* ‖μ‖, for μ the mean of y·x */
    double flips;  /* a floor under the true rule's chance of error, where that chance is highest */
    double separable; /* 1 if every row is strictly on its own side of the true rule, else 0 */
    double alike;     /* 1 if the public rows seem to have the same law, and else 0 */
    size_t directions;

    bool bounded;   /* the rows come to a sharp end, so more rows would hardly raise R */
    bool isotropic; /* the mean is 0 and every variance is 1, as nearly as the rows can tell */
    bool has_gap;   /* the margin is positive, and more rows would hardly lower it */
    bool clusters;  /* the labels are a fair coin, and x - yμ looks alike for both */

    struct table *plane; /* the density in the worst plane, or NULL if there is one feature */
};

/* Fills in `found`, whose `plane` the caller releases. The request must keep to the two limits
 * above. Fails on a cancel, for lack of memory, or if the rows are too large to square. */
MUST_CHECK bool assumptions_measure(struct assumptions *found,
                                    const struct assumptions_request *request, struct error *err);

#endif
