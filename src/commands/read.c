/* read: a plain table from one file or several. */
#include "formats/read.h"
#include "commands/files.h"
#include "formats/reader/columns.h"
#include "formats/text/infile.h"
#include "lang/command/command.h"
#include "lang/value/rules.h"
#include "results/roles.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads the file at `path` into `*table` if that is NULL, and otherwise adds its rows to the
 * table's. */
static bool read_file(struct call *call, const char *path, struct table **table, struct error *err)
{
    const struct read_request request = {path, &call->settings, session_progress(call->session),
                                         .verbatim = true, .literal = rules_waive()};
    struct contents contents;
    bool ok = file_read(&request, &contents, err);
    report_warnings(call, &contents.warnings);
    if (ok && !*table) {
        *table = table_retain(contents.table);
        (*table)->hints.note =
            text_format("%s: %s", infile_name(path), text_string(&contents.form));
    } else if (ok) {
        const size_t width = (*table)->width;
        if (contents.left_out.length > 0) {
            call_warn(call, "%s: %s", infile_name(path), text_string(&contents.left_out));
        }
        ok = table_stack(*table, contents.table, contents.sparse, err);
        if (ok && !contents.sparse &&
            ((*table)->width != width || contents.table->width != width)) {
            call_warn(call,
                      "'%s' has other columns than the files before it; cells that a file "
                      "lacks are missing",
                      path);
        }
    }
    contents_free(&contents);
    return ok;
}

/* Reads every file that matches `pattern`, as read_file does. A file whose own name has a wildcard
 * in it is read as it is. */
static bool read_pattern(struct call *call, const char *pattern, struct table **table,
                         struct error *err)
{
    if (!strpbrk(pattern, "*?[") || access(pattern, F_OK) == 0) {
        return read_file(call, pattern, table, err);
    }
    glob_t matches;
    bool ok = glob(pattern, 0, NULL, &matches) == 0;
    if (!ok) {
        error_set(err, "no file matches '%s'", pattern);
    }
    for (size_t i = 0; ok && i < matches.gl_pathc; i++) {
        ok = read_file(call, matches.gl_pathv[i], table, err);
    }
    globfree(&matches);
    return ok;
}

static bool read_files(struct call *call, struct error *err)
{
    struct table *table = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        char *path = input_path(&call->arguments[i], err);
        ok = path && read_pattern(call, path, &table, err);
        free(path);
    }
    if (!ok) {
        table_release(table);
        return false;
    }
    results_infer_roles(table);
    call_yield(call, value_table(table));
    return true;
}

const struct command command_read = {
    .name = "read",
    .group = GROUP_TABLES,
    .usage = "read FILE... [OPTION=VALUE]...",
    .summary = "make a plain table from a file",
    .manual =
        "Reads the same files as 'load', but gives a plain table, with no label, no split and no "
        "features. A column is text if any cell holds a word, or a number such as 007. If you "
        "name several files, or a pattern, their rows go into one table, with the columns matched "
        "by name.",
    .example = "tumours = read wdbc\n"
               "print tumours.rows, mean(tumours.mean_radius)",
    .words = {{"FILE", WORD_INPUT, NEED_GIVEN, .repeats = true, .choices = bundled_data_names}},
    .options = OPTION_TABLE(READ_OPTIONS),
    .result = RESULT_STORED,
    .run = read_files,
};
