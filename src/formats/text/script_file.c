/* Opening a script, and converting it if its byte order mark asks for that. */
#include "formats/text/script_file.h"

#include "base/confine.h"
#include "base/memory.h"
#include "formats/text/decode.h"
#include "formats/text/file_kind.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Sets the error for `path`, whose errno is `cause`, unless the user interrupted. Returns NULL. */
static FILE *refuse(const char *path, int cause, struct error *err)
{
    if (cancel_poll(err)) {
        error_set(err, "cannot read '%.200s': %s", path, strerror(cause));
    }
    return NULL;
}

/* Returns a stream in memory that holds the file at `path` as UTF-8. */
static FILE *open_converted(const char *path, struct error *err)
{
    struct decoder source;
    size_t length = 0;
    char *text = NULL;
    if (decoder_open(&source, path, NULL, NULL, err)) {
        text = decoder_take_all(&source, 2, &length, err);
    }
    decoder_close(&source);
    if (!text) {
        return NULL;
    }
    FILE *stream = fmemopen(NULL, length + 1, "w+");
    if (!stream) {
        refuse(path, errno, err);
    } else if (fwrite(text, 1, length, stream) < length || fseek(stream, 0, SEEK_SET) != 0) {
        refuse(path, errno, err);
        fclose(stream);
        stream = NULL;
    }
    memory_free(text);
    return stream;
}

FILE *script_open(const char *path, struct error *err)
{
    if (!confine_check_read(path, err)) {
        return NULL;
    }
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return refuse(path, errno, err);
    }
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISDIR(status.st_mode)) {
        fclose(stream);
        return refuse(path, EISDIR, err);
    }
    /* pread takes nothing out of the stream, and on a pipe it fails. */
    char start[4];
    const ssize_t length = pread(fileno(stream), start, sizeof start, 0);
    const char *marked = file_kind_marked_encoding(start, length > 0 ? (size_t)length : 0);
    if (!marked || strcmp(marked, "UTF-8") == 0) {
        return stream;
    }
    fclose(stream);
    return open_converted(path, err);
}
