/* Reading a file into a table: delimited text, LIBSVM, ARFF or JSON rows, told apart by content. */
#ifndef NLDP_FORMATS_READ_H
#define NLDP_FORMATS_READ_H

#include "formats/reader/request.h"

/* Fills in `contents`, which is freed by contents_free whether or not this succeeds. */
MUST_CHECK bool file_read(const struct read_request *request, struct contents *contents,
                          struct error *err);
void contents_free(struct contents *contents);

/* A file verbatim, with no options and its warnings dropped. What table_write wrote as .csv, .tsv
 * or .json comes back with the same numbers, infinities included. */
MUST_CHECK struct table *table_read(const char *path, struct progress *progress, struct error *err);

#endif
