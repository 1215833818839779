/* show: an object, at more length than its summary. */
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "view/print/print_table.h"
#include "view/print/summary.h"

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
    const struct setting *columns = settings_find(settings, option_columns.name);
    const struct table_layout layout = {
        .columns = columns ? (const char *const *)columns->words : NULL,
        .column_count = columns ? columns->count : 0,
        .digits = (int)settings_count(settings, &option_digits),
        .rows = settings_count_or(settings, &option_rows, 0),
    };
    return print_table_as(out, table, &layout, err);
}

/* Prints a table as the options say, or the full description of a run or a data set. */
static bool show_object(struct printer *out, const struct call *call, struct error *err)
{
    const struct argument *argument = call_argument(call, 0);
    const struct value *value = argument->value;
    if (value->kind == VALUE_TABLE) {
        return show_table(out, value->table, &call->settings, err);
    }
    if (call->settings.count > 0) {
        const char *option = call->settings.entries[0].spec->name;
        return error_blame(err, option, "%s= is for tables, and '%s' is %s", option, argument->text,
                           value_noun(value).text);
    }
    if (value->kind == VALUE_RUN) {
        summary_print_run_fully(out, argument->text, value->run);
    } else {
        summary_print_dataset_fully(out, argument->text, value->data);
    }
    return true;
}

static bool show(struct call *call, struct error *err)
{
    struct pager pager;
    pager_open(&pager, session_printer(call->session).stream, session_at_prompt(call->session));
    const bool ok = show_object(&pager.printer, call, err);
    pager_close(&pager);
    return ok;
}

const struct command command_show = {
    .name = "show",
    .group = GROUP_SESSION,
    .usage = "show [OBJECT] [columns=A,B] [digits=N] [rows=N]",
    .summary = "describe a data set or a run, or print a table",
    .manual = "Shows an object, by default the newest. For a data set that is its parts and how "
              "its features were made; for a run, its errors, privacy, options, stages and model. "
              "A long table is shown by its head, and a wide one by the columns that fit.",
    .example = "generate mixture d=5 n=2000\n"
               "learn selftrain\n"
               "show run\n"
               "show run.history columns=step,error rows=5",
    .words = {{"OBJECT", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_OBJECT}},
    .options = OPTION_TABLE(&option_columns, &option_digits, &option_rows),
    .run = show,
};
