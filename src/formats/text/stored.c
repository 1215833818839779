/* Reading a file's bytes, and undoing gzip.
 * This file calls zlib's inflate itself, because libarchive does not verify a gzip file's checksum,
 * and gzread silently drops whatever follows the last whole member. */
#include "formats/text/stored.h"

#include "base/confine.h"
#include "base/work.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

/* Reads the next block into `bytes`. A pipe is polled, so that Ctrl-C can end the wait. */
static bool refill(struct stored *file, struct error *err)
{
    size_t count = 0;
    while (count < sizeof file->bytes && !file->ended) {
        if (!cancel_poll(err)) {
            return false;
        }
        struct pollfd wanted = {.fd = file->descriptor, .events = POLLIN};
        if (file->size == 0 && poll(&wanted, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        const ssize_t got = read(file->descriptor, file->bytes + count, sizeof file->bytes - count);
        if (got < 0 && errno != EINTR && errno != EAGAIN) {
            return error_set(err, "cannot read '%s': %s", file->name, strerror(errno));
        }
        file->ended = got == 0;
        count += got > 0 ? (size_t)got : 0;
    }
    file->position += (double)count;
    file->stream.next_in = file->bytes;
    file->stream.avail_in = (uInt)count;
    return true;
}

bool stored_open(struct stored *file, const char *path, const char *name, struct error *err)
{
    *file = (struct stored){.name = name, .descriptor = -1};
    if (!confine_check_read(path, err)) {
        return false;
    }

    /* Without O_NONBLOCK, opening a named pipe would wait for its writer beyond Ctrl-C's reach. */
    if (strcmp(path, "-") == 0) {
        file->descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        file->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    }
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0) {
        return error_set(err, "cannot open '%s': %s", file->name, strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        return error_set(err, "'%s' is a directory; name a file inside it", file->name);
    }
    file->size = S_ISREG(status.st_mode) ? (double)status.st_size : 0;
    if (!refill(file, err)) {
        return false;
    }
    if (file->stream.avail_in >= 2 && file->bytes[0] == 0x1f && file->bytes[1] == 0x8b) {
        if (inflateInit2(&file->stream, GZIP_WINDOW_BITS) != Z_OK) {
            return error_set(err, "there is no memory left to unpack '%s'", file->name);
        }
        file->gzip = true;
    }
    file->seekable = file->size > 0 && !file->gzip && strcmp(path, "-") != 0;
    return true;
}

void stored_close(struct stored *file)
{
    if (file->gzip) {
        inflateEnd(&file->stream);
    }
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
}

/* Unpacks what is stored until the output is full or the file ends. */
static bool unpack(struct stored *file, struct error *err)
{
    z_stream *stream = &file->stream;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0 && !refill(file, err)) {
            return false;
        }
        if (stream->avail_in == 0 && file->inside_member) {
            return error_set(err, "'%s' is a gzip archive that was cut off; fetch it again",
                             file->name);
        }
        if (stream->avail_in == 0) {
            return true;
        }
        if (!file->inside_member && *stream->next_in == 0) { /* padding */
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        const int result = inflate(stream, Z_NO_FLUSH);
        file->inside_member = result != Z_STREAM_END;
        if (result == Z_STREAM_END) {
            inflateReset(stream);
        } else if (result != Z_OK) {
            return error_set(err, "'%s' is a damaged gzip archive (%s); fetch it again", file->name,
                             stream->msg ? stream->msg : zError(result));
        }
    }
    return true;
}

bool stored_next(struct stored *file, const void **block, size_t *count, struct error *err)
{
    z_stream *stream = &file->stream;
    if (!file->gzip) {
        if (stream->avail_in == 0 && !refill(file, err)) {
            return false;
        }
        *block = stream->next_in;
        *count = stream->avail_in;
        stream->avail_in = 0;
        return true;
    }
    *block = stream->next_out = file->unpacked;
    stream->avail_out = sizeof file->unpacked;
    const bool ok = cancel_poll(err) && unpack(file, err);
    *count = sizeof file->unpacked - stream->avail_out;
    return ok;
}

int64_t stored_seek(struct stored *file, int64_t offset, int whence)
{
    const off_t position =
        lseek(file->descriptor, offset - (whence == SEEK_CUR ? file->stream.avail_in : 0), whence);
    if (position >= 0) {
        file->position = (double)position;
        file->stream.avail_in = 0;
        file->ended = false;
    }
    return position;
}
