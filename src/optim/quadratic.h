/* Quadratic functions, and their exact minimum on a ball. A symmetric d×d matrix is stored by rows,
 * and only its lower triangle is kept. */
#ifndef NLDP_OPTIM_QUADRATIC_H
#define NLDP_OPTIM_QUADRATIC_H

#include "numeric/matrix.h"

/* Adds matrix·x to `y`, for a symmetric d×d `matrix`. */
void quadratic_multiply_add(double *y, const double *matrix, const double *x, size_t d);

/* Puts into `step` the move from the point `from` to the minimiser of a quadratic over ‖w‖ ≤ bound.
 * The quadratic is given by the eigenvalues and eigenvectors of its `hessian`, which may be
 * singular or indefinite, and by its `gradient` at `from`. Among several minimisers it takes the
 * one of least norm. `spare` is room for 3d numbers. */
void quadratic_step_on_ball(const struct eigen *hessian, const double *gradient, const double *from,
                            double bound, double *step, double *spare);

#endif
