#include "samples.h"

#include "base/memory.h"
#include "privacy/accounting/amplification.h"
#include "privacy/accounting/composition.h"
#include "privacy/accounting/gaussian.h"

#include <gsl/gsl_randist.h>

enum { MOST_FIELDS = 16, LONGEST_LINE = 1024 };

/* Cuts the next line at its commas; some fields are empty. */
static bool read_fields(FILE *file, char *line, char **fields)
{
    if (!fgets(line, LONGEST_LINE, file)) {
        return false;
    }
    for (size_t i = 0; i < MOST_FIELDS; i++) {
        fields[i] = line;
        line += strcspn(line, ",");
        if (*line) {
            *line++ = '\0';
        }
    }
    return true;
}

static double number(const char *field)
{
    return strtod(field, NULL);
}

/* δ from the two laws of (clones, draws from Q₀), with nothing left out. */
static double clone_delta(unsigned n, double eps, double eps0)
{
    const double p = exp(-eps0);
    double delta = 0;
    for (unsigned c = 0; c < n; c++) {
        const double chance = gsl_ran_binomial_pdf(c, p, n - 1);
        for (unsigned k = 0; chance > 1e-30 && k <= c + 1; k++) {
            const double with = k > 0 ? gsl_ran_binomial_pdf(k - 1, 0.5, c) : 0;
            const double without = gsl_ran_binomial_pdf(k, 0.5, c);
            delta += chance * fmax(0, with + p * without - exp(eps) * (p * with + without));
        }
    }
    return delta / (1 + p);
}

TEST(shuffling_matches_the_reference_on_the_safe_side)
{
    FILE *file = open_reference("shuffle.csv");
    char line[LONGEST_LINE], *fields[MOST_FIELDS];
    size_t rows = 0;
    for (; read_fields(file, line, fields); rows++) {
        const size_t n = (size_t)number(fields[0]);
        const double eps = number(fields[1]), delta = number(fields[2]);
        const double eps0 = amplification_eps0(n, eps, delta);
        assert_near(eps0, number(fields[3]), 2e-6);
        if ((double)n * exp(-eps0) < 1000) {
            /* Where clones are rare δ hardly depends on ε, so the inverse keeps fewer digits. */
            assert_near(amplification_eps(n, eps0, delta), eps, 2e-6);
            const double exact = clone_delta((unsigned)n, eps, eps0);
            require(exact <= delta && exact > 0.999 * delta, "row %zu has δ = %g", rows, exact);
        }
    }
    fclose(file);
    assert_int_equal(rows, 30);
}

/* Shuffled randomized responses show only their count. Here every other user holds 0. */
TEST(the_bound_covers_shuffled_randomized_response)
{
    enum { N = 500 };
    const double eps = 0.5, delta = 1e-4, lie = 1 / (1 + exp(amplification_eps0(N, eps, delta)));
    double forward = 0, backward = 0;
    for (unsigned ones = 0; ones <= N; ones++) {
        const double with = ones > 0 ? gsl_ran_binomial_pdf(ones - 1, lie, N - 1) : 0;
        const double without = gsl_ran_binomial_pdf(ones, lie, N - 1);
        const double p = (1 - lie) * with + lie * without, q = lie * with + (1 - lie) * without;
        forward += fmax(0, p - exp(eps) * q);
        backward += fmax(0, q - exp(eps) * p);
    }
    assert_true(forward <= delta && backward <= delta);
}

TEST(a_larger_crowd_never_hides_less)
{
    double before = 1;
    for (size_t n = 1; n <= 100000; n *= 10) {
        const double eps0 = amplification_eps0(n, 1, 1e-100);
        assert_true(eps0 >= before && eps0 < 2 + log((double)n));
        before = eps0;
    }
    assert_true(amplification_eps0(SIZE_MAX, 1, 1e-6) > before);
}

/* "2*0.5 20*0.1", put in rising order. */
static size_t read_releases(char *text, struct pure_releases *pure)
{
    size_t count = 0;
    for (; *text; count++) {
        struct pure_releases next = {.count = strtoul(text, &text, 10)};
        next.eps = strtod(text + 1, &text);
        size_t i = count;
        for (; i > 0 && pure[i - 1].eps > next.eps; i--) {
            pure[i] = pure[i - 1];
        }
        pure[i] = next;
    }
    return count;
}

TEST(composition_matches_the_reference_on_the_safe_side)
{
    enum { PURE, MU, DELTAS, DELTA, TIGHT, BASIC, ADVANCED, ZCDP, RENYI, OPTIMISTIC };
    FILE *file = open_reference("compose.csv");
    char line[LONGEST_LINE], *fields[MOST_FIELDS];
    size_t rows = 0;
    for (struct pure_releases pure[64]; read_fields(file, line, fields); rows++) {
        struct composition plan = {pure, read_releases(fields[PURE], pure), number(fields[MU]), 0};
        for (char *rest = fields[DELTAS]; *rest;) {
            plan.failure += strtod(rest, &rest);
        }
        const double delta = number(fields[DELTA]), tight = composition_tight(&plan, delta);
        assert_near(tight, number(fields[TIGHT]), 1e-6);
        assert_true(tight >= number(fields[OPTIMISTIC]) - 5e-8); /* the table's rounding */
        if (plan.failure == 0) {
            assert_near(composition_basic(&plan, delta), number(fields[BASIC]), 1e-6);
            assert_near(composition_advanced(&plan, delta), number(fields[ADVANCED]), 1e-6);
            assert_near(composition_zcdp(&plan, delta), number(fields[ZCDP]), 1e-6);
            assert_near(composition_renyi(&plan, delta), number(fields[RENYI]), 1e-6);
        }
    }
    fclose(file);
    assert_int_equal(rows, 23);
}

/* Sixteen different sizes need the grid, and have few enough outcomes to list. */
TEST(the_grid_errs_a_little_and_on_the_safe_side)
{
    enum { K = 16 };
    struct pure_releases pure[K];
    for (size_t i = 0; i < K; i++) {
        pure[i] = (struct pure_releases){0.1 * sqrt((double)i + 1), 1};
    }
    const double delta = 1e-3;
    const double eps = composition_tight(&(struct composition){pure, K, 0, 0}, delta);
    double exact = 0;
    for (unsigned lies = 0; lies < 1U << K; lies++) {
        double p = 1, q = 1;
        for (size_t i = 0; i < K; i++) {
            const double chance = 1 / (1 + exp((lies >> i & 1) ? pure[i].eps : -pure[i].eps));
            p *= chance;
            q *= 1 - chance;
        }
        exact += fmax(0, p - exp(eps) * q);
    }
    require(exact <= delta && exact > 0.999 * delta, "δ is %g", exact);
}

TEST(very_many_small_releases_are_one_gaussian)
{
    const struct pure_releases pure = {0.001, 1000000};
    assert_near(composition_tight(&(struct composition){&pure, 1, 0, 0}, 1e-6),
                gaussian_eps(1, 1e-6), 0.002);
}

TEST(failures_use_up_delta)
{
    const struct pure_releases pure = {0.5, 3};
    assert_near(composition_tight(&(struct composition){&pure, 1, 0, 0}, 0), 1.5, 0);
    assert_near(composition_tight(&(struct composition){&pure, 1, 0, 1e-6}, 1e-6), 1.5, 0);
    assert_true(isinf(composition_tight(&(struct composition){&pure, 1, 0, 2e-6}, 1e-6)));
    assert_true(isinf(composition_tight(&(struct composition){&pure, 1, 1, 1e-6}, 1e-6)));
    assert_near(composition_tight(&(struct composition){0}, 1e-6), 0, 0);
}

RUN_TESTS(CASE(shuffling_matches_the_reference_on_the_safe_side),
          CASE(the_bound_covers_shuffled_randomized_response),
          CASE(a_larger_crowd_never_hides_less),
          CASE(composition_matches_the_reference_on_the_safe_side),
          CASE(the_grid_errs_a_little_and_on_the_safe_side),
          CASE(very_many_small_releases_are_one_gaussian), CASE(failures_use_up_delta))
