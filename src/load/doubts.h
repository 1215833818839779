/* Warnings about a file that was read as it stands, but is probably not what its user means. */
#ifndef NLDP_LOAD_DOUBTS_H
#define NLDP_LOAD_DOUBTS_H

#include "data/dataset.h"
#include "formats/read.h"

/* Adds lines to `warnings` about the `contents` of the first file, which is called `name`. The
 * labels and the outline of `origin` must be decided already. Fails only for lack of memory. */
MUST_CHECK bool doubts_about_file(const struct origin *origin, const struct contents *contents,
                                  const char *name, struct text *warnings, struct error *err);

/* Adds a line to `out` for each of the first few columns of numbers that have a repeated value far
 * outside the rest, which may be a code for a missing value. Each line starts with `lead`.
 * With `advise`, it names the options that settle the doubt. */
void doubts_about_far_values(const struct recipe *outline, const struct contents *contents,
                             const char *lead, bool advise, struct text *out);

/* Adds a line to `warnings` for the first few columns of text, such as names, of which only a few
 * values became features of `data`, or whose values differ only in letter case. `name` is the first
 * file's. */
void doubts_about_features(const struct dataset *data, const char *name, struct text *warnings);

#endif
