/* An audit tests a privacy claim by experiment. It plays many trials of a distinguishing game (see
 * game.h), and reports the lower bound on ε that their outputs prove. A bound above the claim
 * refutes the claim; a bound below it proves nothing. */
#ifndef NLDP_STUDY_AUDIT_AUDIT_H
#define NLDP_STUDY_AUDIT_AUDIT_H

#include "base/work.h"
#include "study/audit/game.h"

/* What to audit. The caller owns the name and the game. */
struct audit_request {
    const char *target; /* the name of the randomizer or learner */
    const struct game *game;
    size_t trials; /* under each neighbour: 2 or more */
    bool flawed;   /* the game was made with `halve_noise`, so a violation is expected */
};

/* Plays the trials of `request`, and returns a table of one row, which the caller releases. It has
 * `claimed`, `lower` and `violated`, and for Gaussian noise also `mu` and `mu_lower`. Its figure
 * shows the two distributions of outputs and the chosen event. `progress` may be NULL. Fails if the
 * mechanism claims no guarantee or a trial fails, on a cancel, or for lack of memory. */
MUST_CHECK struct table *audit(const struct audit_request *request, struct progress *progress,
                               struct error *err);

#endif
