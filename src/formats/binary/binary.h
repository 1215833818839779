/* The files that hold a table, but are not text: workbooks, and the files of Stata and SPSS. */
#ifndef NLDP_FORMATS_BINARY_BINARY_H
#define NLDP_FORMATS_BINARY_BINARY_H

#include "formats/binary/cell_grid.h"
#include "formats/reader/reader.h"
#include "formats/text/file_kind.h"

/* A whole file in memory. The bytes are borrowed. */
struct binary_file {
    enum binary_kind kind;
    const char *bytes;
    size_t length;
};

/* Both put the cells of `file` into `grid`, start the form of the reader's contents, and may add
 * warnings. workbook_convert takes the sheet that the path or sheet= names, or else the first one
 * that is not hidden or empty. labelled_convert takes a file of Stata or SPSS. */
MUST_CHECK bool workbook_convert(const struct binary_file *file, struct reader *reader,
                                 struct cell_grid *grid, struct error *err);
MUST_CHECK bool labelled_convert(const struct binary_file *file, struct reader *reader,
                                 struct cell_grid *grid, struct error *err);

#endif
