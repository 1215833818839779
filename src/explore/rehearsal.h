/* Running a scene's commands without showing them: apart from the user's session, to get a picture,
 * or in that session, to keep what they make. */
#ifndef NLDP_EXPLORE_REHEARSAL_H
#define NLDP_EXPLORE_REHEARSAL_H

#include "explore/scene.h"

/* What lasts from one run of a scene to the next. It starts with only its first three members set,
 * which it borrows, and ends in rehearsal_free. */
struct rehearsal {
    const struct scene *scene;
    struct session *session;   /* the user's */
    struct progress *progress; /* takes every report of progress; may be NULL */

    char *setup;          /* the last setup that was run, or NULL */
    struct dataset *data; /* what that setup made */
};

/* Fills the empty `picture` by running the commands for `position`. They see a copy of the user's
 * variables, and they print nothing, write no file and charge no budget. The caller frees the
 * picture, even after a failure. */
MUST_CHECK bool rehearsal_run(struct rehearsal *rehearsal, const struct position *position,
                              struct picture *picture, struct error *err);

/* Runs the lines of `commands` in the user's session, whose journal records them. Nothing is
 * printed or plotted, but files are written. */
MUST_CHECK bool rehearsal_perform(struct session *session, const char *commands, struct error *err);

/* Frees what `rehearsal` has kept. */
void rehearsal_free(struct rehearsal *rehearsal);

#endif
