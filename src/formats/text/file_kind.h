/* What the first bytes of a file tell: that it is not a table at all, or its encoding.
 * Every string that these functions return is a constant. */
#ifndef NLDP_FORMATS_TEXT_FILE_KIND_H
#define NLDP_FORMATS_TEXT_FILE_KIND_H

#include <stddef.h>

/* If `bytes` start a known kind of file that nldp cannot read, such as a PDF, returns words that
 * say what the file is and what to do. They follow "'FILE' is ". Otherwise returns NULL. */
const char *file_kind_refusal(const char *bytes, size_t length);

/* Returns words like those of file_kind_refusal if an archive with a member called `name` is really
 * a spreadsheet workbook, and NULL otherwise. */
const char *file_kind_of_member(const char *name);

/* Returns iconv's name for the encoding whose byte order mark starts `bytes`, or NULL if there is
 * no mark. */
const char *file_kind_marked_encoding(const char *bytes, size_t length);

#endif
