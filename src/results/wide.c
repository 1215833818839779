/* A table of results laid out wide, with a mean and its spread in each cell.
 *
 * The rows of the long table are grouped twice: by the keys that run down the wide table, and by
 * the keys that run across it. A row's two groups are its cell. */
#include "base/memory.h"
#include "base/work.h"
#include "numeric/stats.h"
#include "results/grouping.h"
#include "results/trials.h"

#include <math.h>

enum { MOST_ACROSS = 200 };

/* One call of results_widen. */
struct widener {
    const struct table *table; /* the long table */
    const struct wide_layout *layout;
    const struct column *value, *sd; /* `sd` may be NULL */
    struct column_set keys;          /* these include `rows` and `across` */
    struct column_set rows, across;

    struct result_trials trials;
    struct grouping combinations; /* the rows by their keys */
    struct running *tallies;      /* of the trials' values; tally_of finds the one for a row */
    bool lost_spread;             /* some mean was changed, so its spread is not written */

    struct grouping wide_rows, wide_columns; /* the rows by `rows`, and by `across` */
    size_t *sources; /* for each cell, 1 + the first row that falls in it, or 0 */
    struct text scratch;
};

/* Adds to `set` the keys that vary and that run neither down nor across so far. */
static void take_the_rest(const struct widener *self, struct column_set *set)
{
    for (size_t i = 0; i < self->keys.count; i++) {
        const struct column *key = self->keys.at[i];
        if (!column_set_holds(&self->rows, key) && !column_set_holds(&self->across, key) &&
            column_varies(self->table, key)) {
            column_set_include(set, key);
        }
    }
}

/* The column that fills the cells unless the user names one: the table's result or, in a table
 * without one, the column that its plot draws. NULL if there is neither. */
static const struct column *default_value(const struct table *table)
{
    const struct column *result = results_column(table, ROLE_RESULT);
    if (!result && table->hints.y) {
        return table_find(table, table->hints.y);
    }
    return result;
}

static bool choose_value(struct widener *self, struct error *err)
{
    if (self->layout->value) {
        self->value = table_need(self->table, self->layout->value, err);
    } else {
        self->value = default_value(self->table);
        if (!self->value) {
            error_set(err, "say with value= which column goes in the cells");
        }
    }
    if (!self->value) {
        return false;
    }
    if (self->value->type != COLUMN_NUMBER) {
        return error_blame(err, "value", "the column '%s' holds words, and value= needs numbers",
                           self->value->name);
    }
    self->sd = results_spread(self->table, self->value, ROLE_SD);
    return true;
}

static bool choose_keys(struct widener *self, struct error *err)
{
    const struct table *table = self->table;
    const struct column *usual = default_value(table);
    self->keys = results_keys(table, usual ? usual : self->value);
    if (!column_set_need(&self->rows, table, self->layout->rows, err) ||
        !column_set_need(&self->across, table, self->layout->across, err)) {
        return false;
    }
    if (self->rows.count == 0) {
        take_the_rest(self, &self->rows);
    } else if (self->across.count == 0) {
        take_the_rest(self, &self->across);
    }
    for (size_t i = 0; i < self->rows.count; i++) {
        column_set_include(&self->keys, self->rows.at[i]);
    }
    for (size_t i = 0; i < self->across.count; i++) {
        column_set_include(&self->keys, self->across.at[i]);
    }
    return true;
}

/* The tally of the trials that `row` stands for. A mean has a tally of its own, and rows that are
 * trials share one with the other trials of their combination. */
static struct running *tally_of(const struct widener *self, size_t row)
{
    if (self->trials.basis[row] == ROW_IS_TRIAL) {
        return &self->tallies[self->table->rows + self->combinations.of_row[row]];
    }
    return &self->tallies[row];
}

static bool tally_trials(struct widener *self, struct error *err)
{
    if (!result_trials_find(&self->trials, self->table, self->value, err) ||
        !grouping_make(&self->combinations, self->table, &self->keys, SAME_VALUES, err)) {
        return false;
    }
    self->tallies = memory_alloc(self->table->rows + self->combinations.count,
                                 sizeof *self->tallies, "the wide table", err);
    if (!self->tallies) {
        return false;
    }
    for (size_t i = 0; i < self->trials.count; i++) {
        const struct result_trial *trial = &self->trials.items[i];
        running_add(tally_of(self, trial->row), trial->value);
    }
    return true;
}

/* Checks that `row` may share a cell with the row `first`. It may if both are trials of one
 * combination, or if they differ only in keys that were ignored, and so are the same run twice. */
static bool check_sharing(const struct widener *self, size_t first, size_t row, struct error *err)
{
    if (self->keys.count == COLUMN_SET_MOST) { /* the rows may differ in a key that did not fit */
        return error_set(err, "rows can be averaged only in a table with fewer than %d keys",
                         COLUMN_SET_MOST);
    }
    bool same_run = false;
    for (size_t i = 0; i < self->keys.count; i++) {
        const struct column *key = self->keys.at[i];
        if (column_cells_agree(key, first, row)) {
            continue;
        }
        if (!results_ignores(self->table, row, key)) {
            return error_set(err,
                             "rows that differ in %s would share a cell; add it to rows= or "
                             "across=, or keep one of its values with 'filter'",
                             key->name);
        }
        same_run = true;
    }
    const enum row_basis *basis = self->trials.basis;
    if (same_run || (basis[first] == ROW_IS_TRIAL && basis[row] == ROW_IS_TRIAL)) {
        return true;
    }
    return error_set(err,
                     "rows %zu and %zu would share a cell; add a column that tells them apart to "
                     "rows= or across=",
                     first + 1, row + 1);
}

/* Finds the cell of each row, and fills `sources`. */
static bool place_rows(struct widener *self, struct error *err)
{
    if (!grouping_make_nested(&self->wide_rows, self->table, &self->rows, SAME_LABEL, err) ||
        !grouping_make_nested(&self->wide_columns, self->table, &self->across, SAME_LABEL, err)) {
        return false;
    }
    const size_t width = self->wide_columns.count;
    if (width > MOST_ACROSS) {
        return error_blame(err, "across", "that is %s columns across, and the limit is %d",
                           format_count(width).text, MOST_ACROSS);
    }
    self->sources =
        memory_alloc(self->wide_rows.count * width, sizeof *self->sources, "the wide table", err);
    if (!self->sources) {
        return false;
    }
    for (size_t row = 0; row < self->table->rows; row++) {
        size_t *source =
            &self->sources[self->wide_rows.of_row[row] * width + self->wide_columns.of_row[row]];
        if (*source == 0) {
            *source = row + 1;
        } else if (!cancel_poll(err) || !check_sharing(self, *source - 1, row, err)) {
            return false;
        }
    }
    return true;
}

/* What a cell shows. Either number is NaN where it is not known. */
struct estimate {
    double mean, sd;
};

/* The estimate for a cell, whose entry in `sources` is `source`. */
static struct estimate estimate_at(struct widener *self, size_t source)
{
    if (source == 0) {
        return (struct estimate){NAN, NAN};
    }
    const size_t row = source - 1;
    const enum row_basis basis = self->trials.basis[row];
    const struct running *trials = tally_of(self, row);
    const double mean = self->value->numbers[row];
    if (basis == ROW_IS_TRIAL) {
        return (struct estimate){trials->count > 0 ? trials->mean : NAN, running_sd(trials)};
    }
    if (self->sd && !(self->value->assigned && isnan(self->sd->numbers[row]))) {
        return (struct estimate){mean, self->sd->numbers[row]};
    }
    if (basis == ROW_WAS_CHANGED || (self->sd && basis != ROW_HAS_TRIALS)) {
        self->lost_spread = true;
    }
    return (struct estimate){mean, running_sd(trials)};
}

/* The decimals that give the largest mean the layout's significant digits. Every cell has as many,
 * so that the cells line up. */
static int count_decimals(struct widener *self)
{
    double largest = 0;
    for (size_t i = 0; i < self->wide_rows.count * self->wide_columns.count; i++) {
        const double mean = estimate_at(self, self->sources[i]).mean;
        if (isfinite(mean)) {
            largest = fmax(largest, fabs(mean));
        }
    }
    const double exponent = largest > 0 ? floor(log10(largest)) : 0;
    return (int)fmin(fmax(self->layout->digits - 1 - exponent, 0), 20);
}

/* Whether the row ignored a key that has no column of its own to say so. */
static bool hides_ignored(const struct widener *self, size_t row)
{
    for (size_t i = 0; i < self->keys.count; i++) {
        if (!column_set_holds(&self->rows, self->keys.at[i]) &&
            results_ignores(self->table, row, self->keys.at[i])) {
            return true;
        }
    }
    return false;
}

/* Adds to `wide` the column of a key that runs down it. */
static bool add_key_column(struct widener *self, const struct column *key, struct table *wide,
                           struct error *err)
{
    const struct table *table = self->table;
    const bool spread = self->layout->spread, is_method = key == results_method(table);
    const bool names_method = column_set_holds(&self->rows, results_method(table));
    struct column *column =
        table_put_column(wide, key->name, spread ? COLUMN_TEXT : key->type, err);
    bool ok = column != NULL;
    for (size_t row = table->rows; ok && row-- > 0;) {
        const bool ignored = names_method && results_ignores(table, row, key);
        text_clear(&self->scratch);
        if (column->type == COLUMN_NUMBER) {
            column->numbers[self->wide_rows.of_row[row]] = ignored ? NAN : key->numbers[row];
            continue;
        }
        if (ignored) {
            text_add(&self->scratch, RESULTS_NO_EFFECT);
        } else if (key->type == COLUMN_NUMBER && !is_method) {
            const double number = key->numbers[row];
            text_add(&self->scratch, isnan(number) ? "-" : format_number(number, 10).text);
        } else if (is_method && key->type == COLUMN_TEXT && column_text(key, row) &&
                   !hides_ignored(self, row)) {
            text_add(&self->scratch, column_text(key, row));
        } else {
            results_label(table, row, &(struct column_set){{key}, 1}, &self->scratch);
        }
        ok = column_set_text(column, self->wide_rows.of_row[row], text_string(&self->scratch), err);
    }
    return ok;
}

/* Adds to `wide` the column of means for the group `heading` of `wide_columns`. */
static bool add_value_column(struct widener *self, uint32_t heading, int decimals,
                             struct table *wide, struct error *err)
{
    const char *name =
        self->across.count > 0 ? words_at(&self->wide_columns.names, heading) : self->value->name;
    const bool spread = self->layout->spread;
    struct column *column = table_add_column(wide, name, spread ? COLUMN_TEXT : COLUMN_NUMBER, err);
    bool ok = column != NULL;
    for (size_t row = 0; ok && row < wide->rows; row++) {
        const struct estimate estimate =
            estimate_at(self, self->sources[row * self->wide_columns.count + heading]);
        if (!spread) {
            column->numbers[row] = estimate.mean;
        } else if (!isnan(estimate.mean)) {
            text_clear(&self->scratch);
            text_printf(&self->scratch, "%.*f", decimals, estimate.mean);
            if (isfinite(estimate.sd)) {
                text_printf(&self->scratch, " ± %.*f", decimals, estimate.sd);
            }
            ok = column_set_text(column, row, text_string(&self->scratch), err);
        }
    }
    return ok;
}

static bool fill_wide(struct widener *self, struct table *wide, struct error *err)
{
    if (!table_resize(wide, self->wide_rows.count, err)) {
        return false;
    }
    for (size_t i = 0; i < self->rows.count; i++) {
        if (!add_key_column(self, self->rows.at[i], wide, err)) {
            return false;
        }
    }
    const int decimals = count_decimals(self);
    for (uint32_t i = 0; i < self->wide_columns.count; i++) {
        if (!add_value_column(self, i, decimals, wide, err)) {
            return false;
        }
    }
    return true;
}

struct table *results_widen(const struct table *table, const struct wide_layout *layout,
                            struct text *warnings, struct error *err)
{
    struct widener self = {.table = table, .layout = layout};
    struct table *wide = table_new();
    const bool ok = choose_value(&self, err) && choose_keys(&self, err) &&
                    tally_trials(&self, err) && place_rows(&self, err) &&
                    fill_wide(&self, wide, err);
    if (ok && layout->spread && self.lost_spread) {
        text_printf(warnings,
                    "'%s' was changed after its spread was measured, so no ± is written there; "
                    "%schange a table that was swept with raw=yes\n",
                    self.value->name, self.sd ? "assign to the column sd too, or " : "");
    }
    result_trials_free(&self.trials);
    grouping_free(&self.combinations);
    grouping_free(&self.wide_rows);
    grouping_free(&self.wide_columns);
    memory_free(self.tallies);
    memory_free(self.sources);
    text_free(&self.scratch);
    return table_or_null(wide, ok);
}
