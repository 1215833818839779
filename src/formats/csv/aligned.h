/* Columns that are lined up with spaces, so that a cell may be empty or have spaces in it. */
#ifndef NLDP_FORMATS_CSV_ALIGNED_H
#define NLDP_FORMATS_CSV_ALIGNED_H

#include "formats/csv/dialect.h"

/* Sets the extents of `dialect`, which owns them, from the longest run of lines without a gap near
 * the start of the window of `source`. The first `titles` lines of that run are passed over, and
 * with `flush_right` a word that could end one cell or start the next does the latter. Returns
 * false, and sets nothing, if the lines do not form two columns or more. */
bool aligned_find(struct dialect *dialect, const struct decoder *source, size_t titles,
                  bool flush_right);

/* Cuts `record` by the extents of `dialect`, stores up to `room` fields, and sets `*reach` to the
 * number of fields up to the last that is not empty. Returns false if the record is out of line. */
bool aligned_cut(const struct dialect *dialect, const struct record *record, struct field *fields,
                 size_t room, size_t *reach);

#endif
