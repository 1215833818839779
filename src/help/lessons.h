/* The bundled lessons: the scripts whose first line is "# N. summary".
 *
 * The numbers follow the order of the course. A lesson's second line, "# Week W", names its
 * week. One lesson of each week also names the subject of that week, in the form
 * "# Week W: Subject". */
#ifndef NLDP_HELP_LESSONS_H
#define NLDP_HELP_LESSONS_H

#include "lang/session/state.h"

#include <limits.h>

#define LESSON_NO_WEEK ULONG_MAX

/* One lesson, as its file name and its header describe it. */
struct lesson {
    unsigned long number;
    unsigned long week; /* LESSON_NO_WEEK if it names none */
    char *name, *summary, *path;
    char *subject; /* of its week, or NULL */
};

/* All the bundled lessons. */
struct lessons {
    struct lesson *items; /* by week, and then by number */
    size_t count;
};

/* Fills `lessons`, which starts as {0}, with the bundled lessons, and fails if there are none. The
 * caller gives it to lessons_free even after a failure. */
MUST_CHECK bool lessons_find(struct lessons *lessons, struct error *err);

/* Frees all that `lessons` holds. */
void lessons_free(struct lessons *lessons);

/* Runs `lesson` in `session`, and shows its commands. The lesson has variables, definitions and
 * preferences of its own. Afterwards the user gets the lesson's `data`, `run` and `table`, and
 * those of its other objects and definitions whose names the user has not taken. */
MUST_CHECK bool lesson_run(struct session *session, const struct lesson *lesson, struct error *err);

#endif
