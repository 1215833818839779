/* The lines typed at earlier prompts, and the user's other files. */
#ifndef NLDP_SHELL_HISTORY_H
#define NLDP_SHELL_HISTORY_H

/* The path of one of the user's own files: $VARIABLE/nldp/FILE if the environment `variable` is an
 * absolute path, and otherwise ~/FALLBACK/nldp/FILE. It is NULL without a home. The caller frees
 * it. */
char *user_file(const char *variable, const char *fallback, const char *file);

/* Makes the missing folders above `path`, readable by their owner alone. It writes into `path`
 * while it works, and then restores it. Returns 0, or the errno of the first folder that it could
 * not make. */
int user_file_make_folders(char *path);

/* Loads the history file into Readline. Returns the file's path, which the caller frees, or NULL if
 * no history is kept. */
char *history_open(void);

/* Adds `line` to the history, unless it is blank or repeats the last line. It is appended to the
 * file `path` at once, so that neither a crash nor a second prompt loses it. `path` may be NULL. */
void history_remember(const char *path, const char *line);

#endif
