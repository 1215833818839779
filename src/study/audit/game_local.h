/* The game against one user's message, for the code that finds which message a learner asks for. */
#ifndef NLDP_STUDY_AUDIT_GAME_LOCAL_H
#define NLDP_STUDY_AUDIT_GAME_LOCAL_H

#include "run/run.h"
#include "study/audit/game.h"
#include "study/audit/probes.h"

/* Returns the game against the message that `run` last asked for, whose claim is what the run
 * charges. The game takes `run` over, and copies `remark`, which may be NULL. The caller ends the
 * game with its `destroy`. */
struct game *game_of_run(struct run *run, struct probe_pair pair, const char *remark,
                         const struct game_request *request);

#endif
