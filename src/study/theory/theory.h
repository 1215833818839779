/* What the theorems' formulas say, as tables. */
#ifndef NLDP_STUDY_THEORY_THEORY_H
#define NLDP_STUDY_THEORY_THEORY_H

#include "base/settings.h"
#include "study/sweep/axes.h"

enum { THEORY_MAX_RESULTS = 8 };

/* The named numbers that a topic's formulas give for one setting of its keys. */
struct theory_results {
    struct cell cells[THEORY_MAX_RESULTS];
    size_t count;

    /* A topic may give several rows for one setting. It then sets `more` in all but the last, and
     * is called again with the next `row`, which counts from 0. */
    size_t row;
    bool more;
};

/* One topic of the `theory` command, such as `theory hinge`. Its keys are the options that its
 * formulas take. */
struct topic {
    const char *name;
    const char *summary; /* one line */
    const char *manual;  /* the formulas in words, for `help` */
    const char *example;
    const struct option_spec *const *keys;
    const char *result, *label; /* the columns to plot, and their axis label */
    const char *caveat;         /* how far to trust the numbers; the table's note */
    void (*compute)(const struct settings *keys, struct theory_results *out);
};

/* All the topics, followed by an entry without a name. */
extern const struct topic topics[];

/* Returns a table of the formulas of `topic`, with the topic's rows for each cell of `grid`. The
 * caller releases it. `grid` holds the lists of numbers that the user gave, and the defaults of the
 * other keys are added to it. Fails if a key is unknown or out of range, or if a formula has no
 * value. */
MUST_CHECK struct table *theory_table(const struct topic *topic, struct grid *grid,
                                      struct error *err);

#endif
