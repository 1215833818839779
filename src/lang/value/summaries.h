/* The functions that summarise or order a list, or each column of a matrix. */
#ifndef NLDP_LANG_VALUE_SUMMARIES_H
#define NLDP_LANG_VALUE_SUMMARIES_H

#include "lang/value/builtin.h"

/* call_reduce applies the function's `reduce`, such as those below, or if it has none the median.
 */
function_body call_reduce, call_quantile, call_slope, call_cumsum, call_sort, call_order;

/* Each is NaN where there are too few numbers. */
double reduce_min(const double *numbers, size_t count);
double reduce_max(const double *numbers, size_t count);
double reduce_sum(const double *numbers, size_t count);
double reduce_mean(const double *numbers, size_t count);
double reduce_var(const double *numbers, size_t count);

#endif
