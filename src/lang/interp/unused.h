/* Finding a variable that -D defines and no script uses, which is nearly always a mistyped name.
 *
 * A name counts as used wherever it is written, even in a branch that is not taken, except in a
 * comment and on the left of an `=`. `default NAME = …` uses it too. */
#ifndef NLDP_LANG_INTERP_UNUSED_H
#define NLDP_LANG_INTERP_UNUSED_H

#include "lang/session/state.h"

/* One name that -D has defined. */
struct awaited_name {
    char *name;
    char *nearest; /* a name like it to which a script gives a default, or NULL */
};

/* The names of -D that no statement has used so far. It starts as {0}. */
struct unused {
    struct awaited_name *names;
    size_t count;
    bool unsure; /* some script could not be read in advance, and may use any name */
};

/* Starts to wait for a use of each of `variables`. */
void unused_await(struct unused *unused, const struct variables *variables);

/* Reads the statements of `input` without running them, and strikes out the names that they use.
 * It follows `source` into the file that it names. */
void unused_read(struct unused *unused, struct session *session, struct input *input);

/* Reads the script at `path` likewise, unless it is a pipe, which cannot be read twice. */
void unused_read_file(struct unused *unused, struct session *session, const char *path);

/* Fails if a name is sure to go unused. */
MUST_CHECK bool unused_check(const struct unused *unused, struct error *err);

/* Frees the names, and leaves `unused` empty. */
void unused_free(struct unused *unused);

#endif
