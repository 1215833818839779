/* Whether rows are copies of others, or only repeat them as rows of few values do by chance. */
#ifndef NLDP_LOAD_REPEATS_H
#define NLDP_LOAD_REPEATS_H

#include "data/dataset.h"

/* Why rows repeat, as far as can be told. */
enum repetition {
    REPEATS_BY_CHANCE, /* or not at all */
    REPEATS_SUSPECT,   /* more often than is likely, but too seldom to be sure */
    REPEATS_COPIES,
};

/* What repeats_find found. */
struct repeats {
    enum repetition verdict;
    double share; /* the share of the rows that repeat another */
    size_t rows;  /* the number of those rows; 0 unless two files were compared */
};

/* Fills in `repeats` with how the rows of the file of `part` repeat those of the first file. For
 * PART_PRIVATE, it finds how the first file's rows repeat one another. Rows are compared in the
 * columns that give features. */
MUST_CHECK bool repeats_find(const struct origin *origin, enum part part, struct repeats *repeats,
                             struct error *err);

#endif
