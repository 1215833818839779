/* save: a table, a list, a matrix, a part of a data set, a model or the session, in a file. */
#include "config.h"

#include "base/outfile.h"
#include "commands/files.h"
#include "formats/write.h"
#include "lang/command/command.h"
#include "lang/value/rules.h"
#include "lang/value/tabulate.h"
#include "results/results.h"
#include "run/model_file.h"
#include "view/handout/handout.h"
#include "view/print/print.h"
#include "view/print/transcript.h"

#include <string.h>

static const struct option_spec option_columns = {
    .name = "columns",
    .type = OPTION_WORDS,
    .computed = "all",
    .help = "the columns to write, in order",
};

static const struct option_spec option_digits = {
    .name = "digits",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 17,
    .computed = "exact, but 4 in .md and .tex",
    .help = "significant digits of numbers that are not whole",
};

static const struct option_spec option_part = {
    .name = "part",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("private", "public", "test"),
    .help = "which rows of a data set",
};

static const struct option_spec option_rows = {
    .name = "rows",
    .type = OPTION_WORDS,
    .computed = "the keys that across= leaves",
    .help = "for a wide table, the columns whose values get a row each",
};

static const struct option_spec option_across = {
    .name = "across",
    .type = OPTION_WORDS,
    .computed = "the keys that rows= leaves",
    .help = "for a wide table, the columns whose values get a column each",
};

static const struct option_spec option_value = {
    .name = "value",
    .type = OPTION_TEXT,
    .computed = "the table's result",
    .help = "for a wide table, the column that fills the cells",
};

/* The table to write to `path`: `table` itself, or its wide form under rows= or across=. The caller
 * releases it. */
static struct table *lay_out(const struct settings *settings, struct table *table, const char *path,
                             struct text *warnings, struct error *err)
{
    enum { WIDE_DIGITS = 3 };
    const struct wide_layout layout = {
        .rows = column_names_given(settings, &option_rows),
        .across = column_names_given(settings, &option_across),
        .value = settings_word(settings, &option_value),
        .digits = (int)settings_count_or(settings, &option_digits, WIDE_DIGITS),
        .spread = path_has_extension(path, ".tex") || path_has_extension(path, ".md"),
    };
    if (layout.rows.count + layout.across.count > 0) {
        return results_widen(table, &layout, warnings, err);
    }
    if (layout.value) {
        error_blame(err, "value", "value= is for a wide table; add rows= or across=");
        return NULL;
    }
    return table_retain(table);
}

static bool save_table(struct call *call, struct table *table, const char *path, struct error *err)
{
    const struct column_names columns = column_names_given(&call->settings, &option_columns);
    const struct write_style style = {
        .columns = columns.names,
        .column_count = columns.count,
        .digits = (int)settings_count_or(&call->settings, &option_digits, 0),
        .progress = session_progress(call->session),
    };
    struct text warnings = {0};
    struct table *written = lay_out(&call->settings, table, path, &warnings, err);
    report_warnings(call, &warnings);
    if (!written) {
        return false;
    }
    const bool ok = table_write(written, path, &style, err);
    table_release(written);
    return ok;
}

/* Writes the part of `data` that part= names, as a table. */
static bool save_part(struct call *call, const struct dataset *data, const char *path,
                      struct error *err)
{
    const enum part part = (enum part)settings_choice(&call->settings, &option_part);
    if (!table_check_path(path, err)) {
        return false;
    }
    /* A session of an earlier release may read the file back, and expects x1, x2 and so on. */
    const char *const *names = rules_waive() ? NULL : dataset_feature_names(data);
    struct table *table = dataset_table(data, part, names, err);
    if (!table) {
        return false;
    }
    const bool ok = save_table(call, table, path, err);
    table_release(table);
    return ok;
}

/* Writes the script that replays the session. */
static bool save_session(struct call *call, const char *path, struct error *err)
{
    struct text script = {0};
    session_write_replay(call->session, &script);
    const bool ok = outfile_write(path, text_string(&script), script.length, err);
    text_free(&script);
    if (ok) {
        call_replay(call, "%s", ""); /* a replay must not write over its own script */
    }
    return ok;
}

/* Writes what the session has shown as a handout, without this `save` command itself. */
static bool save_handout(struct call *call, const char *path, struct error *err)
{
    const struct transcript *shown = transcript();
    const bool ends_here =
        shown->count > 0 && shown->entries[shown->count - 1].kind == ENTRY_COMMAND && !shown->full;
    const struct handout handout = {path, "An nldp session", "Made by " PACKAGE_STRING ".",
                                    shown->count - ends_here, session_progress(call->session)};
    return handout_write(&handout, err);
}

/* Checks the saving of `what`, a model or a session: it takes no options, and `path` must end in
 * `extension`. */
static bool check_plain(const struct call *call, const char *what, const char *path,
                        const char *extension, struct error *err)
{
    if (call->settings.count > 0) {
        const char *option = call->settings.entries[0].spec->name;
        return error_blame(err, option, "%s= does not apply to %s", option, what);
    }
    if (path_has_extension(path, extension)) {
        return true;
    }
    const char *others =
        strcmp(extension, ".nldp") == 0 ? ", or in .html or .md for a handout" : "";
    return error_set(err, "%s is saved as %s, so '%s' must end in that%s", what, extension, path,
                     others);
}

/* Writes `object` to `path` in the way that suits it. If `object` is a choice and no variable,
 * the user typed the word `session`. */
static bool save_object(struct call *call, const struct argument *object, const char *path,
                        struct error *err)
{
    if (object->is_choice && handout_takes_path(path) && call->settings.count == 0) {
        return save_handout(call, path, err);
    }
    if (object->is_choice) {
        if (!check_plain(call, "a session", path, ".nldp", err)) {
            return false;
        }
        return save_session(call, path, err);
    }
    const struct value *value = object->value;
    if (value->kind == VALUE_RUN) {
        if (!check_plain(call, "a run's model", path, ".json", err)) {
            return false;
        }
        return run_save(value->run, path, err);
    }
    if (value->kind == VALUE_DATA) {
        return save_part(call, value->data, path, err);
    }
    if (settings_has(&call->settings, &option_part)) {
        return error_blame(err, option_part.name, "part= does not apply to %s",
                           value_noun(value).text);
    }
    struct table *table =
        value->kind == VALUE_TABLE ? table_retain(value->table) : table_of_array(value, err);
    const bool ok = table && save_table(call, table, path, err);
    table_release(table);
    return ok;
}

static bool save(struct call *call, struct error *err)
{
    const struct argument *object = call_argument(call, 0), *file = call_argument(call, 1);
    if (!save_object(call, object, file->path, err)) {
        return false;
    }
    if (table_path_is_stdout(file->path)) {
        return true; /* a remark would be taken for a row */
    }
    struct printer out = printer_for(session_quiet(call->session) ? NULL : stdout);
    print_text(&out, INK_PLAIN, "saved %s in %s\n", object->text, file->text);
    return true;
}

const struct command command_save = {
    .name = "save",
    .group = GROUP_SESSION,
    .usage = "save OBJECT FILE [columns=A,B] [digits=N] [rows=A across=B] [part=private]",
    .summary = "write a table, a list, a data set, a model or the session",
    .manual =
        "The ending of FILE chooses the format. A file is written whole or not at all.\n\n"
        "'save session FILE.nldp' writes a script that replays every command that succeeded, with "
        "the seed. 'source FILE.nldp' runs it. The script lists at its top the files that it "
        "writes. The prompt also keeps such a script for each of your last ten sessions, in "
        "~/.local/state/nldp/sessions. If another release of nldp saved the session, the replay "
        "reports what now fails, and goes on where that is safe. With .html or .md, 'save "
        "session' writes a handout of what was shown.\n\n"
        "A finished run is saved as a .json model, which 'restore' reads. The file holds the "
        "method, its options, the privacy spent, the way to make its features, and the weights. "
        "It holds no private row and no seed.\n\n"
        "A table is saved as .csv, .tsv, .json (an array with an object for each row), .md or "
        ".tex (a bare tabular). If a spreadsheet would take some text for a formula, a ' is put "
        "before the text, and 'read' takes it off again.\n\n"
        "'save t results.tex rows=method across=dataset' writes a wide table, with a row for each "
        "method and a column for each data set. Each cell is the mean over the trials. In .tex "
        "and .md it is followed by ± the standard deviation.\n\n"
        "Other things are saved as tables too. One part of a data set has the columns x1, x2 and "
        "so on, and y if the labels are known. A matrix has the columns x1, x2 and so on. A list "
        "has one column, called value.\n\n"
        "If FILE is -, CSV goes to standard output. Under nldp -q, only what you print goes there "
        "besides.",
    .example = "generate mixture d=3 n=500\n"
               "learn moment\n"
               "save run model.json\n"
               "save data test.csv part=test digits=4\n"
               "save session today.nldp",
    .words = {{"OBJECT", WORD_OBJECT, NEED_NEWEST,
               .kinds = VALUE_OBJECT | VALUE_LIST | VALUE_MATRIX,
               .choices = OPTION_CHOICES("session")},
              {"FILE", WORD_OUTPUT, .need = NEED_GIVEN}},
    .options = OPTION_TABLE(&option_columns, &option_digits, &option_rows, &option_across,
                            &option_value, &option_part),
    .run = save,
};
