/* The made-up users whom an audit of a local learner takes as neighbours. */
#ifndef NLDP_STUDY_AUDIT_PROBES_H
#define NLDP_STUDY_AUDIT_PROBES_H

#include "privacy/message.h"

/* The users are numbered from 0. The first has the label +1, and features far outside the radius.
 * The next three have the opposite label, the opposite features, or both. The rest have the
 * features 0, or scattered ones of several sizes, each with both labels. */
enum { PROBE_FIRST, OPPOSITE_LABEL, OPPOSITE_FEATURES, OPPOSITE_BOTH, PROBES = 64 };

/* Two of those users. */
struct probe_pair {
    size_t users[2];
    double distance; /* between their values of a scripted map */
};

/* Writes the `d` features of `user` to `x`, and returns the user's label. */
double probe_row(const struct message *message, size_t user, size_t d, double *x);

/* Writes to `z` the value of `map` that `user` would report in `message`, before any noise. Returns
 * whether the map ran without an error. */
bool probe_value(const struct message *message, const struct row_map *map, size_t user, size_t d,
                 double *z);

/* Returns the pair for a built-in learner's `message`. Opposite labels make y·x opposite, and if x
 * is reported by itself the features must be opposite too. */
struct probe_pair probes_usual(const struct message *message);

/* Returns a pair whose values are far apart under the one map of a script's `message`. Its distance
 * is 0 only if all users have the same value. */
struct probe_pair probes_farthest(const struct message *message, size_t d);

/* Whether the values of `pair` are clearly farther apart than those of `other`. */
bool probes_farther(struct probe_pair pair, struct probe_pair other);

/* Returns how the users of `pair` differ, in words that follow "users with". */
const char *probes_describe(struct probe_pair pair);

#endif
