/* Outside solvers: programs that the command line names, as in `nldp --oracle mip=PROGRAM`, and the
 * way in which one call talks to such a program. docs/oracles.md gives the protocol. */
#ifndef NLDP_OPTIM_ORACLES_SOLVER_H
#define NLDP_OPTIM_ORACLES_SOLVER_H

#include "base/error.h"
#include "numeric/random.h"
#include "numeric/rows.h"

/* A program, and the word after oracle= that chooses it. */
struct solver {
    char *name, *program;
};

/* The words that oracle= takes, ending with NULL: "exact", "sgd", and each solver's name. */
extern const char *solver_choices[];

/* Adds the solver of `definition`, which is NAME=PROGRAM. A PROGRAM without a slash is one that
 * comes with nldp, or else is sought in PATH. Only the command line may call this, so that no
 * script can name a program. Fails if the name is bad or taken, or if a PROGRAM with a slash cannot
 * be run. */
MUST_CHECK bool solver_define(const char *definition, struct error *err);

/* Returns the solver called `name`, which lasts as long as the process. Returns NULL if there is
 * none, or if `name` is NULL. */
const struct solver *solver_find(const char *name);

/* How one run uses a solver. It owns no memory. */
struct solver_use {
    const struct solver *solver; /* NULL if the run uses none */
    double gap;                  /* by how much an answer may miss the minimum */
    double timeout;              /* the seconds that a call may take, or 0 for no limit */
    struct points asked;         /* the rows that the run's model is to label */
    bool reveal;                 /* an error may tell all about a call that holds private rows */

    /* A call that is made again under the same `key`, as by `back`, gets its first answer and
     * starts no program. A second answer to the same noise would be a release that nobody was
     * charged for. The trials of an audit are never made again, and do not remember. */
    bool remembers;
    struct random_key key;
};

/* Some rows in two blocks, either of which may be empty. They are numbered through both. */
struct solver_rows {
    struct points private, public;
};

/* One call: find the hypothesis whose +1 rows cost least, and label the `asked` rows with it. */
struct solver_problem {
    size_t d;
    struct solver_rows rows;
    const double *costs; /* one for each of `rows` */
    struct solver_rows asked;
};

/* Fails if a call on so many `rows` of `d` features, asked ones included, would pass the memory
 * limit. */
MUST_CHECK bool solver_admits(size_t rows, size_t d, struct error *err);

/* Has the solver answer `problem`, and puts -1 or +1 into `labels` for each asked row. Fails on
 * Ctrl-C, or if the program breaks the protocol. If the problem has private rows, the error tells
 * only the kind of failure, and nothing that the program wrote. Safe on any thread. */
MUST_CHECK bool solver_call(const struct solver_use *use, const struct solver_problem *problem,
                            double *labels, struct error *err);

#endif
