/* Writing a temporary file. */
#include "base/temporary.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *temporary_write(const char *name, const char *ending, const char *text, struct error *err)
{
    return temporary_write_bytes(name, ending, text, strlen(text), err);
}

char *temporary_write_bytes(const char *name, const char *ending, const char *bytes, size_t length,
                            struct error *err)
{
    const char *chosen = getenv("TMPDIR");
    const char *folder = chosen && *chosen == '/' ? chosen : "/tmp";
    /* POSIX's mkstemp cannot give a name an ending, by which an editor knows the language. */
    char *path =
        text_format("%s/%.40s-%08" PRIx32 ".%s", folder, name, randombytes_random(), ending);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    ssize_t count = 0;
    while (file >= 0 && length > 0 && (count = write(file, bytes, length)) > 0) {
        bytes += count;
        length -= (size_t)count;
    }
    if (file >= 0 && length == 0) {
        close(file);
        return path;
    }
    error_set(err, "cannot write a temporary file in %.200s: %s", folder, strerror(errno));
    if (file >= 0) {
        close(file);
        unlink(path);
    }
    free(path);
    return NULL;
}
