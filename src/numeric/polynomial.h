/* Polynomials that stand in for a function on [-1, 1]. */
#ifndef NLDP_NUMERIC_POLYNOMIAL_H
#define NLDP_NUMERIC_POLYNOMIAL_H

#include <gsl/gsl_math.h>
#include <stddef.h>

enum { POLYNOMIAL_MAX_DEGREE = 256 };

/* How the coefficients c[j] make a polynomial of degree p in u. */
enum polynomial_basis {
    BASIS_BERNSTEIN, /* Σ c[j] C(p,j) t^j (1 - t)^(p - j), with t = (1 + u)/2 */
    BASIS_CHEBYSHEV, /* Σ c[j] T_j(u) */
};

/* A polynomial, by its degree + 1 coefficients in a basis. It owns no memory. */
struct polynomial {
    enum polynomial_basis basis;
    size_t degree;
    double c[POLYNOMIAL_MAX_DEGREE + 1];
};

/* Writes to `out` the Bernstein polynomial of `f`, whose coefficients are the values of `f` at
 * evenly spaced points of [-1, 1]. `degree` must be 1 or more. */
void polynomial_bernstein(struct polynomial *out, const gsl_function *f, size_t degree);

/* Writes to `out` the Chebyshev series of `f`, cut off after the term of this `degree`. */
void polynomial_chebyshev(struct polynomial *out, const gsl_function *f, size_t degree);

/* Returns the polynomial's value at `u`, by a method that stays accurate at every degree. */
double polynomial_value(const struct polynomial *polynomial, double u);

/* Writes to `powers` the polynomial's degree + 1 coefficients of 1, u, u², … They lose accuracy
 * past degree 32. */
void polynomial_powers(const struct polynomial *polynomial, double *powers);

/* Returns the polynomial's largest slope |P′| on [-1, 1], as found on a grid of points. */
double polynomial_steepest(const struct polynomial *polynomial);

/* Returns C(n, k), the number of ways to choose k things out of n. */
double binomial(size_t n, size_t k);

#endif
