/* The functions of vectors and matrices. */
#ifndef NLDP_LANG_VALUE_LINEAR_H
#define NLDP_LANG_VALUE_LINEAR_H

#include "lang/value/builtin.h"

function_body call_dot, call_norm, call_zeros, call_matrix, call_transpose;

/* Their short cuts for lists. */
double dot_of_lists(const double *first, const double *last, size_t count);
double norm_of_list(const double *first, const double *last, size_t count);

#endif
