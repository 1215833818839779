/* The marks by which files that users bring by mistake are known. */
#include "formats/text/file_kind.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <string.h>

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

static bool has_at(const char *bytes, size_t length, size_t offset, const char *mark, size_t size)
{
    return length >= offset + size && memcmp(bytes + offset, mark, size) == 0;
}

/* Servers put empty lines, a byte order mark or a comment first. */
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
    return strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "mimetype") == 0 ? workbook
                                                                                     : NULL;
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

const char *file_kind_binary(const char *bytes, size_t length)
{
    /* An eighth of random bytes are control characters. */
    static const char in_text[] = {'\t', '\n', '\r', '\f', '\x1b', '\x01', '\x1f'};
    size_t controls = 0;
    for (size_t i = 0; i < length; i++) {
        controls += (unsigned char)bytes[i] < ' ' && !memchr(in_text, bytes[i], sizeof in_text);
    }
    return controls > 1 && controls > length / 20
               ? "a binary file, not text; export the data as CSV, LIBSVM or ARFF"
               : NULL;
}

const char *file_kind_wide_encoding(const char *bytes, size_t length)
{
    if (has_at(bytes, length, 0, "\xff\xfe\0\0", 4)) {
        return "UTF-32LE";
    }
    if (has_at(bytes, length, 0, "\0\0\xfe\xff", 4)) {
        return "UTF-32BE";
    }
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++) {
        zeros[i % 2] += bytes[i] == 0;
    }
    if (has_at(bytes, length, 0, "\xff\xfe", 2) ||
        (zeros[1] > length / 4 && zeros[0] <= zeros[1] / 16)) {
        return "UTF-16LE";
    }
    if (has_at(bytes, length, 0, "\xfe\xff", 2) ||
        (zeros[0] > length / 4 && zeros[1] <= zeros[0] / 16)) {
        return "UTF-16BE";
    }
    return NULL;
}
