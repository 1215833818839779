/* A recovered row, put back into its file's own columns and set beside the truth. */
#ifndef NLDP_STUDY_ATTACK_PERSON_H
#define NLDP_STUDY_ATTACK_PERSON_H

#include "data/dataset.h"

enum { PERSON_MOST_COLUMNS = 40 };

/* Returns a table of `column`, `recovered` and `truth`, for a guess of the features `x` and the
 * label `y` of private row `target`. `data` must have been loaded from a file. The table has a row
 * for each of the first PERSON_MOST_COLUMNS columns that the model saw, and then one for the label.
 * The caller releases it. */
MUST_CHECK struct table *person_table(const struct dataset *data, size_t target, const double *x,
                                      double y, struct error *err);

#endif
