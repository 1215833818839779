/* The exponent of a power law, fitted to the answers of `solve`. */
#ifndef NLDP_STUDY_SWEEP_EXPONENT_H
#define NLDP_STUDY_SWEEP_EXPONENT_H

#include "base/text.h"
#include "data/table.h"
#include "study/sweep/search.h"

/* Fits `answers`, one for each row of `table`, as a power of the key on its horizontal axis, apart
 * for each combination of the other keys. It adds the columns `exponent`, `exponent_low` and
 * `exponent_high`, and a sentence on them to `note`. They are missing for a combination that has an
 * answer which is not finite. It does nothing unless that key has several values, all of them
 * numbers above 0. Fails if memory runs out. */
MUST_CHECK bool exponent_add(struct table *table, const struct search_answer *answers,
                             struct text *note, struct error *err);

#endif
