/* What a user of `spectral` reports: y·φ(x), where φ(x) is the unit vector along
 *
 *     √(λⱼ/σⱼ)·⟨qⱼ,ψ(x)⟩,   j = 1…k.
 *
 * σⱼ and qⱼ are the eigenvalues and eigenvectors of the public mean of ψψᵀ. Every coordinate of a
 * report gets the same noise, so a user has one unit of signal, of which λⱼ is direction j's share.
 * Nothing here sees a private row. */
#ifndef NLDP_LEARN_SPECTRAL_DESIGN_H
#define NLDP_LEARN_SPECTRAL_DESIGN_H

#include "learn/spectral/features.h"
#include "privacy/message.h"

/* How a report's signal is shared among the directions, in the order of the choices of shares=. */
enum sharing {
    SHARING_WATER, /* by water-filling */
    SHARING_PLAIN, /* in proportion to σ, which makes φ = ψ/‖ψ‖ up to a rotation */
};

/* What the shares are chosen from, besides the features. */
struct design_request {
    enum sharing sharing;
    const double *noise; /* e(k), the variance in a coordinate of the mean, for k = 1…size of ψ */
    double sampling;     /* s, about 1/n + 1/m */
};

/* The map φ, and the spectrum that it was made from. It starts as {0}. */
struct design {
    struct row_map map; /* gives y·φ(x); its d is k */
    const struct basis *basis;
    size_t rank;     /* how many σ are not negligible */
    double *sigma;   /* the eigenvalues σ, from the largest down */
    double *lambda;  /* the share of each σ; the shares sum to 1, and are 0 after the first k */
    double *weights; /* k × basis_size: φ(x) is along weights·b(x) */
    double *phi;     /* m × k: φ of each public row */
};

/* Makes `design` from `features`, whose basis it borrows. The caller calls design_free afterwards,
 * even if this fails. */
MUST_CHECK bool design_make(struct design *design, const struct features *features,
                            const struct design_request *request, struct error *err);

/* Frees what `design` holds, and leaves it as {0}. */
void design_free(struct design *design);

/* Writes into `lambda` the shares of `count` directions, whose eigenvalues are `sigma`. Returns k,
 * the number of directions whose share is not 0.
 *
 * Take E[y|x] along direction j to have the prior variance pⱼ = σⱼ/4. After a measurement with the
 * share λ and the error ẽ = e(k) + s/k, the variance that remains is 1/(1/pⱼ + λ/ẽ). The sum of
 * these variances is least when every direction in use has the same precision t, as water finds one
 * level. */
size_t design_fill_water(const double *sigma, size_t count, const struct design_request *request,
                         double *lambda);

#endif
