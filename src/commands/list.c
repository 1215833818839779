/* list: the variables, with a line on each. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/session/state.h"
#include "view/print/glyphs.h"
#include "view/print/summary.h"

#include <string.h>

static void describe_table(const struct table *table, struct text *out)
{
    enum { MOST_COLUMNS = 8 };
    text_printf(out, "a table of %s row%s", format_count(table->rows).text, plural(table->rows));
    for (size_t i = 0; i < size_min(table->width, MOST_COLUMNS); i++) {
        text_printf(out, "%s%.30s", i == 0 ? ": " : ", ", table->columns[i].name);
    }
    text_add(out, table->width > MOST_COLUMNS ? ", …" : "");
}

static void describe_list(const struct value *list, struct text *out)
{
    enum { MOST_ITEMS = 8, MOST_COLUMNS = 200 };
    struct text items = {0};
    if (list->kind == VALUE_TEXTS) {
        value_write_source(list, MOST_ITEMS, &items);
    }
    for (size_t i = 0; list->kind == VALUE_NUMBERS && i < size_min(list->count, MOST_ITEMS); i++) {
        text_add(&items, i > 0 ? ", " : "");
        value_write_item(list, i, &items);
        text_add(&items, i + 1 == MOST_ITEMS && list->count > MOST_ITEMS ? ", …" : "");
    }
    if (list->count != 1 || list->width > 0) {
        text_printf(out, "%s%s", value_noun(list).text, items.length > 0 ? ": " : "");
    }
    glyphs_add_line(out, text_string(&items), MOST_COLUMNS);
    text_free(&items);
}

/* Adds the line that `list` shows for `value`. */
static void describe(const struct value *value, struct text *out)
{
    if (value->kind == VALUE_DATA) {
        summary_describe_dataset(value->data, out);
    } else if (value->kind == VALUE_RUN) {
        summary_describe_run(value->run, out);
    } else if (value->kind == VALUE_TABLE) {
        describe_table(value->table, out);
    } else {
        describe_list(value, out);
    }
}

static bool list(struct call *call, struct error *err)
{
    enum { WIDEST_NAME = 20, MARGINS = 4 };
    const struct variables *variables = &call->session->variables;
    struct pager pager;
    report_open_pager(call->session, &pager);
    struct printer *out = &pager.printer;
    const struct library *library = call->session->library;
    const size_t routines = library ? library->count : 0;
    size_t width = 0;
    for (size_t i = 0; i < routines; i++) {
        width = size_max(width, size_min(strlen(library->routines[i]->name.text), WIDEST_NAME));
    }
    for (size_t i = 0; i < variables->count; i++) {
        width = size_max(width, size_min(strlen(variables->items[i].name), WIDEST_NAME));
    }
    for (size_t i = 0; i < variables->count && !cancel_requested(); i++) {
        struct text line = {0};
        describe(variables->items[i].value, &line);
        print_entry(out, INK_NAME, variables->items[i].name, width + MARGINS, text_string(&line));
        text_free(&line);
    }
    for (size_t i = 0; i < routines; i++) {
        const struct routine *routine = library->routines[i];
        struct text line = {0};
        text_printf(&line, "the %s ", routine_words[routine->definition->kind]);
        routine_describe(routine, &line);
        print_entry(out, INK_NAME, routine->name.text, width + MARGINS, text_string(&line));
        text_free(&line);
    }
    if (variables->count + routines == 0) {
        print_text(out, INK_PLAIN, "No variables yet; 'generate mixture' makes a data set.\n");
    }
    pager_close(&pager);
    return cancel_poll(err);
}

const struct command command_list = {
    .name = "list",
    .group = GROUP_BASICS,
    .usage = "list",
    .summary = "name every variable, with a line on each",
    .manual =
        "Lists your variables in alphabetical order, and then your own functions, randomizers and "
        "learners. 'show NAME' says more about one of them. 'ls' is another name for this command.",
    .example = "generate sphere d=5 n=1000\n"
               "budgets = 0.5, 1, 2\n"
               "list",
    .unrecorded = true,
    .run = list,
};
