/* append: add a row to a table. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "results/roles.h"

#include <stdlib.h>

static bool read_cell(const struct pair *pair, struct cell *cell, struct error *err)
{
    const struct value *value = pair->value;
    if (!(value->kind & VALUE_LIST) || value->count != 1) {
        return error_set(err, "a cell holds one number or string, but %s is %s", pair->key,
                         value_noun(value).text);
    }
    if (value->kind == VALUE_TEXTS) {
        *cell = (struct cell){pair->key, .text = value->texts[0]};
    } else {
        *cell = (struct cell){pair->key, .number = value->numbers[0]};
    }
    return true;
}

/* Adds a row to the table in the variable `name`, and makes that table if the variable is not
 * set. */
static bool append_row(const struct call *call, const char *name, const struct cell *cells,
                       struct error *err)
{
    struct session *session = call->session;
    const size_t count = call->pair_count;
    const struct value *held = session_get(session, name);
    if (held && held->kind != VALUE_TABLE) {
        return error_set(err, "%s is %s, not a table", name, value_noun(held).text);
    }
    struct table *table = value_table_to_extend(held, err);
    const size_t width = table ? table->width : 0;
    if (!table || !table_append(table, cells, count, err)) {
        table_release(table);
        return false;
    }
    for (size_t i = 0; table->width > width && i < count; i++) {
        struct column *column = table_find(table, cells[i].column);
        if (column >= table->columns + width) {
            column->truths = call->pairs[i].value->role == ROLE_TRUTHS;
        }
    }
    if (!held || table != held->table || table->width > width) {
        results_infer_roles(table);
    }
    session_set(session, name, value_table(table));
    return true;
}

static bool append(struct call *call, struct error *err)
{
    const char *name = call->arguments[0].text;
    if (call->pair_count == 0) {
        return error_set(err, "append needs the cells of the row, as in 'append %s eps=1'", name);
    }
    struct cell *cells = xcalloc(call->pair_count, sizeof *cells);
    bool read = true;
    for (size_t i = 0; read && i < call->pair_count; i++) {
        read = read_cell(&call->pairs[i], &cells[i], err);
    }
    const bool added = read && append_row(call, name, cells, err);
    free(cells);
    return added;
}

const struct command command_append = {
    .name = "append",
    .group = GROUP_TABLES,
    .usage = "append NAME COLUMN=VALUE...",
    .summary = "add a row to a table, making the table if need be",
    .manual =
        "Adds one row to the table NAME. Each value is an expression, so text goes in quotes. A "
        "column that the table lacks is added, and a cell that you do not give is missing. To add "
        "a whole column at once, write 'NAME.COLUMN = EXPRESSION'.",
    .example = "for e in 0.5, 1, 2\n"
               "    append odds eps=e truthful=(exp(e) / (1 + exp(e)))\n"
               "end\n"
               "print odds",
    .words = {{"NAME", WORD_NAME, .need = NEED_GIVEN}},
    .further = FURTHER_FREE,
    .run = append,
};
