/* A cover of a class has one hypothesis for each way in which the class can label some rows. Linear
 * functions have no cover, and the heuristic oracle lists none. */
#ifndef NLDP_OPTIM_ORACLES_COVER_H
#define NLDP_OPTIM_ORACLES_COVER_H

#include "data/words.h"
#include "optim/oracles/oracle.h"

enum { COVER_MAX_SIZE = 4000000 };

/* A cover. It starts as {0}, and cover_free frees it. */
struct cover {
    struct hypothesis_class class;
    size_t size, capacity;     /* the hypotheses that it has, and that it has room for */
    struct model *hypotheses;  /* they borrow their memory from the next two blocks */
    double *weights, *numbers; /* each is NULL if the kind of model does not use it */
    size_t numbers_each;       /* the room in `numbers` for one hypothesis */
    struct words fingerprints; /* of the labellings so far; see cover_add_distinct */
};

/* Checks, by sizes alone, that `class` has a cover of so many `rows`. Fails if the class has no
 * covers or, naming the options that would fit, if the cover could pass COVER_MAX_SIZE. */
MUST_CHECK bool cover_admits(const struct hypothesis_class *class, size_t rows, struct error *err);

/* Makes `cover` the cover of `class` on `points`. The caller frees it. A failure leaves it empty.
 */
MUST_CHECK bool cover_build(struct cover *cover, const struct hypothesis_class *class,
                            const struct points *points, struct error *err);

/* Puts into `losses` the objective of oracle.h at each hypothesis of `cover`. `rows` need not be
 * the rows that the cover was built on. Fails if memory runs out or the user interrupts. */
MUST_CHECK bool cover_losses(const struct cover *cover, const struct oracle_rows *rows,
                             const struct oracle_query *query, double *losses, struct error *err);

/* Frees what the cover holds, and leaves it empty. */
void cover_free(struct cover *cover);

#endif
