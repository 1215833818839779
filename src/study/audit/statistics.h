/* Statistics: the ways in which an adversary who does not know the noise can reduce a report to one
 * number, from which to tell which of two inputs was reported. */
#ifndef NLDP_STUDY_AUDIT_STATISTICS_H
#define NLDP_STUDY_AUDIT_STATISTICS_H

#include "base/error.h"
#include "numeric/rows.h"

/* The kinds, from the plainest to the most elaborate. */
enum statistic_kind {
    STATISTIC_PROJECTION,  /* along the line between the two inputs */
    STATISTIC_LENGTH,      /* of the report */
    STATISTIC_CLOSENESS,   /* how much nearer the first input it is, in the L1 norm */
    STATISTIC_EXACT,       /* the odds of this very report, if it was seen again and again */
    STATISTIC_EXACT_FIRST, /* the odds of the exact value of the report's first number */
    STATISTIC_CLASSIFIER,  /* naive Bayes, on a histogram of each coordinate */
    STATISTIC_KINDS,
};

/* Returns a static description of `kind`, for the label of an axis. Under `of_means`, the statistic
 * was fitted to the mean reports on two inputs, in place of the inputs themselves. */
const char *statistic_name(enum statistic_kind kind, bool of_means);

/* A statistic that has been fitted to two inputs. */
struct statistic {
    enum statistic_kind kind;
    size_t d;
    const double *inputs[2]; /* borrowed */

    /* The statistic is clamped to this range, so that a heavy tail cannot squeeze all the other
     * outputs into one bin. */
    double low, high;

    /* What was fitted: `entries` keys in increasing order, and for each the log of the odds of the
     * first input against the second. A key of an exact statistic stands for a report. The
     * classifier has such a list for each coordinate, whose keys are the upper ends of bins. */
    size_t entries;
    double *keys, *odds;
};

/* Fits a `statistic` of this `kind` to equally many `reports` of each of the two `inputs`, which
 * must outlive it. Fails on a cancel or for lack of memory. The caller frees it with
 * statistic_free, even after a failure. */
MUST_CHECK bool statistic_fit(struct statistic *statistic, enum statistic_kind kind,
                              const double *const inputs[2], const struct points reports[2],
                              struct error *err);

/* Returns the value of `statistic` on one `report`. */
double statistic_of(const struct statistic *statistic, const double *report);

/* Frees what was fitted for `statistic`. */
void statistic_free(struct statistic *statistic);

#endif
