/* The categories of a column of text: choosing them, and finding which one a cell has.
 * With `tidy`, spellings that differ only in letter case or in spacing are one value, except in a
 * column of single letters, or of genotypes such as AA, Aa and aa. */
#ifndef NLDP_DATA_CATEGORIES_H
#define NLDP_DATA_CATEGORIES_H

#include "base/text.h"
#include "data/recipe.h"

/* Replaces `key` by a string that is the same for all spellings of the value `spelling`. */
void category_key(const char *spelling, struct text *key);

/* Whether `spelling` is one letter whose case may matter. That of y, n, t, f and m does not, since
 * those letters stand for yes, no, true, false, female and male. */
bool category_is_letter(const char *spelling);

/* Gives `fitted` the values of `column` that are common in the `count` listed rows, each in its
 * commonest spelling there. If there are none, or one value fills every row, the column gives no
 * feature. No other row is read. Fails only for lack of memory. */
MUST_CHECK bool categories_fit(struct recipe_column *fitted, const struct column *column,
                               const size_t *rows, size_t count, bool tidy, struct error *err);

/* Returns, for each code of `words` and then for the missing cell, its place among the values of
 * `fitted`, or WORD_MISSING if it has no feature. The caller frees the array. */
uint32_t *category_places(const struct recipe_column *fitted, const struct words *words, bool tidy);

#endif
