/* Bernstein and Chebyshev polynomials, their values and their coefficients. */
#include "numeric/polynomial.h"

#include <gsl/gsl_chebyshev.h>
#include <gsl/gsl_sf_gamma.h>
#include <stdlib.h>
#include <string.h>

double binomial(size_t n, size_t k)
{
    return round(gsl_sf_choose((unsigned)n, (unsigned)k));
}

void polynomial_bernstein(struct polynomial *out, const gsl_function *f, size_t degree)
{
    *out = (struct polynomial){.basis = BASIS_BERNSTEIN, .degree = degree};
    for (size_t j = 0; j <= degree; j++) {
        out->c[j] = GSL_FN_EVAL(f, 2 * (double)j / (double)degree - 1);
    }
}

void polynomial_chebyshev(struct polynomial *out, const gsl_function *f, size_t degree)
{
    /* GSL interpolates, which gives the series' own coefficients only well below its order. */
    gsl_cheb_series *series = gsl_cheb_alloc(degree <= 32 ? 256 : 1024);
    if (!series) {
        abort();
    }
    gsl_cheb_init(series, f, -1, 1);
    *out = (struct polynomial){.basis = BASIS_CHEBYSHEV, .degree = degree};
    memcpy(out->c, gsl_cheb_coeffs(series), (degree + 1) * sizeof *out->c);
    out->c[0] /= 2;
    gsl_cheb_free(series);
}

/* De Casteljau's algorithm. */
static double bernstein_value(const struct polynomial *polynomial, double u)
{
    const double t = (1 + u) / 2;
    double c[POLYNOMIAL_MAX_DEGREE + 1];
    memcpy(c, polynomial->c, (polynomial->degree + 1) * sizeof *c);
    for (size_t left = polynomial->degree; left > 0; left--) {
        for (size_t j = 0; j < left; j++) {
            c[j] = (1 - t) * c[j] + t * c[j + 1];
        }
    }
    return c[0];
}

/* Clenshaw's recurrence. */
static double chebyshev_value(const struct polynomial *polynomial, double u)
{
    double next = 0;
    double after = 0;
    for (size_t j = polynomial->degree; j > 0; j--) {
        const double current = polynomial->c[j] + 2 * u * next - after;
        after = next;
        next = current;
    }
    return polynomial->c[0] + u * next - after;
}

double polynomial_value(const struct polynomial *polynomial, double u)
{
    if (polynomial->basis == BASIS_BERNSTEIN) {
        return bernstein_value(polynomial, u);
    }
    return chebyshev_value(polynomial, u);
}

/* Multiplies the polynomial of `degree` in `powers`, whose next entry is 0, by a + b·u. */
static void multiply_by_line(double *powers, size_t degree, double a, double b)
{
    for (size_t r = degree + 1; r > 0; r--) {
        powers[r] = a * powers[r] + b * powers[r - 1];
    }
    powers[0] *= a;
}

/* Multiplies out each term c[j] C(p,j) ((1 + u)/2)^j ((1 - u)/2)^(p - j), and adds it to
 * `powers`. */
static void add_bernstein_powers(const struct polynomial *polynomial, double *powers)
{
    const size_t p = polynomial->degree;
    for (size_t j = 0; j <= p; j++) {
        double term[POLYNOMIAL_MAX_DEGREE + 2] = {polynomial->c[j] * binomial(p, j)};
        for (size_t factor = 0; factor < p; factor++) {
            multiply_by_line(term, factor, 0.5, factor < j ? 0.5 : -0.5);
        }
        for (size_t r = 0; r <= p; r++) {
            powers[r] += term[r];
        }
    }
}

/* Adds each term c[j] T_j to `powers`, where T_(j+1) = 2u·T_j - T_(j-1). */
static void add_chebyshev_powers(const struct polynomial *polynomial, double *powers)
{
    double previous[POLYNOMIAL_MAX_DEGREE + 2] = {0, 1}; /* T₋₁ = T₁ */
    double current[POLYNOMIAL_MAX_DEGREE + 2] = {1};
    for (size_t j = 0; j <= polynomial->degree; j++) {
        for (size_t r = 0; r <= j; r++) {
            powers[r] += polynomial->c[j] * current[r];
        }
        for (size_t r = j + 2; r-- > 0;) {
            const double next = (r > 0 ? 2 * current[r - 1] : 0) - previous[r];
            previous[r] = current[r];
            current[r] = next;
        }
    }
}

void polynomial_powers(const struct polynomial *polynomial, double *powers)
{
    memset(powers, 0, (polynomial->degree + 1) * sizeof *powers);
    if (polynomial->basis == BASIS_BERNSTEIN) {
        add_bernstein_powers(polynomial, powers);
    } else {
        add_chebyshev_powers(polynomial, powers);
    }
}

double polynomial_steepest(const struct polynomial *polynomial)
{
    const int intervals = 256;
    const double step = 1e-6;
    double steepest = 0;
    for (int i = 0; i <= intervals; i++) {
        const double u = cos(M_PI * i / intervals); /* denser at the ends, as the wiggles are */
        const double rise =
            polynomial_value(polynomial, u + step) - polynomial_value(polynomial, u - step);
        steepest = fmax(steepest, fabs(rise) / (2 * step));
    }
    return steepest;
}
