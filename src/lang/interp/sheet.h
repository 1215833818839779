/* Running a sheet, which is a student's script of answers, in a process of its own. */
#ifndef NLDP_LANG_INTERP_SHEET_H
#define NLDP_LANG_INTERP_SHEET_H

#include "lang/session/state.h"

enum { SHEET_MAX_ANSWERS = 200 };

/* Which sheet to run, and which answers to take from it. */
struct sheet_request {
    const struct session *session; /* lends its commands and its limits, and nothing else */
    const char *path;
    const char *check; /* a script that gives the answers from the sheet's definitions, or NULL */
    const char *const *names; /* of the variables that hold the answers */
    size_t count;
    char *const *asked; /* the names of the definitions that the homework asks for */
    size_t asked_count;
    char *const *files; /* the files and folders that the sheet may read */
    size_t file_count;
    uint64_t seed;
    unsigned seconds; /* the time limit */
};

/* Runs the sheet of `request`, and fills `answers` with request->count numbers. An answer that is
 * not one number becomes NaN. Whatever went wrong is added to `notes`, with "; " between the notes.
 *
 * The sheet shows nothing, is confined as base/confine.h says, and goes on after an error. This
 * function fails only if the process cannot be started, or if the user cancels. */
MUST_CHECK bool sheet_run(const struct sheet_request *request, double *answers, struct text *notes,
                          struct error *err);

#endif
