/* The functions of vectors and matrices. */
#ifndef NLDP_LANG_VALUE_LINEAR_H
#define NLDP_LANG_VALUE_LINEAR_H

#include "lang/value/builtin.h"

/* The bodies of dot, norm, zeros, matrix and transpose, which the table in functions.c
 * describes. */
function_body call_dot, call_norm, call_zeros, call_matrix, call_transpose;

/* The bodies of solve, eigenvalues and eigenvectors. */
function_body call_solve, call_eigenvalues, call_eigenvectors;

/* The inner product of `first` and `last`, each of `count` numbers. It is dot's `of_lists`. */
double dot_of_lists(const double *first, const double *last, size_t count);

/* The Euclidean length of the `count` numbers in `first`. It is norm's `of_lists`, and ignores
 * `last`. */
double norm_of_list(const double *first, const double *last, size_t count);

#endif
