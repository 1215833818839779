/* What a loaded data set is made from: its raw rows, and how to split them. Every split of the same
 * files shares one origin, which is reference-counted and does not change. */
#ifndef NLDP_DATA_ORIGIN_H
#define NLDP_DATA_ORIGIN_H

#include "data/dataset.h"
#include "data/recipe.h"

struct raw_rows {
    struct table *table; /* it has the outline's columns; NULL where there is no such file */
    double *y;           /* NaN leaves a row out; NULL in a file of public rows */
};

struct origin {
    atomic_size_t references;
    char *title;
    struct recipe *outline; /* the columns, their uses and the label rule, with nothing fitted */

    /* The first file is the private part's. A part without a file of its own is cut from it. */
    struct raw_rows files[PART_COUNT];
    size_t counts[PART_COUNT];
    bool shuffle; /* otherwise the parts follow one another in the order of enum part */
    bool sparse;  /* a column that the files lack is all zeros */
    size_t positives, missing;
};

/* An empty origin, for its maker to fill in. */
struct origin *origin_new(void);
void origin_release(struct origin *origin); /* accepts NULL */

/* The file that the rows of `part` come from. */
const struct raw_rows *origin_file(const struct origin *origin, enum part part);

/* Splits the rows, fits the features on the public part and makes them for every part. Safe on any
 * thread. */
MUST_CHECK struct dataset *origin_split(struct origin *origin, const struct random_key *key,
                                        struct progress *progress, struct error *err);

#endif
