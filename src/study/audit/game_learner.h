/* What the files that set up a game against a learner share. */
#ifndef NLDP_STUDY_AUDIT_GAME_LEARNER_H
#define NLDP_STUDY_AUDIT_GAME_LEARNER_H

#include "run/run.h"
#include "study/audit/game.h"
#include "study/audit/probes.h"

/* Starts a learner of this `type` on made-up data, and returns its run after this many `steps`. The
 * caller frees the run. */
MUST_CHECK struct run *sample_run(const struct learner_type *type, size_t steps,
                                  const struct game_request *request, struct error *err);

/* Returns the game against the message that `run` last asked for, whose claim is what the run
 * charges. The game takes `run` over, and copies `remark`, which may be NULL. The caller ends the
 * game with its `destroy`. */
struct game *game_of_run(struct run *run, struct probe_pair pair, const char *remark,
                         const struct game_request *request);

/* Returns a game against whichever `ask` or part of a scripted learner tells most. The caller ends
 * the game with its `destroy`. */
MUST_CHECK struct game *game_of_script(const struct learner_type *type,
                                       const struct game_request *request, struct error *err);

/* Returns a game against a curator's noisy mean of the map of `message`, between the users of
 * `pair`. The map must outlive the game, which the caller ends with its `destroy`. */
struct game *game_of_curated_mean(const struct message *message, struct probe_pair pair,
                                  const struct game_request *request);

#endif
