/* stack: the rows of several tables, one under another. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "results/trials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct option_spec option_by = {
    "by", .type = OPTION_TEXT, .computed = "none",
    .help = "a new column, to hold the name of the table that each row came from"};

static bool is_empty(const struct table *table, const struct column *column)
{
    for (size_t row = 0; row < table->rows; row++) {
        if (column->type == COLUMN_TEXT ? column->codes[row] != WORD_MISSING
                                        : !isnan(column->numbers[row])) {
            return false;
        }
    }
    return true;
}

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

/* A new column goes after the one that it follows in its own table, so keys stay left of results.
 * A column with nothing in it takes either type. */
static bool add_columns(struct table *stack, const struct table *part, const char *name,
                        struct error *err)
{
    size_t place = 0;
    for (const struct column *column = part->columns; column < part->columns + part->width;
         column++) {
        const struct column *there = table_find(stack, column->name);
        if (there && there->type != column->type && !is_empty(part, column)) {
            if (!is_empty(stack, there)) {
                return error_set(
                    err, "the column '%s' holds %s in '%s', but not in the tables before it",
                    column->name, column->type == COLUMN_TEXT ? "words" : "numbers", name);
            }
            there = table_put_column(stack, column->name, column->type, err);
        } else if (!there && table_add_column(stack, column->name, column->type, err)) {
            there = move_column(stack, stack->width - 1, place);
        }
        if (!there) {
            return false;
        }
        place = (size_t)(there - stack->columns) + 1;
    }
    return true;
}

static bool add_part(struct table *stack, const struct table *part, const char *name,
                     const char *by, struct error *err)
{
    const size_t first = stack->rows;
    if (by && table_find(part, by)) {
        return error_blame(err, "by", "'%s' has a column '%s' already", name, by);
    }
    bool ok = add_columns(stack, part, name, err) && table_resize(stack, first + part->rows, err);
    for (const struct column *from = part->columns; ok && from < part->columns + part->width;
         from++) {
        struct column *into = table_find(stack, from->name);
        for (size_t row = 0; ok && into->type == from->type && row < part->rows; row++) {
            if (from->type == COLUMN_NUMBER) {
                into->numbers[first + row] = from->numbers[row];
            } else {
                ok = column_set_text(into, first + row, column_text(from, row), err);
            }
        }
        into->assigned = into->assigned || from->assigned;
        ok = ok && cancel_poll(err);
    }
    struct column *source = ok && by ? table_find(stack, by) : NULL;
    if (ok && by && !source) {
        struct table *lead = table_new(); /* which puts the column at the left */
        ok = table_add_column(lead, by, COLUMN_TEXT, err) && add_columns(stack, lead, name, err);
        source = table_find(stack, by);
        table_release(lead);
    }
    for (size_t row = first; ok && source && row < stack->rows; row++) {
        ok = column_set_text(source, row, name, err);
    }
    return ok;
}

/* Stacks the tables themselves, or the trials behind those that have them. */
static struct table *stack_parts(const struct call *call, bool of_trials, struct error *err)
{
    struct table *stack = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        struct table *whole = call->arguments[i].value->table;
        if (of_trials && !whole->hints.trials) {
            continue;
        }
        struct table *part = of_trials ? result_trials_kept(whole, err) : table_retain(whole);
        ok = part && add_part(stack, part, call->arguments[i].text,
                              settings_word(&call->settings, &option_by), err);
        table_release(part);
    }
    return table_or_null(stack, ok);
}

/* Among means, `trial` must follow the keys of them all. An sd that one part outgrew stays so. */
static void reconcile(const struct call *call, struct table *stack)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        const struct table *part = call->arguments[i].value->table;
        const struct column *trial = table_find(stack, "trial"),
                            *error = table_find(stack, "error");
        if (trial && error && trial < error && !table_find(part, "trial")) {
            move_column(stack, (size_t)(trial - stack->columns),
                        (size_t)(error - stack->columns) - 1);
        }
        if (results_outgrew_sd(part)) {
            table_find(stack, "sd")->assigned = false;
        }
    }
}

/* The first table's axes, and the curves and caveats of all. No one title holds for the whole. */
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
    table->hints.trials = table_or_null(trials, trials->rows > 0);
    reconcile(call, table);
    join_hints(call, &table->hints);
    call_yield(call, value_table(table));
    return true;
}

const struct command command_stack = {
    .name = "stack",
    .group = GROUP_DATA,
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
