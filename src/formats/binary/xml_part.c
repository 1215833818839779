/* Feeding a member of a zip in memory from libarchive to Expat, a block at a time. */
#include "formats/binary/xml_part.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <expat.h>
#include <stdlib.h>

enum {
    BLOCK = 1 << 16,
    MOST_DEPTH = 100,
    MOST_BETWEEN_TAGS = DECODER_WINDOW, /* bytes */

    /* The parts of real workbooks are some 5 to 30 times the size of their zip. One that is past
     * both of these figures is refused, however much memory there is. */
    MOST_EXPANSION = 200,
    SMALL_PART = 32 << 20,
};

/* The state of parsing a part. */
struct parse {
    const struct binary_file *file;
    const struct decoder *source;
    struct xml_visitor *visitor;
    XML_Parser expat;
    struct text text; /* since the last tag */
    size_t since_tag; /* the bytes in the blocks since that of the last tag */
    size_t depth;
    bool stopped; /* by a handler, which has set `err` */
    struct error *err;
};

bool workbook_damaged(const struct decoder *source, const char *cause, struct error *err)
{
    return error_set(err,
                     "'%s' is a workbook that is damaged or was cut off (%.*s); fetch or save "
                     "it again",
                     source->name, (int)strcspn(cause, "\n"), cause);
}

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(*attributes), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void stop(struct parse *parse)
{
    parse->stopped = true;
    XML_StopParser(parse->expat, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes)
{
    struct parse *parse = context;
    text_clear(&parse->text);
    parse->since_tag = 0;
    if (++parse->depth > MOST_DEPTH) {
        workbook_damaged(parse->source, "its XML is nested too deeply", parse->err);
        stop(parse);
    } else if (!parse->visitor->open(parse->visitor, without_prefix(name), attributes,
                                     parse->err)) {
        stop(parse);
    }
}

static void on_close(void *context, const char *name)
{
    struct parse *parse = context;
    parse->depth--;
    if (!parse->stopped && parse->visitor->close &&
        !parse->visitor->close(parse->visitor, without_prefix(name), text_string(&parse->text),
                               parse->err)) {
        stop(parse);
    }
    text_clear(&parse->text);
}

static void on_text(void *context, const char *text, int length)
{
    text_add_bytes(&((struct parse *)context)->text, text, (size_t)length);
}

/* No workbook has a document type, and one could define entities that expand without end. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    struct parse *parse = context;
    workbook_damaged(parse->source, "its XML has a DOCTYPE", parse->err);
    stop(parse);
}

/* Expat allocates through these two, so that its memory counts against the limit. */
static void *counted_resize(void *block, size_t size)
{
    struct error ignored;
    return memory_resize(block, size, 1, "", &ignored);
}

static void *counted_alloc(size_t size)
{
    return counted_resize(NULL, size);
}

/* Fails if a part may not be `size` bytes long. */
static bool check_size(const struct parse *parse, double size, struct error *err)
{
    if (size > SMALL_PART && size > MOST_EXPANSION * (double)parse->file->length) {
        return error_set(err,
                         "'%s' expands to over %d times its size, which is past the limit for a "
                         "workbook; save the sheet as CSV",
                         parse->source->name, MOST_EXPANSION);
    }
    if (size > (double)memory_limit()) {
        return error_set(err, "'%s' expands past the memory limit of %s; 'set memory=' raises it",
                         parse->source->name, format_bytes((double)memory_limit()).text);
    }
    return true;
}

static bool fail_unpacking(const struct parse *parse, struct archive *zip, struct error *err)
{
    const char *cause = archive_error_string(zip);
    return workbook_damaged(parse->source, cause ? cause : "its zip is incomplete", err);
}

/* Moves `zip` to the member at `path`, and sets `*size` to the size that the zip gives for it. */
static bool find_part(const struct parse *parse, struct archive *zip, const char *path,
                      double *size, struct error *err)
{
    if (archive_read_support_format_zip_seekable(zip) != ARCHIVE_OK ||
        archive_read_open_memory(zip, parse->file->bytes, parse->file->length) != ARCHIVE_OK) {
        return workbook_damaged(parse->source, "its zip has no list of members", err);
    }
    while (cancel_poll(err)) {
        struct archive_entry *entry;
        const int result = archive_read_next_header(zip, &entry);
        if (result == ARCHIVE_EOF) {
            char *cause = text_format("it lacks %s", excerpt_of(path).text);
            workbook_damaged(parse->source, cause, err);
            free(cause);
            return false;
        }
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            return fail_unpacking(parse, zip, err);
        }
        const char *name = archive_entry_pathname(entry);
        if (name && ascii_same(name, path)) {
            *size = (double)archive_entry_size(entry);
            return check_size(parse, *size, err);
        }
    }
    return false;
}

/* Gives Expat the present member of `zip`, which is said to have `size` bytes. */
static bool feed(struct parse *parse, struct archive *zip, double size, struct error *err)
{
    char block[BLOCK];
    double done = 0;
    for (la_ssize_t count = 1; count > 0;) {
        count = archive_read_data(zip, block, sizeof block);
        if (count < 0) {
            return fail_unpacking(parse, zip, err);
        }
        done += (double)count;
        parse->since_tag += (size_t)count;
        if (parse->since_tag > MOST_BETWEEN_TAGS) {
            return error_set(err, "'%s' has a cell or a tag that is longer than the limit of 1 MB",
                             parse->source->name);
        }
        if (!check_size(parse, done, err) ||
            !progress_report(parse->source->progress, "unpacking", done, size, err)) {
            return false;
        }
        if (XML_Parse(parse->expat, block, (int)count, count == 0) == XML_STATUS_OK) {
            continue;
        }
        if (parse->stopped) {
            return false;
        }
        const enum XML_Error code = XML_GetErrorCode(parse->expat);
        if (code == XML_ERROR_NO_MEMORY) {
            return check_size(parse, (double)memory_limit() + 1, err);
        }
        return workbook_damaged(parse->source, XML_ErrorString(code), err);
    }
    return true;
}

bool xml_part_parse(const struct binary_file *file, const struct decoder *source, const char *path,
                    struct xml_visitor *visitor, struct error *err)
{
    static const XML_Memory_Handling_Suite counted = {counted_alloc, counted_resize, memory_free};
    struct parse parse = {file, source, visitor, XML_ParserCreate_MM(NULL, &counted, NULL),
                          .err = err};
    struct archive *zip = archive_read_new();
    bool ok = parse.expat && zip;
    if (ok) {
        XML_SetUserData(parse.expat, &parse);
        XML_SetElementHandler(parse.expat, on_open, on_close);
        XML_SetCharacterDataHandler(parse.expat, on_text);
        XML_SetStartDoctypeDeclHandler(parse.expat, on_doctype);
        double size = 0;
        ok = find_part(&parse, zip, path, &size, err) && feed(&parse, zip, size, err);
    } else {
        error_set(err, "there is no memory left to read '%s'", source->name);
    }
    archive_read_free(zip);
    XML_ParserFree(parse.expat);
    text_free(&parse.text);
    return ok;
}
