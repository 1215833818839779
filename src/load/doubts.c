/* Looking for what misleads a learner in a file that reads well. */
#include "load/doubts.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "data/categories.h"
#include "formats/text/number.h"
#include "formats/text/record.h"
#include "load/bookkeeping.h"
#include "load/codes.h"
#include "load/distinct.h"
#include "load/labels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A kind of warning names at most MOST_COLUMNS columns. A column of text is doubted only if it has
 * MANY_VALUES values or more. */
enum { MOST_COLUMNS = 3, MANY_VALUES = 20 };

/* Whether two spellings give one category. */
static bool are_one_category(const char *one, const char *other)
{
    struct text keys[2] = {0};
    category_key(one, &keys[0]);
    category_key(other, &keys[1]);
    const bool same = strcmp(text_string(&keys[0]), text_string(&keys[1])) == 0;
    text_free(&keys[0]);
    text_free(&keys[1]);
    return same;
}

/* Warns if `column` has two categories that seem to be one value, such as `New York` and `NewYork`.
 * `tidy` is the rule by which the categories are made. */
static bool warn_of_spellings(const struct column *column, size_t rows, bool tidy, const char *name,
                              struct text *warnings, struct error *err)
{
    struct distinct distinct;
    const bool ok = distinct_count(&distinct, column, rows, DISTINCT_MOST, err);
    for (size_t i = 0; ok && !distinct.more && i < distinct.count; i++) {
        const struct distinct_value *value = &distinct.values[i];
        if (tidy && value->variant && category_is_letter(value->spelling) &&
            category_is_letter(value->variant)) {
            text_printf(warnings,
                        "%s: column '%s' has both '%s' and '%s'; in a column of single letters, "
                        "they are different values "
                        "if the public rows have both; spell them alike if they are one value, or "
                        "else give tidy=no\n",
                        name, excerpt_of(column->name).text, value->spelling, value->variant);
            break;
        }
        if (value->variant && strlen(value->spelling) > 1 &&
            !(tidy && are_one_category(value->spelling, value->variant))) {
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

/* Warns of columns that number the rows, are overflow or have quoted numbers. Each
 * kind of warning is given for its first few columns only. */
static void warn_of_columns(const struct recipe *outline, const struct contents *contents,
                            const char *name, struct text *warnings)
{
    const struct table *table = contents->table;
    size_t counters = 0, overflows = 0, quoted = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (!column_gives_features(&outline->columns[i])) {
            continue;
        }
        if (counters < MOST_COLUMNS && !contents_note(contents, i)->vouched &&
            column_may_count_rows(column, table->rows)) {
            counters++;
            text_printf(warnings,
                        "%s: column '%s' seems to number the rows, and as a feature it can give "
                        "the label away; drop=%s leaves it out, and numbers=%s says that it is a "
                        "measurement\n",
                        name, excerpt_of(column->name).text, option_word(table, i).text,
                        option_word(table, i).text);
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
}

/* Warns of the first few columns that are scaled as numbers, though they look like codes. */
static void warn_of_codes(const struct recipe *outline, const struct contents *contents,
                          const char *name, struct text *warnings)
{
    const struct table *table = contents->table;
    const bool guessing = contents->rules.tidy && !contents->sparse && !outline->as_is;
    for (size_t i = 0, count = 0; i < table->width && count < MOST_COLUMNS; i++) {
        const struct column *column = &table->columns[i];
        const struct column_note *note = contents_note(contents, i);
        if (outline->columns[i].use != USE_NUMBER || note->vouched) {
            continue;
        }
        if (note->coded_line > 0) {
            count++;
            text_printf(warnings,
                        "%s:%zu: '%s' looks like a code, but column '%s' is scaled as numbers; "
                        "text=%s reads it as categories\n",
                        name, note->coded_line, note->coded.text, excerpt_of(column->name).text,
                        option_word(table, i).text);
        } else if (guessing && !*note->unit.key && column_looks_coded(column, table->rows)) {
            count++;
            text_printf(warnings,
                        "%s: column '%s' is scaled as numbers, but its values look like codes; "
                        "text=%s reads it as categories\n",
                        name, excerpt_of(column->name).text, option_word(table, i).text);
        }
    }
}

void doubts_about_far_values(const struct recipe *outline, const struct contents *contents,
                             const char *lead, bool advise, struct text *out)
{
    const struct table *table = contents->table;
    if (far_values_are_real(&contents->rules) || contents->sparse) {
        return;
    }
    for (size_t i = 0, count = 0; i < table->width && count < MOST_COLUMNS; i++) {
        struct far_value far;
        if (outline->columns[i].use == USE_NUMBER && !contents_note(contents, i)->vouched &&
            far_value_find(&table->columns[i], table->rows, false, &far)) {
            count++;
            text_printf(out, "%s: ", lead);
            far_value_describe(&far, contents, i, advise, out);
            if (advise) {
                text_printf(out, "; if it is real, numbers=%s says so", option_word(table, i).text);
            }
            text_add_char(out, '\n');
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
    warn_of_codes(origin->outline, contents, name, warnings);
    bool ok = true;
    for (size_t i = 0; ok && i < table->width; i++) {
        if (origin->outline->columns[i].use == USE_CATEGORY) {
            ok = warn_of_spellings(&table->columns[i], table->rows, contents->rules.tidy, name,
                                   warnings, err);
        }
    }
    return ok;
}

/* The share of the filled cells that have one of the fitted values. */
static double share_covered(const struct recipe_column *fitted, const struct column *column,
                            size_t rows, bool tidy)
{
    uint32_t *places = category_places(fitted, &column->words, tidy);
    size_t filled = 0, covered = 0;
    for (size_t row = 0; row < rows; row++) {
        if (column->codes[row] != WORD_MISSING) {
            filled++;
            covered += places[column->codes[row]] != WORD_MISSING;
        }
    }
    free(places);
    return (double)covered / (double)filled;
}

void doubts_about_features(const struct dataset *data, const char *name, struct text *warnings)
{
    const struct table *table = data->origin->files[PART_PRIVATE].table;
    for (size_t i = 0, count = 0; i < table->width && count < MOST_COLUMNS; i++) {
        const struct recipe_column *fitted = &data->recipe->columns[i];
        const struct column *column = &table->columns[i];
        if (fitted->use == USE_CONSTANT && fitted->merged) {
            count++;
            text_printf(
                warnings,
                "%s: the values of column '%s' differ only in letter case, so they count as "
                "one and give no feature; tidy=no tells them apart\n",
                name, excerpt_of(column->name).text);
        }
        if (fitted->use != USE_CATEGORY || !fitted->values->value ||
            column->words.count < MANY_VALUES) {
            continue;
        }
        const bool dates = column_holds_dates(column, table->rows);
        if (dates || share_covered(fitted, column, table->rows, data->recipe->rules.tidy) < 0.5) {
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
