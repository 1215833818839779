/* Amplification by shuffling. Each of n users sends one message from the same randomizer, which is
 * purely ε₀-private. Once nobody knows whose message is whose, all of them together are
 * (ε, δ)-private for an ε that can be far below ε₀. */
#ifndef NLDP_PRIVACY_ACCOUNTING_AMPLIFICATION_H
#define NLDP_PRIVACY_ACCOUNTING_AMPLIFICATION_H

#include <stddef.h>

/* Up to this many users, rounding stays far inside the margin that the bound leaves for it. A
 * larger crowd is counted as this many. */
#define AMPLIFICATION_MOST_USERS 1e9

/* Returns the largest ε₀ at which the bound proves `n` shuffled messages to be
 * (eps, delta)-private. The result is at least `eps`. */
double amplification_eps0(size_t n, double eps, double delta);

/* Returns the smallest ε at which the bound proves `n` shuffled messages, each eps0-private, to be
 * (ε, delta)-private. The result is at most `eps0`. */
double amplification_eps(size_t n, double eps0, double delta);

#endif
