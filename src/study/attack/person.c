/* Undoing a recipe: from features back to numbers and words. */
#include "study/attack/person.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "results/results.h"

#include <math.h>

static const char MISSING[] = "?", RARE[] = "(a rare value)";

/* Writes `value` rounded to about a hundred-thousandth of the column's `spread`, so that an age of
 * 38.9999999 reads as 39. */
static struct numeral rounded(double value, double spread)
{
    const double unit = pow(10, floor(log10(spread)) - 5);
    return format_number(round(value / unit) * unit + 0.0, 10);
}

/* Returns the category of `column` whose indicator is largest among the features `x`. A feature is
 * its indicator minus the category's share of the rows, so the share is added back. The rare
 * categories have no feature, and together get what the others leave of 1. */
static const char *likeliest_value(const struct recipe_column *column, const double *x)
{
    size_t best = 0;
    double left = 1;
    for (size_t j = 0; j < column->value_count; j++) {
        left -= x[j] + column->values[j].share;
        if (x[j] + column->values[j].share > x[best] + column->values[best].share) {
            best = j;
        }
    }
    if (left > x[best] + column->values[best].share) {
        return RARE;
    }
    return column->values[best].value ? column->values[best].value : MISSING;
}

/* Appends the line for the file's column `name`: the `recovered` text, and the truth from `row` of
 * `raw`. */
static bool add_column(struct table *table, const char *name, const char *recovered,
                       const struct column *raw, size_t row, struct error *err)
{
    struct numeral number;
    const char *truth = NULL;
    if (raw->type == COLUMN_TEXT) {
        truth = column_text(raw, row);
    } else if (!isnan(raw->numbers[row])) {
        number = format_number(raw->numbers[row], 10);
        truth = number.text;
    }
    const struct cell cells[] = {
        {"column", .text = name},
        {"recovered", .text = recovered},
        {"truth", .text = truth ? truth : MISSING},
    };
    return table_append(table, cells, COUNT_OF(cells), err);
}

struct table *person_table(const struct dataset *data, size_t target, const double *x, double y,
                           struct error *err)
{
    const struct recipe *recipe = data->recipe;
    const struct table *file = origin_file(data->origin, PART_PRIVATE)->table;
    const size_t row = data->private_rows[target];
    struct table *table = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < recipe->width && table->rows < PERSON_MOST_COLUMNS; i++) {
        const struct recipe_column *column = &recipe->columns[i];
        if (column->use == USE_NUMBER) {
            const struct numeral value = rounded(column->mean + column->sd * *x++, column->sd);
            ok = add_column(table, column->name, value.text, &file->columns[i], row, err);
        } else if (column->use == USE_CATEGORY) {
            ok = add_column(table, column->name, likeliest_value(column, x), &file->columns[i], row,
                            err);
            x += column->value_count;
        }
    }
    const struct label_rule *label = &recipe->label;
    const bool real = label->kind == LABEL_RANGE;
    const double half = real ? (label->high - label->low) / 2 : 1;
    const struct numeral value = rounded(label->low + half * (y + 1), half);
    if (ok) {
        ok = add_column(table, recipe->columns[recipe->label_column].name,
                        real ? value.text : label->classes[y > 0],
                        &file->columns[recipe->label_column], row, err);
    }
    return table_or_null(table, ok);
}
