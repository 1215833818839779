/* Where the user's own files are kept, such as the history and the start-up script. */
#ifndef NLDP_BASE_USER_FILE_H
#define NLDP_BASE_USER_FILE_H

/* The path of one of the user's own files: $VARIABLE/nldp/FILE if the environment `variable` is an
 * absolute path, and otherwise ~/FALLBACK/nldp/FILE. It is NULL without a home. The caller frees
 * it. */
char *user_file(const char *variable, const char *fallback, const char *file);

/* Makes the missing folders above `path`, readable by their owner alone. It writes into `path`
 * while it works, and then restores it. Returns 0, or the errno of the first folder that it could
 * not make. */
int user_file_make_folders(char *path);

#endif
