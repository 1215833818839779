/* What the files that set up a game against a learner share. */
#ifndef NLDP_STUDY_AUDIT_GAME_LEARNER_H
#define NLDP_STUDY_AUDIT_GAME_LEARNER_H

#include "study/audit/game_local.h"

/* Starts a learner of this `type` on made-up data, and returns its run after this many `steps`. The
 * caller frees the run. */
MUST_CHECK struct run *sample_run(const struct learner_type *type, size_t steps,
                                  const struct game_request *request, struct error *err);

/* Returns a game against whichever `ask` or part of a scripted learner tells most. The caller ends
 * the game with its `destroy`. */
MUST_CHECK struct game *game_of_script(const struct learner_type *type,
                                       const struct game_request *request, struct error *err);

/* Returns a game against a curator's noisy mean of the map of `message`, between the users of
 * `pair`. The map must outlive the game, which the caller ends with its `destroy`. */
struct game *game_of_curated_mean(const struct message *message, struct probe_pair pair,
                                  const struct game_request *request);

#endif
