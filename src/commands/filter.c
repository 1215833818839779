/* filter: the rows of a table where an expression holds. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/formula.h"
#include "lang/value/arithmetic.h"

/* Lets an expression use a table's columns by name. */
struct table_scope {
    struct scope scope;
    const struct table *table;
};

/* Sets `*column` to the column `name` as a list, or to NULL if the table has no such column. Fails
 * only if the list cannot be made. */
static bool find_column(const struct scope *self, const char *name, struct value **column,
                        struct error *err)
{
    const struct table *table = ((const struct table_scope *)self)->table;
    const struct column *found = table_find(table, name);
    if (!found) {
        *column = NULL;
        return true;
    }
    *column = value_column(table, found, err);
    return *column != NULL;
}

/* Writes the hint that follows an error about an unknown name. */
static void describe_columns(const struct table *table, struct text *out)
{
    enum { MOST_LISTED = 20 };
    text_add(out, "the table has");
    for (size_t i = 0; i < size_min(table->width, MOST_LISTED); i++) {
        text_printf(out, "%s %.30s", i > 0 ? "," : "", table->columns[i].name);
    }
    text_add(out, table->width > MOST_LISTED ? ", …" : "");
    text_add(out, ", and text goes in single quotes");
}

/* Makes a table of the rows whose entry in `conditions` is true. */
static struct table *select_true(const struct table *table, const struct value *conditions,
                                 struct error *err)
{
    size_t *rows = memory_alloc(table->rows, sizeof *rows, "the rows to keep", err);
    if (!rows) {
        return NULL;
    }
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        if (number_is_true(conditions->numbers[row])) {
            rows[count++] = row;
        }
    }
    struct table *kept = table_select(table, rows, count, err);
    memory_free(rows);
    return kept;
}

static bool filter(struct call *call, struct error *err)
{
    const struct table *table = call->arguments[0].value->table;
    struct text hint = {0};
    describe_columns(table, &hint);
    const struct table_scope columns = {
        {.find = find_column, .rows = table->rows, .hint = text_string(&hint)}, table};
    struct value *conditions =
        formula_evaluate(call->session, call->arguments[1].text, &columns.scope, err);
    struct table *kept = conditions ? select_true(table, conditions, err) : NULL;

    value_release(conditions);
    text_free(&hint);
    return call_yield_table(call, kept);
}

const struct command command_filter = {
    .name = "filter",
    .group = GROUP_TABLES,
    .usage = "filter [TABLE] \"EXPRESSION\"",
    .summary = "keep the rows of a table where an expression holds",
    .manual =
        "Makes a new table of the rows for which the expression is true. In the expression, a "
        "name means the column if there is one; write {name} for a variable of the same name. "
        "Text goes in single quotes. A column whose name is not a plain word is written "
        "t['hours-per-week']. A missing number is neither less than, equal to nor greater than "
        "any other.",
    .example = "append t method=\"moment\" eps=1 error=0.08\n"
               "append t method=\"hinge\" eps=1 error=0.14\n"
               "append t method=\"hinge\" eps=4 error=0.05\n"
               "good = filter t \"method == 'hinge' and error < 0.1\"",
    .words = {{"TABLE", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_TABLE},
              {"EXPRESSION", WORD_TEXT, .need = NEED_GIVEN}},
    .result = RESULT_STORED,
    .run = filter,
};
