/* Knowing a file by its first bytes, so that a message can say what the user opened by mistake. */
#include "formats/text/file_kind.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <string.h>

/* The bytes that one kind of file has at `offset`, and what to tell a user who opens such a
 * file. */
struct signature {
    size_t offset;
    const char *bytes;
    const char *meaning;
};

static const char workbook[] = "a spreadsheet workbook; save the sheet as CSV, and load that";
static const char nested[] =
    "an archive inside another; unpack the outer one, and load what it holds";

static const struct signature refusals[] = {
    {0, "\xd0\xcf\x11\xe0", workbook},
    {0, "PK\x03\x04", nested},
    {0, "\x1f\x9d", "a .Z file, packed by compress; unpack it with 'gzip -d'"},
    {0, "\x1f\x8b", nested},
    {4, "1AY&SY", nested},
    {0, "\xfd\x37zXZ", nested},
    {0, "\x28\xb5\x2f\xfd", nested},
    {0, "7z\xbc\xaf", "a 7-Zip archive; unpack it, and load a file from inside"},
    {0, "Rar!\x1a", "a RAR archive; unpack it, and load a file from inside"},
    {0, "PAR1\x15", "a Parquet file; export it as CSV"},
    {0, "SQLite format 3", "an SQLite database; export a table as CSV"},
    {0, "\x93NUMPY", "a NumPy array; write it as CSV with numpy.savetxt"},
    {0, "\x89HDF", "an HDF5 file; export it as CSV"},
    {0, "MATLAB 5.0 MAT", "a MATLAB file; export it as CSV"},
    {0, "%PDF-", "a PDF document; load the data as CSV instead"},
    {0, "\x89PNG", "an image, not a table"},
    {0, "\xff\xd8\xff", "an image, not a table"},
    {0, "<?xml", "an XML document; export it as CSV"},
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the data with 'git lfs pull'"},
};

/* Whether `bytes`, which is `length` long, has the `size` bytes of `mark` at `offset`. */
static bool has_at(const char *bytes, size_t length, size_t offset, const char *mark, size_t size)
{
    return length >= offset + size && memcmp(bytes + offset, mark, size) == 0;
}

/* Whether the bytes start with an HTML tag. Servers may put empty lines, a byte order mark or a
 * comment first. */
static bool is_web_page(const char *bytes, size_t length)
{
    static const char *const tags[] = {"<!doctype html", "<html", "<head>", "<body", "<!--"};
    while (length > 0 && *bytes && strchr(" \t\r\n\xef\xbb\xbf", *bytes)) {
        bytes++;
        length--;
    }
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (length >= strlen(tags[i]) && ascii_same_n(bytes, tags[i], strlen(tags[i]))) {
            return true;
        }
    }
    return false;
}

const char *file_kind_of_member(const char *name)
{
    if (strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "mimetype") == 0) {
        return workbook;
    }
    return NULL;
}

const char *file_kind_refusal(const char *bytes, size_t length)
{
    if (is_web_page(bytes, length)) {
        return "a web page, not data; download the raw file instead";
    }
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const struct signature *known = &refusals[i];
        if (has_at(bytes, length, known->offset, known->bytes, strlen(known->bytes))) {
            return known->meaning;
        }
    }
    return NULL;
}

const char *file_kind_marked_encoding(const char *bytes, size_t length)
{
    /* UTF-32LE comes before UTF-16LE, whose mark is the first half of its own. */
    static const struct {
        const char *mark;
        size_t size;
        const char *encoding;
    } marks[] = {
        {"\xef\xbb\xbf", 3, "UTF-8"},    {"\xff\xfe\0\0", 4, "UTF-32LE"},
        {"\0\0\xfe\xff", 4, "UTF-32BE"}, {"\xff\xfe", 2, "UTF-16LE"},
        {"\xfe\xff", 2, "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (has_at(bytes, length, 0, marks[i].mark, marks[i].size)) {
            return marks[i].encoding;
        }
    }
    return NULL;
}
