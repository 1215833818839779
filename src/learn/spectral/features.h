/* The features ψ(x) of `spectral`, fitted to public rows.
 *
 *     ψ(x) = √0.6·(a(x)/√(mean ‖a‖²),  L⁻¹(κ(x) - mean κ),  1)
 *
 * a is the ranks and κ the bumps of data/basis.h, and LLᵀ is the matrix of the bumps at their own
 * landmarks. So ψ = T·b(x), and under the prior w ~ N(0, I) each of the three parts adds about as
 * much to the variance of ⟨w,ψ⟩. */
#ifndef NLDP_LEARN_SPECTRAL_FEATURES_H
#define NLDP_LEARN_SPECTRAL_FEATURES_H

#include "base/options.h"
#include "data/basis.h"

extern const struct option_spec option_bumps;

/* Starts as {0}. */
struct features {
    struct basis *basis;
    size_t size; /* of ψ */
    size_t m;    /* the public rows in use: all, or an evenly spaced sample of many */
    double *T;   /* size × basis_size */
    double *psi; /* m × size */
};

/* From at least one row, with at most `bumps` bumps. Free it after a failure too. */
MUST_CHECK bool features_fit(struct features *features, const struct points *public, size_t bumps,
                             struct error *err);
void features_free(struct features *features);

/* Writes ψ of each row. Fails only on a cancel. */
MUST_CHECK bool features_map(const struct features *features, const struct points *rows,
                             double *psi, struct error *err);

/* The weights of the basis that give ⟨w,ψ(x)⟩. */
void features_weigh(const struct features *features, const double *w, double *terms);

#endif
