/* Running somebody else's script for its answers, in a process of its own. */
#ifndef NLDP_LANG_INTERP_SHEET_H
#define NLDP_LANG_INTERP_SHEET_H

#include "lang/session/state.h"

enum { SHEET_MAX_ANSWERS = 200 };

struct sheet_request {
    const struct session *session; /* lends its commands and its limits, and nothing else */
    const char *path;
    const char *check; /* a script that gives the answers from the sheet's definitions, or NULL */
    const char *const *names; /* of the variables that hold the answers */
    size_t count;
    uint64_t seed;
    unsigned seconds;
};

/* The sheet shows nothing, cannot write files, and goes on after an error. An answer that is not
 * one number becomes NaN. `notes` gains whatever went wrong, with "; " between. This fails only if
 * the process cannot be started, or on a cancel. */
MUST_CHECK bool sheet_run(const struct sheet_request *request, double *answers, struct text *notes,
                          struct error *err);

#endif
