/* A script file as a stream of text. */
#ifndef NLDP_FORMATS_TEXT_SCRIPT_FILE_H
#define NLDP_FORMATS_TEXT_SCRIPT_FILE_H

#include "base/error.h"

#include <stdio.h>

/* Opens the script `path` for reading. A file whose byte order mark says UTF-16 or UTF-32 is
 * converted to UTF-8; any other file, and a pipe, is read as it is. The caller closes the stream.
 * Returns NULL if the file cannot be opened or converted, or is a folder. */
MUST_CHECK FILE *script_open(const char *path, struct error *err);

#endif
