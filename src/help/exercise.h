/* An exercise: one script, which lines such as "## task" and "## check" divide into parts. Its
 * first line is "# summary". docs/teaching.md describes the format. */
#ifndef NLDP_HELP_EXERCISE_H
#define NLDP_HELP_EXERCISE_H

#include "data/words.h"
#include "lang/session/state.h"

/* The kinds of part. An exercise may have any number of hints, and one of each other kind. */
enum exercise_role {
    EXERCISE_TASK,
    EXERCISE_HINT,
    EXERCISE_ANSWER,
    EXERCISE_CHECK,
    EXERCISE_WHY,
    EXERCISE_ROLES
};

/* The lines under one heading. */
struct exercise_part {
    enum exercise_role role;
    size_t heading; /* the number of the heading's line, from 1 */
    struct text lines;
};

/* An exercise that has been read. It owns its strings and its parts. */
struct exercise {
    char *path, *summary;
    struct exercise_part *parts;
    size_t count;
};

/* Reads the script at `path` into `exercise`, which starts as {0}. Fails if a heading is unknown or
 * repeated, or if the task, the answer or the check is missing. The caller gives `exercise` to
 * exercise_free even after a failure. */
MUST_CHECK bool exercise_read(struct exercise *exercise, const char *path, struct error *err);

/* Frees all that `exercise` holds. */
void exercise_free(struct exercise *exercise);

/* Part number `index`, from 0, of those that have this `role`; or NULL. It stays the exercise's. */
const struct exercise_part *exercise_part(const struct exercise *exercise, enum exercise_role role,
                                          size_t index);

/* Runs `part` in `session`. After a failure, the session's fault has the script's own line. */
MUST_CHECK bool exercise_run(const struct exercise *exercise, const struct exercise_part *part,
                             struct session *session, struct error *err);

/* Fills `names`, which starts as {0}, with the names of the bundled exercises, in the order of the
 * course. An exercise goes with the lesson whose name it has, up to any hyphen, and the others come
 * last. The caller gives `names` to words_free even after a failure. */
MUST_CHECK bool exercise_names_find(struct words *names, struct error *err);

/* The path of the bundled exercise `name`, which need not exist. The caller frees it. */
MUST_CHECK char *exercise_path(const char *name, struct error *err);

#endif
