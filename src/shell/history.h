/* The lines typed at earlier prompts. */
#ifndef NLDP_SHELL_HISTORY_H
#define NLDP_SHELL_HISTORY_H

#include "base/user_file.h"

/* Loads the history file into Readline. Returns the file's path, which the caller frees, or NULL if
 * no history is kept. */
char *history_open(void);

/* Adds `line` to the history, unless it is blank or repeats the last line. It is appended to the
 * file `path` at once, so that neither a crash nor a second prompt loses it. `path` may be NULL. */
void history_remember(const char *path, const char *line);

#endif
