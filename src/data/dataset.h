/* A data set: private, public and test rows.
 * A data set is reference-counted, and never changes once it is made. So a user who deletes its
 * name cannot hurt a paused run that still reads it. */
#ifndef NLDP_DATA_DATASET_H
#define NLDP_DATA_DATASET_H

#include "base/settings.h"
#include "base/work.h"
#include "data/models/model.h"
#include "data/table.h"
#include "numeric/random.h"

#include <stdatomic.h>

/* The parts of a data set. Each private row is one user's. Learners see the public rows without
 * their labels, and never see the test rows. */
enum part { PART_PRIVATE, PART_PUBLIC, PART_TEST, PART_COUNT };

/* The rows of one part. */
struct dataset_part {
    double *x; /* count·d features, one row after another */
    double *y; /* the labels; those of public rows are only for show, and are NULL if unknown */
    size_t count;
};

struct generator;
struct recipe;

/* The rows of one file as they were read, before they are turned into features. */
struct raw_rows {
    struct table *table; /* it has the outline's columns; NULL where there is no such file */
    double *y; /* the labels, with NaN for a row that is left out; NULL in a public file */
};

/* What a loaded data set is made from: its raw rows, and how to split them. Every split of the same
 * files shares one origin, which is reference-counted and does not change. */
struct origin {
    atomic_size_t references;
    char *title;
    struct recipe *outline; /* the columns, their uses and the label rule, with nothing fitted */

    /* The first file is the private part's. A part without a file of its own is cut from it. */
    struct raw_rows files[PART_COUNT];
    size_t counts[PART_COUNT]; /* how many rows each part gets */
    bool shuffle; /* rows are dealt at random; otherwise the parts follow in the order of enum part
                   */
    bool sparse;  /* a column that the files lack is all zeros */
    /* Each split copies these three, which struct dataset explains. */
    size_t positives, missing;
    const char *exposure;
};

/* How well a data set's best possible error is known. */
enum bayes_kind {
    BAYES_ESTIMATED, /* it is the true rule's error on the test rows, or NaN */
    BAYES_OF_SCRIPT, /* the same for a script's w, which nobody has shown to be the best rule */
    BAYES_AT_MOST,   /* it is the true rule's exact error, but another rule does better */
    BAYES_EXACT,
};

/* Fingerprints that tell whether two loads hold the same people, and in the same places. They are
 * all 0 for generated data. */
struct provenance {
    uint64_t files[PART_COUNT]; /* the content of each part's own file, or 0 if it has none */
    uint64_t private_rows;      /* which rows of the first file are private, and in what order */
    uint64_t public_rows;       /* which rows of the first file are public; 0 if none is */
    uint64_t whole;             /* all of these, and the options that made features and labels */
    struct random_key key;      /* by which the rows were shuffled */
};

/* A data set, which was either generated or loaded from files. */
struct dataset {
    atomic_size_t references;
    char *title; /* "mixture d=50", "adult" */
    enum task task;
    size_t d;
    struct dataset_part parts[PART_COUNT];
    size_t positives; /* the positive labels, among the rows that dataset_labelled counts */
    size_t missing;   /* the cells that had no value */

    /* Why nothing done with this data can have a guarantee, as a static string; or NULL. */
    const char *exposure;

    /* Generated data only. */
    const struct generator *generator;
    struct settings settings; /* the generator's options */
    struct random_key key;    /* what the rows were drawn from */
    struct model truth;       /* the rule behind the labels; empty if it is not known */
    double bayes;             /* the best possible error; NaN for loaded data */
    enum bayes_kind bayes_kind;
    double gamma; /* the margin that the generator promises, or 0 */

    /* Loaded data only. */
    struct origin *origin; /* the raw rows, and how to split them */
    struct recipe *recipe; /* how a raw row becomes features */
    size_t *private_rows;  /* where each row of dataset_private is in its raw table */
    size_t *test_rows;     /* the same for dataset_test */

    /* With shuffle=no the private part keeps the file's order, which may be sorted. A block of such
     * rows is no random sample, so the users get a copy of them in a random order. */
    struct dataset_part dealt;
    size_t *dealt_from; /* the row of the private part that each user has; NULL without a copy */

    struct provenance provenance; /* set by `load` alone */
    char *summary; /* what `load` decided, as a few lines that each end in a newline; else NULL */
};

/* Returns an empty origin for the caller to fill in, and to release with origin_release. */
struct origin *origin_new(void);

/* Drops a reference to `origin`, which may be NULL, and frees it with the last one. */
void origin_release(struct origin *origin);

/* Returns the file that the rows of `part` come from. It stays the origin's. */
const struct raw_rows *origin_file(const struct origin *origin, enum part part);

/* Returns a data set with `counts` zeroed rows of `d` features, for the caller to fill in and to
 * release. The public rows get room for labels only if `public_truth`. Fails for lack of memory. */
MUST_CHECK struct dataset *dataset_new(enum task task, size_t d, const size_t counts[PART_COUNT],
                                       bool public_truth, struct error *err);

/* Adds a reference to `data`, and returns `data`. */
struct dataset *dataset_retain(struct dataset *data);

/* Drops a reference to `data`, which may be NULL, and frees it with the last one. */
void dataset_release(struct dataset *data);

/* dataset_private, dataset_public and dataset_test return a view of one part, which lasts as long
 * as `data`. The view of the public rows has no labels. The private rows are in the order of the
 * users, in which any block is a random sample. */
struct rows dataset_private(const struct dataset *data);
struct points dataset_public(const struct dataset *data);
struct rows dataset_test(const struct dataset *data);

/* Returns the row of the private part, from 0, that is number `user` in dataset_private. */
size_t dataset_row_of_user(const struct dataset *data, size_t user);

/* Returns how many rows came with a label: all but those of a separate file of public rows. */
size_t dataset_labelled(const struct dataset *data);

/* Returns a new table of the part `which`, with a column for each feature, and y where it is known.
 * `names` is what dataset_feature_names gives, or NULL for x1, x2 and so on. The caller releases
 * the table. Fails on a cancel, or for lack of memory. */
MUST_CHECK struct table *dataset_table(const struct dataset *data, enum part which,
                                       const char *const *names, struct error *err);

/* Returns the name of each feature, or NULL if they are just x1, x2, … The names stay the data
 * set's. */
const char *const *dataset_feature_names(const struct dataset *data);

#endif
