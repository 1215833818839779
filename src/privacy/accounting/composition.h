/* Five rules for the ε, at a given δ, of all the releases about one user.
 *
 * The releases may depend on earlier answers, but their kinds and sizes must have been planned. */
#ifndef NLDP_PRIVACY_ACCOUNTING_COMPOSITION_H
#define NLDP_PRIVACY_ACCOUNTING_COMPOSITION_H

#include <stddef.h>

/* `count` releases, each ε-private. */
struct pure_releases {
    double eps;
    size_t count;
};

struct composition {
    const struct pure_releases *pure; /* equal ε together, and in rising order */
    size_t pure_count;
    double mu;      /* of all the Gaussian releases together, or 0 */
    double failure; /* the sum of the releases' own δ, where `pure` is only (ε, δ)-private */
};

/* These four need 0 < δ < 1 and no `failure`. */
double composition_basic(const struct composition *plan, double delta);
double composition_advanced(const struct composition *plan, double delta);
double composition_zcdp(const struct composition *plan, double delta);
double composition_renyi(const struct composition *plan, double delta);

/* The least ε that holds for all mechanisms of these sizes, or slightly more where there are many
 * different sizes. Infinite if there is none. */
double composition_tight(const struct composition *plan, double delta);

#endif
