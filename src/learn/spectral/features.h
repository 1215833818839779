/* The features ψ(x) of `spectral`, fitted to public rows.
 *
 *     ψ(x) = √0.6·(a(x)/√(mean ‖a‖²),  L⁻¹(κ(x) - mean κ),  1)
 *
 * a is the ranks and κ the bumps of data/models/basis.h, and LLᵀ is the matrix of the bumps at
 * their own landmarks. So ψ = T·b(x), and under the prior w ~ N(0, I) each of the three parts adds
 * about as much to the variance of ⟨w,ψ⟩. */
#ifndef NLDP_LEARN_SPECTRAL_FEATURES_H
#define NLDP_LEARN_SPECTRAL_FEATURES_H

#include "base/options.h"
#include "data/models/basis.h"

/* bumps= is how many public rows carry a bump; with 0 the rule is linear in the ranks. `spectral`
 * and `ranklogit` take it. */
extern const struct option_spec option_bumps;

/* The fitted features. The record starts as {0}. */
struct features {
    struct basis *basis; /* b(x): the ranks, the bumps and the constant 1 */
    size_t size;         /* how many numbers ψ has */
    size_t m;            /* the public rows in use: all, or an evenly spaced sample of many */
    double *T;           /* size × basis_size: ψ(x) = T·b(x) */
    double *psi;         /* m × size: ψ of each public row in use */
};

/* Fits `features` to the `public` rows, of which there must be at least one, with at most `bumps`
 * bumps. The caller calls features_free afterwards, even if this fails. */
MUST_CHECK bool features_fit(struct features *features, const struct points *public, size_t bumps,
                             struct error *err);

/* Frees what `features` holds, and leaves it as {0}. */
void features_free(struct features *features);

/* Writes ψ of each of `rows` into `psi`, one row after another. Fails only on a cancel. */
MUST_CHECK bool features_map(const struct features *features, const struct points *rows,
                             double *psi, struct error *err);

/* Writes into `terms` the weights of the basis for which ⟨terms,b(x)⟩ = ⟨w,ψ(x)⟩. */
void features_weigh(const struct features *features, const double *w, double *terms);

#endif
