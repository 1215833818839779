/* What the first bytes of a file tell: that it is not text or no table at all, or its encoding.
 * Every string that these functions return is a constant. */
#ifndef NLDP_FORMATS_TEXT_FILE_KIND_H
#define NLDP_FORMATS_TEXT_FILE_KIND_H

#include <stddef.h>

/* The kinds of file that hold a table that nldp reads, but are not text. */
enum binary_kind { BINARY_NONE, BINARY_WORKBOOK, BINARY_STATA, BINARY_SPSS };

/* Returns the kind of file that the `length` `bytes` start. Its `name` matters only to a zip, whose
 * first bytes do not always show that it is a workbook. */
enum binary_kind file_kind_binary(const char *name, const char *bytes, size_t length);

/* If `bytes` start a known kind of file that nldp cannot read, such as a PDF, returns words that
 * say what the file is and what to do. They follow "'FILE' is ". Otherwise returns NULL. */
const char *file_kind_refusal(const char *bytes, size_t length);

/* Returns words like those of file_kind_refusal if an archive with a member called `name` is really
 * a workbook of a kind that nldp cannot read, and NULL otherwise. */
const char *file_kind_of_member(const char *name);

/* Returns iconv's name for the encoding whose byte order mark starts `bytes`, or NULL if there is
 * no mark. */
const char *file_kind_marked_encoding(const char *bytes, size_t length);

#endif
