/* Fitting an exponent by least squares on log-log axes.
 *
 * The slope is a weighted sum of the logarithms of the answers. Its interval is the range of that
 * sum as every answer moves within its own interval. The answers share their draws and so are
 * correlated, but the standard deviation of a sum is never more than the sum of the standard
 * deviations. So where the answers' errors are about normal, the interval is as sure as theirs. */
#include "study/sweep/exponent.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "results/grouping.h"
#include "results/roles.h"

#include <math.h>

/* The fit of one combination of the other keys. */
struct fit {
    struct running logs; /* of the key */
    double slope, low, high;
    bool spoilt; /* one of its answers is not finite */
};

/* The key that the answers are fitted against, or NULL if there is none. */
static const struct column *find_key(const struct table *table)
{
    const struct column *key = table->hints.x ? table_find(table, table->hints.x) : NULL;
    if (!key || key->type != COLUMN_NUMBER || !column_varies(table, key)) {
        return NULL;
    }
    for (size_t row = 0; row < table->rows; row++) {
        if (!(key->numbers[row] > 0)) {
            return NULL;
        }
    }
    return key;
}

static void fit_all(const struct table *table, const struct column *key, const uint32_t *group_of,
                    struct fit *fits)
{
    const struct column *answer = results_column(table, ROLE_RESULT);
    const double *lows = results_spread(table, answer, ROLE_LOW)->numbers;
    const double *highs = results_spread(table, answer, ROLE_HIGH)->numbers;
    for (size_t row = 0; row < table->rows; row++) {
        running_add(&fits[group_of[row]].logs, log(key->numbers[row]));
    }
    for (size_t row = 0; row < table->rows; row++) {
        struct fit *fit = &fits[group_of[row]];
        const double weight = (log(key->numbers[row]) - fit->logs.mean) / fit->logs.squares;
        const double low = log(fmax(lows[row], 0)), high = log(highs[row]);
        fit->spoilt = fit->spoilt || !isfinite(answer->numbers[row]);
        if (fabs(weight) > 1e-12) {
            fit->slope += weight * log(answer->numbers[row]);
            fit->low += weight * (weight > 0 ? low : high);
            fit->high += weight * (weight > 0 ? high : low);
        }
    }
}

static bool add_columns(struct table *table, const uint32_t *group_of, const struct fit *fits,
                        struct error *err)
{
    static const char *const names[] = {"exponent", "exponent_low", "exponent_high"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct column *column = table_put_column(table, names[i], COLUMN_NUMBER, err);
        if (!column) {
            return false;
        }
        column_set_role(column, ROLE_MEASURE, NULL);
        for (size_t row = 0; row < table->rows; row++) {
            const struct fit *fit = &fits[group_of[row]];
            const double values[] = {fit->slope, fit->low, fit->high};
            column->numbers[row] = fit->spoilt ? NAN : values[i];
        }
    }
    return true;
}

bool exponent_add(struct table *table, struct text *note, struct error *err)
{
    const struct column *key = find_key(table);
    if (!key || table_find(table, "exponent")) {
        return true;
    }
    const struct column_set keys = results_keys(table, NULL);
    struct column_set others = {0};
    for (size_t i = 0; i < keys.count; i++) {
        column_set_include(&others, keys.at[i] == key ? NULL : keys.at[i]);
    }
    struct grouping groups = {0};
    struct fit *fits = NULL;
    if (grouping_make(&groups, table, &others, SAME_VALUES, err)) {
        fits = memory_alloc(groups.count, sizeof *fits, "the exponents", err);
    }
    bool ok = fits != NULL;
    if (ok) {
        fit_all(table, key, groups.of_row, fits);
        text_printf(note,
                    "\nexponent is p, if %s grows as %s^p. Its interval allows for the chance in "
                    "the trials, and not for a law that is no power.",
                    results_column(table, ROLE_RESULT)->name, key->name);
        ok = add_columns(table, groups.of_row, fits, err);
    }
    memory_free(fits);
    grouping_free(&groups);
    return ok;
}
