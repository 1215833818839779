/* show: an object, at more length than its summary. */
#include "help/completion.h"
#include "help/manual.h"
#include "help/screen_page.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "lang/value/functions.h"
#include "results/column_set.h"
#include "view/print/print_table.h"
#include "view/print/summary.h"

#include <string.h>

static const struct option_spec option_columns = {
    .name = "columns",
    .type = OPTION_WORDS,
    .computed = "all that fit",
    .help = "the columns of a table to show, in order",
};

static const struct option_spec option_digits = {
    .name = "digits",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 17,
    .number = 4,
    .help = "significant digits of a table's numbers",
};

static const struct option_spec option_rows = {
    .name = "rows",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 100000,
    .computed = "all, or the first 20 of more than 60",
    .help = "the most rows of a table to show",
};

static bool show_table(struct printer *out, const struct table *table,
                       const struct settings *settings, struct error *err)
{
    const struct column_names columns = column_names_given(settings, &option_columns);
    const struct table_layout layout = {
        .columns = columns.names,
        .column_count = columns.count,
        .digits = (int)settings_count(settings, &option_digits),
        .rows = settings_count_or(settings, &option_rows, 0),
    };
    return print_table_as(out, table, &layout, err);
}

/* Fails if `call` has an option, since what it shows is no table but `noun`. */
static bool check_no_options(const struct call *call, const char *noun, struct error *err)
{
    if (call->settings.count == 0) {
        return true;
    }
    const char *option = call->settings.entries[0].spec->name;
    return error_blame(err, option, "%s= is for tables, and '%s' is %s", option,
                       call->arguments[0].text, noun);
}

/* Prints a table as the options say, the full description of a run or a data set, or a list. */
static bool show_value(struct printer *out, const struct call *call, const struct value *value,
                       struct error *err)
{
    const char *name = call->arguments[0].text;
    if (value->kind == VALUE_TABLE) {
        return show_table(out, value->table, &call->settings, err);
    }
    if (!check_no_options(call, value_noun(value).text, err)) {
        return false;
    }
    if (value->kind == VALUE_RUN) {
        summary_print_run_fully(out, name, value->run);
    } else if (value->kind == VALUE_DATA) {
        summary_print_dataset_fully(out, name, value->data);
    } else {
        report_value(call->session, name, value);
    }
    return true;
}

/* Prints the user's definition called `name`, or the built-in function, or the page of the manual.
 * Returns whether there is one. */
static bool show_meaning(struct printer *out, const struct session *session, const char *name)
{
    const struct routine *routine = library_find(session->library, name_of(name));
    if (routine) {
        print_text(out, INK_PLAIN, "%s\n", routine->definition->source);
        return true;
    }
    const struct function *function = function_find(name);
    if (function) {
        print_text(out, INK_NAME, "%s", function->usage);
        print_text(out, INK_PLAIN, ": ");
        print_wrapped(out, INK_PLAIN, 2, function->help);
        return true;
    }
    struct manual manual = manual_open(session->commands);
    const struct chapter *shown = NULL;
    for (const struct chapter *c = manual.chapters; c < manual.chapters + manual.count; c++) {
        if (!c->topic && strcmp(c->name, name) == 0 &&
            (!shown || c->catalog == &catalog_learners)) {
            shown = c;
        }
    }
    if (shown) {
        struct screen_page screen = screen_page_for(out);
        chapter_write(shown, &screen.page);
        screen_page_close(&screen);
    }
    manual_free(&manual);
    return shown != NULL;
}

/* Shows what the positional word of `call` stands for: a value if it has one, or else a meaning. */
static bool show_word(struct printer *out, const struct call *call, struct error *err)
{
    const struct word *word = call->statement->words;
    while (word->key.length > 0) {
        word++;
    }
    struct value *value = evaluate_text(call->session, word->value, err);
    if (value) {
        const bool shown = show_value(out, call, value, err);
        value_release(value);
        return shown;
    }
    struct printer nowhere = printer_for(NULL);
    const char *name = call->arguments[0].text;
    if (!show_meaning(call->settings.count > 0 ? &nowhere : out, call->session, name)) {
        return false;
    }
    session_clear_fault(call->session);
    return check_no_options(call, "no table", err);
}

static bool show(struct call *call, struct error *err)
{
    const struct value *newest = call->arguments[0].value;
    struct pager pager;
    report_open_pager(call->session, &pager);
    const bool ok = newest ? show_value(&pager.printer, call, newest, err)
                           : show_word(&pager.printer, call, err);
    pager_close(&pager);
    return ok;
}

static void offer_names(struct completions *completions)
{
    completions_offer_variables(completions, VALUE_ANY);
    completions_offer_definitions(completions);
}

const struct command command_show = {
    .name = "show",
    .group = GROUP_BASICS,
    .usage = "show [NAME] [columns=A,B] [digits=N] [rows=N]",
    .summary = "describe a data set, a run, a table or any other name",
    .manual =
        "Describes an object, by default the newest. For a data set, it shows the parts and how "
        "the features were made. For a run, it shows the errors, privacy, options, stages and "
        "model. For a table, it shows the first rows, and the columns that fit the screen.\n\n"
        "Any other name works too. show gives the value of a variable, the text of a definition "
        "of yours, or the help on a built-in function, a command or a method.",
    .example = "generate mixture d=5 n=2000\n"
               "learn selftrain\n"
               "show run\n"
               "show run.history columns=step,error rows=5",
    .words = {{"NAME", WORD_TEXT, NEED_NEWEST, .kinds = VALUE_OBJECT, .offer = offer_names}},
    .options = OPTION_TABLE(&option_columns, &option_digits, &option_rows),
    .run = show,
};
