/* collect: the answers in students' scripts, as a table. Each such script is called a sheet. */
#include "base/confine.h"
#include "base/memory.h"
#include "base/temporary.h"
#include "commands/files.h"
#include "commands/handed_in.h"
#include "formats/text/script_file.h"
#include "lang/command/command.h"
#include "lang/interp/script.h"
#include "lang/interp/sheet.h"
#include "lang/syntax/parser.h"
#include "numeric/random.h"
#include "results/results.h"
#include "results/roles.h"
#include "view/print/glyphs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option_spec option_answers = {
    "answers",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "the variables to take from each sheet",
};
static const struct option_spec option_check = {
    "check",
    .type = OPTION_FILE,
    .computed = "none",
    .help = "a script of yours that tries each sheet's definitions, and gives the answers",
};
static const struct option_spec option_defines = {
    "defines",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "the functions, randomizers and learners that check= expects of each sheet",
};
static const struct option_spec option_files = {
    "files",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "the files and folders that a sheet may read, beside the bundled data",
};
static const struct option_spec option_seconds = {
    "seconds",    .type = OPTION_COUNT, .min = 1,
    .max = 86400, .number = 60,         .help = "the time allowed to each sheet",
};

/* Runs `sheet` as sheet_run does. A sheet from an archive runs from a temporary file of its own,
 * since leave to read the archive would show it the other students' sheets. */
static bool run_sheet(struct sheet_request request, const struct handed_file *sheet,
                      double *answers, struct text *notes, struct error *err)
{
    if (sheet->fault) {
        for (size_t i = 0; i < request.count; i++) {
            answers[i] = NAN;
        }
        glyphs_add_escaped(notes, sheet->fault);
        return true;
    }
    if (sheet->path) {
        request.path = sheet->path;
        return sheet_run(&request, answers, notes, err);
    }
    char *path = temporary_write_bytes("sheet", "nldp", sheet->bytes, sheet->length, err);
    if (!path) {
        return false;
    }
    request.path = path;
    const bool ok = sheet_run(&request, answers, notes, err);
    unlink(path);
    free(path);
    return ok;
}

/* Runs `sheet`, and adds a row to `table` with its name, its answers and any notes. */
static bool add_sheet(struct table *table, const struct sheet_request *request,
                      const struct handed_file *sheet, struct error *err)
{
    double answers[SHEET_MAX_ANSWERS];
    struct text notes = {0}, safe_name = {0};
    glyphs_add_escaped(&safe_name, sheet->name);
    struct cell cells[SHEET_MAX_ANSWERS + 2] = {{"sheet", .text = text_string(&safe_name)}};
    bool ok = run_sheet(*request, sheet, answers, &notes, err);
    for (size_t i = 0; ok && i < request->count; i++) {
        cells[1 + i] = (struct cell){request->names[i], .number = answers[i]};
    }
    cells[1 + request->count] = (struct cell){"notes", .text = text_string(&notes)};
    if (ok) {
        ok = table_append(table, cells, request->count + 2, err);
    }
    text_free(&notes);
    text_free(&safe_name);
    return ok;
}

/* Adds a row for the sheet that `place` names, or for each sheet in it. */
static bool add_sheets(struct call *call, struct table *table, const struct sheet_request *request,
                       const struct argument *place, struct error *err)
{
    struct handed_in found = {0};
    bool ok = handed_in_find(&found, place->path, place->text, err);
    report_warnings(call, &found.warnings);
    for (size_t i = 0; ok && i < found.count; i++) {
        ok = progress_report(session_progress(call->session), "sheets", (double)i,
                             (double)found.count, err) &&
             add_sheet(table, request, &found.sheets[i], err);
    }
    handed_in_free(&found);
    return ok;
}

/* Fails if the teacher's script at `path` does not parse. That is checked first, so that the
 * teacher's mistake is an error, and costs no student a mark. */
static bool check_syntax(const struct call *call, const char *path, struct error *err)
{
    FILE *stream = script_open(path, err);
    if (!stream) {
        return false;
    }
    struct stream_input input = stream_input_for(stream, path, path);
    struct parser parser = script_parser(call->session, &input.input);
    enum read_result result = READ_LINE;
    while (result == READ_LINE) {
        struct statement *statement = NULL;
        result = script_read(call->session, &parser, &statement, err);
        statement_free(statement);
    }
    parser_reset(&parser);
    fclose(stream);
    return result != READ_FAILED;
}

/* Checks the `names` of answers=: each must be a possible variable, and no column of the table's
 * own. */
static bool check_names(const struct call *call, const struct setting *names, struct error *err)
{
    if (!names || names->count > SHEET_MAX_ANSWERS) {
        return error_set(err,
                         "answers= must name from 1 to %d variables, as in answers=users,power",
                         SHEET_MAX_ANSWERS);
    }
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->words[i];
        if (strcmp(name, "sheet") == 0 || strcmp(name, "notes") == 0) {
            return error_blame(err, "answers", "the table has a column '%s' of its own", name);
        }
        if (!session_check_name(call->session, name, err)) {
            return false;
        }
    }
    return true;
}

/* Puts into `paths` where each of the `names` of files= is. The caller frees the paths, even after
 * a failure. Fails if one cannot be read, so that the teacher's slip costs no student a mark. */
static bool find_files(const struct call *call, const struct setting *names, char **paths,
                       struct error *err)
{
    for (size_t i = 0; names && i < names->count; i++) {
        paths[i] = session_find_file(call->session, names->words[i]);
        if (access(paths[i], R_OK) != 0) {
            return error_blame(err, "files", "cannot read '%.200s': %s", paths[i], strerror(errno));
        }
    }
    return true;
}

static bool collect(struct call *call, struct error *err)
{
    const struct setting *names = settings_find(&call->settings, option_answers.name);
    if (!confine_check("collect other sheets", err) || !check_names(call, names, err)) {
        return false;
    }
    const char *named = settings_word(&call->settings, &option_check);
    const struct setting *asked = settings_find(&call->settings, option_defines.name);
    if (asked && !named) {
        return error_blame(err, "defines",
                           "defines= needs check=, a script that tries the definitions");
    }
    char *check = named ? session_find_file(call->session, named) : NULL;
    const struct setting *files = settings_find(&call->settings, option_files.name);
    const size_t file_count = files ? files->count : 0;
    char **paths = xcalloc(file_count, sizeof *paths);
    double uniform = 0;
    random_uniforms(&call->key, 0, 0, 1, &uniform);
    const struct sheet_request request = {
        .session = call->session,
        .check = check,
        .names = (const char *const *)names->words,
        .count = names->count,
        .asked = asked ? asked->words : NULL,
        .asked_count = asked ? asked->count : 0,
        .files = paths,
        .file_count = file_count,
        .seed = (uint64_t)(uniform * LARGEST_SEED),
        .seconds = (unsigned)settings_count(&call->settings, &option_seconds),
    };
    struct table *table = table_new();
    bool ok = find_files(call, files, paths, err);
    if (ok && check) {
        ok = check_syntax(call, check, err);
    }
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        ok = add_sheets(call, table, &request, &call->arguments[i], err);
    }
    if (ok) {
        results_infer_roles(table); /* the user has named the columns */
    }
    for (size_t i = 0; i < file_count; i++) {
        free(paths[i]);
    }
    free(paths);
    free(check);
    return call_yield_table(call, table_or_null(table, ok));
}

const struct command command_collect = {
    .name = "collect",
    .group = GROUP_TEACHING,
    .usage = "collect SHEETS... answers=NAME,... [OPTION=VALUE]...",
    .summary = "run students' sheets, and tabulate their answers",
    .manual =
        "A sheet is a script that a student hands in. SHEETS is one script, or a folder or zip of "
        ".nldp files, such as a course site's download. Each student may have a folder or a zip "
        "inside it.\n\n"
        "The table has a row for each sheet: its name, the value of each variable in answers=, "
        "and notes on what went wrong. A number counts even in quotes, or written as 17,000. Any "
        "other answer that is not one number is missing.\n\n"
        "Each sheet runs silently in a session of its own, and all start from the same seed. A "
        "sheet goes on after an error. When its time is up it is stopped, and its answers so far "
        "are kept. It can read only the bundled data and the files in files=. It cannot write "
        "files, raise the limits on memory and threads, or start gnuplot.\n\n"
        "To mark code, write a script that tests it, and give check=FILE. The check runs after "
        "each sheet, within the same limits and time, but may read any file. It can call the "
        "sheet's functions, randomizers and learners. It sees none of the sheet's variables or "
        "settings, and the sheet's definitions see nothing of the check's. The answers are then "
        "taken from the check's variables, and its errors, such as a failed 'assert', become "
        "notes.\n\n"
        "Name the definitions that the homework asks for, as in defines=median,coin. When the "
        "check calls median(x), it then gets the student's version, and a sheet cannot replace "
        "any other built-in function. Without defines=, a call fails if its name is both built in "
        "and defined by the sheet.",
    .example = "users = 17k\nsave session mine.nldp\ncollect mine.nldp answers=users,power",
    .words = {{"SHEETS", WORD_INPUT, NEED_GIVEN, .repeats = true}},
    .options = OPTION_TABLE(&option_answers, &option_check, &option_defines, &option_files,
                            &option_seconds),
    .result = RESULT_STORED,
    .random = true,
    .run = collect,
};
