/* Temporary files, by which nldp hands text to another program or process. */
#ifndef NLDP_BASE_TEMPORARY_H
#define NLDP_BASE_TEMPORARY_H

#include "base/error.h"

#include <stddef.h>

/* Writes `text` to a new file that only the user can read, such as /tmp/NAME-5f3a09c1.ENDING.
 * Returns its path, or NULL after a failure. The path starts with a slash, so no program can take
 * it for an option or a command. The caller removes the file and frees the path. */
MUST_CHECK char *temporary_write(const char *name, const char *ending, const char *text,
                                 struct error *err);

/* Writes `length` `bytes`, which may be any, as temporary_write writes text. */
MUST_CHECK char *temporary_write_bytes(const char *name, const char *ending, const char *bytes,
                                       size_t length, struct error *err);

#endif
