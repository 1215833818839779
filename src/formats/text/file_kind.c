/* Knowing a file by its first bytes, so that a message can say what the user opened by mistake. */
#include "formats/text/file_kind.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "base/outfile.h"

#include <string.h>

/* The bytes that one kind of file has at `offset`, and what to tell a user who opens such a
 * file. */
struct signature {
    size_t offset;
    const char *bytes;
    const char *meaning;
};

static const char nested[] =
    "an archive inside another; unpack the outer one, and load what it holds";

static const struct signature refusals[] = {
    {0, "\xd0\xcf\x11\xe0",
     "an old .xls workbook, or one with a password; save it as .xlsx without a password, or as "
     "CSV"},
    {0, "PK\x03\x04", nested},
    {0, "\x1f\x9d", "a .Z file, packed by compress; unpack it with 'gzip -d'"},
    {0, "\x1f\x8b", nested},
    {4, "1AY&SY", nested},
    {0, "\xfd\x37zXZ", nested},
    {0, "\x28\xb5\x2f\xfd", nested},
    {0, "7z\xbc\xaf", "a 7-Zip archive; unpack it, and load a file from inside"},
    {0, "Rar!\x1a", "a RAR archive; unpack it, and load a file from inside"},
    {0, "PAR1\x15",
     "a Parquet file; export it as CSV, as pandas does with read_parquet and to_csv"},
    {0, "ARROW1", "an Arrow or Feather file; export it as CSV"},
    {0, "SQLite format 3", "an SQLite database; export a table as CSV"},
    {0, "\x93NUMPY", "a NumPy array; write it as CSV with numpy.savetxt"},
    {0, "\x89HDF", "an HDF5 file; export it as CSV"},
    {0, "MATLAB 5.0 MAT", "a MATLAB file; export it as CSV"},
    {12, "\xc2\xea\x81\x60\xb3\x14\x11\xcf", "a SAS data set; export it as CSV"},
    {0, "HEADER RECORD*******LIB", "a SAS transport file; export it as CSV"},
    {40, "ASCII SPSS PORT FILE", "a portable file of SPSS; save it as .sav or CSV"},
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
    if (strcmp(name, "[Content_Types].xml") == 0) {
        return "an Office document; if it is a workbook, end its name with .xlsx";
    }
    if (strcmp(name, "mimetype") == 0) {
        return "an OpenDocument file, such as an .ods workbook; save it as .xlsx or CSV";
    }
    return NULL;
}

/* Whether the bytes start a zip that is named as a workbook, or whose first member is one that only
 * an Office document has. Each program that writes workbooks has its own members and order. */
static bool is_workbook(const char *name, const char *bytes, size_t length)
{
    enum { NAME_OFFSET = 30 };
    static const char *const starts[] = {"[Content_Types].xml", "_rels/",       "docProps/", "xl/",
                                         "customXml/",          "docMetadata/", "[trash]/"};
    bool known = path_has_extension(name, ".xlsx") || path_has_extension(name, ".xlsm");
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        known = known || has_at(bytes, length, NAME_OFFSET, starts[i], strlen(starts[i]));
    }
    return known && has_at(bytes, length, 0, "PK\x03\x04", 4);
}

/* Whether the bytes start a file from before Stata 13: its version, its byte order, and a 1. */
static bool is_old_stata(const char *bytes, size_t length)
{
    return length > 4 && bytes[0] >= 104 && bytes[0] <= 115 && (bytes[1] == 1 || bytes[1] == 2) &&
           bytes[2] == 1;
}

enum binary_kind file_kind_binary(const char *name, const char *bytes, size_t length)
{
    if (is_workbook(name, bytes, length)) {
        return BINARY_WORKBOOK;
    }
    if (has_at(bytes, length, 0, "<stata_dta>", 11) || is_old_stata(bytes, length)) {
        return BINARY_STATA;
    }
    const bool spss = has_at(bytes, length, 0, "$FL2", 4) || has_at(bytes, length, 0, "$FL3", 4);
    return spss && memchr(bytes, 0, length) ? BINARY_SPSS : BINARY_NONE;
}

const char *file_kind_refusal(const char *bytes, size_t length)
{
    if (file_kind_binary("", bytes, length) != BINARY_NONE) {
        return "a file of data and not text; 'load' and 'read' take it";
    }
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
