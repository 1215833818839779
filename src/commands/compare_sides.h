/* The two settings that `compare` sets against each other, as its words name them. */
#ifndef NLDP_COMMANDS_COMPARE_SIDES_H
#define NLDP_COMMANDS_COMPARE_SIDES_H

#include "lang/command/call.h"
#include "results/column_set.h"

/* Which of the two settings a row has. */
enum side { SIDE_A, SIDE_B, SIDE_NEITHER };

/* The two settings. It starts as {0}. */
struct sides {
    const struct table *table;
    struct column_set keys;          /* in which the settings differ */
    size_t rows[COLUMN_SET_MOST][2]; /* for each of those and each side, a row with its value */
    struct text names[2];            /* such as "moment", or "base=moment" */
};

/* Adds to `sides` that A has the method `a`, and B the method `b`. Fails unless the table has
 * both. */
MUST_CHECK bool sides_add_methods(struct sides *sides, const char *a, const char *b,
                                  struct error *err);

/* Adds the settings that the KEY=VALUE words of `call` name, leaving out the command's own options.
 * Each key must be one of `keys`, and be given twice: first for A, and then for B. */
MUST_CHECK bool sides_add_words(struct sides *sides, const struct call *call,
                                const struct column_set *keys, struct error *err);

/* The side that `row` of the table is on. */
enum side side_of(const struct sides *sides, size_t row);

/* Frees the names of `sides`. */
void sides_free(struct sides *sides);

#endif
