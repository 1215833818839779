/* A script's changes to the columns of a table, which keep each mean and its spread in step. */
#include "results/assign.h"

#include "results/roles.h"

#include <string.h>

static bool is_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Whether `a` is `b`, but for rounding. */
static bool is_near(double a, double b)
{
    return is_same(a, b) || (isfinite(b) && fabs(a - b) <= 1e-12 * fabs(b));
}

/* The positive number by which each of `before` was multiplied to give `after`, or 0 if there is
 * none. Any change to a single number is a multiplication by something. So unless the numbers
 * differ, the factor must be 1 or `expected`, or must turn shares into percentages or back. */
static double common_factor(const double *before, const double *after, size_t rows, double expected)
{
    double first = 0, factor = 0;
    bool differ = false;
    for (size_t row = 0; row < rows; row++) {
        if (before[row] == 0 || !isfinite(before[row])) {
            if (!is_same(after[row], before[row])) {
                return 0;
            }
        } else if (first == 0) {
            first = before[row];
            factor = after[row] / first;
        } else if (is_near(after[row], factor * before[row])) {
            differ = differ || !is_near(before[row], first);
        } else {
            return 0;
        }
    }
    if (!(factor > 0 && isfinite(factor))) {
        return 0;
    }
    const bool is_usual = factor == 1 || is_near(factor, 100) || is_near(factor, 0.01);
    return differ || is_usual || is_near(factor, expected) ? factor : 0;
}

static void multiply(struct column *column, size_t rows, double factor)
{
    for (size_t row = 0; row < rows; row++) {
        column->numbers[row] *= factor;
    }
}

/* Whether `spread` must keep in step with `measure`. In this file a median counts as a spread. */
static bool is_spread_of(const struct column *spread, const struct column *measure)
{
    return spread->type == COLUMN_NUMBER && spread->measure &&
           strcmp(spread->measure, measure->name) == 0;
}

/* Multiplies `measure` by `factor` in the trials that `table` has kept. Other tables may share the
 * trials, so it changes a copy. */
static bool rescale_trials(struct table *table, const struct column *measure, double factor,
                           struct error *err)
{
    const struct column *kept = table->trials ? table_find(table->trials, measure->name) : NULL;
    if (!kept || kept->type != COLUMN_NUMBER ||
        (measure->role != ROLE_RESULT && measure->role != ROLE_MEASURE)) {
        return true;
    }
    struct table *trials = table_copy(table->trials, err);
    if (!trials) {
        return false;
    }
    multiply(table_find(trials, measure->name), trials->rows, factor);
    table_release(table->trials);
    table->trials = trials;
    return true;
}

/* Brings `spread` into step with its measure, whose cells change from `before` to `after`. `factor`
 * is their common factor, or 0. */
static void follow(struct column *spread, const struct column *before, const struct column *after,
                   size_t rows, double factor)
{
    const bool done_already =
        spread->pace == PACE_LEADS && (factor == 0 || is_near(factor, spread->factor));
    spread->pace = done_already ? PACE_IN_STEP : PACE_FOLLOWED;
    spread->factor = factor;
    if (done_already) {
        return;
    }
    if (factor > 0) {
        multiply(spread, rows, factor);
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        if (after->type != COLUMN_NUMBER || !is_same(after->numbers[row], before->numbers[row])) {
            spread->numbers[row] = NAN;
        }
    }
}

/* Notes the pace of a spread that a script changes from `before` to `after`. If the change repeats
 * a rescaling that the spread has had with its measure, it is taken back. */
static void pace_spread(const struct column *before, struct column *after, size_t rows,
                        double factor)
{
    if (before->pace != PACE_FOLLOWED) {
        after->pace = PACE_LEADS;
        after->factor = factor;
    } else if (factor > 0 && is_near(factor, before->factor)) {
        memcpy(after->numbers, before->numbers, rows * sizeof *after->numbers);
    }
}

/* Changes whatever depends on the column of numbers `before`, which `after` is about to replace. */
static bool keep_in_step(struct table *table, const struct column *before, struct column *after,
                         struct error *err)
{
    double factor = 0;
    if (after->type == COLUMN_NUMBER) {
        factor = common_factor(before->numbers, after->numbers, table->rows, before->factor);
    }
    if (factor == 1) {
        return true;
    }
    if (before->measure) {
        pace_spread(before, after, table->rows, factor);
        return true;
    }
    if (factor > 0 && !rescale_trials(table, before, factor, err)) {
        return false;
    }
    for (size_t i = 0; i < table->width; i++) {
        if (is_spread_of(&table->columns[i], before)) {
            follow(&table->columns[i], before, after, table->rows, factor);
        }
    }
    return true;
}

bool results_assign_column(struct table *table, struct table *from, struct error *err)
{
    struct column *after = &from->columns[0];
    const struct column *before = table_find(table, after->name);
    if (!table_reserve(from, table->capacity, err) ||
        (before && before->type == COLUMN_NUMBER && !keep_in_step(table, before, after, err))) {
        return false;
    }
    after->assigned = true;
    table_take_column(table, from);
    if (before) {
        results_infer_roles(table);
    } else {
        results_infer_new_role(table);
    }
    return true;
}

void results_assign_number(struct table *table, struct column *column, size_t row, double number)
{
    const bool changes = !is_same(column->numbers[row], number);
    for (size_t i = 0; changes && i < table->width; i++) {
        struct column *spread = &table->columns[i];
        if (is_spread_of(spread, column) && spread->pace != PACE_LEADS) {
            spread->numbers[row] = NAN;
            spread->pace = PACE_FOLLOWED;
            spread->factor = 0;
        }
    }
    if (column->measure && column->pace == PACE_IN_STEP) {
        column->pace = PACE_LEADS;
        column->factor = 0;
    }
    column_set_number(column, row, number);
    column->assigned = true;
}
