/* Setting an exercise, giving its hints, and judging the student's work.
 *
 * Every part of an exercise runs in an inner session. Only setting the task changes the student's
 * own session, so a saved session needs no record of a hint or a check. */
#ifndef NLDP_HELP_TUTOR_H
#define NLDP_HELP_TUTOR_H

#include "help/exercise.h"

/* Runs the task of `exercise`, gives its variables and definitions to `session`, and makes it the
 * session's exercise, under `name`. A variable of the student's that is in the way is renamed, and
 * the student is told. A failure changes nothing. */
MUST_CHECK bool tutor_set(struct session *session, const struct exercise *exercise,
                          const char *name, struct error *err);

/* Runs `hint`, a part of the session's `exercise`. */
MUST_CHECK bool tutor_hint(struct session *session, const struct exercise *exercise,
                           const struct exercise_part *hint, struct error *err);

/* Judges the work in `session` by the check of its `exercise`. If the work is right, it says so and
 * why. Otherwise it fails, and an error of the kind ERROR_FAILED says what is wrong. */
MUST_CHECK bool tutor_check(struct session *session, const struct exercise *exercise,
                            struct error *err);

#endif
