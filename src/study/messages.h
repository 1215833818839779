/* All that the server of a local learner receives, as a table. */
#ifndef NLDP_STUDY_MESSAGES_H
#define NLDP_STUDY_MESSAGES_H

#include "run/run.h"

/* Checks that the messages of `run` can be listed. Its learner must be local, and must ask all its
 * users for messages of one length before its first step. */
MUST_CHECK bool messages_check(const struct run *run, struct error *err);

/* Returns the messages of `run`, which must pass messages_check, as a table with a row for each
 * user. Under reveal=yes each column has a twin, true_…, without the noise. The caller releases the
 * table. Fails on a cancel, for lack of memory, or if a script fails on a user's device. */
MUST_CHECK struct table *messages_table(const struct run *run, struct progress *progress,
                                        struct error *err);

#endif
