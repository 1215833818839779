/* Warnings about a file that was read as it stands, but is probably not what its user means. */
#ifndef NLDP_LOAD_DOUBTS_H
#define NLDP_LOAD_DOUBTS_H

#include "data/dataset.h"
#include "formats/read.h"

/* Whether `column`, which has `rows` cells, seems to number the rows. Its first cells must be whole
 * numbers that only rise, or that never repeat and either lie close together or stand under a name
 * such as `id`. */
bool column_counts_rows(const struct column *column, size_t rows);

/* Adds lines to `warnings` about the `contents` of the first file, which is called `name`. The
 * labels and the outline of `origin` must be decided already. Fails only for lack of memory. */
MUST_CHECK bool doubts_about_file(const struct origin *origin, const struct contents *contents,
                                  const char *name, struct text *warnings, struct error *err);

/* Adds a line to `warnings` for the first few columns of text, such as dates or names, of which
 * only a few values became features of `data`. `name` is the first file's. */
void doubts_about_features(const struct dataset *data, const char *name, struct text *warnings);

#endif
