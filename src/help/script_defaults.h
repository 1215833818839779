/* The `default` lines of a script, which `explore` and `source` take as options. */
#ifndef NLDP_HELP_SCRIPT_DEFAULTS_H
#define NLDP_HELP_SCRIPT_DEFAULTS_H

#include "base/options.h"

/* An option for each `default`. Its help is the line's comment, or NULL. */
struct script_defaults {
    struct option_spec *specs;
    size_t count;
};

/* Finds the defaults in the script at `path`, and runs none of it. There are none unless `path` is
 * an ordinary file of text. The caller gives the result to script_defaults_free. */
struct script_defaults script_defaults_read(const char *path);

/* Frees the specs of `defaults`, with their strings. */
void script_defaults_free(struct script_defaults *defaults);

#endif
