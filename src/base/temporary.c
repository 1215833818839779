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
    const char *chosen = getenv("TMPDIR");
    const char *folder = chosen && *chosen == '/' ? chosen : "/tmp";
    /* POSIX's mkstemp cannot give a name an ending, by which an editor knows the language. */
    char *path =
        text_format("%s/%.40s-%08" PRIx32 ".%s", folder, name, randombytes_random(), ending);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (file >= 0 && dprintf(file, "%s", text) >= 0) {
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
