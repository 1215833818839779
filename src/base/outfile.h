/* Writing a file whole or not at all.
 *
 * The bytes go to a temporary file in the target's folder, which is renamed over the target at the
 * end. So a full disk or a Ctrl-C never leaves half a file in the place of a good one. */
#ifndef NLDP_BASE_OUTFILE_H
#define NLDP_BASE_OUTFILE_H

#include "base/error.h"

#include <stdio.h>

/* A file that is being written. */
struct outfile {
    FILE *stream;    /* write here; outfile_commit reports any write that failed */
    char *path;      /* as the user gave it */
    char *target;    /* with symbolic links followed */
    char *temporary; /* NULL for a device or a pipe, which is written directly */
};

/* Starts `file`, to be stored at `path`. After success the caller writes to its stream, and then
 * calls exactly one of outfile_commit and outfile_abandon. After a failure there is nothing to
 * free. */
MUST_CHECK bool outfile_open(struct outfile *file, const char *path, struct error *err);

/* Closes `file` and puts it in place. Fails if any write failed, and then whatever was at the path
 * is left as it was. In both cases `file` is finished with. */
MUST_CHECK bool outfile_commit(struct outfile *file, struct error *err);

/* Closes `file` and throws away what was written to it. */
void outfile_abandon(struct outfile *file);

/* Stores `length` bytes as the whole file at `path`: it opens, writes and commits in one call. */
MUST_CHECK bool outfile_write(const char *path, const char *bytes, size_t length,
                              struct error *err);

/* Removes the temporary file of every open outfile. A signal handler may call this before the
 * process exits. */
void outfile_remove_unfinished(void);

/* While `discard` is set, whatever is written to an outfile is thrown away, and no file changes. A
 * script that is being explored runs many times, and must leave nothing behind. */
void outfile_discard(bool discard);

/* Whether outfile_discard is in force. */
bool outfile_discarding(void);

/* Whether `path` ends in `extension` (".csv"), in any letter case. */
bool path_has_extension(const char *path, const char *extension);

#endif
