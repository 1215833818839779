/* A table of results laid out wide, with a mean and its spread in each cell. */
#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"
#include "numeric/stats.h"
#include "results/trials.h"

#include <math.h>
#include <string.h>

enum { MOST_ACROSS = 200 };

struct widener {
    const struct table *table;
    const struct wide_layout *layout;
    const struct column *value, *sd; /* `sd` may be NULL */
    struct column_set keys, rows, across;
    struct result_trials trials;
    struct running *tallies; /* of the trials that each row stands for, or is the first of */
    bool lost_spread;        /* of some mean, which was changed */

    struct words row_labels, headings;
    uint32_t *row_of, *heading_of; /* for each row of the table */
    size_t *sources;               /* for each cell, 1 + the first row that falls in it, or 0 */
    struct text scratch, other;
};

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

static bool choose_columns(struct widener *self, struct error *err)
{
    const struct table *table = self->table;
    const struct column *result = results_measured(table);
    self->value = self->layout->value ? table_need(table, self->layout->value, err) : result;
    if (!self->value) {
        if (!self->layout->value) {
            error_set(err, "say with value= which column goes in the cells");
        }
        return false;
    }
    if (self->value->type != COLUMN_NUMBER) {
        return error_blame(err, "value", "the column '%s' holds words, and value= needs numbers",
                           self->value->name);
    }
    const struct column *sd = table_find(table, "sd");
    self->sd = sd && sd->type == COLUMN_NUMBER && (!result || result == self->value) ? sd : NULL;
    self->keys = results_keys(table, result ? result : self->value);
    if (!column_set_need(&self->rows, table, self->layout->rows, err) ||
        !column_set_need(&self->across, table, self->layout->across, err)) {
        return false;
    }
    if (self->rows.count == 0 || self->across.count == 0) {
        take_the_rest(self, self->rows.count == 0 ? &self->rows : &self->across);
    }
    for (size_t i = 0; i < self->rows.count + self->across.count; i++) {
        column_set_include(&self->keys, i < self->rows.count
                                            ? self->rows.at[i]
                                            : self->across.at[i - self->rows.count]);
    }
    return true;
}

/* Rows that are trials of one combination are all counted at the first of them. */
static bool tally_trials(struct widener *self, struct error *err)
{
    const size_t rows = self->table->rows;
    self->tallies = memory_alloc(rows, sizeof *self->tallies, "the wide table", err);
    size_t *firsts = memory_alloc(rows, sizeof *firsts, "the wide table", err);
    struct words combinations = {0};
    bool ok =
        self->tallies && firsts && result_trials_find(&self->trials, self->table, self->value, err);
    for (size_t i = 0; ok && i < self->trials.count; i++) {
        size_t row = self->trials.items[i].row;
        if (self->trials.basis[row] == ROW_IS_TRIAL) {
            const size_t known = combinations.count;
            uint32_t code = 0;
            results_identify(self->table, row, &self->keys, &self->scratch);
            ok = cancel_poll(err) && words_add(&combinations, text_string(&self->scratch),
                                               self->scratch.length, &code, err);
            row = firsts[code] = combinations.count > known ? row : firsts[code];
        }
        running_add(&self->tallies[row], self->trials.items[i].value);
    }
    words_free(&combinations);
    memory_free(firsts);
    return ok;
}

/* Numbers the rows by their labels in these columns, taking them in `order`. */
static bool label_in_order(struct widener *self, const struct column_set *columns,
                           const struct keyed *order, struct words *labels, uint32_t *codes,
                           struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < self->table->rows; i++) {
        const size_t row = order ? order[i].index : i;
        text_clear(&self->scratch);
        results_label(self->table, row, columns, &self->scratch);
        ok = cancel_poll(err) &&
             words_add(labels, text_string(&self->scratch), self->scratch.length, &codes[row], err);
    }
    return ok;
}

/* Labels are grouped by the first column, then by the second, with values in the table's order. */
static bool label_rows(struct widener *self, const struct column_set *columns, struct words *labels,
                       uint32_t **codes, struct error *err)
{
    const size_t rows = self->table->rows;
    *codes = memory_alloc(rows, sizeof **codes, "the wide table", err);
    struct keyed *order = *codes ? memory_alloc(rows, sizeof *order, "the wide table", err) : NULL;
    bool ok = order != NULL;
    for (size_t i = 0; ok && i < rows; i++) {
        order[i].index = i;
    }
    for (size_t k = columns->count; ok && k-- > 0;) {
        struct words values = {0};
        ok = label_in_order(self, &(struct column_set){{columns->at[k]}, 1}, NULL, &values, *codes,
                            err);
        for (size_t i = 0; i < rows; i++) {
            order[i].key = (*codes)[order[i].index];
        }
        ok = ok && sort_keyed(order, rows, err);
        words_free(&values);
    }
    ok = ok && label_in_order(self, columns, order, labels, *codes, err);
    memory_free(order);
    return ok;
}

/* Two rows may share a cell if they are trials of one combination, or the same run twice. */
static bool check_sharing(struct widener *self, size_t first, size_t row, struct error *err)
{
    bool repeats = false;
    for (size_t i = 0; i < self->keys.count; i++) {
        const struct column_set key = {{self->keys.at[i]}, 1};
        results_identify(self->table, first, &key, &self->scratch);
        results_identify(self->table, row, &key, &self->other);
        if (strcmp(text_string(&self->scratch), text_string(&self->other)) == 0) {
            continue;
        }
        if (!results_ignores(self->table, row, key.at[0])) {
            return error_set(err,
                             "rows that differ in %s would share a cell; add it to rows= or "
                             "across=, or keep one of its values with 'filter'",
                             key.at[0]->name);
        }
        repeats = true;
    }
    const enum row_basis *basis = self->trials.basis;
    return (basis[first] == ROW_IS_TRIAL && basis[row] == ROW_IS_TRIAL) || repeats ||
           error_set(err,
                     "rows %zu and %zu would share a cell; add a column that tells them apart to "
                     "rows= or across=",
                     first + 1, row + 1);
}

static bool place_rows(struct widener *self, struct error *err)
{
    if (!label_rows(self, &self->rows, &self->row_labels, &self->row_of, err) ||
        !label_rows(self, &self->across, &self->headings, &self->heading_of, err)) {
        return false;
    }
    if (self->headings.count > MOST_ACROSS) {
        return error_blame(err, "across", "that is %s columns across, and the limit is %d",
                           format_count(self->headings.count).text, MOST_ACROSS);
    }
    self->sources = memory_alloc(self->row_labels.count * self->headings.count,
                                 sizeof *self->sources, "the wide table", err);
    bool ok = self->sources && self->row_of && self->heading_of;
    for (size_t row = 0; ok && row < self->table->rows; row++) {
        size_t *source =
            &self->sources[self->row_of[row] * self->headings.count + self->heading_of[row]];
        ok = *source == 0 || (cancel_poll(err) && check_sharing(self, *source - 1, row, err));
        *source = *source == 0 ? row + 1 : *source;
    }
    return ok;
}

struct estimate {
    double mean, sd;
};

static struct estimate estimate_at(struct widener *self, size_t source)
{
    if (source == 0) {
        return (struct estimate){NAN, NAN};
    }
    const size_t row = source - 1;
    const enum row_basis basis = self->trials.basis[row];
    const struct running *trials = &self->tallies[row];
    const double mean = self->value->numbers[row];
    if (basis == ROW_IS_TRIAL) {
        return (struct estimate){trials->count > 0 ? trials->mean : NAN, running_sd(trials)};
    }
    if (self->sd && !results_outgrew_sd(self->table)) {
        return (struct estimate){mean, self->sd->numbers[row]};
    }
    self->lost_spread |= basis == ROW_WAS_CHANGED || (self->sd && basis != ROW_HAS_TRIALS);
    return (struct estimate){mean, running_sd(trials)};
}

/* The same for every cell, so that they line up. */
static int count_decimals(struct widener *self)
{
    double largest = 0;
    for (size_t i = 0; i < self->row_labels.count * self->headings.count; i++) {
        const double mean = estimate_at(self, self->sources[i]).mean;
        largest = isfinite(mean) ? fmax(largest, fabs(mean)) : largest;
    }
    return (int)fmin(fmax(self->layout->digits - 1 - floor(log10(largest > 0 ? largest : 1)), 0),
                     20);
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

static bool add_key_column(struct widener *self, const struct column *key, struct table *wide,
                           struct error *err)
{
    const struct table *table = self->table;
    const bool spread = self->layout->spread, is_method = strcmp(key->name, "method") == 0;
    const bool names_method = column_set_holds(&self->rows, table_find(table, "method"));
    struct column *column =
        table_put_column(wide, key->name, spread ? COLUMN_TEXT : key->type, err);
    bool ok = column != NULL;
    for (size_t row = table->rows; ok && row-- > 0;) {
        const bool ignored = names_method && results_ignores(table, row, key);
        text_clear(&self->scratch);
        if (column->type == COLUMN_NUMBER) {
            column->numbers[self->row_of[row]] = ignored ? NAN : key->numbers[row];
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
        ok = column_set_text(column, self->row_of[row], text_string(&self->scratch), err);
    }
    return ok;
}

static bool add_value_column(struct widener *self, uint32_t heading, int decimals,
                             struct table *wide, struct error *err)
{
    const char *name =
        self->across.count > 0 ? words_at(&self->headings, heading) : self->value->name;
    const bool spread = self->layout->spread;
    struct column *column = table_add_column(wide, name, spread ? COLUMN_TEXT : COLUMN_NUMBER, err);
    bool ok = column != NULL;
    for (size_t row = 0; ok && row < wide->rows; row++) {
        const struct estimate estimate =
            estimate_at(self, self->sources[row * self->headings.count + heading]);
        if (!spread) {
            column->numbers[row] = estimate.mean;
        } else if (!isnan(estimate.mean)) {
            text_clear(&self->other);
            text_printf(&self->other, "%.*f", decimals, estimate.mean);
            if (isfinite(estimate.sd)) {
                text_printf(&self->other, " ± %.*f", decimals, estimate.sd);
            }
            ok = column_set_text(column, row, text_string(&self->other), err);
        }
    }
    return ok;
}

struct table *results_widen(const struct table *table, const struct wide_layout *layout,
                            struct text *warnings, struct error *err)
{
    struct widener self = {.table = table, .layout = layout};
    struct table *wide = table_new();
    bool ok = choose_columns(&self, err) && tally_trials(&self, err) && place_rows(&self, err) &&
              table_resize(wide, self.row_labels.count, err);
    for (size_t i = 0; ok && i < self.rows.count; i++) {
        ok = add_key_column(&self, self.rows.at[i], wide, err);
    }
    const int decimals = ok ? count_decimals(&self) : 0;
    for (uint32_t i = 0; ok && i < self.headings.count; i++) {
        ok = add_value_column(&self, i, decimals, wide, err);
    }
    if (ok && layout->spread && self.lost_spread) {
        text_printf(warnings,
                    "'%s' was changed after its spread was measured, so no ± is written there; "
                    "%schange a table that was swept with raw=yes\n",
                    self.value->name, self.sd ? "assign to the column sd too, or " : "");
    }
    result_trials_free(&self.trials);
    words_free(&self.row_labels);
    words_free(&self.headings);
    memory_free(self.tallies);
    memory_free(self.row_of);
    memory_free(self.heading_of);
    memory_free(self.sources);
    text_free(&self.scratch);
    text_free(&self.other);
    return table_or_null(wide, ok);
}
