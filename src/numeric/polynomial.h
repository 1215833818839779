/* Polynomials that stand in for a function on [-1, 1]. */
#ifndef NLDP_NUMERIC_POLYNOMIAL_H
#define NLDP_NUMERIC_POLYNOMIAL_H

#include <gsl/gsl_math.h>
#include <stddef.h>

enum { POLYNOMIAL_MAX_DEGREE = 256 };

enum polynomial_basis {
    BASIS_BERNSTEIN, /* Σ c[j] C(p,j) t^j (1 - t)^(p - j), with t = (1 + u)/2 */
    BASIS_CHEBYSHEV, /* Σ c[j] T_j(u) */
};

struct polynomial {
    enum polynomial_basis basis;
    size_t degree;
    double c[POLYNOMIAL_MAX_DEGREE + 1];
};

/* The Bernstein polynomial of `f`, of degree 1 or more, with [-1, 1] mapped onto [0, 1]. */
void polynomial_bernstein(struct polynomial *out, const gsl_function *f, size_t degree);

/* The Chebyshev series of `f`, cut at `degree`. */
void polynomial_chebyshev(struct polynomial *out, const gsl_function *f, size_t degree);

/* Stable at every degree. */
double polynomial_value(const struct polynomial *polynomial, double u);

/* The degree + 1 coefficients of 1, u, u², … They lose accuracy past degree 32. */
void polynomial_powers(const struct polynomial *polynomial, double *powers);

/* The largest |P′| on [-1, 1]. */
double polynomial_steepest(const struct polynomial *polynomial);

/* C(n, k). */
double binomial(size_t n, size_t k);

#endif
