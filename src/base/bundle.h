/* Where the lessons and the bundled data sets are, installed or not. */
#ifndef NLDP_BASE_BUNDLE_H
#define NLDP_BASE_BUNDLE_H

#include "base/error.h"

/* Remembers `name`, the program's argv[0], so that files can be looked for beside the program. The
 * string is not copied, so it must last as long as the process. */
void bundle_set_program(const char *name);

/* Returns the full path of the file or folder `name` that comes with nldp, such as
 * "data/adult.csv.gz" or "scripts". The caller frees the path. Fails if there is no such file. */
MUST_CHECK char *bundle_path(const char *name, struct error *err);

#endif
