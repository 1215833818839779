/* sort: the rows of a table in order. */
#include "numeric/sort.h"

#include "base/memory.h"
#include "lang/command/command.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct option_spec option_by = {
    "by", .type = OPTION_WORDS, .computed = "none",
    .help = "the columns to sort by, where later ones break ties; -NAME puts the largest first"};

/* A word of a column, and its code there. */
struct coded_word {
    const char *word;
    uint32_t code;
};

static int compare_words(const void *first, const void *second)
{
    return strcmp(((const struct coded_word *)first)->word,
                  ((const struct coded_word *)second)->word);
}

/* Finds the place of each word in sorted order, by the word's code. The caller frees the array with
 * memory_free. */
static double *rank_words(const struct words *words, struct error *err)
{
    struct coded_word *order = memory_alloc(words->count, sizeof *order, "the sort", err);
    double *ranks = order ? memory_alloc(words->count, sizeof *ranks, "the sort", err) : NULL;
    if (ranks) {
        for (uint32_t code = 0; code < words->count; code++) {
            order[code] = (struct coded_word){words_at(words, code), code};
        }
        qsort(order, words->count, sizeof *order, compare_words);
        for (size_t i = 0; i < words->count; i++) {
            ranks[order[i].code] = (double)i;
        }
    }
    memory_free(order);
    return ranks;
}

/* Sorts `rows` by the column `name`, or from the largest down if `name` has a minus sign before it.
 * Rows that tie keep their order, and missing cells go last. */
static bool sort_by(const struct table *table, const char *name, struct keyed *rows,
                    struct error *err)
{
    const bool falling = name[0] == '-' && !table_find(table, name);
    const struct column *column = table_need(table, name + falling, err);
    double *ranks = column ? rank_words(&column->words, err) : NULL;
    for (size_t i = 0; ranks && i < table->rows; i++) {
        const size_t row = rows[i].index;
        if (column_is_missing(column, row)) {
            rows[i].key = INFINITY;
            continue;
        }
        const double key =
            column->type == COLUMN_NUMBER ? column->numbers[row] : ranks[column->codes[row]];
        rows[i].key = fmin(falling ? -key : key, DBL_MAX);
    }
    const bool ok = ranks && sort_keyed(rows, table->rows, err);
    memory_free(ranks);
    return ok;
}

static bool sort(struct call *call, struct error *err)
{
    const struct table *table = call->arguments[0].value->table;
    const struct setting *by = settings_find(&call->settings, option_by.name);
    if (!by) {
        return error_set(err, "sort needs the columns to sort by, as in by=error");
    }
    struct keyed *keyed = memory_alloc(table->rows, sizeof *keyed, "the sort", err);
    size_t *rows = keyed ? memory_alloc(table->rows, sizeof *rows, "the sort", err) : NULL;
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < table->rows; i++) {
        keyed[i].index = i;
    }
    /* Ties keep their order, so the column that is sorted by last decides most. */
    for (size_t i = by->count; ok && i-- > 0;) {
        ok = sort_by(table, by->words[i], keyed, err);
    }
    for (size_t i = 0; ok && i < table->rows; i++) {
        rows[i] = keyed[i].index;
    }
    struct table *sorted = ok ? table_select(table, rows, table->rows, err) : NULL;

    memory_free(keyed);
    memory_free(rows);
    return call_yield_table(call, sorted);
}

const struct command command_sort = {
    .name = "sort",
    .group = GROUP_TABLES,
    .usage = "sort [TABLE] by=COLUMN[,COLUMN]...",
    .summary = "put the rows of a table in order",
    .manual =
        "Makes a new table, sorted from the smallest value up. A minus sign before a column sorts "
        "from the largest down. Words are sorted by their character codes, so capitals come "
        "first. Missing cells go last, and rows that tie keep their order.",
    .example = "append t method=\"moment\" eps=1 error=0.08\n"
               "append t method=\"hinge\" eps=1 error=0.14\n"
               "append t method=\"hinge\" eps=4 error=0.05\n"
               "ranked = sort t by=-eps,error",
    .words = {{"TABLE", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_TABLE}},
    .options = OPTION_TABLE(&option_by),
    .result = RESULT_STORED,
    .run = sort,
};
