/* What a process may not do while it runs a student's sheet for `collect`.
 *
 * Confinement lasts until the process ends. The code that reads or writes a file, starts a program
 * or changes a limit asks here first. */
#ifndef NLDP_BASE_CONFINE_H
#define NLDP_BASE_CONFINE_H

#include "base/error.h"

/* Confines the process. From now on it writes no file, and reads only what confine_allow names. */
void confine_start(void);

/* Whether confine_start has been called. */
bool confined(void);

/* Lets a confined process read the file at `path`, or all that is in the folder at `path`. A path
 * that does not exist allows nothing. Call this only while no other thread runs. */
void confine_allow(const char *path);

/* Fails if the process is confined, and `path`, with its links followed, was not allowed. */
MUST_CHECK bool confine_check_read(const char *path, struct error *err);

/* Fails if the process is confined. `deed` ends the message, as in "start gnuplot". */
MUST_CHECK bool confine_check(const char *deed, struct error *err);

#endif
