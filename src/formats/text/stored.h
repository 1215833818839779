/* The bytes that a file, a pipe or standard input holds, with gzip undone. */
#ifndef NLDP_FORMATS_TEXT_STORED_H
#define NLDP_FORMATS_TEXT_STORED_H

#include "base/error.h"

#include <stdint.h>
#include <zlib.h>

enum { STORED_BLOCK = 1 << 16 };

/* An open file, with a block of its bytes as they are stored and a block of them after gzip. */
struct stored {
    const char *name; /* for messages */
    int descriptor;
    double position, size; /* the bytes read so far, and all of them (0 for a pipe) */
    bool gzip, seekable;

    bool ended;
    bool inside_member; /* a gzip file is a series of members, and one is partly unpacked */
    z_stream stream;    /* its input is what is left of `bytes`, gzip or not */
    unsigned char bytes[STORED_BLOCK], unpacked[STORED_BLOCK];
};

/* Opens `path`, where "-" is standard input. `name` is borrowed for messages. The caller calls
 * stored_close afterwards, even after a failure. */
MUST_CHECK bool stored_open(struct stored *file, const char *path, const char *name,
                            struct error *err);

/* Closes the file, and frees zlib's state. */
void stored_close(struct stored *file);

/* Sets `*block` and `*count` to the next bytes, which stay the file's and are valid until the next
 * call. At the end the count is 0. Fails on a damaged gzip file, or if the user interrupts. */
MUST_CHECK bool stored_next(struct stored *file, const void **block, size_t *count,
                            struct error *err);

/* Moves within a seekable file, as lseek does. Returns the new position, or -1. */
int64_t stored_seek(struct stored *file, int64_t offset, int whence);

#endif
