/* Temporary files, by which nldp hands text to another program. */
#ifndef NLDP_BASE_TEMPORARY_H
#define NLDP_BASE_TEMPORARY_H

#include "base/error.h"

/* Writes `text` to a new file that only the user can read, such as /tmp/NAME-5f3a09c1.ENDING.
 * Returns its path, or NULL after a failure. The path starts with a slash, so no program can take
 * it for an option or a command. The caller removes the file and frees the path. */
MUST_CHECK char *temporary_write(const char *name, const char *ending, const char *text,
                                 struct error *err);

#endif
