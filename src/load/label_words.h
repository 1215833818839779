/* What the words of a label say: which of two classes is the positive one, and whether a column
 * looks like a label at all. */
#ifndef NLDP_LOAD_LABEL_WORDS_H
#define NLDP_LOAD_LABEL_WORDS_H

#include "load/distinct.h"

/* Returns the one of the first two `values` that is +1 unless positive= says otherwise. That is the
 * one that means yes, or else the later one. With `tidy`, a value that denies the other, as
 * Not_Canceled does, is never +1, and nor is NA beside a number. */
const struct distinct_value *positive_of_pair(const struct distinct_value values[2], bool tidy);

/* Whether two `values` answer a question, as 0 and 1, no and yes, or paid and unpaid do. */
bool pair_is_answer(const struct distinct_value values[2]);

/* Whether `name` has a word such as outcome, result or churn, which usually names a label. */
bool is_named_as_outcome(const char *name);

#endif
