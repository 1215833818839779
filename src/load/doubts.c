/* Looking for what misleads a learner in a file that reads well. */
#include "load/doubts.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "data/recipe.h"
#include "formats/text/number.h"
#include "formats/text/record.h"
#include "load/distinct.h"
#include "load/labels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A column of fewer than LEAST_ROWS numbers may well rise, or never repeat, by chance. Only the
 * first ROWS_SORTED cells are examined. */
enum { LEAST_ROWS = 30, ROWS_SORTED = 2000 };

/* A kind of warning names at most MOST_COLUMNS columns. A column of text is doubted only if it has
 * MANY_VALUES values or more. */
enum { MOST_COLUMNS = 3, MANY_VALUES = 20 };

/* Whether `name` is like id, Id, user_id, PassengerId or index. A word such as paid is not. */
static bool is_named_as_id(const char *name)
{
    const size_t length = strlen(name);
    const char *tail = name + length - size_min(length, 2);
    return ascii_same(name, "index") || ascii_same(name, "idx") ||
           (ascii_same(tail, "id") &&
            (tail == name || strchr("_-. ", tail[-1]) || (*tail == 'I' && tail[-1] >= 'a')));
}

static int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

bool column_counts_rows(const struct column *column, size_t rows)
{
    if (column->type != COLUMN_NUMBER || rows < LEAST_ROWS) {
        return false;
    }
    /* Most columns are ruled out by their first few cells, before any sorting. */
    const double *numbers = column->numbers;
    const size_t sorted = size_min(rows, ROWS_SORTED);
    for (size_t i = 0; i < sorted; i++) {
        if (numbers[i] != floor(numbers[i]) || (i > 0 && numbers[i] == numbers[i - 1])) {
            return false;
        }
    }
    double first[ROWS_SORTED];
    memcpy(first, numbers, sorted * sizeof *first);
    qsort(first, sorted, sizeof *first, compare_numbers);
    bool rising = true, distinct = true;
    for (size_t i = 1; i < sorted; i++) {
        rising = rising && numbers[i] > numbers[i - 1];
        distinct = distinct && first[i] > first[i - 1];
    }
    return rising || (distinct && (first[sorted - 1] - first[0] < 2 * (double)rows ||
                                   is_named_as_id(column->name)));
}

/* Warns if `column` spells one value in two ways. Categories are taken as they are spelled, so Rome
 * and rome are two categories, which is seldom meant. */
static bool warn_of_spellings(const struct column *column, size_t rows, const char *name,
                              struct text *warnings, struct error *err)
{
    struct distinct distinct;
    const bool ok = distinct_count(&distinct, column, rows, DISTINCT_MOST, err);
    for (size_t i = 0; ok && !distinct.more && i < distinct.count; i++) {
        const struct distinct_value *value = &distinct.values[i];
        if (value->variant && strlen(value->spelling) > 1) {
            text_printf(warnings,
                        "%s: column '%s' has both '%s' and '%s', which count as "
                        "different values\n",
                        name, excerpt_of(column->name).text, excerpt_of(value->spelling).text,
                        excerpt_of(value->variant).text);
            break;
        }
    }
    distinct_free(&distinct);
    return ok;
}

/* A column as an option must name it: by its number if its name would need quotes. */
static struct numeral option_word(const struct table *table, size_t position)
{
    const char *name = table->columns[position].name;
    struct numeral word = excerpt_of(name);
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (word.text[strspn(word.text, plain)] != '\0' || *name <= '9') {
        snprintf(word.text, sizeof word.text, "%zu", position + 1);
    }
    return word;
}

static bool is_quoted_number(const struct column *column)
{
    const char *word = column->words.count > 2 ? words_at(&column->words, 0) : "";
    const size_t length = strlen(word);
    double number;
    return length > 2 && *word == '\'' && word[length - 1] == '\'' &&
           number_parse(word + 1, length - 2, '.', &number);
}

/* Warns of columns that number the rows, are overflow, have quoted numbers or look like codes. Each
 * kind of warning is given for its first few columns only. */
static void warn_of_columns(const struct recipe *outline, const struct contents *contents,
                            const char *name, struct text *warnings)
{
    const struct table *table = contents->table;
    size_t counters = 0, overflows = 0, quoted = 0, codes = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (!column_gives_features(&outline->columns[i])) {
            continue;
        }
        if (counters < MOST_COLUMNS && column_counts_rows(column, table->rows)) {
            counters++;
            text_printf(warnings,
                        "%s: column '%s' seems to number the rows, and as a feature it can give "
                        "the label away; drop=%s leaves it out\n",
                        name, excerpt_of(column->name).text, option_word(table, i).text);
        } else if (overflows == 0 && column_is_overflow(contents, i)) {
            overflows++;
            text_printf(warnings,
                        "%s: from column %zu on, the columns are unnamed and nearly empty, as if a "
                        "few rows had overflowed; drop= leaves them out\n",
                        name, i + 1);
        } else if (quoted == 0 && is_quoted_number(column)) {
            quoted++;
            text_printf(warnings,
                        "%s: column '%s' is text, because its numbers are in single quotes; "
                        "quote=single reads them\n",
                        name, excerpt_of(column->name).text);
        }
    }
    for (size_t i = 0; i < contents->code_count; i++) {
        const struct coded_column *coded = &contents->codes[i];
        if (outline->columns[coded->column].use == USE_NUMBER && codes < MOST_COLUMNS) {
            codes++;
            text_printf(warnings,
                        "%s:%zu: '%s' looks like a code, but column '%s' is scaled as numbers; "
                        "text=%s reads it as categories\n",
                        name, coded->line, coded->cell.text,
                        excerpt_of(table->columns[coded->column].name).text,
                        option_word(table, coded->column).text);
        }
    }
}

bool doubts_about_file(const struct origin *origin, const struct contents *contents,
                       const char *name, struct text *warnings, struct error *err)
{
    const struct table *table = contents->table;
    const size_t last = table->rows - 1;
    const char *corner =
        table->columns->type == COLUMN_TEXT ? column_text(table->columns, last) : NULL;
    if (corner && ascii_same_n(corner, "total", strlen("total")) &&
        !isnan(origin->files[PART_PRIVATE].y[last])) {
        text_printf(warnings,
                    "%s: the last row starts with '%s'; if it is a row of totals, "
                    "remove it\n",
                    name, excerpt_of(corner).text);
    }
    warn_of_columns(origin->outline, contents, name, warnings);
    bool ok = true;
    for (size_t i = 0; ok && i < table->width; i++) {
        if (origin->outline->columns[i].use == USE_CATEGORY) {
            ok = warn_of_spellings(&table->columns[i], table->rows, name, warnings, err);
        }
    }
    return ok;
}

/* Whether `text` starts like 2021-03-24, 24.3.21 or 3/24/2021. */
static bool is_date(const char *text)
{
    const char *mark = text + strspn(text, "0123456789");
    const size_t middle = mark > text && *mark ? strspn(mark + 1, "0123456789") : 0;
    return middle >= 1 && middle <= 2 && strchr("-/.", *mark) && mark[middle + 1] == *mark &&
           strspn(mark + middle + 2, "0123456789") >= 2;
}

/* The share of the filled cells that have one of the fitted values. */
static double share_covered(const struct recipe_column *fitted, const struct column *column,
                            size_t rows)
{
    bool *chosen = xcalloc(column->words.count + 1, sizeof *chosen);
    for (size_t i = 0; i < fitted->value_count; i++) {
        const char *value = fitted->values[i].value;
        const uint32_t code =
            value ? words_find(&column->words, value, strlen(value)) : WORD_MISSING;
        chosen[size_min(code, column->words.count)] = code != WORD_MISSING;
    }
    size_t filled = 0, covered = 0;
    for (size_t row = 0; row < rows; row++) {
        filled += column->codes[row] != WORD_MISSING;
        covered += chosen[size_min(column->codes[row], column->words.count)];
    }
    free(chosen);
    return (double)covered / (double)filled;
}

void doubts_about_features(const struct dataset *data, const char *name, struct text *warnings)
{
    const struct table *table = data->origin->files[PART_PRIVATE].table;
    for (size_t i = 0, count = 0; i < table->width && count < MOST_COLUMNS; i++) {
        const struct recipe_column *fitted = &data->recipe->columns[i];
        const struct column *column = &table->columns[i];
        if (fitted->use != USE_CATEGORY || !fitted->values->value ||
            column->words.count < MANY_VALUES) {
            continue;
        }
        const bool dates = is_date(fitted->values->value);
        if (dates || share_covered(fitted, column, table->rows) < 0.5) {
            const size_t chosen =
                fitted->value_count - !fitted->values[fitted->value_count - 1].value;
            count++;
            text_printf(warnings,
                        "%s: column '%s' has %s %s, and the %zu that happen%s to repeat in the "
                        "public rows become%s features; drop=%s leaves it out\n",
                        name, excerpt_of(column->name).text, format_count(column->words.count).text,
                        dates ? "dates" : "values", chosen, chosen == 1 ? "s" : "",
                        chosen == 1 ? "s one of the" : "", option_word(table, i).text);
        }
    }
}
