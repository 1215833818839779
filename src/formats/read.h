/* Reading a file into a table: delimited text, LIBSVM, ARFF, JSON rows, a workbook, or a file of
 * Stata or SPSS, told apart by content. */
#ifndef NLDP_FORMATS_READ_H
#define NLDP_FORMATS_READ_H

#include "formats/reader/request.h"

/* Reads the file that `request` names into `contents`. The caller calls contents_free afterwards,
 * even after a failure. */
MUST_CHECK bool file_read(const struct read_request *request, struct contents *contents,
                          struct error *err);

/* Releases the table of `contents` and frees the rest. */
void contents_free(struct contents *contents);

/* Reads the file at `path` verbatim, with no options, and drops any warnings. The caller releases
 * the table. Returns NULL on failure. A table that table_write wrote as .csv, .tsv or .json comes
 * back with the same numbers, infinities included. */
MUST_CHECK struct table *table_read(const char *path, struct progress *progress, struct error *err);

#endif
