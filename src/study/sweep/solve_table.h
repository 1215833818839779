/* The state of one call of `solve`, and the table that reports it. */
#ifndef NLDP_STUDY_SWEEP_SOLVE_TABLE_H
#define NLDP_STUDY_SWEEP_SOLVE_TABLE_H

#include "study/sweep/caveats.h"
#include "study/sweep/search.h"
#include "study/sweep/solve.h"
#include "study/sweep/unknown.h"

/* The search for one cell, and what its trials have shown besides their errors. */
struct cell_search {
    struct search search;
    enum trust trust; /* the weakest guarantee among its trials */
    size_t failed;    /* trials */
    uint64_t ignored; /* a bit for each axis that had no effect */
};

/* One call of solve. `state` comes first, so that the live view's callback can find the rest. */
struct solver {
    struct progress_state state;
    struct progress *progress;
    const struct experiment *experiment;
    const struct solve_request *request;
    struct search_goal goal; /* of every search, but for its target */
    struct unknown_range range;
    double pilot[2]; /* the values that showed which way the error goes; 0 if that was known */
    struct cell_search *searches; /* one for each cell */
    size_t count;
    struct trials trials;
    struct caveats caveats;
};

/* Makes the table of the answers so far, with a row for each cell. It is `partial` if the search
 * was stopped early. The caller releases the table. Returns NULL if memory runs out. */
MUST_CHECK struct table *solve_table(struct solver *solver, bool partial, struct error *err);

#endif
