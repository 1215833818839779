/* The verdicts of one result over several set-ups: where a part's verdict turns, and the figure
 * that shows it. In such a table of verdicts, the options that had lists are further columns. */
#ifndef NLDP_STUDY_VERIFY_TURNS_H
#define NLDP_STUDY_VERIFY_TURNS_H

#include "data/table.h"

/* Whether rows `a` and `b` of `all` are about the same part. */
bool turns_same_part(const struct table *all, size_t a, size_t b);

/* Whether `row` of `all` is the first about its part. */
bool turns_opens_part(const struct table *all, size_t row);

/* Whether some later row about the part of `row` has another measurement, bound or verdict. */
bool turns_part_varies(const struct table *all, size_t row);

/* Returns the first row of the part that best shows a turn. A part whose verdict turns comes before
 * one whose measurement crosses its bound, and a statement before a step. `all` must have a row. */
size_t turns_chief_part(const struct table *all);

/* Gives `all` the figure of its chief part: the measurements against the column `x`, marked with
 * their verdicts, and the bound. `by` names the other columns that tell set-ups apart, or is NULL.
 * Fails for lack of memory. */
MUST_CHECK bool turns_hint_plot(struct table *all, const char *x, const char *by,
                                struct error *err);

#endif
