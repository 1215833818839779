/* The functions that summarise or order a list, or each column of a matrix. */
#ifndef NLDP_LANG_VALUE_SUMMARIES_H
#define NLDP_LANG_VALUE_SUMMARIES_H

#include "lang/value/builtin.h"

/* The bodies of built-in functions, which the table in functions.c describes. call_reduce serves
 * sum, mean and their like: it applies the function's `reduce`, or takes the median if that is
 * NULL. */
function_body call_reduce, call_quantile, call_slope, call_cumsum, call_sort, call_order;

/* The least of `count` `numbers`. It skips missing numbers, and gives NaN if there are no
 * others. */
double reduce_min(const double *numbers, size_t count);

/* The greatest of `count` `numbers`. It skips missing numbers as reduce_min does. */
double reduce_max(const double *numbers, size_t count);

/* The sum of `count` `numbers`. */
double reduce_sum(const double *numbers, size_t count);

/* The mean of `count` `numbers`, or NaN if there are none. */
double reduce_mean(const double *numbers, size_t count);

/* The sample variance of `count` `numbers`, or NaN if there are fewer than two. */
double reduce_var(const double *numbers, size_t count);

#endif
