/* Users' messages, made again so that the debugger can show them, and their "twins": the same
 * messages without the noise. */
#ifndef NLDP_LEARN_SHOWN_MESSAGE_H
#define NLDP_LEARN_SHOWN_MESSAGE_H

#include "learn/named_values.h"
#include "privacy/population.h"

/* One user's message. Both members belong to the named values that they were made for. Both are
 * NULL if no workings are wanted, and `truth` is also NULL without reveal=yes. */
struct shown_message {
    const double *sent;
    const double *truth; /* the same message with no noise */
};

/* Returns message number `index` of `release`, counted from 0. It also publishes the sender's row
 * as `user`, unless a shuffler hides who sent the message. */
struct shown_message publish_sender(struct named_values *out, const struct release *release,
                                    size_t index);

/* Returns the mean that the messages of `users` would have without noise. It belongs to `out`.
 * Returns NULL if no workings are wanted, or without reveal=yes. */
const double *true_mean_message(struct named_values *out, const struct release *release,
                                struct users users);

#endif
