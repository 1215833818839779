/* stack: the rows of several tables, one under another. */
#include "lang/command/command.h"
#include "results/trials.h"

#include <string.h>

static const struct option_spec option_by = {
    "by", .type = OPTION_TEXT, .computed = "none",
    .help = "a new column, to hold the name of the table that each row came from"};

static bool is_empty(const struct table *table, const struct column *column)
{
    for (size_t row = 0; row < table->rows; row++) {
        if (!column_is_missing(column, row)) {
            return false;
        }
    }
    return true;
}

/* Moves the column at position `from` to position `to`, shifting those between, and returns it. */
static struct column *move_column(struct table *table, size_t from, size_t to)
{
    const struct column moved = table->columns[from];
    if (from < to) {
        memmove(&table->columns[from], &table->columns[from + 1], (to - from) * sizeof moved);
    } else {
        memmove(&table->columns[to + 1], &table->columns[to], (from - to) * sizeof moved);
    }
    table->columns[to] = moved;
    return &table->columns[to];
}

/* Gives `stack` the columns of `part`, whose name is `name`. A new column goes after the column
 * that it follows in `part`, so that keys stay left of results. A column with nothing in it takes
 * either type; other columns of one name must agree in type. */
static bool add_columns(struct table *stack, const struct table *part, const char *name,
                        struct error *err)
{
    size_t place = 0;
    for (size_t i = 0; i < part->width; i++) {
        const struct column *column = &part->columns[i];
        const struct column *there = table_find(stack, column->name);
        if (!there) {
            if (!table_add_column(stack, column->name, column->type, err)) {
                return false;
            }
            there = move_column(stack, stack->width - 1, place);
        } else if (there->type != column->type && !is_empty(part, column)) {
            if (!is_empty(stack, there)) {
                return error_set(
                    err, "the column '%s' holds %s in '%s', but not in the tables before it",
                    column->name, column->type == COLUMN_TEXT ? "words" : "numbers", name);
            }
            if (!table_put_column(stack, column->name, column->type, err)) {
                return false;
            }
        }
        place = (size_t)(there - stack->columns) + 1;
    }
    return true;
}

/* Gives the column `into` of `stack` the role that it has in a part, as `from`. An earlier part's
 * role stands, except that a key of any part is a key of the stack. The stack has one result. */
static void join_role(const struct table *stack, struct column *into, const struct column *from)
{
    if (into->role != ROLE_NONE && from->role != ROLE_KEY) {
        return;
    }
    if (from->role == ROLE_RESULT && results_column(stack, ROLE_RESULT)) {
        column_set_role(into, ROLE_MEASURE, NULL);
    } else {
        column_set_role(into, from->role, from->measure);
    }
}

/* Copies the `count` cells of `from` to `into`, from its row `first` on. Where the types differ,
 * `from` is empty, and there is nothing to copy. */
static bool copy_cells(struct column *into, size_t first, const struct column *from, size_t count,
                       struct error *err)
{
    for (size_t row = 0; into->type == from->type && row < count; row++) {
        if (from->type == COLUMN_NUMBER) {
            column_set_number(into, first + row, from->numbers[row]);
        } else if (!column_set_text(into, first + row, column_text(from, row), err)) {
            return false;
        }
    }
    return cancel_poll(err);
}

/* Writes `name` in the key column `by`, from row `first` on. The first call adds that column, at
 * the left. */
static bool name_source(struct table *stack, const char *by, size_t first, const char *name,
                        struct error *err)
{
    struct column *source = table_find(stack, by);
    if (!source) {
        if (!table_add_column(stack, by, COLUMN_TEXT, err)) {
            return false;
        }
        source = move_column(stack, stack->width - 1, 0);
        column_set_role(source, ROLE_KEY, NULL);
    }
    for (size_t row = first; row < stack->rows; row++) {
        if (!column_set_text(source, row, name, err)) {
            return false;
        }
    }
    return true;
}

/* Puts the rows of `part`, whose name is `name`, under those of `stack`. `by` may be NULL. */
static bool add_part(struct table *stack, const struct table *part, const char *name,
                     const char *by, struct error *err)
{
    const size_t first = stack->rows;
    if (by && table_find(part, by)) {
        return error_blame(err, "by", "'%s' has a column '%s' already", name, by);
    }
    if (!add_columns(stack, part, name, err) || !table_resize(stack, first + part->rows, err)) {
        return false;
    }
    for (size_t i = 0; i < part->width; i++) {
        const struct column *from = &part->columns[i];
        struct column *into = table_find(stack, from->name);
        into->truths = into->truths || (first == 0 && from->truths);
        if (!copy_cells(into, first, from, part->rows, err)) {
            return false;
        }
        join_role(stack, into, from);
        into->assigned = into->assigned || from->assigned;
    }
    if (!by) {
        return true;
    }
    return name_source(stack, by, first, name, err);
}

/* Stacks the call's tables or, with `of_trials`, the trials that they have kept. */
static struct table *stack_parts(const struct call *call, bool of_trials, struct error *err)
{
    struct table *stack = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        struct table *whole = call->arguments[i].value->table;
        if (of_trials && !whole->trials) {
            continue;
        }
        struct table *part = of_trials ? result_trials_kept(whole, err) : table_retain(whole);
        ok = part && add_part(stack, part, call->arguments[i].text,
                              settings_word(&call->settings, &option_by), err);
        table_release(part);
    }
    return table_or_null(stack, ok);
}

/* Moves the column of the trials' numbers to the right of every key that stands before the result.
 * A file records no roles, so only that order lets `read` find the keys again. */
static void put_trial_after_keys(struct table *stack)
{
    const struct column *trial = results_column(stack, ROLE_TRIAL);
    if (!trial) {
        return;
    }
    const size_t from = (size_t)(trial - stack->columns);
    size_t to = from;
    for (size_t i = from; i < stack->width && stack->columns[i].role != ROLE_RESULT; i++) {
        if (stack->columns[i].role == ROLE_KEY) {
            to = i;
        }
    }
    move_column(stack, from, to);
}

/* Gives the stack the first table's axes, and the curves and notes of all the tables. It gets no
 * title, since no part's title holds for the whole. */
static void join_hints(const struct call *call, struct table_hints *hints)
{
    const struct table_hints *first = &call->arguments[0].value->table->hints;
    const char *source = settings_word(&call->settings, &option_by);
    struct text by = {0}, note = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        const struct table_hints *part = &call->arguments[i].value->table->hints;
        text_printf(&by, "%s,%s,", part->by ? part->by : "", part->x ? part->x : "");
        if (part->note && !strstr(text_string(&note), part->note)) {
            text_printf(&note, "%s%s", note.length > 0 ? "\n" : "", part->note);
        }
    }
    text_add(&by, source ? source : "");
    table_hint(&hints->by, first->x || source ? text_string(&by) : NULL);
    table_hint(&hints->note, note.length > 0 ? text_string(&note) : NULL);
    table_hint(&hints->x, first->x);
    table_hint(&hints->y, first->y);
    table_hint(&hints->xlabel, first->xlabel);
    table_hint(&hints->ylabel, first->ylabel);
    text_free(&by);
    text_free(&note);
}

static bool stack(struct call *call, struct error *err)
{
    struct table *table = stack_parts(call, false, err);
    struct table *trials = table ? stack_parts(call, true, err) : NULL;
    if (!trials) {
        table_release(table);
        return false;
    }
    table->trials = table_or_null(trials, trials->rows > 0);
    put_trial_after_keys(table);
    results_infer_roles(table);
    join_hints(call, &table->hints);
    call_yield(call, value_table(table));
    return true;
}

const struct command command_stack = {
    .name = "stack",
    .group = GROUP_TABLES,
    .usage = "stack TABLE... [by=COLUMN]",
    .summary = "put the rows of several tables into one",
    .manual = "Gives a new table with the rows of each in turn. Columns are matched by name, and a "
              "cell is missing where its table lacks the column. With by=, a new first column "
              "names the table that each row came from.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "few = sweep moment m=50 trials=4\n"
               "many = sweep moment,hinge m=500 trials=4\n"
               "both = stack few many",
    .words = {{"TABLE", WORD_OBJECT, NEED_GIVEN, .repeats = true, .kinds = VALUE_TABLE}},
    .options = OPTION_TABLE(&option_by),
    .result = RESULT_STORED,
    .run = stack,
};
