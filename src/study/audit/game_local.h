/* The game against one user's message, for the code that finds which message a learner asks for. */
#ifndef NLDP_STUDY_AUDIT_GAME_LOCAL_H
#define NLDP_STUDY_AUDIT_GAME_LOCAL_H

#include "run/run.h"
#include "study/audit/game.h"

/* What the second neighbour has opposite to the first. */
enum opposite { OPPOSITE_LABEL, OPPOSITE_FEATURES, OPPOSITE_BOTH, OPPOSITES };

/* Returns the pair for a built-in learner's `message`. Opposite labels make y·x opposite, and if x
 * is reported by itself the features must be opposite too. */
enum opposite game_usual_pair(const struct message *message);

/* Returns how far apart the values of a scripted `message` are, on a pair of rows with `d`
 * features. */
double game_distance(const struct message *message, enum opposite opposite, size_t d);

/* Returns the game against the message that `run` last asked for, whose claim is what the run
 * charges. The game takes `run` over, and copies `remark`, which may be NULL. The caller ends the
 * game with its `destroy`. */
struct game *game_of_run(struct run *run, enum opposite opposite, const char *remark,
                         const struct game_request *request);

#endif
