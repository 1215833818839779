/* Writing a file beside its target, and renaming it into place. */
#include "base/outfile.h"
#include "base/ascii.h"

#include "base/confine.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The names of the temporary files. There are more slots than files are ever open at once. The code
 * that takes a name out of its slot owns the name, so a signal handler on another thread never
 * reads a name that is being freed. */
static _Atomic(const char *) unfinished[8];

/* Puts `to` in the first slot that holds `from`, and returns whether there was such a slot. */
static bool swap_unfinished(const char *from, const char *to)
{
    for (size_t i = 0; i < COUNT_OF(unfinished); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, to)) {
            return true;
        }
    }
    return false;
}

void outfile_remove_unfinished(void)
{
    for (size_t i = 0; i < COUNT_OF(unfinished); i++) {
        const char *name = atomic_exchange(&unfinished[i], NULL);
        if (name) {
            unlink(name);
        }
    }
}

static void release(struct outfile *file)
{
    free(file->path);
    free(file->target);
    if (file->temporary && swap_unfinished(file->temporary, NULL)) {
        free(file->temporary);
    }
    *file = (struct outfile){0};
}

void outfile_abandon(struct outfile *file)
{
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->temporary) {
        unlink(file->temporary);
    }
    release(file);
}

/* Reports the errno value `cause`, abandons the file, and returns false. */
static bool fail(struct outfile *file, int cause, struct error *err)
{
    error_set(err, "cannot write '%s': %s", file->path, strerror(cause));
    outfile_abandon(file);
    return false;
}

/* Returns the permissions that fopen would give a new file. The umask can be read only by setting
 * it. */
static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Creates the temporary file in the target's folder. Returns its stream, or NULL with the cause in
 * errno. */
static FILE *open_beside(struct outfile *file, mode_t mode)
{
    const char *slash = strrchr(file->target, '/');
    const int folder_length = slash ? (int)(slash - file->target) + 1 : 0;
    char *name = text_format("%.*s.nldp-XXXXXX", folder_length, file->target);
    if (!swap_unfinished(NULL, name)) { /* first, so that the file is never there unlisted */
        free(name);
        errno = EMFILE;
        return NULL;
    }
    const int descriptor = mkstemp(name);
    if (descriptor < 0) {
        if (swap_unfinished(name, NULL)) {
            free(name);
        }
        return NULL;
    }
    file->temporary = name;
    fchmod(descriptor, mode); /* some file systems have no modes, which is no reason to fail */
    FILE *stream = fdopen(descriptor, "w");
    if (!stream) {
        close(descriptor);
    }
    return stream;
}

/* Returns the descriptor of standard output or standard error if `file` is one of them, and else
 * -1. Replacing such a file would lose what the program prints, and what the file held before. */
static int standard_descriptor(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

/* Returns a stream that writes to `descriptor`, after all that has been printed so far. */
static FILE *open_standard(int descriptor)
{
    fflush(NULL);
    return fdopen(dup(descriptor), "w");
}

static bool discarding;

void outfile_discard(bool discard)
{
    discarding = discard;
}

bool outfile_discarding(void)
{
    return discarding;
}

bool outfile_open(struct outfile *file, const char *path, struct error *err)
{
    if (!confine_check("write files", err)) {
        return false;
    }
    if (path[0] == '\0') {
        return error_set(err, "the file name is empty");
    }
    if (discarding) {
        path = "/dev/null";
    }
    char *resolved = realpath(path, NULL);
    *file = (struct outfile){.path = xstrdup(path), .target = resolved ? resolved : xstrdup(path)};

    struct stat status;
    if (strcmp(path, "/dev/stdout") == 0) { /* which not every system has */
        file->stream = open_standard(STDOUT_FILENO);
    } else if (stat(path, &status) != 0) {
        file->stream = open_beside(file, new_file_mode());
    } else if (standard_descriptor(&status) >= 0) {
        file->stream = open_standard(standard_descriptor(&status));
    } else if (!S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "we");
    } else if (access(path, W_OK) == 0) {
        file->stream = open_beside(file, status.st_mode & 0777);
    }
    if (!file->stream) {
        return fail(file, errno, err);
    }
    return true;
}

bool outfile_commit(struct outfile *file, struct error *err)
{
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        return fail(file, errno != 0 ? errno : EIO, err);
    }
    if (file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL) {
        return fail(file, errno, err);
    }
    const bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed || (file->temporary && rename(file->temporary, file->target) != 0)) {
        return fail(file, errno, err);
    }
    release(file);
    return true;
}

bool outfile_write(const char *path, const char *bytes, size_t length, struct error *err)
{
    struct outfile file = {0};
    if (!outfile_open(&file, path, err)) {
        return false;
    }
    fwrite(bytes, 1, length, file.stream);
    return outfile_commit(&file, err);
}

bool path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path);
    const size_t ending = strlen(extension);
    return length >= ending && ascii_same(path + length - ending, extension);
}
