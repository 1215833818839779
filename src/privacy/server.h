/* The server's side of a release: it reads messages as they come, and keeps only sums. */
#ifndef NLDP_PRIVACY_SERVER_H
#define NLDP_PRIVACY_SERVER_H

#include "privacy/population.h"

/* What to make of messages. Its user embeds this in a record of its own. */
struct reading {
    size_t width; /* of the sum */
    void (*add)(const struct reading *self, const struct points *messages, double *sum);
};

/* Sums a reading over some users of a release, counting from its first, on every thread. */
MUST_CHECK bool server_sum(const struct release *release, struct users users,
                           const struct reading *reading, double *sum, struct error *err);

/* Sums the messages themselves. */
MUST_CHECK bool server_sum_messages(const struct release *release, struct users users, double *sum,
                                    struct error *err);

#endif
