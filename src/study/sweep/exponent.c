/* Fitting an exponent by least squares on log-log axes.
 *
 * The slope is a weighted sum of the logarithms of the answers: those at large keys pull it up, and
 * those at small keys pull it down. Each answer has a margin on either side, up to the end of its
 * interval. The answers share their draws, so they may err together, and within each half the
 * weighted margins are added in full. Between the halves, erring together can only cancel. So the
 * two sums combine as those of independent errors do, by the root of the sum of their squares. */
#include "study/sweep/exponent.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "results/grouping.h"
#include "results/roles.h"

#include <math.h>

/* The fit of one combination of the other keys. */
struct fit {
    struct running logs; /* of the key */
    double slope;
    double below[2], above[2]; /* the slope's margins, from the small keys and from the large */
    bool spoilt;               /* one of its answers is not finite */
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
                    const struct search_answer *answers, struct fit *fits)
{
    for (size_t row = 0; row < table->rows; row++) {
        running_add(&fits[group_of[row]].logs, log(key->numbers[row]));
    }
    for (size_t row = 0; row < table->rows; row++) {
        struct fit *fit = &fits[group_of[row]];
        const double weight = (log(key->numbers[row]) - fit->logs.mean) / fit->logs.squares;
        const struct search_answer *answer = &answers[row];
        const double down = log(answer->amount / fmax(answer->low, 0));
        const double up = log(answer->high / answer->amount);
        fit->spoilt = fit->spoilt || !isfinite(answer->amount);
        if (fabs(weight) > 1e-12) {
            const bool large = weight > 0;
            fit->slope += weight * log(answer->amount);
            fit->below[large] += fabs(weight) * (large ? down : up);
            fit->above[large] += fabs(weight) * (large ? up : down);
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
            const double values[] = {fit->slope, fit->slope - hypot(fit->below[0], fit->below[1]),
                                     fit->slope + hypot(fit->above[0], fit->above[1])};
            column->numbers[row] = fit->spoilt ? NAN : values[i];
        }
    }
    return true;
}

bool exponent_add(struct table *table, const struct search_answer *answers, struct text *note,
                  struct error *err)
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
        fit_all(table, key, groups.of_row, answers, fits);
        text_printf(note,
                    "\nexponent is p, if %s grows as %s^p. If such a law holds, its interval has "
                    "the same confidence. More trials or a wider range of %s make it narrower.",
                    results_column(table, ROLE_RESULT)->name, key->name, key->name);
        ok = add_columns(table, groups.of_row, fits, err);
    }
    memory_free(fits);
    grouping_free(&groups);
    return ok;
}
