/* Unpacking with libarchive, which knows an archive by its content. To libarchive, a plain file is
 * an archive in the "raw" format with one member, so every file is read in the same way. */
#include "formats/text/infile.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/text/file_kind.h"
#include "formats/text/stored.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>
#include <xxhash.h>

struct infile {
    struct stored stored;
    char *path;   /* of the stored file */
    char *wanted; /* the member that was named, or NULL */
    struct archive *archive;
    locale_t utf8; /* libarchive gives a member's name in the encoding of the locale */
    char *name;    /* of the member whose header was read last */
    size_t copies; /* the members with the name of the one that is read; 0 until that is found */
    int64_t given; /* the bytes that libarchive has been given */
    int64_t content_end; /* just past the last of those bytes that is not 0 */
    bool finished;       /* the archive has been read to its end */
    struct text members; /* the names of the first few members, for messages */
    char *first_member;
    char *example; /* the member that is likeliest to hold the rows to learn from */
    size_t member_count;
    bool has_links;
    bool browsing;      /* infile_next goes through the members, which may be of any kind */
    double expanded;    /* the unpacked bytes read so far */
    XXH3_state_t *hash; /* of those bytes */
    bool damaged;       /* unpacking failed, and the error has been given */
    bool failed;        /* the stored bytes could not be read, and `cause` says why */
    struct error cause;

    const void *first_block; /* it has been looked at, and libarchive has yet to be given it */
    size_t first_count;
    bool workbook; /* the file is a zip, but is given whole */

    char *replacement; /* the bytes of infile_replace, or NULL */
    size_t replacement_length, replacement_used;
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
    if (file->first_block) {
        *block = file->first_block;
        count = file->first_count;
        file->first_block = NULL;
    } else if (!file->failed) {
        file->failed = !stored_next(&file->stored, block, &count, &file->cause);
    }
    const char *bytes = count > 0 ? *block : "";
    size_t content = count;
    while (content > 0 && bytes[content - 1] == 0) {
        content--;
    }
    if (content > 0) {
        file->content_end = file->given + (int64_t)content;
    }
    file->given += (int64_t)count;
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
    if (archive_read_has_encrypted_entries(file->archive) > 0 &&
        (strstr(cause, "ncrypt") || strstr(cause, "assphrase"))) {
        return error_set(err, "'%s' is locked with a password; unpack it yourself",
                         file->stored.name);
    }
    if (strstr(cause, "compression method")) {
        return error_set(err,
                         "'%s' is packed by a method that nldp cannot undo, such as the Deflate64 "
                         "that Windows uses for large files; unpack it yourself",
                         file->stored.name);
    }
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

static bool is_zip(const struct infile *file)
{
    return (archive_format(file->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

/* Returns a member's `name` as a user would type it: without a leading "./", and with each accent
 * joined to its letter, which a Mac stores apart. The caller frees it. */
static char *composed(const char *name)
{
    if (strncmp(name, "./", 2) == 0) {
        name += 2;
    }
    char *joined = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    return joined ? joined : xstrdup(name);
}

/* The name of the member that is read, or NULL if that is not known yet. */
static const char *chosen_name(const struct infile *file)
{
    return file->wanted ? file->wanted : file->first_member;
}

/* Whether a member is one of the hidden files that a desktop adds to an archive unasked. */
static bool is_clutter(const char *name)
{
    const char *slash = strrchr(name, '/');
    return (slash ? slash[1] : *name) == '.' || strncmp(name, "__MACOSX/", 9) == 0;
}

/* How likely the member called `name` is to hold the rows to learn from. A contest's zip has them
 * in train.csv, beside test.csv and sample_submission.csv. */
static int promise_of(const char *name)
{
    static const char *const asides[] = {"submission", "sample", "test",   "readme", "licen",
                                         "descri",     "index",  ".names", ".md",    ".pdf"};
    const char *slash = strrchr(name, '/'), *base = slash ? slash + 1 : name;
    for (size_t i = 0; i < COUNT_OF(asides); i++) {
        if (ascii_find(base, asides[i])) {
            return 0;
        }
    }
    if (ascii_same_n(base, "train.", strlen("train."))) {
        return 3;
    }
    return ascii_find(base, "train") ? 2 : 1;
}

/* Counts a member, and keeps its name for messages. */
static void note_member(struct infile *file, const char *name)
{
    enum { MOST_LISTED = 12 };
    if (file->member_count++ == 0) {
        file->first_member = xstrdup(name);
    }
    if (!file->example || promise_of(name) > promise_of(file->example)) {
        free(file->example);
        file->example = xstrdup(name);
    }
    if (file->member_count <= MOST_LISTED + 1) {
        text_printf(&file->members, "%s%.80s", file->member_count > 1 ? ", " : "",
                    file->member_count <= MOST_LISTED ? name : "...");
    }
}

/* Reads the next header, and sets `file->name`. `*link` gets the name of the file that the member
 * is a link to, which the caller frees, or NULL. Returns libarchive's result. */
static int read_header(struct infile *file, bool *is_file, char **link)
{
    const locale_t usual = uselocale(file->utf8);
    struct archive_entry *entry;
    const int result = archive_read_next_header(file->archive, &entry);
    if (!file->failed && (result == ARCHIVE_OK || result == ARCHIVE_WARN)) {
        const char *name = archive_entry_pathname(entry), *target = archive_entry_hardlink(entry);
        if (!target) {
            target = archive_entry_symlink(entry);
        }
        free(file->name);
        file->name = composed(name ? name : "?");
        *link = target ? composed(target) : NULL;
        *is_file = !target && archive_entry_filetype(entry) == AE_IFREG;
    }
    uselocale(usual);
    return result;
}

/* Notes that the member just met is a link to `target`. Fails if it is the member that was named.
 * tar stores a file that it is given twice as a link to itself, which means nothing. */
static bool note_link(struct infile *file, const char *target, struct error *err)
{
    file->has_links = true;
    if (!file->wanted || strcmp(file->name, file->wanted) != 0 || strcmp(file->name, target) == 0) {
        return true;
    }
    return error_set(err, "in '%s', '%s' is only a link to '%.200s'; name that file instead",
                     file->stored.name, file->wanted, target);
}

/* Moves to the next file in the archive. `*name` is NULL after the last. */
static bool next_member(struct infile *file, const char **name, struct error *err)
{
    for (*name = NULL; !*name;) {
        bool is_file = false;
        char *link = NULL;
        const int result = read_header(file, &is_file, &link);
        if (result == ARCHIVE_EOF && !file->failed) {
            return true;
        }
        if (file->failed || (result != ARCHIVE_OK && result != ARCHIVE_WARN)) {
            return fail(file, err);
        }
        const bool usable = !link || note_link(file, link, err);
        free(link);
        if (!usable) {
            return false;
        }
        const char *refusal = file_kind_of_member(file->name);
        if (refusal && !file->browsing && !(file->wanted && file->copies > 0)) {
            return error_set(err, "'%s' is %s", file->stored.name, refusal);
        }
        if (is_file && !is_clutter(file->name)) {
            note_member(file, file->name);
            file->copies += strcmp(file->name, chosen_name(file)) == 0;
            *name = file->name;
        }
    }
    return true;
}

/* Moves to the member that the path named, or else to the first one. */
static bool find_member(struct infile *file, struct error *err)
{
    const char *name;
    do {
        if (!next_member(file, &name, err)) {
            return false;
        }
    } while (name && file->wanted && !file->workbook && strcmp(name, file->wanted) != 0);
    if (!has_members(file)) {
        if (file->wanted && !file->workbook) {
            return error_set(err, "'%s' is neither a folder nor an archive of files",
                             file->stored.name);
        }
        return true;
    }
    if (file->member_count == 0) {
        return error_set(err, "'%s' is an archive with no file in it%s", file->stored.name,
                         file->has_links ? ", but only links to files elsewhere" : "");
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
        free(file->wanted);
        file->wanted = composed(path + (slash + 1 - file->path));
    }
}

static bool open_archive(struct infile *file, struct error *err)
{
    struct archive *archive = file->archive = archive_read_new();
    file->hash = XXH3_createState();
    if (!archive || !file->hash) {
        return error_set(err, "there is no memory left to read '%s'", file->stored.name);
    }
    XXH3_64bits_reset(file->hash);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    if (!stored_next(&file->stored, &file->first_block, &file->first_count, err)) {
        return false;
    }
    file->workbook =
        file_kind_binary(file->path, file->first_block, file->first_count) == BINARY_WORKBOOK;
    if (!file->workbook) {
        archive_read_support_format_zip(archive);
    }
    archive_read_support_format_tar(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    /* A tar is then read past its end marker, and so up to the checksum of its compression. */
    archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    archive_read_set_seek_callback(archive, file->stored.seekable ? seek : NULL);
    if (archive_read_open(archive, file, NULL, give_block, NULL) != ARCHIVE_OK) {
        return fail(file, err);
    }
    return true;
}

struct infile *infile_open_archive(const char *path, struct error *err)
{
    struct infile *file = xcalloc(1, sizeof *file);
    file->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    split_path(file, path);
    if (!stored_open(&file->stored, file->path, infile_name(file->path), err) ||
        !open_archive(file, err)) {
        infile_close(file);
        return NULL;
    }
    return file;
}

struct infile *infile_open(const char *path, struct error *err)
{
    struct infile *file = infile_open_archive(path, err);
    if (file && !find_member(file, err)) {
        infile_close(file);
        return NULL;
    }
    return file;
}

bool infile_next(struct infile *file, const char **name, struct error *err)
{
    file->browsing = true;
    file->expanded = 0; /* so that one huge member does not count against the next */
    if (!next_member(file, name, err)) {
        return false;
    }
    if (!has_members(file)) {
        *name = NULL;
    }
    return true;
}

bool infile_has_links(const struct infile *file)
{
    return file->has_links;
}

const char *infile_own_name(const struct infile *file)
{
    return has_members(file) && chosen_name(file) ? chosen_name(file) : file->path;
}

const char *infile_sheet(const struct infile *file)
{
    return file->workbook ? file->wanted : NULL;
}

void infile_replace(struct infile *file, char *bytes, size_t length)
{
    file->replacement = bytes;
    file->replacement_length = length;
}

void infile_note_sheet(struct infile *file, const char *name)
{
    XXH3_64bits_update(file->hash, name, strlen(name));
}

void infile_close(struct infile *file)
{
    if (!file) {
        return;
    }
    archive_read_free(file->archive);
    XXH3_freeState(file->hash);
    stored_close(&file->stored);
    text_free(&file->members);
    if (file->utf8) {
        freelocale(file->utf8);
    }
    memory_free(file->replacement);
    free(file->example);
    free(file->name);
    free(file->wanted);
    free(file->first_member);
    free(file->path);
    free(file);
}

/* Fails if bzip2 or its like has left bytes unread, other than the zeros that pad a file.
 * libarchive takes the broken start of a further stream for the end of the file. A zip is left
 * alone, since it is not read in order, and each of its members has a checksum. */
static bool check_consumed(struct infile *file, struct error *err)
{
    if (archive_filter_count(file->archive) < 2 || is_zip(file)) {
        return true;
    }
    const int64_t consumed = archive_filter_bytes(file->archive, -1);
    const void *block = NULL;
    la_ssize_t count = 1;
    while (count > 0 && file->content_end <= consumed) {
        count = give_block(file->archive, file, &block);
    }
    if (file->failed) {
        return fail(file, err);
    }
    if (file->content_end > consumed) {
        return error_set(err, "'%s' is a %s archive that is damaged or was cut off; fetch it again",
                         file->stored.name, archive_filter_name(file->archive, 0));
    }
    return true;
}

/* Reads the rest of the archive, once. Only then have all its checksums been checked, and is it
 * known that no other member has the name of the one that was read. */
static bool finish(struct infile *file, struct error *err)
{
    if (file->finished) {
        return true;
    }
    file->finished = true;
    file->damaged = true; /* until every check has passed */
    for (const char *name = ""; name && has_members(file);) {
        if (!next_member(file, &name, err)) {
            return false;
        }
    }
    if (!check_consumed(file, err)) {
        return false;
    }
    if (file->copies > 1 && (file->wanted || file->copies >= file->member_count)) {
        return error_set(err,
                         "'%s' holds %s versions of '%s'; unpack it, and keep the one you want",
                         file->stored.name, format_count(file->copies).text, chosen_name(file));
    }
    file->damaged = false;
    return true;
}

bool infile_read_member(struct infile *file, char *bytes, size_t size, size_t *count,
                        struct error *err)
{
    *count = 0;
    for (bool more = file->member_count > 0 && !file->finished; more && *count < size;) {
        const la_ssize_t got = archive_read_data(file->archive, bytes + *count, size - *count);
        if (got < 0 || file->failed) {
            file->damaged = true;
            return fail(file, err);
        }
        *count += (size_t)got;
        more = got > 0;
    }
    file->expanded += (double)*count;
    XXH3_64bits_update(file->hash, bytes, *count);
    if (file->expanded > file->stored.position && file->expanded > (double)memory_limit()) {
        return error_set(err, "'%s' expands past the memory limit of %s; 'set memory=' raises it",
                         file->stored.name, format_bytes((double)memory_limit()).text);
    }
    return true;
}

bool infile_read(struct infile *file, char *bytes, size_t size, size_t *count, struct error *err)
{
    if (file->replacement) {
        *count = size_min(size, file->replacement_length - file->replacement_used);
        memcpy(bytes, file->replacement + file->replacement_used, *count);
        file->replacement_used += *count;
        return true;
    }
    if (!infile_read_member(file, bytes, size, count, err)) {
        return false;
    }
    if (*count < size) {
        return finish(file, err);
    }
    return true;
}

bool infile_check_alone(struct infile *file, struct error *err)
{
    if (file->damaged || !has_members(file)) {
        return true;
    }
    if (!finish(file, err)) {
        return false;
    }
    if (file->wanted || file->member_count == 1) {
        return true;
    }
    return error_set(err, "'%s' holds %s files: %s; name one, as in %s/%s", file->stored.name,
                     format_count(file->member_count).text, text_string(&file->members),
                     file->stored.size > 0 && strcmp(file->path, "-") != 0 ? file->path : "FILE",
                     file->example);
}

void infile_describe(const struct infile *file, struct text *out)
{
    if (has_members(file)) {
        text_add(out, is_zip(file) ? ", zip" : ", tar");
    }
    for (int i = 0; i + 1 < archive_filter_count(file->archive); i++) {
        text_printf(out, ", %s", archive_filter_name(file->archive, i));
    }
    text_add(out, file->stored.gzip ? ", gzip" : "");
}

double infile_position(const struct infile *file)
{
    return file->replacement ? (double)file->replacement_used : file->stored.position;
}

double infile_size(const struct infile *file)
{
    return file->replacement ? (double)file->replacement_length : file->stored.size;
}

uint64_t infile_fingerprint(const struct infile *file)
{
    return XXH3_64bits_digest(file->hash) | 1;
}
