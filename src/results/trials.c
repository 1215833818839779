/* Matching the means in a table with the trials that it kept. */
#include "results/trials.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/stats.h"

#include <math.h>

/* The means that have one combination of the keys. */
struct combination {
    size_t row, rows; /* one of them, and how many */
    struct running values;
};

struct matching {
    const struct table *table, *kept;
    struct words names;
    struct combination *combinations; /* by the code of a name */
    uint32_t *of_row, *of_kept;       /* that code, or WORD_MISSING */
};

static const double *numbers_named(const struct table *table, const char *name)
{
    const struct column *column = table ? table_find(table, name) : NULL;
    return column && column->type == COLUMN_NUMBER ? column->numbers : NULL;
}

static bool is_trial(const struct column *trial, size_t row)
{
    return trial && !isnan(trial->type == COLUMN_NUMBER ? trial->numbers[row] : 0);
}

static size_t count_kept(const struct matching *self)
{
    return self->kept ? self->kept->rows : 0;
}

static bool match(struct matching *self, struct error *err)
{
    const struct table *table = self->table;
    const struct column *trial = table_find(table, "trial"), *error = table_find(table, "error");
    const struct column_set keys = error ? results_keys(table, error) : (struct column_set){0};
    self->kept = error ? table->hints.trials : NULL;
    self->combinations = memory_alloc(table->rows, sizeof *self->combinations, "the trials", err);
    self->of_row =
        memory_alloc(table->rows + count_kept(self), sizeof *self->of_row, "the trials", err);
    if (!self->combinations || !self->of_row) {
        return false;
    }
    self->of_kept = self->of_row + table->rows;
    struct text name = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < table->rows; row++) {
        uint32_t *code = &self->of_row[row];
        *code = WORD_MISSING;
        if (self->kept && !is_trial(trial, row)) {
            results_identify(table, row, &keys, &name);
            ok = cancel_poll(err) &&
                 words_add(&self->names, text_string(&name), name.length, code, err);
        }
        if (ok && *code != WORD_MISSING) {
            self->combinations[*code].row = row;
            self->combinations[*code].rows++;
        }
    }
    for (size_t row = 0; ok && row < count_kept(self); row++) {
        results_identify(self->kept, row, &keys, &name);
        self->of_kept[row] = words_find(&self->names, text_string(&name), name.length);
        ok = cancel_poll(err);
    }
    text_free(&name);
    return ok;
}

static void matching_free(struct matching *self)
{
    words_free(&self->names);
    memory_free(self->combinations);
    memory_free(self->of_row);
}

static enum row_basis basis_of_mean(const struct combination *combination, double mean)
{
    const struct running *values = &combination->values;
    if (combination->rows > 1) {
        return ROW_HAS_TWIN;
    }
    if (values->count == 0) {
        return isnan(mean) ? ROW_HAS_TRIALS : ROW_LACKS_TRIALS; /* they may all have failed */
    }
    const bool same =
        isfinite(values->mean) ? fabs(values->mean - mean) <= 1e-9 * fabs(mean) : !isfinite(mean);
    return same ? ROW_HAS_TRIALS : ROW_WAS_CHANGED;
}

static void gather(struct result_trials *trials, struct matching *self, const struct column *value)
{
    const struct column *trial = table_find(self->table, "trial");
    const double *numbers = numbers_named(self->kept, "trial");
    const double *values = numbers ? numbers_named(self->kept, value->name) : NULL;
    for (size_t i = 0; values && i < count_kept(self); i++) {
        if (self->of_kept[i] != WORD_MISSING) {
            running_add(&self->combinations[self->of_kept[i]].values, values[i]);
        }
    }
    for (size_t row = 0; row < self->table->rows; row++) {
        const uint32_t code = self->of_row[row];
        trials->basis[row] = values && code != WORD_MISSING
                                 ? basis_of_mean(&self->combinations[code], value->numbers[row])
                                 : ROW_LACKS_TRIALS;
        if (is_trial(trial, row)) {
            trials->basis[row] = ROW_IS_TRIAL;
            trials->items[trials->count++] = (struct result_trial){
                row, trial->type == COLUMN_NUMBER ? trial->numbers[row] : trial->codes[row],
                value->numbers[row]};
        }
    }
    for (size_t i = 0; values && i < count_kept(self); i++) {
        const uint32_t code = self->of_kept[i];
        if (code != WORD_MISSING && trials->basis[self->combinations[code].row] == ROW_HAS_TRIALS) {
            trials->items[trials->count++] =
                (struct result_trial){self->combinations[code].row, numbers[i], values[i]};
        }
    }
}

bool result_trials_find(struct result_trials *trials, const struct table *table,
                        const struct column *value, struct error *err)
{
    struct matching self = {.table = table};
    if (match(&self, err)) {
        trials->basis = memory_alloc(table->rows, sizeof *trials->basis, "the trials", err);
        trials->items =
            memory_alloc(table->rows + count_kept(&self), sizeof *trials->items, "the trials", err);
    }
    const bool ok = trials->basis && trials->items;
    if (ok) {
        gather(trials, &self, value);
    }
    matching_free(&self);
    return ok;
}

void result_trials_free(struct result_trials *trials)
{
    memory_free(trials->basis);
    memory_free(trials->items);
}

struct table *result_trials_kept(const struct table *table, struct error *err)
{
    struct matching self = {.table = table};
    size_t *rows =
        match(&self, err) ? memory_alloc(count_kept(&self), sizeof *rows, "the trials", err) : NULL;
    size_t count = 0;
    for (size_t i = 0; rows && i < count_kept(&self); i++) {
        rows[count] = i;
        count += self.of_kept[i] != WORD_MISSING;
    }
    struct table *kept = !rows       ? NULL
                         : self.kept ? table_select(self.kept, rows, count, err)
                                     : table_new();
    memory_free(rows);
    matching_free(&self);
    return kept;
}
