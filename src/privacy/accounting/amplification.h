/* Amplification by shuffling: what n messages, each pure ε₀-private and from one randomizer, give
 * away once nobody knows whose is whose. */
#ifndef NLDP_PRIVACY_ACCOUNTING_AMPLIFICATION_H
#define NLDP_PRIVACY_ACCOUNTING_AMPLIFICATION_H

#include <stddef.h>

/* Up to this many users, rounding stays far inside the margin that the bound leaves for it. A
 * larger crowd is counted as this many. */
#define AMPLIFICATION_MOST_USERS 1e9

/* The largest ε₀ at which the shuffled messages are (ε, δ)-private by the bound. It is at least ε.
 */
double amplification_eps0(size_t n, double eps, double delta);

/* The least ε at which they are. It is at most ε₀. */
double amplification_eps(size_t n, double eps0, double delta);

#endif
