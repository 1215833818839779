/* The server's side of a release: it reads messages as they come, and keeps only sums. */
#ifndef NLDP_PRIVACY_SERVER_H
#define NLDP_PRIVACY_SERVER_H

#include "privacy/population.h"

/* What the server computes from each message and adds up. The caller makes this the first member of
 * a record that holds what `add` needs. */
struct reading {
    size_t width; /* how many numbers the sum has */

    /* Adds to `sum` the terms of these `messages`. It is called on several threads at once. */
    void (*add)(const struct reading *self, const struct points *messages, double *sum);
};

/* Writes to `sum` the total of `reading` over the messages of `users`, who are numbered from 0
 * within `release`. The work is shared among threads. Fails on a cancel, for lack of memory, or if
 * a script fails on a user's device. */
MUST_CHECK bool server_sum(const struct release *release, struct users users,
                           const struct reading *reading, double *sum, struct error *err);

/* Writes to `sum` the total of the messages of `users` themselves, and fails as server_sum does. */
MUST_CHECK bool server_sum_messages(const struct release *release, struct users users, double *sum,
                                    struct error *err);

#endif
