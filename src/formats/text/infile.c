/* Unpacking with libarchive, which knows an archive by its content. To libarchive, a plain file is
 * an archive in the "raw" format with one member, so every file is read in the same way. */
#include "formats/text/infile.h"

#include "base/memory.h"
#include "formats/text/file_kind.h"
#include "formats/text/stored.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct infile {
    struct stored stored;
    char *path;         /* of the stored file */
    const char *wanted; /* the member that was named, or NULL */
    struct archive *archive;
    struct text members; /* the names of the first few members, for messages */
    char *first_member;
    size_t member_count;
    double expanded; /* the unpacked bytes read so far */
    bool damaged;    /* unpacking failed, so later members cannot be reached */
    bool failed;     /* the stored bytes could not be read, and `cause` says why */
    struct error cause;
};

const char *infile_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* libarchive's callback for the next block of stored bytes. */
static la_ssize_t give_block(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    struct infile *file = context;
    size_t count = 0;
    if (!file->failed) {
        file->failed = !stored_next(&file->stored, block, &count, &file->cause);
    }
    return file->failed ? ARCHIVE_FATAL : (la_ssize_t)count;
}

/* libarchive's callback for moving within the stored bytes. */
static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    const int64_t position = stored_seek(&((struct infile *)context)->stored, offset, whence);
    return position < 0 ? ARCHIVE_FATAL : position;
}

/* Sets the error after a call to libarchive has failed, and returns false. */
static bool fail(const struct infile *file, struct error *err)
{
    if (file->failed) {
        *err = file->cause;
        return false;
    }
    const char *cause = archive_error_string(file->archive);
    cause = cause ? cause : "no cause given";
    return error_set(err,
                     "'%s' is an archive that cannot be unpacked (%.*s); fetch it again, or "
                     "unpack it yourself",
                     file->stored.name, (int)strcspn(cause, "\n"), cause);
}

/* Whether the file is an archive of named files, and not a plain or merely compressed file. */
static bool has_members(const struct infile *file)
{
    const int format = archive_format(file->archive);
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
}

/* Whether a member is one of the hidden files that a desktop adds to an archive unasked. */
static bool is_clutter(const char *name)
{
    const char *slash = strrchr(name, '/');
    return (slash ? slash[1] : *name) == '.' || strncmp(name, "__MACOSX/", 9) == 0;
}

/* Counts a member, and keeps its name for messages. */
static void note_member(struct infile *file, const char *name)
{
    enum { MOST_LISTED = 12 };
    if (file->member_count++ == 0) {
        file->first_member = xstrdup(name);
    }
    if (file->member_count <= MOST_LISTED + 1) {
        text_printf(&file->members, "%s%.80s", file->member_count > 1 ? ", " : "",
                    file->member_count <= MOST_LISTED ? name : "...");
    }
}

/* Moves to the next file in the archive. `*name` is NULL after the last. */
static bool next_member(struct infile *file, const char **name, struct error *err)
{
    for (*name = NULL;;) {
        struct archive_entry *entry;
        const int result = archive_read_next_header(file->archive, &entry);
        if (result == ARCHIVE_EOF && !file->failed) {
            return true;
        }
        if (file->failed || (result != ARCHIVE_OK && result != ARCHIVE_WARN)) {
            return fail(file, err);
        }
        const char *found = archive_entry_pathname(entry);
        if (!found) {
            found = "?";
        } else if (strncmp(found, "./", 2) == 0) {
            found += 2;
        }
        const char *refusal = file_kind_of_member(found);
        if (refusal) {
            return error_set(err, "'%s' is %s", file->stored.name, refusal);
        }
        if (archive_entry_filetype(entry) == AE_IFREG && !is_clutter(found)) {
            note_member(file, found);
            *name = found;
            return true;
        }
    }
}

/* Moves to the member that the path named, or else to the first one. */
static bool find_member(struct infile *file, struct error *err)
{
    const char *name;
    do {
        if (!next_member(file, &name, err)) {
            return false;
        }
    } while (name && file->wanted && strcmp(name, file->wanted) != 0);
    if (!has_members(file)) {
        if (file->wanted) {
            return error_set(err, "'%s' is neither a folder nor an archive of files",
                             file->stored.name);
        }
        return true;
    }
    if (file->member_count == 0) {
        return error_set(err, "'%s' is an archive with no file in it", file->stored.name);
    }
    if (!name) {
        return error_set(err, "'%s' has no file '%s'; it has %s", file->stored.name, file->wanted,
                         text_string(&file->members));
    }
    return true;
}

/* Splits a path such as a.zip/b.csv into the stored file, `file->path`, and the member,
 * `file->wanted`. The stored file ends where the path leads through something that is not a
 * folder. */
static void split_path(struct infile *file, const char *path)
{
    file->path = xstrdup(path);
    struct stat status;
    while (stat(file->path, &status) != 0 && errno == ENOTDIR) {
        char *slash = strrchr(file->path, '/');
        if (!slash) {
            break;
        }
        *slash = '\0';
        file->wanted = path + (slash + 1 - file->path);
    }
}

static bool open_archive(struct infile *file, struct error *err)
{
    struct archive *archive = file->archive = archive_read_new();
    if (!archive) {
        return error_set(err, "there is no memory left to read '%s'", file->stored.name);
    }
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    archive_read_set_seek_callback(archive, file->stored.seekable ? seek : NULL);
    if (archive_read_open(archive, file, NULL, give_block, NULL) != ARCHIVE_OK) {
        return fail(file, err);
    }
    return true;
}

struct infile *infile_open(const char *path, struct error *err)
{
    struct infile *file = xcalloc(1, sizeof *file);
    split_path(file, path);
    if (!stored_open(&file->stored, file->path, infile_name(file->path), err) ||
        !open_archive(file, err) || !find_member(file, err)) {
        infile_close(file);
        return NULL;
    }
    return file;
}

void infile_close(struct infile *file)
{
    if (!file) {
        return;
    }
    archive_read_free(file->archive);
    stored_close(&file->stored);
    text_free(&file->members);
    free(file->first_member);
    free(file->path);
    free(file);
}

bool infile_read(struct infile *file, char *bytes, size_t size, size_t *count, struct error *err)
{
    *count = 0;
    for (bool more = file->member_count > 0; more && *count < size;) {
        const la_ssize_t got = archive_read_data(file->archive, bytes + *count, size - *count);
        if (got < 0 || file->failed) {
            file->damaged = true;
            return fail(file, err);
        }
        *count += (size_t)got;
        more = got > 0;
    }
    file->expanded += (double)*count;
    if (file->expanded > file->stored.position && file->expanded > (double)memory_limit()) {
        return error_set(err, "'%s' expands past the memory limit of %s; 'set memory=' raises it",
                         file->stored.name, format_bytes((double)memory_limit()).text);
    }
    return true;
}

bool infile_check_alone(struct infile *file, struct error *err)
{
    if (file->wanted || file->damaged || !has_members(file)) {
        return true;
    }
    for (const char *name = ""; name;) {
        if (!next_member(file, &name, err)) {
            return false;
        }
    }
    if (file->member_count == 1) {
        return true;
    }
    return error_set(err, "'%s' holds %s files: %s; name one, as in %s/%s", file->stored.name,
                     format_count(file->member_count).text, text_string(&file->members),
                     file->stored.size > 0 && strcmp(file->path, "-") != 0 ? file->path : "FILE",
                     file->first_member);
}

void infile_describe(const struct infile *file, struct text *out)
{
    if (has_members(file)) {
        const bool zip =
            (archive_format(file->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
        text_add(out, zip ? ", zip" : ", tar");
    }
    for (int i = 0; i + 1 < archive_filter_count(file->archive); i++) {
        text_printf(out, ", %s", archive_filter_name(file->archive, i));
    }
    text_add(out, file->stored.gzip ? ", gzip" : "");
}

double infile_position(const struct infile *file)
{
    return file->stored.position;
}

double infile_size(const struct infile *file)
{
    return file->stored.size;
}
