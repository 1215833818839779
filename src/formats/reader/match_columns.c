/* Matching the columns of a later file, such as a test file, to those of a recipe. */
#include "formats/reader/match_columns.h"

#include "base/memory.h"
#include "data/categories.h"
#include "formats/reader/columns.h"
#include "formats/text/number.h"
#include "formats/text/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char unlabelled_advice[] = "rows without labels cannot measure an error, but load takes them "
                                 "as public=, and 'predict' labels them";

/* In what follows, sources[i] is the file's column for the recipe's column i, or NULL. */

/* Fills in `sources` by the names of the columns. If the label's own name is absent, a spare column
 * with a usual name for a label stands in for it. */
static void match_by_name(const struct recipe *recipe, struct contents *contents, const char *name,
                          const struct column **sources)
{
    const struct table *table = contents->table;
    bool *taken = xcalloc(table->width + 1, sizeof *taken);
    for (size_t i = 0; i < recipe->width; i++) {
        const bool same =
            i < table->width && !strcmp(table->columns[i].name, recipe->columns[i].name);
        const size_t position = same ? i : column_position(table, recipe->columns[i].name);
        sources[i] = position < table->width ? &table->columns[position] : NULL;
        taken[position] = true;
    }
    const char *unused = NULL; /* the file's last column that the recipe lacks */
    for (size_t i = 0; i < table->width; i++) {
        const char *spare = table->columns[i].name;
        if (!taken[i] && !sources[recipe->label_column] && is_label_name(spare, strlen(spare))) {
            sources[recipe->label_column] = &table->columns[i];
        } else if (!taken[i]) {
            unused = spare;
        }
    }
    if (contents->sparse && unused) {
        text_printf(&contents->warnings,
                    "%s: indices beyond the first file's width, such as that of %s, are ignored\n",
                    name, excerpt_of(unused).text);
    }
    free(taken);
}

/* The recipe's first column that the file must supply. It is 1 if column 0 only names the rows and
 * is to be passed over, and 0 otherwise. */
static size_t first_wanted(const struct recipe *recipe, const struct contents *contents)
{
    const bool same = contents->table->width == recipe->width && !contents->row_names;
    return !same && recipe->columns[0].use == USE_ROW_NAME;
}

size_t match_position(const struct recipe *recipe, const struct contents *contents, size_t column)
{
    const size_t first = first_wanted(recipe, contents);
    const size_t wanted = recipe->width - first,
                 offered = contents->table->width - contents->row_names;
    if ((offered != wanted && offered + 1 != wanted) || column < (size_t)contents->row_names) {
        return recipe->width;
    }
    const size_t position = first + column - contents->row_names;
    return position + (offered < wanted && position >= recipe->label_column);
}

/* Fills in `sources` by the order of the columns. Fails if their number does not fit. */
static bool match_by_position(const struct recipe *recipe, const struct contents *contents,
                              const struct column **sources, struct error *err)
{
    const struct table *table = contents->table;
    const size_t wanted = recipe->width - first_wanted(recipe, contents),
                 offered = table->width - contents->row_names;
    if (contents->sparse && offered != wanted) {
        return error_set(
            err, "its indices go up to %zu, where the first file has %zu columns besides the label",
            offered - 1, wanted - 1);
    }
    if (offered != wanted && offered + 1 != wanted) {
        return error_set(err,
                         "it has %zu column%s, where %zu are expected, or %zu without the label",
                         offered, plural(offered), wanted, wanted - 1);
    }
    for (size_t i = 0; i < table->width; i++) {
        const size_t position = match_position(recipe, contents, i);
        if (position < recipe->width) {
            sources[position] = &table->columns[i];
        }
    }
    return true;
}

/* Reads the words of `from` as numbers into `into`. Fails on a word that is not a finite number. */
static bool parse_words(struct column *into, const struct column *from, size_t rows,
                        struct error *err)
{
    for (size_t row = 0; row < rows; row++) {
        const char *word = column_text(from, row);
        if (word && !(number_parse(word, strlen(word), '.', &into->numbers[row]) &&
                      isfinite(into->numbers[row]))) {
            return error_set(err, "column '%s' should hold numbers, but row %zu has '%s'",
                             excerpt_of(into->name).text, row + 1, excerpt_of(word).text);
        }
    }
    return true;
}

/* Adds the recipe's column `wanted` to `table`, with the cells of the file's column `source`, which
 * is NULL if the file lacks it. */
static bool add_column(struct table *table, const struct recipe_column *wanted,
                       const struct column *source, bool sparse, bool labelled, struct error *err)
{
    const bool is_label = wanted->use == USE_LABEL;
    const bool needed = is_label ? labelled : column_gives_features(wanted);
    if (needed && !source && is_label) {
        return error_set(err, "it lacks the label column '%s'; %s", excerpt_of(wanted->name).text,
                         unlabelled_advice);
    }
    if (needed && !source && (!sparse || !is_sparse_name(wanted->name))) {
        return error_set(err, "it lacks the column '%s'", excerpt_of(wanted->name).text);
    }
    bool numbers = sparse;
    if (column_gives_features(wanted)) {
        numbers = wanted->use == USE_NUMBER;
    } else if (source) {
        numbers = source->type == COLUMN_NUMBER;
    }
    struct column *column =
        table_add_column(table, wanted->name, numbers ? COLUMN_NUMBER : COLUMN_TEXT, err);
    if (!column || (is_label && !labelled)) {
        return column != NULL;
    }
    if (!source && sparse) {
        return column_fill_zeros(column, 0, table->rows, err);
    }
    if (!source) {
        return true;
    }
    if (numbers && source->type == COLUMN_TEXT) {
        return parse_words(column, source, table->rows, err);
    }
    return column_copy(column, 0, source, table->rows, err);
}

static bool is_all_missing(const struct column *column, size_t rows)
{
    size_t row = 0;
    while (row < rows && column_is_missing(column, row)) {
        row++;
    }
    return row == rows;
}

/* Whether the fitted categories cover most public rows, and yet none of them occurs here. */
static bool lacks_categories(const struct recipe_column *wanted, const struct column *column,
                             bool tidy)
{
    if (wanted->use != USE_CATEGORY) {
        return false;
    }
    double covered = 0;
    for (size_t i = 0; i < wanted->value_count; i++) {
        covered += wanted->values[i].value ? wanted->values[i].share : 0;
    }
    uint32_t *places = category_places(wanted, &column->words, tidy);
    for (size_t code = 0; code < column->words.count; code++) {
        covered = places[code] < wanted->value_count ? 0 : covered;
    }
    free(places);
    return covered > 0.5;
}

/* Warns of the first column that is empty or has none of its fitted categories. Either is a sign
 * that the columns were matched wrongly, or that the file spells its values differently. */
static void warn_of_strange_columns(const struct recipe *recipe, const struct table *table,
                                    const char *name, struct text *warnings)
{
    enum { FEWEST_ROWS = 10 };
    for (size_t i = 0; table->rows >= FEWEST_ROWS && i < recipe->width; i++) {
        const struct recipe_column *wanted = &recipe->columns[i];
        if (!column_gives_features(wanted)) {
            continue;
        }
        const bool empty = is_all_missing(&table->columns[i], table->rows);
        if (empty || lacks_categories(wanted, &table->columns[i], recipe->rules.tidy)) {
            text_printf(warnings, "%s: column '%s' %s\n", name, excerpt_of(wanted->name).text,
                        empty ? "is missing in every row"
                              : "has none of the values that the model knows");
            return;
        }
    }
}

static bool has_class(const struct label_rule *rule, const char *word)
{
    return rule->classes[0] && (!strcmp(rule->classes[0], word) || !strcmp(rule->classes[1], word));
}

struct table *match_columns(const struct recipe *recipe, struct contents *contents,
                            const char *name, bool labelled, struct error *err)
{
    const struct column **sources = xcalloc(recipe->width, sizeof *sources);
    struct table *table = table_new();
    bool ok = table_resize(table, contents->table->rows, err);
    if (recipe->rules.hash > 0 && !contents->sparse && !table_find(contents->table, "h1")) {
        ok = error_set(err, "it is not a LIBSVM or ARFF file, whose columns hash= could fold");
    } else if (recipe->named && contents->named) {
        match_by_name(recipe, contents, name, sources);
    } else if (ok) {
        ok = match_by_position(recipe, contents, sources, err);
    }
    const struct column *label = sources[recipe->label_column];
    if (ok && label && recipe->rules.tidy && has_class(&recipe->label, "NA")) {
        ok = contents_restore_na(contents, (size_t)(label - contents->table->columns), err);
    }
    for (size_t i = 0; ok && i < recipe->width; i++) {
        ok = add_column(table, &recipe->columns[i], sources[i], contents->sparse, labelled, err) &&
             cancel_poll(err);
    }
    free(sources);
    if (!ok) {
        table_release(table);
        error_prefix(err, "%s: ", name);
        return NULL;
    }
    warn_of_strange_columns(recipe, table, name, &contents->warnings);
    return table;
}
