/* The lines typed at earlier prompts. */
#ifndef NLDP_SHELL_HISTORY_H
#define NLDP_SHELL_HISTORY_H

#include "base/user_file.h"

#include <stdbool.h>
#include <stddef.h>

/* Loads the history file into Readline. Returns the file's path, which the caller frees, or NULL if
 * no history is kept. */
char *history_open(void);

/* Adds `line`, which may be a whole block, to the history, unless it is blank or repeats the last
 * line. It is appended to the file `path` at once, so that neither a crash nor a second prompt
 * loses it. `path` may be NULL. */
void history_remember(const char *path, const char *line);

/* Lets Up recall `line` for now, without writing it to the file. Returns false, and adds nothing,
 * if the line is blank or repeats the last line. */
bool history_add_draft(const char *line);

/* Takes the last `count` drafts out of the history again. */
void history_drop_drafts(size_t count);

#endif
