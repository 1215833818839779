/* Five rules of composition. Each gives an ε, at a given δ, for all the releases about one user
 * together.
 *
 * A release may depend on earlier answers, but the kinds of the releases and their ε or μ must have
 * been fixed in advance. */
#ifndef NLDP_PRIVACY_ACCOUNTING_COMPOSITION_H
#define NLDP_PRIVACY_ACCOUNTING_COMPOSITION_H

#include <stddef.h>

/* `count` releases, each ε-private. */
struct pure_releases {
    double eps;
    size_t count;
};

/* The releases about one user. The caller owns the array `pure`. */
struct composition {
    const struct pure_releases *pure; /* one item for each distinct ε, in rising order */
    size_t pure_count;
    double mu;      /* of all the Gaussian releases together, or 0 */
    double failure; /* the sum of the δ's of those in `pure` that are only (ε, δ)-private */
};

/* In each rule, `delta` is the δ of all the releases together, and not of each release. Every rule
 * but composition_tight needs 0 < delta < 1, and a plan whose `failure` is 0. */

/* Returns the ε of `plan` at the total `delta` by the basic rule, under which ε's add up. */
double composition_basic(const struct composition *plan, double delta);

/* Returns the ε of `plan` at the total `delta` by the advanced composition theorem, under which k
 * releases of a small ε cost about √k times as much as one. */
double composition_advanced(const struct composition *plan, double delta);

/* Returns the ε of `plan` at the total `delta`, by way of zero-concentrated differential privacy.
 */
double composition_zcdp(const struct composition *plan, double delta);

/* Returns the ε of `plan` at the total `delta`, by way of Rényi differential privacy with the best
 * of many orders α. */
double composition_renyi(const struct composition *plan, double delta);

/* Returns the smallest ε that holds at `delta` for all mechanisms with the plan's parameters, or
 * slightly more where the plan has many different ε's. The result is infinite if no ε holds. */
double composition_tight(const struct composition *plan, double delta);

#endif
