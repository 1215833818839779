/* Matching the means in a table with the trials that it kept.
 *
 * The table's rows are grouped by their keys, and each kept trial joins the group whose keys it
 * has. A mean is trusted only if it is the one mean of its group, and still equals the mean of the
 * group's trials. */
#include "results/trials.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "results/grouping.h"

#include <math.h>

/* One combination of the keys' values. */
struct combination {
    size_t means;          /* how many rows that are means have it */
    size_t row;            /* one of those rows */
    struct running values; /* of its kept trials */
};

/* A table's rows and its kept trials, sorted into the same groups. */
struct matching {
    struct grouping grouping;
    struct combination *combinations; /* by group */
    uint32_t *of_kept; /* the group of each kept trial, or NO_GROUP if no mean has its keys */
};

/* Whether `row` is a trial. `trial` is the column of ROLE_TRIAL, or NULL. */
static bool is_trial(const struct column *trial, size_t row)
{
    return trial && (trial->type == COLUMN_TEXT || !isnan(trial->numbers[row]));
}

static bool match(struct matching *self, const struct table *table, struct error *err)
{
    const struct column_set keys = results_keys(table, NULL);
    if (!grouping_make(&self->grouping, table, &keys, SAME_VALUES, err)) {
        return false;
    }
    self->combinations =
        memory_alloc(self->grouping.count, sizeof *self->combinations, "the trials", err);
    if (!self->combinations) {
        return false;
    }
    const struct column *trial = results_column(table, ROLE_TRIAL);
    for (size_t row = 0; row < table->rows; row++) {
        if (!is_trial(trial, row)) {
            struct combination *combination = &self->combinations[self->grouping.of_row[row]];
            combination->row = row;
            combination->means++;
        }
    }
    self->of_kept = grouping_match(&self->grouping, table->trials, err);
    if (!self->of_kept) {
        return false;
    }
    for (size_t i = 0; i < table->trials->rows; i++) {
        if (self->of_kept[i] != NO_GROUP && self->combinations[self->of_kept[i]].means == 0) {
            self->of_kept[i] = NO_GROUP;
        }
    }
    return true;
}

static void matching_free(struct matching *self)
{
    grouping_free(&self->grouping);
    memory_free(self->combinations);
    memory_free(self->of_kept);
}

static enum row_basis basis_of_mean(const struct combination *combination, double mean)
{
    const struct running *values = &combination->values;
    if (combination->means > 1) {
        return ROW_HAS_TWIN;
    }
    if (values->count == 0) {
        return isnan(mean) ? ROW_HAS_TRIALS : ROW_LACKS_TRIALS; /* they may all have failed */
    }
    if (!isfinite(values->mean)) {
        return isfinite(mean) ? ROW_WAS_CHANGED : ROW_HAS_TRIALS;
    }
    return fabs(values->mean - mean) <= 1e-9 * fabs(mean) ? ROW_HAS_TRIALS : ROW_WAS_CHANGED;
}

/* Lists the rows that are themselves trials. Every other row lacks trials, so far. */
static void add_own_trials(struct result_trials *trials, const struct table *table,
                           const struct column *value)
{
    const struct column *trial = results_column(table, ROLE_TRIAL);
    for (size_t row = 0; row < table->rows; row++) {
        trials->basis[row] = ROW_LACKS_TRIALS;
        if (is_trial(trial, row)) {
            const double number =
                trial->type == COLUMN_NUMBER ? trial->numbers[row] : trial->codes[row];
            trials->basis[row] = ROW_IS_TRIAL;
            trials->items[trials->count++] =
                (struct result_trial){row, number, value->numbers[row]};
        }
    }
}

/* Finds the basis of each mean, and lists the kept trials of the means that are trusted. */
static bool add_kept_trials(struct result_trials *trials, const struct table *table,
                            const struct column *value, struct error *err)
{
    const struct table *kept = table->trials;
    const struct column *numbers = results_column(kept, ROLE_TRIAL);
    const struct column *values = table_find(kept, value->name);
    if (!numbers || !values || values->type != COLUMN_NUMBER) {
        return true;
    }
    struct matching self = {0};
    if (!match(&self, table, err)) {
        matching_free(&self);
        return false;
    }
    for (size_t i = 0; i < kept->rows; i++) {
        if (self.of_kept[i] != NO_GROUP) {
            running_add(&self.combinations[self.of_kept[i]].values, values->numbers[i]);
        }
    }
    for (size_t row = 0; row < table->rows; row++) {
        if (trials->basis[row] != ROW_IS_TRIAL) {
            trials->basis[row] =
                basis_of_mean(&self.combinations[self.grouping.of_row[row]], value->numbers[row]);
        }
    }
    for (size_t i = 0; i < kept->rows; i++) {
        if (self.of_kept[i] == NO_GROUP) {
            continue;
        }
        const size_t row = self.combinations[self.of_kept[i]].row;
        if (trials->basis[row] == ROW_HAS_TRIALS) {
            trials->items[trials->count++] =
                (struct result_trial){row, numbers->numbers[i], values->numbers[i]};
        }
    }
    matching_free(&self);
    return true;
}

bool result_trials_find(struct result_trials *trials, const struct table *table,
                        const struct column *value, struct error *err)
{
    const size_t most = table->rows + (table->trials ? table->trials->rows : 0);
    trials->basis = memory_alloc(table->rows, sizeof *trials->basis, "the trials", err);
    trials->items = memory_alloc(most, sizeof *trials->items, "the trials", err);
    if (!trials->basis || !trials->items) {
        return false;
    }
    add_own_trials(trials, table, value);
    if (!table->trials) {
        return true;
    }
    return add_kept_trials(trials, table, value, err);
}

void result_trials_free(struct result_trials *trials)
{
    memory_free(trials->basis);
    memory_free(trials->items);
}

struct table *result_trials_kept(const struct table *table, struct error *err)
{
    struct matching self = {0};
    struct table *kept = NULL;
    size_t *rows = memory_alloc(table->trials->rows, sizeof *rows, "the trials", err);
    if (rows && match(&self, table, err)) {
        size_t count = 0;
        for (size_t i = 0; i < table->trials->rows; i++) {
            if (self.of_kept[i] != NO_GROUP) {
                rows[count++] = i;
            }
        }
        kept = table_select(table->trials, rows, count, err);
    }
    memory_free(rows);
    matching_free(&self);
    return kept;
}
